"""Scores from what the taxonomy says of each category: its network activation and its prototype."""

from dataclasses import replace

import numpy as np

from semgraph.learning.model import Evidence
from semgraph.learning.scorer import Scorer, spread_of

# The network's say, where the encoder's is 1. From 0.25 to 0.6 it makes little difference.
NETWORK_WEIGHT = 0.35
# How far the best category usually leads the average one. In a pile of a few documents these set the scale.
USUAL_NETWORK_LEAD = 0.04
USUAL_ENCODER_LEAD = 0.15
USUAL_DOCUMENTS = 5
# Evidence that leads by less than this part of the usual is noise, and is not scaled up any further.
LEAST_LEAD = 0.1
# Some names are rich in WordNet and some poor. Each is scaled by its deviation over the library, to this power; no
# more, and from a floor, or else a category with no documents would have its noise blown up.
EQUALISING = 0.5
LEAST_DEVIATION = 0.2


def seed_scorer(evidence: Evidence) -> Scorer:
    """Its scores have unit spread."""
    blank = Scorer.blank(evidence)
    deviations = evidence.network.std(axis=0)
    typical = deviations.mean() or 1
    network = replace(blank, network_scales=(deviations / typical + LEAST_DEVIATION) ** -EQUALISING)
    meaning = replace(blank, centroids=evidence.prototypes - evidence.prototypes.mean(axis=0))
    scorer = network.times(NETWORK_WEIGHT / _lead(network(evidence), USUAL_NETWORK_LEAD))
    scorer += meaning.times(1 / _lead(meaning(evidence), USUAL_ENCODER_LEAD))
    return scorer.times(1 / spread_of(scorer(evidence)))


def name_strength(evidence: Evidence) -> float:
    """How far the seeds tell categories apart at all: about 1 for ordinary names, near 0 for "1", "2" and "3"."""
    meaning = _leads(evidence.embeddings @ evidence.prototypes.T).mean() / USUAL_ENCODER_LEAD
    return float(max(meaning, _leads(evidence.network).mean() / USUAL_NETWORK_LEAD))


def _leads(scores: np.ndarray) -> np.ndarray:
    return np.asarray(scores.max(axis=1) - scores.mean(axis=1))


def _lead(scores: np.ndarray, usual: float) -> float:
    lead = float(_leads(scores).sum() + USUAL_DOCUMENTS * usual) / (len(scores) + USUAL_DOCUMENTS)
    return max(lead, LEAST_LEAD * usual)
