"""From evidence, and any labels, to the model that Cypher scores with."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.calibration import MISFIT, MISFIT_SLOPE, Calibrator
from semgraph.learning.copies import copy_links, originals, placed_at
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
# Copies have nothing to tell each other, but a correction must find its way from one to the next.
COPY_WEIGHT = 1e-6
# Labels on which the names do worse than this were probably picked because the names were wrong.
USUAL_ACCURACY = 0.6
LEAST_CREDIT = 0.01
# With fewer labelled documents, a threshold for each category cannot be learned, and shares serve better.
FEWEST_FOR_MULTI_LABEL = 50


def link_count(documents: int, categories: int) -> int:
    """How many nearest documents to link to: a third of an average category, so that most links stay inside one."""
    return int(np.clip(documents / max(categories, 1) / 3, FEWEST_LINKS, NEAREST_KEPT))


def fit_model(evidence: Evidence, labels: Labels | None = None) -> Model:
    """Fits on one of each set of copies, and on all labelled documents. A copy shares its original's neighbours."""
    known = Known.of(labels) if labels else Known.nothing(len(evidence.prototypes))
    multi_label = bool(labels and labels.multi_label and known.placed.sum() >= FEWEST_FOR_MULTI_LABEL)
    known = known if multi_label else known.somewhere()
    original = originals(evidence.nearest)
    original[known.rows] = known.rows
    distinct, places = np.unique(original, return_inverse=True)
    if len(distinct) == len(original):
        return _fit_distinct(evidence, known, multi_label)
    model = _fit_distinct(_among(evidence, distinct), replace(known, rows=places[known.rows]), multi_label)
    assert model.priorities is not None
    return replace(
        model,
        links=placed_at(model.links[places], distinct, len(original)) + COPY_WEIGHT * copy_links(evidence.nearest),
        leads=model.leads[places],
        affinities=model.affinities[places],
        priorities=np.where(original == np.arange(len(original)), model.priorities[places], 0),
    )


def _among(evidence: Evidence, rows: np.ndarray) -> Evidence:
    styles = None if evidence.styles is None else evidence.styles[rows]
    terms, embeddings, network = evidence.terms[rows], evidence.embeddings[rows], evidence.network[rows]
    return Evidence(terms, embeddings, network, evidence.prototypes, evidence.nearest[rows][:, rows], styles)


def _fit_distinct(evidence: Evidence, known: Known, multi_label: bool) -> Model:
    links = link_weights(evidence.nearest, link_count(*evidence.network.shape), mutual=True)
    unlabelled = fit_structure(evidence, links, Known.nothing(len(evidence.prototypes)))
    if not known:
        return _model(evidence, unlabelled, links, Calibrator(evidence, links, unlabelled.scores, known), known)

    known = replace(known, credit=_credit(unlabelled.scores, known))
    fit, held_out = Teacher(evidence, links, multi_label).fit(known)
    calibrator, validation = Calibrator(evidence, links, fit.scores, known), None
    if held_out:
        calibrator.learn(held_out.scores, held_out.known)
        validation = validate(held_out.known, unlabelled.scores[held_out.known.rows], held_out.scores, multi_label)
    return replace(_model(evidence, fit, links, calibrator, known), multi_label=multi_label, validation=validation)


def seed_model(evidence: Evidence) -> Model:
    """The categories' own evidence alone, with nothing learned from the library but its scale."""
    scorer, links = seed_scorer(evidence).times(LOGIT_SCALE), csr_array(evidence.nearest.shape)
    fit, nothing = Fit.alone(scorer, scorer(evidence)), Known.nothing(len(evidence.prototypes))
    return _model(evidence, fit, links, Calibrator(evidence, links, fit.scores, nothing), nothing)


def _credit(scores: np.ndarray, known: Known) -> float:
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
        links=links,
        leads=strongest(fit.voices - floors, LEADS_KEPT),
        affinities=calibrator.affinities,
        calibration=calibrator.calibration(),
        priorities=review_priorities(links, 1 - calibrator.confidences(fit.scores, np.arange(len(fit.scores))), known),
    )
