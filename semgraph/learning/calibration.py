"""From shares to the chance of being right, which also asks whether the document fits any category at all."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit, logit, softmax

from semgraph.learning.known import Known
from semgraph.learning.losses import EachAlone, best_weights
from semgraph.learning.model import Calibration, Evidence
from semgraph.learning.seeding import seed_scorer

#: A catch-all category gets the confidence 1 / (1 + exp(MISFIT_SLOPE x (fit - MISFIT))).
MISFIT = 0.5
MISFIT_SLOPE = 15.0
# A lone misfit has only ordinary neighbours, so its own affinity must count most.
OWN_SHARE_OF_FIT = 0.65


@dataclass(frozen=True)
class Rules:
    """The terms of logit(confidence), from a logistic regression over the piles that docs/accuracy.md lists."""

    #: The bias and the weights of logit(share), own affinity and neighbours' affinity: in a library whose documents
    #: all fit about as well, and in one where some clearly do not.
    uniform: tuple[float, float, float, float]
    mixed: tuple[float, float, float, float]
    #: Added to the bias, times the library's `_signs`.
    signs: tuple[float, float, float]
    #: A library's good affinity is taken to be at least this, so that one with nothing that fits is seen as such.
    least_affinity: float
    #: The share of a good affinity below which a document fits nowhere.
    misfit: float


WITH_ENCODER = Rules((0.8, 0.44, 0.3, 0.5), (1.3, 0.15, 0.3, 6.0), (3.7, 3.9, -0.23), least_affinity=0.18, misfit=0.45)
WITHOUT_ENCODER = Rules((1.9, 0.18, 0.3, 0.5), (1.3, 0.19, 0.3, 0.6), (1, 8.1, -0.46), least_affinity=0.02, misfit=0.25)

# The affinity that counts as good in a library: high enough to hold when half of its documents fit nowhere.
GOOD_QUANTILE = 0.75
# Some names are close to everything. So a category's best fifth of members sets its level, mostly.
CORE_SHARE = 0.2
CORE_WEIGHT = 0.8
CORE_DOCUMENTS = 5
# What neighbours hear is mostly the seed score, the rest plain affinity, and mostly that of their own neighbours.
SEED_SHARE = 0.7
LEAST_SEED = 0.3
SMOOTHING = 0.8
SMOOTHING_ROUNDS = 12
# The deviations of heard affinity at which a library counts as uniform and as mixed.
UNIFORM_DEVIATION, MIXED_DEVIATION = 0.12, 0.24
# In a small pile, the signs stay near these usual values, as if they had been seen in this many more documents.
USUAL_AGREEMENT, USUAL_SHARE, USUAL_DOCUMENTS = 0.75, 0.8, 10

# A lone misfit can have a clear best share and ordinary neighbours. It shows by an affinity under this part of a good
# one, and further below it than chance takes a short text.
REMOTE_SHARE, REMOTE_GAP = 0.5, 0.2
# At twice this, stories that never name their topic are held back too.
REMOTE_WEIGHT = 3.5

# For the bias and the weights of share, own affinity, neighbours' affinity and remoteness: how far labels may easily
# move each, and its least value.
LEEWAY = np.array([1.0, 0.3, 0.5, 1.0, 2.0])
LOWEST = np.array([-np.inf, 0.05, 0, 0, 0])
SUREST = 1 - 1e-6


class Calibrator:
    """Affinities are measured against the library's own good ones, since their level differs widely between domains."""

    def __init__(self, evidence: Evidence, links: csr_array, scores: np.ndarray, known: Known) -> None:
        self._rules = WITH_ENCODER if evidence.embeddings.shape[1] else WITHOUT_ENCODER
        best, seeds = scores.argmax(axis=1), seed_scorer(evidence)(evidence)
        self._affinities = evidence.embeddings @ evidence.prototypes.T + evidence.network
        self._good = _good(self._affinities, best, self._rules.least_affinity)
        seeds -= seeds.mean(axis=1, keepdims=True)
        plain = _levelled(self._affinities, best) / self._good
        own = plain + SEED_SHARE * (_levelled(seeds, best) / _good(seeds, best, LEAST_SEED) - plain)
        own[known.rows] = np.maximum(own[known.rows], known.placed)
        heard = own = own if scores.shape[1] > 1 else plain  # a lone category's seed score is always 0
        for _ in range(SMOOTHING_ROUNDS):
            heard = (1 - SMOOTHING) * own + SMOOTHING * (links @ heard)
        self._nearby = np.where(links.sum(axis=1) > 0, links @ heard, plain)
        #: (n,) as `Model.affinities`.
        self.affinities = self._good * heard

        deviation = np.sqrt(_drawn_to((self._nearby - self._nearby.mean()) ** 2, UNIFORM_DEVIATION**2))
        mixed = np.interp(deviation, [UNIFORM_DEVIATION, MIXED_DEVIATION], [0, 1])
        self._weights = (1 - mixed) * np.array(self._rules.uniform) + mixed * np.array(self._rules.mixed)
        self._weights = np.append(self._weights, REMOTE_WEIGHT)
        self._remote_below = min(REMOTE_SHARE * self._good, self._good - REMOTE_GAP)
        self._weights[0] += np.dot(self._rules.signs, _signs(scores, seeds))

    def confidences(self, scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
        """In the best leaf of each of these documents, given their scores."""
        return np.asarray(expit(self._features(scores, rows) @ self._weights))

    def learn(self, scores: np.ndarray, known: Known) -> None:
        """From the held-out scores of labelled documents."""
        right = known.hits(scores)[:, None]
        loss = EachAlone(right, known.placed[:, None].astype(float))
        parts = self._features(scores, known.rows)[:, None, :]
        self._weights = best_weights(parts, loss, self._weights, LEEWAY * np.sqrt(known.credit), LOWEST)

    def calibration(self) -> Calibration:
        bias, share, own, nearby, remote = self._weights.tolist()
        fit = MISFIT / self._rules.misfit / self._good
        return Calibration(
            bias=bias - own - nearby,
            share=share,
            affinity=own / self._good,
            nearby=nearby / self._good,
            network=1.0,
            fit_affinity=OWN_SHARE_OF_FIT * fit,
            fit_nearby=(1 - OWN_SHARE_OF_FIT) * fit,
            remote=remote / self._good,
            remote_below=self._remote_below,
        )

    def _features(self, scores: np.ndarray, rows: np.ndarray) -> np.ndarray:
        odds = logit(np.minimum(softmax(scores.astype(float), axis=1).max(axis=1), SUREST))
        own = self._affinities[rows, scores.argmax(axis=1)] / self._good
        remoteness = np.maximum(self._remote_below / self._good - own, 0)
        return np.column_stack([np.ones(len(rows)), odds, own - 1, self._nearby[rows] - 1, -remoteness])


def _at(values: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return np.asarray(values[np.arange(len(values)), columns])


def _good(values: np.ndarray, best: np.ndarray, least: float) -> float:
    return max(float(np.quantile(_at(values, best), GOOD_QUANTILE)), least)


def _levelled(values: np.ndarray, best: np.ndarray) -> np.ndarray:
    """Each document's value for its best category, less what that category's core has above the usual core."""
    documents, categories = values.shape
    core = max(int(CORE_SHARE * documents / categories), min(2, documents))
    levels = np.partition(values, -core, axis=0)[-core:].mean(axis=0)[best]
    weight = CORE_WEIGHT * documents / (documents + CORE_DOCUMENTS * categories)
    return np.asarray(_at(values, best) - weight * (levels - levels.mean()))


def _signs(scores: np.ndarray, seeds: np.ndarray) -> list[float]:
    """Of how easy a library is: how often its seeds agree with the result, how sure that is, and how many choices."""
    agreement = _drawn_to(seeds.argmax(axis=1) == scores.argmax(axis=1), USUAL_AGREEMENT)
    share = _drawn_to(softmax(scores, axis=1).max(axis=1), USUAL_SHARE)
    return [agreement - USUAL_AGREEMENT, share - USUAL_SHARE, np.log(scores.shape[1])]


def _drawn_to(values: np.ndarray, usual: float) -> float:
    return float(values.sum() + USUAL_DOCUMENTS * usual) / (len(values) + USUAL_DOCUMENTS)
