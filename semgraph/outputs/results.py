"""Decisions beside the user's own columns, ready for review."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from semgraph.content_ids import is_content_id
from semgraph.outputs.cells import Row, as_json
from semgraph.outputs.files import Inputs
from semgraph.outputs.rows import check_destination, write_rows
from semgraph.review_sheet import AS_WRITTEN, CONFIRM

EXCERPT = "excerpt"
RESULT_COLUMNS = ("id", "category", "confidence", "status", "best_guess", "reason", "categories", "top")
#: Enough to recognise a document, and to judge a short one.
EXCERPT_CHARACTERS = 300
TABLE_EXCERPT_CHARACTERS = 40


def result_row(decision: Mapping[str, Any], fields: Mapping[str, Any], text: str = "") -> Row:
    """The decision, the start of the text, and the other fields. A field with one of our names gets a prefix."""
    row = dict(decision)
    if text:
        row[EXCERPT] = _shortened(text, EXCERPT_CHARACTERS)
    ours = {*decision, *RESULT_COLUMNS, EXCERPT, CONFIRM, AS_WRITTEN}
    for field, value in fields.items():
        name = field
        # Without regard to case, as spreadsheets and our own reader compare headers.
        while name.strip().casefold().replace(" ", "_") in ours or (name != field and name in fields):
            name = f"input_{name}"
        row[name] = value
    return row


def write_results(
    rows: Iterable[Row], format: str | None = None, path: str | Path | None = None, *, inputs: Inputs = ()
) -> None:
    """`write_rows` for rows from `result_row`: a table shows the main columns, and a spreadsheet can be reviewed."""
    format = check_destination(format, path, inputs=inputs)
    shape = {"table": _for_table, "csv": _for_review, "xlsx": _for_review}.get(format)
    write_rows(map(shape, rows) if shape else rows, format, path)


def _for_table(row: Row) -> Row:
    document = row["id"]
    if is_content_id(document) and EXCERPT in row:
        document = f"{document} {_shortened(row[EXCERPT], TABLE_EXCERPT_CHARACTERS)}"
    category = row.get("categories") or row.get("category")
    if not category:
        category = f"({row.get('status') or 'review'}) {row.get('best_guess') or ''}"
    elif row.get("status") == "confirmed":
        category = f"{category if isinstance(category, str) else '; '.join(category)} (confirmed)"
    confidence = row.get("confidence")
    shown = {"document": document, "category": category, "confidence": confidence and round(confidence, 2)}
    return shown | ({"top": row["top"]} if "top" in row else {}) | {"reason": row.get("reason")}


def _for_review(row: Row) -> Row:
    written = {key: row[key] for key in ("id", "category", "categories", "best_guess") if row.get(key) is not None}
    if "best_guess" in written and written["best_guess"] == written.get("category"):
        del written["best_guess"]
    ours = {key: value for key, value in row.items() if key in RESULT_COLUMNS}
    return ours | {CONFIRM: None} | row | {AS_WRITTEN: as_json(written)}


def _shortened(text: str, length: int) -> str:
    start = " ".join(text[: 4 * length].split())
    return start if len(start) <= length else start[: length - 3].rstrip() + "..."
