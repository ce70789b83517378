"""The part of a model that reads a document alone. Scorers can be added and scaled, as their scores can."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.model import Evidence


@dataclass(frozen=True)
class Scorer:
    """The fields are those of `Model`."""

    offsets: np.ndarray
    network_scales: np.ndarray
    centroids: np.ndarray
    words: csr_array

    @classmethod
    def blank(cls, evidence: Evidence) -> "Scorer":
        zeros = np.zeros(len(evidence.prototypes), np.float32)
        words = csr_array((len(zeros), evidence.terms.shape[1]), dtype=np.float32)
        return cls(zeros, zeros, np.zeros_like(evidence.prototypes, np.float32), words)

    def __call__(self, evidence: Evidence) -> np.ndarray:
        scores = evidence.embeddings @ self.centroids.T
        scores += self.offsets + self.network_scales * evidence.network
        scores += (evidence.terms @ self.words.T).toarray()
        return scores

    def __add__(self, other: "Scorer") -> "Scorer":
        return Scorer(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def __rmul__(self, factor: float) -> "Scorer":
        return Scorer(*(float(factor) * part for part in vars(self).values()))

    def shifted(self, offsets: np.ndarray) -> "Scorer":
        return Scorer(self.offsets + offsets.astype(np.float32), self.network_scales, self.centroids, self.words)


def spread_of(scores: np.ndarray) -> float:
    """The standard deviation of scores about their documents' means."""
    return float(np.sqrt(scores.var(axis=1).mean())) or 1.0
