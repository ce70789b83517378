"""From evidence, and any labels, to the model that Cypher scores with."""

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.model import Calibration, Evidence, Labels, Model
from semgraph.learning.neighbours import NEAREST_KEPT, link_weights
from semgraph.learning.strongest import strongest
from semgraph.learning.unlabelled import SHARPNESS, Fit, fit_unlabelled, seed_scorer

#: Documents below this confidence are left for review, unless the user says otherwise.
MIN_CONFIDENCE = 0.7
#: A catch-all category gets confidence 1 / (1 + exp(MISFIT_SLOPE x (fit - MISFIT))), where fit is the affinity part
#: of the calibration.
MISFIT = 0.5
MISFIT_SLOPE = 4.0
#: A label given since the last fit adds LABEL_VOTE x similarity ^ LABEL_REACH to its neighbours' scores.
LABEL_VOTE = 12.0
LABEL_REACH = 2.0

LEADS_KEPT = 6
FEWEST_LINKS = 3


def link_count(documents: int, categories: int) -> int:
    """How many nearest documents to link to: a third of an average category, so that most links stay inside one."""
    return int(np.clip(documents / max(categories, 1) / 3, FEWEST_LINKS, NEAREST_KEPT))


def fit_model(evidence: Evidence, labels: Labels | None = None) -> Model:
    links = link_weights(evidence.nearest, link_count(*evidence.network.shape), mutual=True)
    return _model(evidence, fit_unlabelled(evidence, links), links)


def seed_model(evidence: Evidence) -> Model:
    """The categories' own evidence alone, with nothing learned from the library but its scale."""
    scorer = SHARPNESS * seed_scorer(evidence)
    return _model(evidence, Fit(scorer, 0.0, scorer(evidence)), csr_array(evidence.nearest.shape))


def _model(evidence: Evidence, fit: Fit, links: csr_array) -> Model:
    calibration = Calibration(bias=-1.5, share=0.4, affinity=2.0, nearby=3.0, network=2.0)
    best = fit.scores.argmax(axis=1)
    affinities = np.einsum("ij,ij->i", evidence.embeddings, evidence.prototypes[best])
    affinities += calibration.network * evidence.network[np.arange(len(best)), best]
    floor = -min(LEADS_KEPT + 1, fit.scores.shape[1])
    leads = strongest(fit.hearing * (fit.scores - np.partition(fit.scores, floor, axis=1)[:, [floor]]), LEADS_KEPT)
    trust = np.zeros_like(fit.scorer.offsets)
    return Model(
        **vars(fit.scorer), trust=trust, links=links, leads=leads, affinities=affinities, calibration=calibration
    )
