"""The process that holds PDFium. A PDF does not say what it unpacks to, so only reading it can tell."""

from contextlib import closing

import pypdfium2

from semgraph.child_process import serve
from semgraph.inputs.limits import MAX_DOCUMENT_CHARACTERS


def read_pages(data: bytes) -> list[str] | str:
    """The text of each page, or PDFium's complaint."""
    pages, length = [], 0
    try:
        with closing(pypdfium2.PdfDocument(data)) as pdf:
            for page in pdf:
                with closing(page), closing(page.get_textpage()) as text_page:
                    pages.append(text_page.get_text_range())
                if (length := length + len(pages[-1])) > MAX_DOCUMENT_CHARACTERS:
                    break  # Enough to be refused.
    except pypdfium2.PdfiumError as error:
        return str(error)
    return pages


if __name__ == "__main__":
    serve(lambda: read_pages)
