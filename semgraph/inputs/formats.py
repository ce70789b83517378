"""Which format a file has, and the text of the formats that hold one document."""

import importlib
import re
from dataclasses import replace

from semgraph.inputs.sources import Source
from semgraph.inputs.tables import GRID_FORMATS, JSON_FORMATS, IsKnown

TABLE_FORMATS = (*JSON_FORMATS, *GRID_FORMATS)
MAILBOX = "mbox"
LINES = "lines"
#: The module and function for each ending. A library is imported only when its format is met.
EXTRACTORS = {
    **dict.fromkeys(("md", "markdown"), ("markup", "markdown_text")),
    **dict.fromkeys(("html", "htm", "xhtml", "xml"), ("markup", "tagged_text")),
    "rtf": ("markup", "rtf_text"),
    "pdf": ("pdf", "pdf_text"),
    "docx": ("word", "docx_text"),
    "eml": ("mail", "message_text"),
}
KNOWN_FORMATS = ("txt", *EXTRACTORS, MAILBOX, *TABLE_FORMATS, LINES)
UNREAD_FORMATS = {
    **dict.fromkeys(("doc", "odt", "pages", "ppt", "pptx", "epub"), "Save it as .docx or .pdf."),
    **dict.fromkeys(("xls", "ods", "numbers", "parquet"), "Save it as .xlsx or .csv."),
    **dict.fromkeys(("msg", "pst"), "Export it as .eml or .mbox."),
    **dict.fromkeys(("zip", "tar", "tgz", "7z", "rar", "bz2", "xz"), "Unpack it first."),
    **dict.fromkeys(("png", "jpg", "jpeg", "gif", "tif", "tiff", "heic", "webp", "svg"), "Run OCR on it first."),
}
_SIGNS = {
    "jsonl": r'\s*(\[\s*)?\{\s*"|\s*\[\s*"',
    "html": r"(?i)\s*<(!doctype html|html)\b",
    "rtf": r"\{\\rtf",
    MAILBOX: r"From \S+ .*\d\d:\d\d.*\n[\w-]+:",
    "eml": r"(?i)(?=(.+\n)*from:)(?=(.+\n)*(message-id|mime-version):)[\w-]+:",
}
SIGN_CHARACTERS = 20_000


def detect_format(source: Source, is_known: IsKnown) -> Source:
    """Goes by the ending. Without a known one (standard input, a maildir), the content decides."""
    if source.format in UNREAD_FORMATS:
        raise source.error(f".{source.format} files are not read. {UNREAD_FORMATS[source.format]}")
    if source.format in KNOWN_FORMATS:
        return source
    first = source.blocks[0] if source.blocks else b""
    if first.startswith(b"%PDF-"):
        return replace(source, format="pdf")
    if first.startswith(b"PK\x03\x04") and (b"word/document" in source.data or b"xl/workbook" in source.data):
        return replace(source, format="docx" if b"word/document" in source.data else "xlsx")
    start = next(source.pieces(), "")[:SIGN_CHARACTERS]
    format = next((format for format, sign in _SIGNS.items() if re.match(sign, start)), "txt")
    header = re.split(r"[,;\t|]", start.lstrip().partition("\n")[0])
    # A header is a row of short names, one of them known.
    is_header = all(len(cell.split()) <= 4 for cell in header) and any(is_known(cell) for cell in header)
    if format == "txt" and is_header and (len(header) > 1 or header == ["text"]):
        format = "csv"
    return replace(source, format=format)


def extract_text(source: Source) -> str:
    if source.format not in EXTRACTORS:
        return source.text
    module, function = EXTRACTORS[source.format]
    return getattr(importlib.import_module(f"semgraph.inputs.{module}"), function)(source)
