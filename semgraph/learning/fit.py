"""From evidence, and any labels, to the model that Cypher scores with."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.calibration import MISFIT, MISFIT_SLOPE, Calibrator
from semgraph.learning.known import Known
from semgraph.learning.labelled import Teacher
from semgraph.learning.model import Evidence, Labels, Model
from semgraph.learning.neighbours import NEAREST_KEPT, link_weights
from semgraph.learning.review import review_priorities
from semgraph.learning.scorer import Fit
from semgraph.learning.seeding import seed_scorer
from semgraph.learning.strongest import strongest
from semgraph.learning.structure import LOGIT_SCALE, fit_structure
from semgraph.learning.validation import validate

__all__ = ["MISFIT", "MISFIT_SLOPE", "fit_model", "link_count", "seed_model"]

#: By default, documents below this confidence are left for review. About 90 % of the others are right.
MIN_CONFIDENCE = 0.75
#: A label given since the last fit adds LABEL_VOTE x similarity ^ LABEL_REACH to its neighbours' scores.
LABEL_VOTE = 8.0
LABEL_REACH = 1.5

# A document tells its neighbours of this many leaves; the others hold next to no share.
LEADS_KEPT = 6
FEWEST_LINKS = 3
# Labels on which the names do worse than this were probably picked because the names were wrong.
USUAL_ACCURACY = 0.6
LEAST_CREDIT = 0.01
# With fewer labelled documents, a threshold for each category cannot be learned, and shares serve better.
FEWEST_FOR_MULTI_LABEL = 50


def link_count(documents: int, categories: int) -> int:
    """How many nearest documents to link to: a third of an average category, so that most links stay inside one."""
    return int(np.clip(documents / max(categories, 1) / 3, FEWEST_LINKS, NEAREST_KEPT))


def fit_model(evidence: Evidence, labels: Labels | None = None) -> Model:
    links = link_weights(evidence.nearest, link_count(*evidence.network.shape), mutual=True)
    nothing = Known.nothing(len(evidence.prototypes))
    unlabelled = fit_structure(evidence, links, nothing)
    known = Known.of(labels) if labels else nothing
    if not (labels and known):
        return _model(evidence, unlabelled, links, Calibrator(evidence, links, unlabelled.scores, known), known)

    credit = _credit(unlabelled.scores, known)
    multi_label = labels.multi_label and int(known.placed.sum()) >= FEWEST_FOR_MULTI_LABEL
    known = known if multi_label else known.somewhere()
    fit, held_out = Teacher(evidence, links, multi_label).fit(known, credit)
    calibrator, validation = Calibrator(evidence, links, fit.scores, known), None
    if held_out:
        calibrator.learn(held_out.scores, held_out.known, credit)
        validation = validate(held_out.known, unlabelled.scores[held_out.known.rows], held_out.scores, multi_label)
    return replace(_model(evidence, fit, links, calibrator, known), multi_label=multi_label, validation=validation)


def seed_model(evidence: Evidence) -> Model:
    """The categories' own evidence alone, with nothing learned from the library but its scale."""
    scorer, links = seed_scorer(evidence).times(LOGIT_SCALE), csr_array(evidence.nearest.shape)
    fit, nothing = Fit.alone(scorer, scorer(evidence)), Known.nothing(len(evidence.prototypes))
    return _model(evidence, fit, links, Calibrator(evidence, links, fit.scores, nothing), nothing)


def _credit(scores: np.ndarray, known: Known) -> float:
    """How far the labelled documents can stand for the library, from 0 to 1. Corrections alone cannot."""
    accuracy = known.hits(scores[known.rows]).mean()
    return float(np.clip(max((accuracy / USUAL_ACCURACY) ** 2, (len(known) / len(scores)) ** 2), LEAST_CREDIT, 1))


def _model(evidence: Evidence, fit: Fit, links: csr_array, calibrator: Calibrator, known: Known) -> Model:
    floor = -min(LEADS_KEPT + 1, fit.scores.shape[1])
    floors = np.partition(fit.voices, floor, axis=1)[:, [floor]]
    return Model(
        offsets=fit.scorer.offsets,
        network_scales=fit.scorer.network_scales,
        centroids=fit.scorer.centroids,
        words=fit.scorer.words,
        style_weights=fit.scorer.style_weights if fit.scorer.style_weights.any() else None,
        trust=np.zeros_like(fit.scorer.offsets),
        links=links,
        leads=strongest(fit.voices - floors, LEADS_KEPT),
        affinities=calibrator.affinities,
        calibration=calibrator.calibration(),
        priorities=review_priorities(links, 1 - calibrator.confidences(fit.scores, np.arange(len(fit.scores))), known),
    )
