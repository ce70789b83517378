"""The stored model: what categories evoke, what was learned of them, and documents' links."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from semgraph.batches import batched
from semgraph.store.library_store import IDS_PER_BATCH, LibraryStore

# Each has a thousand edges or more.
CATEGORIES_PER_BATCH = 50
EDGES_PER_BATCH = 30_000


@dataclass(frozen=True)
class StoredSeed:
    id: str
    senses: Mapping[str, float]
    terms: Mapping[str, float]
    prototype: np.ndarray | None


def clear_seeds(store: LibraryStore, category_ids: Sequence[str]) -> None:
    for batch in batched(category_ids, CATEGORIES_PER_BATCH):
        store.write("model/clear_seeds", ids=batch)


def set_seeds(store: LibraryStore, seeds: Sequence[StoredSeed]) -> None:
    for batch in batched(seeds, EDGES_PER_BATCH, lambda seed: len(seed.senses) + len(seed.terms) + 100):
        rows = [
            {
                "id": seed.id,
                "senses": list(seed.senses.items()),
                "terms": list(seed.terms.items()),
                "prototype": _vector(seed.prototype),
            }
            for seed in batch
        ]
        store.write("model/set_seeds", categories=rows)


def number_leaves(store: LibraryStore, leaf_ids: Sequence[str]) -> np.ndarray:
    """Makes these the leaves that are scored. Returns their prototypes, (C, E)."""
    return np.array([row["prototype"] or [] for row in store.write("model/number_leaves", ids=leaf_ids)], np.float32)


def set_leaves(
    store: LibraryStore,
    leaf_ids: Sequence[str],
    properties: Sequence[Mapping[str, Any]],
    centroids: np.ndarray,
    words: csr_array,
    vocabulary: Sequence[str],
) -> None:
    sizes = (np.diff(words.indptr) + 100).tolist()
    for numbers in batched(range(len(leaf_ids)), EDGES_PER_BATCH, sizes.__getitem__):
        rows = []
        for number in numbers:
            columns, weights = row_of(words, number)
            rows.append(
                {
                    "id": leaf_ids[number],
                    "properties": {"centroid_length": _length(centroids[number]), **properties[number]},
                    "centroid": _vector(centroids[number]),
                    "words": list(zip(map(vocabulary.__getitem__, columns), weights, strict=True)),
                }
            )
        store.write("model/set_leaves", leaves=rows)


def set_neighbours(
    store: LibraryStore,
    ids: Sequence[str],
    others: Sequence[str],
    links: csr_array,
    similarities: csr_array,
    properties: Sequence[Mapping[str, Any]] | None = None,
) -> None:
    """`links` and `similarities` have a row for each of `ids` and a column for each of `others`."""
    owners = np.repeat(np.arange(len(ids)), np.diff(links.indptr))
    alike = np.asarray(similarities[owners, links.indices]).ravel().tolist() if links.nnz else []
    for rows in batched(range(len(ids)), IDS_PER_BATCH):
        documents = []
        for row in rows:
            columns, weights = row_of(links, row)
            names, amounts = map(others.__getitem__, columns), alike[links.indptr[row] : links.indptr[row + 1]]
            neighbours = list(zip(names, weights, amounts, strict=True))
            documents.append(
                {"id": ids[row], "properties": properties[row] if properties else {}, "neighbours": neighbours}
            )
        store.write("model/set_neighbours", documents=documents)


def set_styles(store: LibraryStore, ids: Sequence[str], styles: np.ndarray) -> None:
    for rows in batched(range(len(ids)), IDS_PER_BATCH):
        store.write(
            "documents/set_styles", documents=[[ids[row], *style_properties(styles[row]).values()] for row in rows]
        )


def style_properties(vector: np.ndarray | None) -> dict[str, Any]:
    return {"style": _vector(vector), "style_length": _length(vector)}


def read_centroid(store: LibraryStore, leaf_id: str) -> np.ndarray | None:
    centroid = store.read("model/centroid", category=leaf_id)[0]["centroid"]
    return None if centroid is None else np.array(centroid, np.float32)


def row_of(matrix: csr_array, row: int) -> tuple[list[int], list[float]]:
    span = slice(matrix.indptr[row], matrix.indptr[row + 1])
    return matrix.indices[span].tolist(), matrix.data[span].tolist()


def _vector(vector: np.ndarray | None) -> list[float] | None:
    """Neo4j has no cosine for a vector of no length."""
    return None if vector is None or not vector.any() else vector.tolist()


def _length(vector: np.ndarray | None) -> float:
    return 0.0 if vector is None else float(np.linalg.norm(vector))
