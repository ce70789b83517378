"""Ids for records that come without one."""

import re

from semgraph.records import text_hash

# The letters stop a spreadsheet from reading an id such as 12e45678 as a number.
PREFIX = "doc-"
#: 48 bits: among a million records, the chance that two share an id is 1 in 500, and that is refused, not merged.
DIGITS = 12


def content_id(text: str) -> str:
    return PREFIX + text_hash(text)[:DIGITS]


def is_content_id(document_id: str) -> bool:
    return re.fullmatch(f"{PREFIX}[0-9a-f]{{{DIGITS}}}", document_id) is not None
