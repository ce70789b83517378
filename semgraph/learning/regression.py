"""Logistic regression on what the labels say and the scores so far do not.

The weights are sums of the labelled documents' own vectors, so memory follows the number of labels and not of terms.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array, vstack

from semgraph.learning.losses import Loss
from semgraph.learning.model import Evidence
from semgraph.learning.scorer import Scorer
from semgraph.learning.strongest import strongest_stored

MOST_STEPS = 60
# Stop once the gradient has shrunk to this share of its first length.
TOLERANCE = 0.02
LINE_STEPS = 3
# No step moves a score further: a sure and wrong score has so little curvature that Newton's step would fly off.
LARGEST_MOVE = 20.0
CATEGORIES_PER_BLOCK = 64
# Each word is an edge to store, so their number follows the labels, up to about a second of writing.
WORDS_IN_ALL = 100_000
FEWEST_WORDS = 200
WORDS_PER_LABEL = 10


@dataclass(frozen=True)
class Freedom:
    """The prior variance of the weights on each kind of evidence."""

    encoder: float
    terms: float
    offsets: float
    styles: float = 0.0


def regress(evidence: Evidence, rows: np.ndarray, base: np.ndarray, loss: Loss, freedom: Freedom) -> Scorer:
    """What to add to `base`, the (L, C) scores of these rows."""
    space = _Space(evidence, rows, freedom)
    return space.scorer(_minimise(space.similarities_times, base, loss))


def _minimise(kernel: Callable[[np.ndarray], np.ndarray], base: np.ndarray, loss: Loss) -> np.ndarray:
    """The `a` that minimises loss(base + K a) + a . K a / 2, by conjugate gradients in the metric K."""
    amounts, added, direction, change, last_pushed = (np.zeros_like(base) for _ in range(5))
    first = last = 0.0
    for _ in range(MOST_STEPS):
        gradient = loss.gradient(base + added) + amounts
        pushed = kernel(gradient)
        length = float(np.vdot(gradient, pushed))
        first = first or length
        if length <= TOLERANCE**2 * first or length <= 0:
            break
        carried = max(length - float(np.vdot(gradient, last_pushed)), 0) / last if last else 0.0
        direction, change = carried * direction - gradient, carried * change - pushed
        step = _line_search(base + added, amounts, direction, change, loss)
        amounts, added, last, last_pushed = amounts + step * direction, added + step * change, length, pushed
    return amounts


def _line_search(
    scores: np.ndarray, amounts: np.ndarray, direction: np.ndarray, change: np.ndarray, loss: Loss
) -> float:
    """Newton's method, held inside the interval known to contain the minimum."""
    prior_slope, prior_curvature = float(np.vdot(amounts, change)), float(np.vdot(direction, change))
    step, low, high = 0.0, 0.0, LARGEST_MOVE / float(np.abs(change).max())
    for _ in range(LINE_STEPS):
        moved = scores + step * change
        slope = float(np.vdot(loss.gradient(moved), change)) + prior_slope + step * prior_curvature
        low, high = (step, high) if slope < 0 else (low, step)
        step -= slope / (loss.curvature(moved, change) + prior_curvature)
        if not low <= step <= high:
            step = (low + high) / 2
    return step


class _Space:
    """The labelled documents' vectors. Dense ones are centred on the library, so that they carry no offset."""

    def __init__(self, evidence: Evidence, rows: np.ndarray, freedom: Freedom) -> None:
        self._evidence, self._freedom = evidence, freedom
        styles = evidence.styles if evidence.styles is not None else evidence.embeddings[:, :0]
        dense = np.hstack([evidence.embeddings, styles], dtype=np.float32)
        self._mean = dense.mean(axis=0)
        self._dense = dense[rows] - self._mean
        widths = [evidence.embeddings.shape[1], styles.shape[1]]
        variances = [freedom.encoder, freedom.styles / (styles.var(axis=0).sum() or 1)]
        self._variances = np.repeat(variances, widths).astype(np.float32)
        terms = evidence.terms[rows]
        self._columns = np.unique(terms.indices)
        self._terms = terms[:, self._columns]

    def similarities_times(self, amounts: np.ndarray) -> np.ndarray:
        by_terms = np.hstack([self._terms @ (self._terms.T @ block) for block in self._blocks(amounts)])
        by_dense = self._dense @ (self._variances[:, None] * (self._dense.T @ amounts))
        return self._freedom.terms * by_terms + by_dense + self._freedom.offsets * amounts.sum(axis=0)

    def scorer(self, amounts: np.ndarray) -> Scorer:
        dense = (amounts.T @ self._dense) * self._variances
        centroids, style_weights = np.hsplit(dense, [self._evidence.embeddings.shape[1]])
        offsets = self._freedom.offsets * amounts.sum(axis=0) - dense @ self._mean
        blank = Scorer.blank(self._evidence)
        return replace(
            blank, offsets=offsets, centroids=centroids, words=self._words(amounts), style_weights=style_weights
        )

    def _words(self, amounts: np.ndarray) -> csr_array:
        """The terms whose loss would move the library's scores most."""
        labelled, categories = amounts.shape
        count = max(min(WORDS_IN_ALL, WORDS_PER_LABEL * labelled) // categories, FEWEST_WORDS)
        reach = np.sqrt((self._evidence.terms**2).sum(axis=0))[self._columns]
        blocks = [csr_array((self._terms.T @ block).T * reach) for block in self._blocks(self._freedom.terms * amounts)]
        kept = vstack([strongest_stored(block, count) for block in blocks], format="csr")
        shape = (categories, self._evidence.terms.shape[1])
        return csr_array((kept.data / reach[kept.indices], self._columns[kept.indices], kept.indptr), shape=shape)

    @staticmethod
    def _blocks(amounts: np.ndarray) -> list[np.ndarray]:
        return np.hsplit(amounts, list(range(CATEGORIES_PER_BLOCK, amounts.shape[1], CATEGORIES_PER_BLOCK)))
