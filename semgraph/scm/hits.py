"""Documents as hits on the map, and the extended vectors (the paper's section 4)."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from semgraph.scm.sentence_map import MapModel
from semgraph.scm.som import BLOCK_ROWS

# How narrowly a document answers to the neurons most like it. From 4 to 8 does equally well on Brown's genres.
SHARPNESS = 6.0
# The length of a long document's style beside TF-IDF's 1. Genres gain most from 0.35 to 0.45; more only costs topics.
STYLE_WEIGHT = 0.4
# A style of this many sentences counts half: a few sentences are mostly chance.
HALF_TRUST_SENTENCES = 20


def hit_histograms(documents: np.ndarray, winners: np.ndarray, shape: tuple[int, int]) -> csr_array:
    """(documents, neurons) how many of each document's sentences each neuron won."""
    return csr_array((np.ones(len(winners), np.float32), (documents, winners)), shape)


@dataclass(frozen=True)
class HitScaling:
    """Turns hit histograms into styles, still with one column a neuron.

    Raw hits swamp TF-IDF, grow with a document's length, and treat neighbouring neurons as unrelated. So a hit is
    shared among all neurons by how alike their weights are, which gives the cosine between the document and each
    neuron; the cosines are sharpened, centred on the library's mean and brought to a length below 1.
    """

    map: MapModel
    #: (neurons,) the mean response of the documents that the map was trained on.
    centre: np.ndarray

    @classmethod
    def fit(cls, sentence_map: MapModel, hits: csr_array) -> "HitScaling":
        responses = cls(sentence_map, np.zeros(0))._responses
        blocks = (hits[start : start + BLOCK_ROWS] for start in range(0, hits.shape[0], BLOCK_ROWS))
        total = sum((_trust(block) @ responses(block) for block in blocks), np.zeros(hits.shape[1]))
        return cls(sentence_map, (total / _trust(hits).sum()).astype(np.float32))

    def styles(self, hits: csr_array) -> np.ndarray:
        """(documents, neurons). A document without sentences gets zeros."""
        return (_unit_rows(self._responses(hits) - self.centre) * _trust(hits)[:, None]).astype(np.float32)

    def _responses(self, hits: csr_array) -> np.ndarray:
        return np.exp(SHARPNESS * (_unit_rows(hits @ self._directions) @ _unit_rows(self._directions).T - 1))

    @cached_property
    def _directions(self) -> np.ndarray:
        """Each neuron's departure from the average sentence, half whitened so that no one axis rules."""
        weights = self.map.som.weights
        departures = weights - np.average(weights, axis=0, weights=self.map.wins)
        axes, spreads, _ = np.linalg.svd(departures, full_matrices=False)
        return axes * np.sqrt(spreads)


def extend(tfidf: csr_array, styles: np.ndarray) -> csr_array:
    return append_columns(tfidf, STYLE_WEIGHT * styles)


def append_columns(tfidf: csr_array, columns: np.ndarray | csr_array) -> csr_array:
    return csr_array(hstack([tfidf, csr_array(columns)], format="csr"))


def _trust(hits: csr_array) -> np.ndarray:
    sentences = hits.sum(axis=1)
    return sentences / (sentences + HALF_TRUST_SENTENCES)


def _unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.maximum(np.linalg.norm(matrix, axis=1, keepdims=True), 1e-6)
