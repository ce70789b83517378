"""Each category as the mean of its likely members, in the encoder's space and in terms."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.model import Evidence
from semgraph.learning.scorer import Scorer, spread_of
from semgraph.learning.strongest import strongest_stored

# 400 are no better, and each is an edge to store.
WORDS_KEPT = 150
# Directions and terms in which the library varies more than this are damped, so that no loud theme drowns the rest.
LOUD_DIRECTION = 10.0
LOUD_TERM = 0.3
# The encoder's damping was tuned at this size, and grows with the square root of the library's.
TUNED_DOCUMENTS = 1000
FEWEST_DOCUMENTS = 300
TERMS_WEIGHT = 1.5
# A centroid is drawn to the library's mean as if by this many more members.
PRIOR_MEMBERS = 3
# Keeps a centroid with next to no members from being scaled up to full length.
LEAST_LENGTH = 0.02


class CentroidLearner:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        documents, dimensions = evidence.embeddings.shape
        centred = evidence.embeddings - evidence.embeddings.mean(axis=0)
        loud = LOUD_DIRECTION * np.sqrt(max(documents, FEWEST_DOCUMENTS) / TUNED_DOCUMENTS)
        self._damped = centred @ np.linalg.inv(centred.T @ centred / loud + np.eye(dimensions)).astype(np.float32)
        self._self_similarities = np.einsum("ij,ij->i", centred, self._damped)
        self._squares = evidence.terms * evidence.terms
        shared = np.bincount(evidence.terms.indices, minlength=evidence.terms.shape[1]) > 1
        self._term_scales = (TERMS_WEIGHT * shared / (1 + self._squares.sum(axis=0) / LOUD_TERM)).astype(np.float32)
        self._mean_terms = evidence.terms.mean(axis=0)

    def fit(self, members: csr_array) -> tuple[Scorer, np.ndarray]:
        """From (n, C) weights of membership: a scorer, and the documents' scores with their own part taken out."""
        members = (members / (members.sum(axis=0) + PRIOR_MEMBERS)).tocsr()
        words = self._words(members)
        scorer = replace(Scorer.blank(self._evidence), centroids=members.T @ self._damped, words=words)
        scores = scorer(self._evidence)
        lengths = np.sqrt(np.abs((members * (scores - scores.mean(axis=0))).sum(axis=0))) + LEAST_LENGTH
        own_words = members * (self._squares @ (words.sign() * self._term_scales).T)
        scores -= (own_words + members * self._self_similarities[:, None]).toarray()
        means = scores.mean(axis=0)
        scores = (scores - means) / lengths
        spread = spread_of(scores)
        return scorer.shifted(-means).times(1 / lengths / spread), scores / spread

    def _words(self, members: csr_array) -> csr_array:
        """The terms that a category's members use most above the library's mean."""
        words = (members.T @ self._evidence.terms).tocsr()
        expected = np.repeat(members.sum(axis=0), np.diff(words.indptr)) * self._mean_terms[words.indices]
        words.data = np.maximum(words.data - expected, 0) * self._term_scales[words.indices]
        return strongest_stored(words, WORDS_KEPT)
