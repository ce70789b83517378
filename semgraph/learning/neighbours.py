"""Which documents are alike, and how much each hears from the others."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.sparse import csr_array, vstack

from semgraph.learning.copies import copy_links, originals, placed_at
from semgraph.learning.strongest import strongest, strongest_stored
from semgraph.learning.weights import divide_rows

NEAREST_KEPT = 10
# The terms' share of the similarity of two documents; the encoder has the rest.
TERMS_SHARE = 0.45
# A neighbour at 70 % of the nearest one's similarity counts half as much.
LINK_POWER = 2

# Up to this many pairs are all compared; beyond it, only candidates are.
EXACT_PAIRS = 20_000**2
PAIRS_PER_BLOCK = 4_000_000
CANDIDATES = 30
CLUSTERS_PROBED = 12
# Candidates by terms share one of a document's heaviest terms, among the documents in which that term is heaviest.
TELLING_TERMS = 24
DOCUMENTS_PER_TERM = 100


class Searcher:
    """A library made ready once for many exact searches."""

    def __init__(self, terms: csr_array, embeddings: np.ndarray) -> None:
        self._by_term, self._embeddings = terms.T.tocsr(), embeddings

    def nearest(self, terms: csr_array, embeddings: np.ndarray, own_rows: np.ndarray | None = None) -> csr_array:
        """As `nearest`, for one or more documents. `terms` has the library's columns first; any others are ignored.

        Documents that are in the library give their `own_rows` there, so that they do not find themselves.
        """
        known_terms, documents = self._by_term.shape
        found = []
        for block in _blocks(np.arange(len(embeddings)), documents):
            by_terms = (terms[block][:, :known_terms] @ self._by_term).toarray()
            similarities = mix_similarities(by_terms, embeddings[block] @ self._embeddings.T, embeddings)
            if own_rows is not None:
                similarities[np.arange(len(block)), own_rows[block]] = 0
            found.append(strongest(similarities, NEAREST_KEPT))
        return vstack(found, format="csr")


def nearest(terms: csr_array, embeddings: np.ndarray, rows: Sequence[int] | None = None) -> csr_array:
    """(len(rows), n) the similarity of each of those documents (default: all) to its nearest others; 1 if identical.

    In a whole library, copies do not crowd out other neighbours: each also gets those of the first among them.
    """
    total = terms.shape[0]
    found = _search(terms, embeddings, np.arange(total) if rows is None else np.asarray(rows, np.intp))
    if rows is not None:
        return found
    original = originals(found)
    distinct, places = np.unique(original, return_inverse=True)
    if len(distinct) == total:
        return found
    among = _search(terms[distinct], embeddings[distinct], np.arange(len(distinct)))
    copies = np.flatnonzero(original != np.arange(total))
    to_original = _similarities(terms, embeddings, copies, original[copies])
    links = csr_array((to_original, (copies, original[copies])), shape=found.shape).maximum(copy_links(found))
    return placed_at(among.maximum(among.T).tocsr()[places], distinct, total).maximum(links).tocsr()


def link_weights(similarities: csr_array, count: int = NEAREST_KEPT, *, mutual: bool = False) -> csr_array:
    """Links to the `count` nearest, in rows that sum to 1. `mutual` also links each document to those that chose it."""
    links = strongest_stored(similarities, count)
    links = divide_rows(links, links.max(axis=1).toarray()).power(LINK_POWER)
    if mutual:
        links = (links + links.T).tocsr()
    return divide_rows(links, links.sum(axis=1))


def mix_similarities(by_terms: np.ndarray, by_encoder: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
    return TERMS_SHARE * by_terms + (1 - TERMS_SHARE) * by_encoder if embeddings.shape[1] else by_terms


def _blocks(rows: np.ndarray, pairs_per_row: int) -> list[np.ndarray]:
    return np.array_split(rows, min(len(rows), 1 + len(rows) * pairs_per_row // PAIRS_PER_BLOCK))


def _similarities(terms: csr_array, embeddings: np.ndarray, sources: np.ndarray, targets: np.ndarray) -> np.ndarray:
    by_terms = (terms[sources] * terms[targets]).sum(axis=1)
    by_encoder = np.einsum("ij,ij->i", embeddings[sources], embeddings[targets])
    return np.maximum(mix_similarities(by_terms, by_encoder, embeddings), 0)


def _search(terms: csr_array, embeddings: np.ndarray, rows: np.ndarray) -> csr_array:
    if len(rows) == 0:
        return csr_array((0, terms.shape[0]), dtype=np.float32)
    if len(rows) * terms.shape[0] > EXACT_PAIRS:
        return _compare_candidates(terms, embeddings, rows)
    return Searcher(terms, embeddings).nearest(terms[rows], embeddings[rows], rows)


def _compare_candidates(terms: csr_array, embeddings: np.ndarray, rows: np.ndarray) -> csr_array:
    telling, by_term = strongest_stored(terms, TELLING_TERMS), strongest_stored(terms.T.tocsr(), DOCUMENTS_PER_TERM)
    index, found = _index(embeddings) if embeddings.shape[1] else None, []
    for block in _blocks(rows, TELLING_TERMS * DOCUMENTS_PER_TERM * 4):
        sources, targets = strongest_stored(telling[block] @ by_term, CANDIDATES).nonzero()
        if index:
            close = index.search(embeddings[block], CANDIDATES)[1]
            sources, targets = np.append(sources, np.nonzero(close >= 0)[0]), np.append(targets, close[close >= 0])
        pairs = np.unique((sources.astype(np.int64) * terms.shape[0] + targets)[block[sources] != targets])
        sources, targets = np.divmod(pairs, terms.shape[0])
        values = _similarities(terms, embeddings, block[sources], targets)
        similarities = csr_array((values, (sources, targets)), shape=(len(block), terms.shape[0]))
        found.append(strongest_stored(similarities, NEAREST_KEPT))
    return vstack(found, format="csr")


def _index(embeddings: np.ndarray) -> Any:
    """An inverted file over k-means clusters, whose fixed seed makes it the same on every run."""
    import faiss

    clusters = int(np.sqrt(len(embeddings)))
    index: Any = faiss.index_factory(embeddings.shape[1], f"IVF{clusters},Flat", faiss.METRIC_INNER_PRODUCT)
    index.cp.min_points_per_centroid = 1
    index.nprobe = CLUSTERS_PROBED
    index.train(embeddings)
    index.add(embeddings)
    return index
