"""Which format a file has, and the text of the formats that hold one document."""

import re
from dataclasses import replace

from semgraph.inputs.sources import Source
from semgraph.inputs.tables import GRID_FORMATS, JSON_FORMATS, IsKnown

TABLE_FORMATS = (*JSON_FORMATS, *GRID_FORMATS)
MAILBOX = "mbox"


def detect_format(source: Source, is_known: IsKnown) -> Source:
    if not source.format and re.match(r'\s*(\[\s*)?\{\s*"', source.text):
        return replace(source, format="jsonl")
    return source


def extract_text(source: Source) -> str:
    return source.text
