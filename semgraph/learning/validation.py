"""What labels have gained, measured on documents whose own labels were hidden."""

import numpy as np

from semgraph.learning.known import Known
from semgraph.learning.model import Validation


def validate(known: Known, before: np.ndarray, after: np.ndarray, multi_label: bool) -> Validation:
    """`before` and `after` are these documents' (L, C) scores: without labels, and with those of other documents."""
    placed = known.placed
    known, before, after = known[placed], before[placed], after[placed]
    if not multi_label:
        return Validation("accuracy", float(known.hits(before).mean()), float(known.hits(after).mean()))
    return Validation("micro-F1", _micro_f1(known, _best(before)), _micro_f1(known, _best(after) | (after >= 0)))


def _best(scores: np.ndarray) -> np.ndarray:
    return np.asarray(scores.argmax(axis=1)[:, None] == np.arange(scores.shape[1]))


def _micro_f1(known: Known, chosen: np.ndarray) -> float:
    return float(2 * (chosen & known.positive).sum() / (chosen.sum() + known.positive.sum()))
