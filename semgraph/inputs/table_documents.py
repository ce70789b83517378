"""A document for each record of a table."""

import json
from collections.abc import Iterable
from typing import Any

from semgraph.content_ids import content_id
from semgraph.errors import InputError
from semgraph.inputs.columns import Columns, choose_columns
from semgraph.inputs.options import ReadOptions
from semgraph.inputs.tables import Record, Table
from semgraph.inputs.values import as_typed, clean_text
from semgraph.progress import note
from semgraph.records import Document
from semgraph.review_sheet import split_cell


def table_documents(table: Table, options: ReadOptions) -> Iterable[Document]:
    if not table.records:
        return []
    columns = choose_columns(table, options)
    if (columns.id, columns.text) != (("id",), ("text",)) and table.columns != ["text"]:
        note(f"{table.name}: {columns.describe()}.")
    return (_document(record, columns, table.is_grid, options.labelled) for record in table.records)


def label_path(label: str) -> str:
    """People write paths with " > " as well as with "/"."""
    return " ".join(clean_text(label).split()).replace(" > ", "/")


def _document(record: Record, columns: Columns, is_grid: bool, labelled: bool) -> Document:
    values = record.values
    given_id = next((values[column] for column in columns.id if as_typed(values.get(column))), None)
    if isinstance(given_id, dict | list):
        raise InputError(f"{record.origin}: the id must be text or a number.")
    if not any(column in values for column in columns.text) and not (labelled and given_id is not None):
        raise InputError(f'{record.origin}: the record has no "{(*columns.text, *columns.id)[0]}".')
    text = "\n\n".join(filter(None, (_text(values.get(column), record.origin) for column in columns.text)))
    used = (*columns.id, *columns.text, *((*columns.label, *columns.not_label) if labelled else ()))
    return Document(
        id=as_typed(given_id) or content_id(text),
        text=text,
        labels=_labels([values.get(column) for column in columns.label], is_grid),
        not_labels=_labels([values.get(column) for column in columns.not_label], is_grid),
        fields={column: value for column, value in values.items() if column not in used},
        origin=record.origin,
    )


def _text(value: Any, origin: str) -> str:
    parts = value if isinstance(value, list) else [value]
    if any(isinstance(part, dict | list) for part in parts):
        raise InputError(f"{origin}: the text must be a string, not {json.dumps(value):.40}.")
    return clean_text("\n\n".join(as_typed(part) for part in parts))


def _labels(cells: list[Any], is_grid: bool) -> tuple[str, ...]:
    labels: list[Any] = []
    for cell in cells:
        labels += cell if isinstance(cell, list) else split_cell(as_typed(cell)) if is_grid else [cell]
    # A label may itself be a list: the names along its path.
    paths = ("/".join(map(as_typed, label)) if isinstance(label, list) else as_typed(label) for label in labels)
    return tuple(dict.fromkeys(label_path(path) for path in paths if path))
