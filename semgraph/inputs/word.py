"""The text of a Word document."""

import docx
from docx.oxml.ns import qn

from semgraph.inputs.sources import Source

SEPARATORS = {qn("w:p"): "\n", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:tab"): " ", qn("w:noBreakHyphen"): "-"}
# A text box is stored twice, the second time for old readers. Moved text is too, while changes are tracked.
COPIES = ("{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback", qn("w:moveFrom"))


def docx_text(source: Source) -> str:
    """In reading order, with tables, text boxes and tracked insertions, which `Document.paragraphs` leaves out."""
    with source.parsing("a Word document"):
        body = docx.Document(source.checked_zip()).element.body
        for copy in list(body.iter(*COPIES)):
            copy.clear()
        text = "".join(SEPARATORS.get(node.tag) or node.text or "" for node in body.iter(qn("w:t"), *SEPARATORS))
    return "\n".join(line.strip() for line in text.split("\n") if line.strip())
