"""The text of a PDF."""

import re
from contextlib import closing

import pypdfium2

from semgraph.inputs.limits import MAX_DOCUMENT_CHARACTERS
from semgraph.inputs.sources import Source

# How PDFium marks a hyphen that only breaks a word at the end of a line.
_SOFT_BREAK = re.compile("[\x02\ufffe](\r\n)?")


def pdf_text(source: Source) -> str:
    pages, length = [], 0
    with source.parsing("a PDF"), closing(_open(source)) as pdf:
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as text_page:
                pages.append(text_page.get_text_range())
            if (length := length + len(pages[-1])) > MAX_DOCUMENT_CHARACTERS:
                break  # Enough to be refused.
    if not any(page.strip() for page in pages):
        raise source.error("the PDF has no text; it may be a scan. Run OCR on it first.")
    return _SOFT_BREAK.sub("", "\n\n".join(pages)).replace("\r\n", "\n")


def _open(source: Source) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(source.data)
    except pypdfium2.PdfiumError as error:
        if "password" in str(error).lower():
            raise source.error("the PDF is encrypted. Save a copy without the password.") from error
        raise source.error("it is damaged, or not a PDF.") from error
