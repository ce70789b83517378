"""Documents from files, folders, standard input and Python values."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from semgraph.content_ids import content_id
from semgraph.errors import InputError
from semgraph.inputs.columns import is_known_column
from semgraph.inputs.formats import KNOWN_FORMATS, LINES, MAILBOX, TABLE_FORMATS, detect_format, extract_text
from semgraph.inputs.limits import MAX_DOCUMENT_CHARACTERS, MAX_ID_CHARACTERS
from semgraph.inputs.options import ReadOptions
from semgraph.inputs.sources import STANDARD_INPUT, Source, cause_of, load
from semgraph.inputs.table_documents import table_documents
from semgraph.inputs.tables import Record, Table, as_record, read_table, spooled_records
from semgraph.inputs.values import clean_text, json_value, storable
from semgraph.inputs.walk import files_under, relative_id
from semgraph.progress import progress
from semgraph.records import Document
from semgraph.spool import Spool, spooled, spooled_documents, text_size

__all__ = ["ReadOptions", "as_documents", "read_documents"]

TableReader = Callable[[Table, ReadOptions], Iterable[Document]]
DEFAULTS = ReadOptions()


def read_documents(sources: Sequence[str | Path], options: ReadOptions = DEFAULTS) -> Sequence[Document]:
    """One document for each input record, in input order. A source is a file, a folder, or "-"."""
    documents = checked(read_sources(sources, options, table_documents))
    if not documents:
        raise InputError(f"There are no documents in {', '.join(map(str, sources))}.")
    return documents


def as_documents(items: Any, options: ReadOptions = DEFAULTS) -> Sequence[Document]:
    """Documents from a data frame, or from strings, dicts and Documents. A Path is read as a source."""
    if isinstance(items, Spool):  # It comes from here.
        return items
    if isinstance(items, os.PathLike):
        return read_documents([Path(items)], options)
    if isinstance(items, str | bytes | dict) or not isinstance(items, Iterable):
        raise InputError("Give a list of documents, a data frame, or a pathlib.Path to read.")
    if hasattr(items, "columns") and hasattr(items, "notna"):
        items = _frame_records(items)
    given = spooled(
        (_document_or_record(item, f"item {number}") for number, item in enumerate(items, 1)),
        lambda item: len(item.text) if isinstance(item, Document) else text_size(item.values.values()),
    )
    table = Table("the documents", spooled_records(item for item in given if isinstance(item, Record)))
    from_records = iter(table_documents(table, options))
    return checked(item if isinstance(item, Document) else next(from_records) for item in given)


def read_sources(sources: Sequence[str | Path], options: ReadOptions, from_table: TableReader) -> Iterator[Document]:
    if options.format and options.format.lower().removeprefix(".") not in KNOWN_FORMATS:
        raise InputError(f'There is no input format "{options.format}". There are: {", ".join(KNOWN_FORMATS)}.')
    root = _common_folder([Path(source) for source in sources if source != STANDARD_INPUT])
    for source in sources:
        if source == STANDARD_INPUT:
            yield from _read_source(load(source, options.format), None, None, options, from_table)
        elif (path := Path(source)).is_dir():
            yield from _read_folder(path, root, options, from_table)
        else:
            yield from _read_file(path, root, options, from_table)


def checked(documents: Iterable[Document]) -> Sequence[Document]:
    """Refuses what is over a limit, and an id given twice. Records without ids may repeat their text."""
    first_with: dict[str, tuple[str, str]] = {}

    def check(document: Document) -> Document:
        own = _within_limits(document).hash, document.origin
        first_hash, first_origin = first = first_with.setdefault(document.id, own)
        if first is not own and not (first_hash == document.hash and document.id == content_id(document.text)):
            raise InputError(
                f'{document.origin}: the id "{document.id}" was already used ({first_origin}). '
                "Change one, or pick another column with --id."
            )
        return document

    return spooled_documents(map(check, documents))


def _frame_records(frame: Any) -> list[dict[str, Any]]:
    """A named index is a column like any other."""
    if frame.index.name and frame.index.name not in frame.columns:
        frame = frame.reset_index()
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _within_limits(document: Document) -> Document:
    if not 0 < len(document.id) <= MAX_ID_CHARACTERS:
        raise InputError(f"{document.origin}: an id must have 1 to {MAX_ID_CHARACTERS:,} characters.")
    if len(document.text) > MAX_DOCUMENT_CHARACTERS:
        raise InputError(
            f"{document.origin}: the text is over the limit of {MAX_DOCUMENT_CHARACTERS:,} characters. Split it."
        )
    return document


def _document_or_record(item: Any, origin: str) -> Document | Record:
    return _storable(item, origin) if isinstance(item, Document) else as_record(origin, item)


def _storable(document: Document, origin: str) -> Document:
    origin = document.origin or origin
    if not isinstance(document.id, str) or not isinstance(document.text, str):
        raise InputError(f"{origin}: a Document's id and text must be strings.")
    fields = json_value(document.fields, origin)
    return replace(document, id=storable(document.id), text=storable(document.text), fields=fields, origin=origin)


def _common_folder(paths: list[Path]) -> Path | None:
    """Ids are relative to this, so that two folders cannot collide. None across drives."""
    try:
        return Path(os.path.commonpath([path.resolve() if path.is_dir() else path.parent.resolve() for path in paths]))
    except ValueError:
        return None


def _read_folder(folder: Path, root: Path | None, options: ReadOptions, from_table: TableReader) -> Iterator[Document]:
    paths, absolute_folder = files_under(folder), folder.resolve()
    with progress("Reading files", len(paths)) as advance:
        for path in paths:
            absolute = absolute_folder / path.relative_to(folder)
            file_id = relative_id(absolute, root)
            try:
                if not path.is_file():
                    raise InputError("it is a broken link, a folder that cannot be listed, or not a regular file.")
                found = _read_source(load(path, options.format), file_id, absolute, options, from_table)
                documents: Iterable[Document] = spooled_documents(map(_within_limits, found))
            except InputError as error:
                cause = cause_of(error, str(path))
                documents = [Document(file_id, "", file=storable(str(absolute)), problem=cause, origin=str(path))]
            if options.folder_labels:
                # Given beside others, a folder's own name labels the files directly in it.
                below = absolute_folder if path.parent != folder else absolute_folder.parent
                if path.parent != folder or root != absolute_folder:
                    label = relative_id(absolute.parent, below)
                    documents = (replace(document, labels=document.labels or (label,)) for document in documents)
            yield from documents
            advance(1)


def _read_file(path: Path, root: Path | None, options: ReadOptions, from_table: TableReader) -> Iterable[Document]:
    absolute = path.parent.resolve() / path.name
    return _read_source(load(path, options.format), relative_id(absolute, root), absolute, options, from_table)


def _read_source(
    source: Source, file_id: str | None, path: Path | None, options: ReadOptions, from_table: TableReader
) -> Iterable[Document]:
    is_known = partial(is_known_column, options=options)
    source = detect_format(source, is_known)
    if source.format in TABLE_FORMATS:
        return from_table(read_table(source, is_known, options.sheet), options)
    if source.format == LINES:
        lines = enumerate(map(clean_text, source.lines()), 1)
        return (Document(content_id(line), line, origin=source.origin(number)) for number, line in lines if line)
    if source.format == MAILBOX:
        from semgraph.inputs.mail import mailbox_documents

        return mailbox_documents(source)
    text = clean_text(extract_text(source))
    if path is None or not path.is_file():  # A pipe has no lasting name.
        return [Document(content_id(text), text, origin=source.name)]
    return [Document(file_id or path.name, text, file=storable(str(path)), origin=source.name)]
