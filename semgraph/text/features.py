"""Documents as arrays: their term counts and embeddings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack


@dataclass(frozen=True)
class Features:
    """n usable documents over V terms. Every term occurs in at least one of them."""

    ids: list[str]
    hashes: list[str]
    vocabulary: list[str]
    #: (V,) each term's weight.
    weights: np.ndarray
    #: (n, V)
    counts: csr_array
    #: (n, E); E is 0 without an encoder.
    embeddings: np.ndarray

    @classmethod
    def from_counts(
        cls, ids: list[str], hashes: list[str], counts: Sequence[Mapping[str, float]], weights: Mapping[str, float] = {}
    ) -> "Features":
        """With no embeddings yet. A term that `weights` lacks gets 0."""
        vocabulary = sorted(set(chain.from_iterable(counts)))
        column = dict(zip(vocabulary, range(len(vocabulary)), strict=True))
        starts = np.cumsum([0, *map(len, counts)])
        columns = np.fromiter(map(column.__getitem__, chain.from_iterable(counts)), np.int32, starts[-1])
        values = np.fromiter(chain.from_iterable(row.values() for row in counts), np.float32, starts[-1])
        matrix = csr_array((values, columns, starts.astype(np.int32)), shape=(len(ids), len(vocabulary)))
        matrix.sort_indices()
        given = np.array([weights.get(term, 0.0) for term in vocabulary])
        return cls(ids, hashes, vocabulary, given, matrix, np.zeros((len(ids), 0), np.float32))

    @classmethod
    def joined(cls, parts: Iterable["Features"]) -> "Features":
        """The parts' documents in turn. Terms keep the first part's columns, and the first weight given."""
        filled = [part for part in parts if part.ids]
        if len(filled) < 2:
            return filled[0] if filled else cls.from_counts([], [], [])
        column, weights, blocks = dict(filled[0].column), [filled[0].weights], [filled[0].counts]
        for part in filled[1:]:
            before = len(column)
            columns = np.array([column.setdefault(term, len(column)) for term in part.vocabulary], np.int32)
            weights.append(part.weights[columns >= before])
            blocks.append(_moved(part.counts, columns, len(column)))
        widened = [csr_array((b.data, b.indices, b.indptr), shape=(b.shape[0], len(column))) for b in blocks]
        return cls(
            list(chain.from_iterable(part.ids for part in filled)),
            list(chain.from_iterable(part.hashes for part in filled)),
            list(column),
            np.concatenate(weights),
            vstack(widened, format="csr"),
            np.vstack([part.embeddings for part in filled]),
        )

    @cached_property
    def row(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    @cached_property
    def column(self) -> dict[str, int]:
        return dict(zip(self.vocabulary, range(len(self.vocabulary)), strict=True))

    @cached_property
    def sizes(self) -> dict[str, int]:
        """How many terms each document has."""
        return dict(zip(self.ids, np.diff(self.counts.indptr).tolist(), strict=True))

    @cached_property
    def _row_of_hash(self) -> dict[str, int]:
        return dict(zip(self.hashes, range(len(self.ids)), strict=True))

    def embeddings_of(self, hashes: Iterable[str]) -> dict[str, np.ndarray]:
        """For those of these texts that are here."""
        return {each: self.embeddings[self._row_of_hash[each]] for each in hashes if each in self._row_of_hash}

    def in_own_columns(self, rows: csr_array, vocabulary: Sequence[str]) -> csr_array:
        """Rows over another vocabulary, over this one. Terms that it lacks are left out."""
        columns = self.columns_of(vocabulary)
        known = np.flatnonzero(columns >= 0)
        return _moved(rows[:, known], columns[known], len(self.vocabulary))

    def columns_of(self, terms: Iterable[str]) -> np.ndarray:
        """-1 for a term that is not here."""
        return np.array([self.column.get(term, -1) for term in terms], np.int32)

    def without(self, ids: Collection[str]) -> "Features":
        gone = {self.row[document_id] for document_id in ids if document_id in self.row}
        return self._taken([row for row in range(len(self.ids)) if row not in gone]) if gone else self

    def in_canonical_order(self) -> "Features":
        """The same arrays whatever order the documents came in."""
        return self._taken(sorted(range(len(self.ids)), key=lambda row: (self.hashes[row], self.ids[row])))

    def with_embeddings(self, by_hash: Mapping[str, np.ndarray]) -> "Features":
        return replace(self, embeddings=np.array([by_hash[each] for each in self.hashes])) if self.ids else self

    def _taken(self, rows: list[int]) -> "Features":
        counts = self.counts[rows]
        used = sorted(np.flatnonzero(np.bincount(counts.indices)).tolist(), key=self.vocabulary.__getitem__)
        columns = np.zeros(len(self.vocabulary), np.int32)
        columns[used] = np.arange(len(used))
        return Features(
            [self.ids[row] for row in rows],
            [self.hashes[row] for row in rows],
            [self.vocabulary[column] for column in used],
            self.weights[used],
            _moved(counts, columns, len(used)),
            self.embeddings[rows],
        )


def _moved(counts: csr_array, columns: np.ndarray, width: int) -> csr_array:
    moved = csr_array((counts.data.copy(), columns[counts.indices], counts.indptr), shape=(counts.shape[0], width))
    moved.sort_indices()
    return moved
