"""The part of a model that reads a document alone. Scorers can be added and scaled, as their scores can."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array

from semgraph.learning.model import Evidence


@dataclass(frozen=True)
class Scorer:
    """The fields are those of `Model`."""

    offsets: np.ndarray
    network_scales: np.ndarray
    centroids: np.ndarray
    words: csr_array
    style_weights: np.ndarray

    @classmethod
    def blank(cls, evidence: Evidence) -> "Scorer":
        def zeros(*shape: int) -> np.ndarray:
            return np.zeros((len(evidence.prototypes), *shape), np.float32)

        words = csr_array((len(evidence.prototypes), evidence.terms.shape[1]), dtype=np.float32)
        styles = 0 if evidence.styles is None else evidence.styles.shape[1]
        return cls(zeros(), zeros(), zeros(evidence.embeddings.shape[1]), words, zeros(styles))

    def __call__(self, evidence: Evidence) -> np.ndarray:
        scores = evidence.embeddings @ self.centroids.T
        scores += self.offsets + self.network_scales * evidence.network
        if self.words.nnz:
            scores += (evidence.terms @ self.words.T).toarray()
        if evidence.styles is not None and self.style_weights.any():
            scores += evidence.styles @ self.style_weights.T
        return scores

    def __add__(self, other: "Scorer") -> "Scorer":
        return Scorer(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def times(self, factors: float | np.ndarray) -> "Scorer":
        """By one factor, or by one for each category."""
        scaling = diags_array(np.full(len(self.offsets), factors, np.float32))
        return Scorer(*(scaling @ part for part in vars(self).values()))

    def shifted(self, offsets: np.ndarray) -> "Scorer":
        return replace(self, offsets=self.offsets + offsets.astype(np.float32))


@dataclass(frozen=True)
class Fit:
    """A document's score is scorer(document) + the mean of its neighbours' `voices`."""

    scorer: Scorer
    #: (n, C) each.
    voices: np.ndarray
    #: What the library's documents would score if they were new: none has vouched for itself.
    scores: np.ndarray

    @classmethod
    def alone(cls, scorer: Scorer, scores: np.ndarray) -> "Fit":
        """With no word from neighbours."""
        return cls(scorer, np.broadcast_to(np.float32(0), scores.shape), scores)

    def __add__(self, other: "Fit") -> "Fit":
        return Fit(self.scorer + other.scorer, self.voices + other.voices, self.scores + other.scores)

    def times(self, factor: float) -> "Fit":
        return Fit(self.scorer.times(factor), float(factor) * self.voices, float(factor) * self.scores)


def spread_of(scores: np.ndarray) -> float:
    """The standard deviation of scores about their documents' means; 1 if they are all alike."""
    spread = float(np.sqrt(scores.var(axis=1).mean()))
    return spread if spread > 1e-6 else 1.0
