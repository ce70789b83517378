"""Learning from the library's own documents, with no labels."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import entr, softmax

from semgraph.learning.model import Evidence
from semgraph.learning.scorer import Scorer, spread_of
from semgraph.learning.strongest import strongest, strongest_stored

NETWORK_WEIGHT = 0.45
SHARPNESS = 4.0
DOMINANT_SHARE = 0.5
FIRST_HEARING = 0.8
HEARING = 0.6
HEARING_DOCUMENTS = 20
ROUNDS = 4
CENTROID_WEIGHT = 0.75
CENTROID_DOCUMENTS = 20
WORDS_KEPT = 150
WHITENING = 10.0
TERM_WHITENING = 0.3
EVENNESS_POWER = 8


@dataclass(frozen=True)
class Fit:
    """score = scorer(document) + hearing x the mean of its neighbours' `scores`."""

    scorer: Scorer
    hearing: float
    #: (n, C) the library's scores, in which no document has vouched for itself.
    scores: np.ndarray


def seed_scorer(evidence: Evidence) -> Scorer:
    blank = Scorer.blank(evidence)
    scorer = replace(blank, network_scales=blank.offsets + NETWORK_WEIGHT / spread_of(evidence.network))
    if evidence.embeddings.shape[1]:
        meaning = replace(blank, centroids=evidence.prototypes - evidence.prototypes.mean(axis=0))
        scorer += 1 / spread_of(meaning(evidence)) * meaning
    return 1 / spread_of(scorer(evidence)) * scorer


def fit_unlabelled(evidence: Evidence, links: csr_array) -> Fit:
    documents, categories = evidence.network.shape
    seed = seed_scorer(evidence)
    seed_scores = seed(evidence)
    top = np.bincount(seed_scores.argmax(axis=1)).max() / documents
    seed = seed.shifted(max(0, DOMINANT_SHARE - top) * _levels(seed_scores))
    seed_scores = seed(evidence)
    heard = documents / (documents + HEARING_DOCUMENTS)
    fit = _listen(seed, seed_scores, links, FIRST_HEARING * heard)
    if top <= DOMINANT_SHARE:
        weight = CENTROID_WEIGHT * documents / (documents + CENTROID_DOCUMENTS * categories)
        centroids = _Centroids(evidence)
        for _ in range(ROUNDS):
            scorer, scores = centroids.fit(fit.scores + _balance(fit.scores))
            scorer, scores = (1 - weight) * seed + weight * scorer, (1 - weight) * seed_scores + weight * scores
            fit = _listen(scorer, scores, links, HEARING * heard)
    return Fit(SHARPNESS * fit.scorer.shifted(_balance(fit.scores)), fit.hearing, SHARPNESS * fit.scores)


def _levels(scores: np.ndarray) -> np.ndarray:
    levels = np.zeros(scores.shape[1], np.float32)
    for _ in range(3):
        foreign = 1 - softmax(3 * (scores + levels), axis=1)
        levels = -(foreign * scores).sum(axis=0) / (foreign.sum(axis=0) + 3)
    return levels


def _listen(scorer: Scorer, own: np.ndarray, links: csr_array, hearing: float) -> Fit:
    scores = own
    for _ in range(6):
        scores = (1 - hearing) * own + hearing * (links @ scores)
    spread = spread_of(scores)
    return Fit((1 - hearing) / spread * scorer, hearing, scores / spread)


def _balance(scores: np.ndarray) -> np.ndarray:
    documents, categories = scores.shape
    evenness = np.exp(entr(np.bincount(scores.argmax(axis=1)) / documents).sum()) / categories
    pull = evenness**EVENNESS_POWER
    shares, offsets = softmax(SHARPNESS * scores, axis=1), np.zeros(categories, np.float32)
    for _ in range(12):
        factors = np.exp(offsets)
        sizes = factors * ((1 / (shares @ factors)) @ shares)
        offsets -= (pull * np.log((sizes + 1) / (documents / categories + 1)) + offsets) / (1 + pull)
    return offsets / SHARPNESS


class _Centroids:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        documents, dimensions = evidence.embeddings.shape
        self.centred = evidence.embeddings - evidence.embeddings.mean(axis=0)
        scatter = self.centred.T @ self.centred / (WHITENING * max(documents / 1000, 0.3) ** 0.5)
        self.whitened = self.centred @ np.linalg.inv(scatter + np.eye(dimensions)).astype(np.float32)
        self.squares = evidence.terms * evidence.terms
        shared = np.bincount(evidence.terms.indices, minlength=evidence.terms.shape[1]) > 1
        self.term_scales = (shared / (1 + self.squares.sum(axis=0) / TERM_WHITENING)).astype(np.float32)
        self.mean_terms = evidence.terms.mean(axis=0)

    def fit(self, scores: np.ndarray) -> tuple[Scorer, np.ndarray]:
        members = strongest(softmax(SHARPNESS * scores, axis=1), 4).power(1.5)
        members = members @ diags_array(1 / (members.sum(axis=0) + 3))
        words = (members.T @ self.evidence.terms).tocsr()
        masses = np.repeat(members.sum(axis=0), np.diff(words.indptr))
        words.data = (
            np.maximum(words.data - masses * self.mean_terms[words.indices], 0) * self.term_scales[words.indices]
        )
        words = strongest_stored(words, WORDS_KEPT)
        scorer = replace(Scorer.blank(self.evidence), centroids=members.T @ self.whitened, words=words)
        scores = scorer(self.evidence)
        lengths = np.sqrt(np.abs((members * (scores - scores.mean(axis=0))).sum(axis=0))) + 0.02
        own = (self.squares @ (words.sign() * self.term_scales).T).toarray()
        own += np.einsum("ij,ij->i", self.centred, self.whitened)[:, None]
        held_out = (scores - (members * own).toarray()) / lengths
        offsets = -held_out.mean(axis=0)
        scorer = Scorer(
            offsets, scorer.network_scales, scorer.centroids / lengths[:, None], diags_array(1 / lengths) @ words
        )
        spread = spread_of(held_out + offsets)
        return 1 / spread * scorer, (held_out + offsets) / spread
