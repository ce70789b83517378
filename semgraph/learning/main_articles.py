"""The model of Bloom's method: a document goes to the category whose main article receives most activation."""

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.calibration import MISFIT
from semgraph.learning.model import Calibration, Evidence, Model
from semgraph.learning.neighbours import link_weights

# A broadly written main article receives much from every document, so each is divided by its mean share. That would
# scatter a library that is all on one or two topics, so it sets in as the categories in use go from 40 to 80 % of all.
LEVELLING_FROM, LEVELLING_FULL = 0.4, 0.8
# A mean over a handful of documents is trusted as if this many more showed no difference.
PRIOR_DOCUMENTS = 3
# The deviation of scores within a document, and how shares turn into confidences: fitted on Wikipedia articles.
SHARPNESS = 2.0
CONFIDENCE_BIAS, CONFIDENCE_SLOPE = 0.1, 0.7
# A document fits no category if its best one receives under this part of the median: 1 in 100 that do fit is so low.
LEAST_FIT = 0.25


def main_article_model(evidence: Evidence) -> Model:
    """Activation is the only evidence; one scale for each category is all that is fitted."""
    (documents, categories), scales = evidence.network.shape, levelling_scales(evidence.network)
    levelled = evidence.network * scales
    deviation = float(np.sqrt(levelled.var(axis=1).mean()))
    best = evidence.network[np.arange(documents), levelled.argmax(axis=1)]
    network = 1 / (float(np.median(best)) or 1.0)
    return Model(
        offsets=np.zeros(categories),
        network_scales=scales * SHARPNESS / (deviation or 1.0),
        centroids=np.zeros((categories, 0)),
        words=csr_array((categories, evidence.terms.shape[1])),
        links=link_weights(evidence.nearest, mutual=True),
        leads=csr_array((documents, categories)),
        affinities=network * best,
        calibration=Calibration(
            CONFIDENCE_BIAS,
            CONFIDENCE_SLOPE,
            affinity=0.0,
            nearby=0.0,
            network=network,
            fit_affinity=MISFIT / LEAST_FIT,
        ),
    )


def levelling_scales(activation: np.ndarray) -> np.ndarray:
    """(C,) from the (n, C) activation that each main article receives from each document."""
    active, categories = activation[activation.any(axis=1)], activation.shape[1]
    if not len(active):
        return np.ones(categories)
    sizes = np.unique(active.argmax(axis=1), return_counts=True)[1] / len(active)
    in_use = np.exp(-sizes @ np.log(sizes)) / categories
    strength = np.interp(in_use, [LEVELLING_FROM, LEVELLING_FULL], [0, 1])
    shares = active / active.sum(axis=1, keepdims=True)
    usual = (categories * shares.sum(axis=0) + PRIOR_DOCUMENTS) / (len(active) + PRIOR_DOCUMENTS)
    return usual**-strength
