"""A library's documents as vectors, for other tools."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from semgraph.categorize.access import read_whole
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.learning.weights import unit_rows, weigh_terms
from semgraph.outputs import atomic_file
from semgraph.scm.hits import append_columns, extend
from semgraph.scm.placing import read_hits
from semgraph.scm.results import Vectors
from semgraph.scm.som import neuron_names
from semgraph.scm.stored_map import load_map
from semgraph.store.documents import document_ids
from semgraph.store.libraries import State
from semgraph.store.library_store import LibraryStore
from semgraph.store.sentences import read_term_senses
from semgraph.text.features import Features

KINDS = ("tfidf", "synset", "scm", "extended")


def export_vectors(workspace: Workspace, kind: str, raw: bool) -> Vectors:
    """One row a document, in the order that they arrived; an unusable one has zeros."""
    if kind not in KINDS:
        raise InputError(f'There is no kind of vector "{kind}". There are: {", ".join(KINDS)}.')
    store = workspace.store

    def read(state: State) -> Vectors:
        ids = document_ids(store)
        tfidf = _tfidf(workspace.features(state).in_canonical_order(), ids)
        if kind == "tfidf":
            return tfidf
        if kind == "synset":
            return _synsets(store, tfidf)
        stored = load_map(store)
        neurons = neuron_names(stored.settings.side)
        hits = read_hits(store, ids, len(neurons))
        if kind == "scm":
            return Vectors(ids, neurons, hits)
        matrix = append_columns(tfidf.matrix, hits) if raw else extend(tfidf.matrix, stored.fitted.scaling.styles(hits))
        return Vectors(ids, tfidf.features + neurons, matrix)

    return read_whole(workspace, read)


def save_npz(vectors: Vectors, path: str | Path) -> None:
    """`scipy.sparse.load_npz` gives the matrix; `numpy.load` gives "ids" and "features" from the same file."""
    matrix = vectors.matrix
    # The arrays that scipy.sparse.save_npz writes, which takes no others.
    parts: dict[str, Any] = {"format": b"csr", "shape": matrix.shape, "data": matrix.data, "indices": matrix.indices}
    names: dict[str, Any] = {"ids": np.array(vectors.ids, str), "features": np.array(vectors.features, str)}
    with atomic_file(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, indptr=matrix.indptr, _is_array=True, **parts, **names)


def as_rows(vectors: Vectors) -> Iterator[dict[str, Any]]:
    """One row for each value that is not zero."""
    matrix = vectors.matrix
    for name, start, end in zip(vectors.ids, matrix.indptr[:-1], matrix.indptr[1:], strict=True):
        for column, value in zip(matrix.indices[start:end].tolist(), matrix.data[start:end].tolist(), strict=True):
            yield {"id": name, "feature": vectors.features[column], "value": float(f"{value:.7g}")}


def _tfidf(features: Features, ids: list[str]) -> Vectors:
    weighted = weigh_terms(features.counts, features.weights)
    weighted.resize((len(features.ids) + 1, len(features.vocabulary)))
    return Vectors(ids, features.vocabulary, weighted[[features.row.get(name, -1) for name in ids]])


def _synsets(store: LibraryStore, tfidf: Vectors) -> Vectors:
    """Each term's weight, shared among its senses."""
    senses = read_term_senses(store, tfidf.features)
    by_term: Sequence[dict[str, float]] = [dict(senses.get(term, ())) for term in tfidf.features]
    shares = Features.from_counts(tfidf.features, [], by_term)
    return Vectors(tfidf.ids, shares.vocabulary, unit_rows(csr_array(tfidf.matrix @ shares.counts)))
