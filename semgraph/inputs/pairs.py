"""Pairs of related documents, from a table or from Python values."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.columns import PROSE_WORDS
from semgraph.inputs.documents import read_documents
from semgraph.inputs.formats import detect_format
from semgraph.inputs.json_records import json_values
from semgraph.inputs.limits import MAX_DOCUMENT_CHARACTERS, MAX_ID_CHARACTERS
from semgraph.inputs.review import NO
from semgraph.inputs.sources import Source, load
from semgraph.inputs.tables import JSON_FORMATS, grid_table, header_position, read_grid
from semgraph.inputs.values import as_typed, clean_text, fold_header, json_value
from semgraph.records import Document

# A column's name has a word for its side, and may have one for what it holds: "a", "id1", "second_text".
SIDES = (
    {"a", "1", "first", "left", "source", "from"},
    {"b", "2", "second", "right", "target", "to", "partner", "related"},
)
KINDS = {"id": "id", "file": "file", "path": "file", "text": "text", "sentence": "text", "question": "text"}
OTHER_WORDS = {"doc", "document", "article", "name"}
VERDICT_COLUMNS = {"label", "related", "is related", "match", "score", "similarity", "is duplicate"}
HOW = 'Give two columns or fields, such as "a" and "b", of stored ids, file names or texts.'
_FILE_NAME = re.compile(r"\.[a-z]\w{1,4}$", re.IGNORECASE)


@dataclass(frozen=True)
class Member:
    """One side of a pair: the stored document with this id or, if there is none, this text."""

    origin: str
    id: str | None = None
    text: str | None = None
    #: Whether it is taken for text only because it has many words.
    guessed: bool = False


Pair = tuple[Member, Member]


def read_pairs(path: str | Path, format: str | None = None, sheet: str | None = None) -> list[Pair]:
    """File names in the table are relative to its folder."""
    source = detect_format(load(path, format), _is_pair_column)
    records = json_values(source, _is_pair_column) if source.format in JSON_FORMATS else _grid_records(source, sheet)
    pairs = [_pair(json_value(record, origin), origin, Path(path).parent) for origin, record in records]
    if not pairs:
        raise source.error(f"it holds no pairs. {HOW}")
    return pairs


def as_pairs(items: Any) -> list[Pair]:
    """From a Path to a table, or from pairs of ids, texts, Paths and Documents. A string is never read as a file."""
    if isinstance(items, os.PathLike):
        return read_pairs(Path(items))
    if hasattr(items, "columns") and hasattr(items, "to_dict"):
        items = items.astype(object).where(items.notna(), None).to_dict("records")
    if isinstance(items, str | bytes | Mapping) or not isinstance(items, Iterable):
        raise InputError("Give a list of pairs, or a pathlib.Path to read.")
    return [_pair(item, f"pair {number}", None) for number, item in enumerate(items, 1)]


def _grid_records(source: Source, sheet: str | None) -> list[tuple[str, Any]]:
    rows = read_grid(source, _is_pair_column, sheet)
    header = [as_typed(cell) for cell in rows[header_position(rows, _is_pair_column)][1]] if rows else []
    # Stored ids may be "1" and "2", so bare numbers make no header.
    if _pair_columns(name for name in header if not name.isdigit()):
        return [(record.origin, record.values) for record in grid_table(source, rows, _is_pair_column).records]
    return [(source.origin(line), [cell for cell in cells if as_typed(cell)]) for line, cells in rows]


def _pair(record: Any, origin: str, folder: Path | None) -> Pair:
    cells: list[tuple[str, Any]] = []
    if isinstance(record, list | tuple):
        cells = [("", cell) for cell in record]
    elif isinstance(record, Mapping):
        # Any two fields will do, but for a document's own.
        names = _pair_columns(map(str, record)) or ([] if "id" in record else list(record))
        cells = [(str(name), record[name]) for name in names]
        _refuse_unrelated({name: cell for name, cell in record.items() if name not in names}, origin)
    if len(cells) != 2:
        raise InputError(f"{origin}: this is not a pair of documents. {HOW}")
    first, second = (_member(cell, _kind(name), origin, folder) for name, cell in cells)
    return first, second


def _refuse_unrelated(others: Mapping[Any, Any], origin: str) -> None:
    for name, cell in others.items():
        if fold_header(str(name)) in VERDICT_COLUMNS and as_typed(cell).casefold() in (*NO, "false", "0.0", "-1"):
            raise InputError(f'{origin}: "{name}" is {as_typed(cell)}. List only the pairs that are related.')


def _member(cell: Any, kind: str | None, origin: str, folder: Path | None) -> Member:
    if isinstance(cell, Member):
        return cell
    if isinstance(cell, os.PathLike):
        return Member(origin, text=_file_text(Path(cell), origin))
    if isinstance(cell, Document):
        cell = {"id": cell.id, "text": cell.text}
    if isinstance(cell, Mapping) and cell.keys() & {"text", "id"}:
        kind = "text" if cell.get("text") else "id"
        cell = cell.get(kind)
    if isinstance(cell, Mapping | list | tuple) or not (value := clean_text(as_typed(cell))):
        raise InputError(f"{origin}: one side of the pair is missing. {HOW}")
    if len(value) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(f"{origin}: a text is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters. Split it.")
    if kind == "text" or (kind is None and len(value) > MAX_ID_CHARACTERS):
        return Member(origin, text=value)
    member = Member(origin, id=value[: MAX_ID_CHARACTERS + 1])
    # Unlike Path.is_file, this is simply false for a text too long to be a name.
    if kind != "id" and folder and os.path.isfile(folder / value):  # noqa: PTH113
        return Member(origin, None if kind == "file" else value, _file_text(folder / value, origin))
    if kind is None and len(value.split()) >= PROSE_WORDS and not _FILE_NAME.search(value):
        return replace(member, text=value, guessed=True)
    return member


def _file_text(path: Path, origin: str) -> str:
    documents = read_documents([path])
    if len(documents) > 1:
        raise InputError(f"{origin}: {path} holds {len(documents):,} documents, and one side of a pair is one.")
    return documents[0].text


def _words(name: str) -> set[str]:
    return set(re.findall(r"\d+|[^\W\d]+", fold_header(name)))


def _kind(name: str) -> str | None:
    return next((kind for word, kind in KINDS.items() if word in _words(name)), None)


def _is_pair_column(name: str) -> bool:
    words = _words(name)
    return bool(words) and words <= {*SIDES[0], *SIDES[1], *KINDS, *OTHER_WORDS}


def _pair_columns(names: Iterable[str]) -> list[str] | None:
    """One for each side. Of "id1" and "text1", the text, which needs no stored document."""
    known = sorted(filter(_is_pair_column, names), key=lambda name: _kind(name) != "text")
    sides = [next((name for name in known if _words(name) & side), None) for side in SIDES]
    # As in "id" and "related id", the first side may go unsaid.
    first = sides[0] or next((name for name in known if not _words(name) & SIDES[1]), None)
    return [first, sides[1]] if first and sides[1] and first != sides[1] else None
