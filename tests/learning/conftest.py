"""Made-up libraries whose true categories are known."""

from dataclasses import dataclass, replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from semgraph.learning.model import Evidence, Labels
from semgraph.learning.neighbours import nearest
from semgraph.learning.weights import weigh_terms

DIMENSIONS, TERMS = 32, 400


def unit(rows):
    return (rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)).astype(np.float32)


@dataclass(frozen=True)
class Pile:
    evidence: Evidence
    truth: np.ndarray

    @classmethod
    def of(cls, sizes, *, encoder=True, name_noise=1.5, seed=0):
        """Each category is a cloud in the encoder's space with words of its own, under a name that only half fits."""
        rng, categories = np.random.default_rng(seed), len(sizes)
        truth = np.repeat(np.arange(categories), sizes)
        centres = rng.normal(size=(categories, DIMENSIONS * encoder))
        embeddings = unit(centres[truth] + 1.6 * rng.normal(size=(len(truth), centres.shape[1])))
        own_words = np.arange(TERMS) % (4 * categories) == truth[:, None]
        counts = rng.poisson(np.where(own_words, 0.25, 0.04)) + np.eye(1, TERMS, TERMS - 1)
        terms = weigh_terms(csr_array(counts), np.ones(TERMS))
        network = 0.02 * (np.eye(categories)[truth] / name_noise + rng.exponential(0.5, (len(truth), categories)))
        prototypes = unit(centres + name_noise * rng.normal(size=centres.shape))
        return cls(
            Evidence(terms, embeddings, network.astype(np.float32), prototypes, nearest(terms, embeddings)), truth
        )

    def rows(self, rows):
        whole = self.evidence
        terms, embeddings = whole.terms[rows], whole.embeddings[rows]
        part = Evidence(terms, embeddings, whole.network[rows], whole.prototypes, nearest(terms, embeddings))
        return Pile(part, self.truth[rows])

    def changed(self, **evidence):
        return replace(self, evidence=replace(self.evidence, **evidence))

    def marks(self, rows, categories=None):
        """(n, C) with a 1 for each of these rows: in its true category, unless others are given."""
        cells = (np.asarray(rows, int), np.asarray(self.truth[rows] if categories is None else categories, int))
        return csr_array((np.ones(len(rows), np.float32), cells), shape=self.evidence.network.shape)

    def labels(self, rows):
        return Labels(self.marks(rows), self.marks([]))

    def scores(self, model, links=None):
        """By the formula at the top of `semgraph.learning.model`."""
        seen = self.evidence
        scores = model.offsets + model.network_scales * seen.network + seen.embeddings @ model.centroids.T
        scores += (seen.terms @ model.words.T + (model.links if links is None else links) @ model.leads).toarray()
        return scores if model.style_weights is None else scores + seen.styles @ model.style_weights.T

    def accuracy(self, model, leaving_out=()):
        return np.delete(self.scores(model).argmax(axis=1) == self.truth, list(leaving_out)).mean()


@pytest.fixture(scope="session")
def pile():
    return Pile.of
