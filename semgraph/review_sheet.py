"""What the writer and the reader of a results spreadsheet agree on."""

import json
import re
from typing import Any

#: Left empty for the reviewer's yes or no.
CONFIRM = "confirm"
#: The row's id and categories as written, in JSON. Edits are found against it, not against the library.
AS_WRITTEN = "as_written"

# A spreadsheet runs a cell that starts with one of these. An apostrophe before it makes it text, and text that
# already has such apostrophes gets one more, so that reading can take exactly one away.
_FORMULA = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")
_NUMBER = re.compile(r"[+-]?[\d.,]+")
_LIST_SEPARATOR = re.compile(r"[;|\n]")


def escape_cell(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def unescape_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and escape_cell(text[1:]) == text else text


def join_cell(items: list[Any]) -> str:
    """A list in one cell: joined by semicolons where that can be split again, else as JSON."""
    if all(isinstance(item, str) and split_cell(item) == [item] for item in items):
        return "; ".join(items)
    return json.dumps(items, ensure_ascii=False)


def split_cell(text: str) -> list[str]:
    if text.startswith("[") and text.endswith("]"):
        import ast

        # JSON, or a list as pandas writes it.
        for parse in (json.loads, ast.literal_eval):
            try:
                return [str(item) for item in parse(text)]
            except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                continue
    return [item.strip() for item in _LIST_SEPARATOR.split(text) if item.strip()]
