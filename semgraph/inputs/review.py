"""The rows of a results spreadsheet that a person changed or marked."""

import json
import re
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.options import ReadOptions
from semgraph.inputs.table_documents import label_path
from semgraph.inputs.tables import Record, Table
from semgraph.inputs.values import as_typed, fold_header
from semgraph.progress import note
from semgraph.records import Document
from semgraph.review_sheet import AS_WRITTEN, CONFIRM, join_cell, split_cell
from semgraph.taxonomy import fold_name

YES = ("yes", "y", "x", "1", "true", "ok", "correct", "right", "confirm", "confirmed", "\u2713", "\u2714")
NO = ("no", "n", "0", "wrong", "incorrect")
# An unticked checkbox is saved as FALSE, so that is no verdict.
UNMARKED = ("", "false", "?")
SIGNS_OF_RESULTS = ({AS_WRITTEN}, {"best_guess", "confidence"}, {CONFIRM, "confidence"})

Labels = tuple[str, ...]


def is_results_sheet(table: Table) -> bool:
    columns = {_key(column) for column in table.columns}
    return any(sign <= columns for sign in SIGNS_OF_RESULTS)


def reviewed_documents(table: Table, options: ReadOptions) -> list[Document]:
    columns = {_key(column) for column in table.columns}
    if options.label_column and _key(options.label_column) not in columns:
        raise InputError(f'{table.name} has no column "{options.label_column}". It has: {", ".join(table.columns)}.')
    if not options.label_column and AS_WRITTEN not in columns:
        raise InputError(
            f'{table.name} holds results, but without the "{AS_WRITTEN}" column edits cannot be told from suggestions. '
            "Review results written as csv or xlsx, or take every row as checked with --label category."
        )
    reviewed: dict[str, Document] = {}
    for record in table.records:
        document = _reviewed(record, options.label_column)
        if document.labels or document.not_labels:
            first = reviewed.setdefault(document.id, document)
            if (first.labels, first.not_labels) != (document.labels, document.not_labels):
                raise InputError(f'{record.origin}: "{document.id}" has another answer ({first.origin}). Keep one.')
    if not reviewed:
        raise InputError(
            f'{table.name}: no row was changed or marked. Edit "category", or put yes or no under "{CONFIRM}".'
        )
    note(f"{table.name}: {len(reviewed):,} of {len(table.records):,} rows were changed or marked.")
    return list(reviewed.values())


def _reviewed(record: Record, label_column: str | None) -> Document:
    cells = {
        _key(column): join_cell(value) if isinstance(value, list) else as_typed(value)
        for column, value in reversed(record.values.items())
    }
    written = _as_written(cells, record.origin)
    if label_column:
        labels, not_labels = _labels(cells.get(_key(label_column), "")), _labels("")
    else:
        labels, not_labels = _verdict(cells, written, record.origin)
    document_id = written.get("id") or cells.get("id", "")
    return Document(document_id, "", labels, not_labels, origin=record.origin)


def _as_written(cells: dict[str, str], origin: str) -> dict[str, str]:
    """The cells as they were written. Empty for a row that the reviewer added."""
    try:
        written: dict[str, Any] = dict(json.loads(cells.get(AS_WRITTEN) or "{}"))
    except (ValueError, TypeError, RecursionError) as error:
        raise InputError(f'{origin}: the "{AS_WRITTEN}" cell was changed. Restore it, or empty it.') from error
    texts = {key: join_cell(value) if isinstance(value, list) else str(value) for key, value in written.items()}
    if "id" in texts and not _could_be_shown_as(texts["id"], cells.get("id", texts["id"])):
        raise InputError(
            f'{origin}: the id is "{cells["id"]}", but the row was written for "{texts["id"]}". '
            "Were some columns sorted without the others?"
        )
    return texts


def _could_be_shown_as(written: str, shown: str) -> bool:
    """Spreadsheets save 007 as 7, long numbers rounded, and 3-4 as a date."""
    if fold_name(written) == fold_name(shown):
        return True
    try:
        number, shown_number = float(written), float(shown.replace(",", "."))
    except ValueError:
        return not written.isdigit() and all(_looks_like_date(text) for text in (written, shown))
    return number == shown_number or (number >= 1e11 and abs(number - shown_number) < number / 100)


def _looks_like_date(text: str) -> bool:
    return re.fullmatch(r"(\d{1,4}|[A-Za-z]{3})([-/.](\d{1,4}|[A-Za-z]{3})){1,2}", text) is not None


def _verdict(cells: dict[str, str], written: dict[str, str], origin: str) -> tuple[Labels, Labels]:
    """The categories that the row's document is in, and those it is not in."""
    mark = cells.get(CONFIRM, "").casefold()
    if mark not in (*YES, *NO, *UNMARKED):
        raise InputError(
            f'{origin}: "{CONFIRM}" says "{mark}". Write yes or no there, and a new name under "category".'
        )
    before = {"best_guess": written.get("category", "")} | written
    edits = {
        column: _labels(cells[column])
        for column in ("categories", "category", "best_guess")
        if column in cells and _folded(cells[column]) != _folded(before.get(column, ""))
    }
    single = written.get("category") or written.get("best_guess")
    suggested = _labels(written.get("categories", "")) or ((single,) if single else ())
    if new := next(filter(None, edits.values()), None):
        return new, ()
    if mark in YES and not suggested:
        raise InputError(f'{origin}: it is marked "{mark}" but has no category. Write one under "category".')
    if mark in YES and not edits.keys() - {"best_guess"}:
        return suggested, ()
    if mark in NO or "categories" in edits:
        return (), suggested
    return (), (single,) if single and "category" in edits else ()


def _labels(cell: str) -> Labels:
    return tuple(label_path(label) for label in split_cell(cell))


def _folded(cell: str) -> set[str]:
    return {fold_name(label) for label in _labels(cell)}


def _key(column: str) -> str:
    return fold_header(column).replace(" ", "_")
