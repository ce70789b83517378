"""Terms, their senses, and what documents contain."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from semgraph.batches import batched
from semgraph.progress import progress
from semgraph.store.library_store import IDS_PER_BATCH, LibraryStore
from semgraph.text.features import Features

Senses = Sequence[tuple[str, float]]

TERMS_PER_BATCH = 5000
# Larger batches look up each term fewer times; these still commit in a fraction of a second.
EDGES_PER_BATCH = 50_000


def add_terms(store: LibraryStore, weights: Mapping[str, float | None], senses: Callable[[str], Senses]) -> None:
    """A weight of None leaves a stored term's own."""

    def row(term: str) -> list:
        found = senses(term)
        return [term, weights[term], [name for name, _ in found], [share for _, share in found]]

    # In one order, so that two transactions that add the same terms cannot deadlock.
    for batch in batched(sorted(weights), TERMS_PER_BATCH):
        store.write("documents/add_terms", terms=list(map(row, batch)))


def set_term_weights(store: LibraryStore, weights: Iterable[tuple[str, float]]) -> None:
    for batch in batched(weights, 4 * TERMS_PER_BATCH):
        store.write("model/set_term_weights", terms=batch)


def link_terms(store: LibraryStore, features: Features, about: Sequence[Senses]) -> None:
    """`about` holds each document's strongest concepts."""
    counts, sizes = features.counts, np.diff(features.counts.indptr).tolist()
    values = counts.data if np.any(counts.data % 1) else counts.data.astype(np.int32)
    with progress("Storing terms", len(features.ids)) as advance:
        for rows in batched(range(len(features.ids)), EDGES_PER_BATCH, sizes.__getitem__):
            starts = counts.indptr[rows[0] : rows[-1] + 2]
            used, places = np.unique(counts.indices[starts[0] : starts[-1]], return_inverse=True)
            documents = [
                [
                    features.ids[row],
                    places[start - starts[0] : end - starts[0]].tolist(),
                    values[start:end].tolist(),
                    about[row],
                ]
                for row, start, end in zip(rows, starts[:-1], starts[1:], strict=True)
            ]
            terms = [features.vocabulary[column] for column in used.tolist()]
            store.write("documents/link_terms", terms=terms, documents=documents)
            advance(len(rows))


def set_embeddings(store: LibraryStore, embeddings: Iterable[tuple[str, np.ndarray]]) -> None:
    for batch in batched(embeddings, IDS_PER_BATCH):
        store.write("documents/set_embeddings", documents=[[name, vector.tolist()] for name, vector in batch])


def read_features(store: LibraryStore, ids: Iterable[str]) -> Features:
    """Of those documents that are usable."""

    def read(batch: list[str]) -> Features:
        rows = store.read("documents/features", ids=batch)
        counts = [dict(zip(row["terms"], row["counts"], strict=True)) for row in rows]
        weights = {term: weight for row in rows for term, weight in zip(row["terms"], row["weights"], strict=True)}
        features = Features.from_counts([row["id"] for row in rows], [row["hash"] for row in rows], counts, weights)
        return replace(features, embeddings=np.array([row["embedding"] or [] for row in rows], np.float32))

    return Features.joined(store.side_by_side(read, batched(ids, IDS_PER_BATCH // 4)))
