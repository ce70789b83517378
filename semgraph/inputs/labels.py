"""Labelled documents: tables with a label column, folders named for categories, and reviewed results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from semgraph.errors import InputError
from semgraph.inputs.documents import DEFAULTS, checked, read_sources
from semgraph.inputs.options import ReadOptions
from semgraph.inputs.review import is_results_sheet, reviewed_documents
from semgraph.inputs.table_documents import table_documents
from semgraph.inputs.tables import Table
from semgraph.records import Document
from semgraph.spool import spooled_documents


def read_labelled(sources: Sequence[str | Path], options: ReadOptions = DEFAULTS) -> Sequence[Document]:
    """A document with no text and no problem stands for the stored one with its id. Some may have no label."""
    has_folder = any(Path(source).is_dir() for source in sources)
    options = replace(options, labelled=True, folder_labels=options.folder_labels or has_folder)
    documents = checked(_merge_references(spooled_documents(read_sources(sources, options, _from_table))))
    if not any(document.labels or document.not_labels for document in documents):
        raise InputError(
            f"There are no labels in {', '.join(map(str, sources))}. "
            'Give a table with a "label" column, or a folder with a subfolder for each category.'
        )
    return documents


def _from_table(table: Table, options: ReadOptions) -> Iterable[Document]:
    return reviewed_documents(table, options) if is_results_sheet(table) else table_documents(table, options)


def _merge_references(documents: Sequence[Document]) -> Iterator[Document]:
    """A table of ids and labels may give a document one row for each of its labels."""
    merged: dict[str, Document] = {}
    for document in documents:
        if document.is_reference and (document.labels or document.not_labels):
            first = merged.get(document.id, document)
            merged[document.id] = replace(
                first,
                labels=tuple(dict.fromkeys(first.labels + document.labels)),
                not_labels=tuple(dict.fromkeys(first.not_labels + document.not_labels)),
            )
    for document in documents:
        if not document.is_reference:
            yield document
        elif document.id in merged:
            yield merged.pop(document.id)
