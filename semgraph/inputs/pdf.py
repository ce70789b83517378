"""The text of a PDF."""

import atexit
import re

from semgraph.child_process import ChildProcess, StartError
from semgraph.errors import UnavailableError
from semgraph.inputs import limits
from semgraph.inputs.sources import Source

# How PDFium marks a hyphen that only breaks a word at the end of a line.
_SOFT_BREAK = re.compile("[\x02\ufffe](\r\n)?")

_reader = ChildProcess("semgraph.inputs.pdf_process")
atexit.register(_reader.stop)


def pdf_text(source: Source) -> str:
    memory = limits.PDF_MEMORY_BYTES + limits.PDF_MEMORY_PER_BYTE * len(source.data)
    seconds = limits.PDF_SECONDS + limits.PDF_SECONDS_PER_MEGABYTE * len(source.data) / limits.MEGABYTE
    try:
        pages = _reader.ask(source.data, seconds, memory)
    except StartError as error:
        raise UnavailableError(f"PDF files cannot be read, since pypdfium2 fails: {error}. Reinstall it.") from error
    if pages is None:
        raise source.error(
            f"the PDF is damaged, or unpacks to over {memory // limits.MEGABYTE:,} MB or for over {seconds:,.0f} "
            "seconds, the limits for a file of its size. Print it to a new PDF."
        )
    if isinstance(pages, str):
        if "password" in pages.lower():
            raise source.error("the PDF is encrypted. Save a copy without the password.")
        raise source.error("it is damaged, or not a PDF.")
    if not any(page.strip() for page in pages):
        raise source.error("the PDF has no text; it may be a scan. Run OCR on it first.")
    return _SOFT_BREAK.sub("", "\n\n".join(pages)).replace("\r\n", "\n")
