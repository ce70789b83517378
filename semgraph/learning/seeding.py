"""Scores from what the taxonomy says of each category: its network activation and its prototype."""

from dataclasses import replace

import numpy as np

from semgraph.learning.model import Evidence
from semgraph.learning.scorer import Scorer, spread_of

# The network's say, where the encoder's is 1. From 0.35 to 0.6 it makes little difference.
NETWORK_WEIGHT = 0.45
# How far the best category usually leads the average one. In a pile of a few documents these set the scale.
USUAL_NETWORK_LEAD = 0.04
USUAL_ENCODER_LEAD = 0.15
USUAL_DOCUMENTS = 5


def seed_scorer(evidence: Evidence) -> Scorer:
    """Its scores have unit spread."""
    blank = Scorer.blank(evidence)
    network = replace(blank, network_scales=blank.offsets + 1)
    meaning = replace(blank, centroids=evidence.prototypes - evidence.prototypes.mean(axis=0))
    scorer = network.times(NETWORK_WEIGHT / _lead(network(evidence), USUAL_NETWORK_LEAD))
    scorer += meaning.times(1 / _lead(meaning(evidence), USUAL_ENCODER_LEAD))
    return scorer.times(1 / spread_of(scorer(evidence)))


def _lead(scores: np.ndarray, usual: float) -> float:
    leads = scores.max(axis=1) - scores.mean(axis=1)
    return float(leads.sum() + USUAL_DOCUMENTS * usual) / (len(leads) + USUAL_DOCUMENTS)
