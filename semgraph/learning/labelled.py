"""Learning from labels: several kinds of score, mixed as cross-validation finds best."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce

import numpy as np
from scipy.sparse import csr_array

from semgraph.learning.known import Known
from semgraph.learning.losses import EachAlone, Loss, OneOfMany, best_weights
from semgraph.learning.model import Evidence
from semgraph.learning.regression import Freedom, regress
from semgraph.learning.scorer import Fit, Scorer
from semgraph.learning.seeding import seed_scorer
from semgraph.learning.structure import fit_structure

#: Each kind of score: its weight until labels say otherwise, and how far they may easily move it.
MIX = {
    "names": (0.0, 0.25),
    "library": (0.9, 0.5),
    "neighbours": (0.9, 0.5),
    "meaning": (0.3, 0.25),
    "words": (0.3, 0.25),
    "style": (0.3, 0.25),
    "taught neighbours": (0.1, 0.25),
    "frequency": (0.0, 0.25),
}
MULTI_LABEL_MIX = MIX | {"meaning": (1.0, 0.25), "words": (1.0, 0.25), "frequency": (1.0, 0.25), "level": (0.0, 2.0)}

# The regression corrects the library's scores, at this weight, with this freedom.
BASE_WEIGHT, FREEDOM = 1.0, Freedom(encoder=60.0, terms=40.0, offsets=0.0, styles=10.0)
MULTI_LABEL_BASE_WEIGHT, MULTI_LABEL_FREEDOM = 0.5, Freedom(encoder=10.0, terms=30.0, offsets=4.0, styles=10.0)
# In multi-label training a category's few documents count more, by its rarity to this power; when mixing, hardly.
RARITY_POWER, MIXING_RARITY_POWER = 0.5, 0.1

# The regression's parts. Labels that are all corrections would drag whole boundaries, so it then counts only this much.
TAUGHT = ("meaning", "words", "style", "taught neighbours")
LEAST_TAUGHT = 0.35

# Style is used if it makes the held-out labels this much likelier, as a logarithm: 20 times.
STYLE_EVIDENCE = 3.0

FOLDS = 4
FEWEST_TO_VALIDATE = 12
# This many held-out documents settle the mix; further folds are not run.
ENOUGH_HELD_OUT = 2000


@dataclass(frozen=True)
class HeldOut:
    """Labelled documents, scored by models that did not see their labels."""

    known: Known
    scores: np.ndarray


@dataclass(frozen=True)
class Teacher:
    evidence: Evidence
    links: csr_array
    multi_label: bool

    def fit(self, known: Known) -> tuple[Fit, HeldOut | None]:
        usual, leeway = np.array(list(self._mix.values())).T
        usual[[name in TAUGHT for name in self._mix]] *= max(known.credit, LEAST_TAUGHT)
        weights, held_out, with_style = usual, None, False
        if known.placed.sum() >= FEWEST_TO_VALIDATE:
            tested, trials = self._cross_validate(known)
            loss = self._loss(tested, MIXING_RARITY_POWER)
            lowest = np.array([-np.inf if name == "level" else 0 for name in self._mix])
            mixes = [best_weights(parts, loss, usual, leeway * np.sqrt(known.credit), lowest) for parts in trials]
            scores = [parts @ mix for parts, mix in zip(trials, mixes, strict=True)]
            with_style = loss.value(scores[-1]) < loss.value(scores[0]) - STYLE_EVIDENCE
            weights, held_out = mixes[with_style], HeldOut(tested, scores[with_style])
        parts = self._parts(known, fit_structure(self.evidence, self.links, known), with_style)
        weighted = (part.times(weight) for part, weight in zip(parts, weights, strict=True))
        return reduce(Fit.__add__, weighted), held_out

    @property
    def _mix(self) -> dict[str, tuple[float, float]]:
        return MULTI_LABEL_MIX if self.multi_label else MIX

    def _cross_validate(self, known: Known) -> tuple[Known, list[np.ndarray]]:
        """The documents held out, and their (L, C, parts) scores: without style and, if there is any, with it."""
        by_category = np.lexsort([known.positive.argmax(axis=1), known.placed])
        folds = [by_category[fold::FOLDS] for fold in range(min(FOLDS, -(-FOLDS * ENOUGH_HELD_OUT // len(known))))]
        trials: list[list[np.ndarray]] = [[] for _ in range(1 if self.evidence.styles is None else 2)]
        for fold in folds:
            training = known[np.setdiff1d(by_category, fold)]
            structure = fit_structure(self.evidence, self.links, training)
            for with_style, trial in enumerate(trials):
                parts = self._parts(training, structure, bool(with_style))
                trial.append(np.stack([part.scores[known.rows[fold]] for part in parts], axis=-1))
        return known[np.concatenate(folds)], [np.concatenate(trial) for trial in trials]

    def _parts(self, known: Known, structure: Fit, with_style: bool) -> Iterator[Fit]:
        """The kinds of score, in the order of the mix."""
        blank, heard = Scorer.blank(self.evidence), self.links @ structure.voices
        counts = known.positive.sum(axis=0)
        frequency = np.log((counts + 1) / (len(known) + 2 - self.multi_label * counts)).astype(np.float32)
        base, freedom = BASE_WEIGHT * structure.scores[known.rows], FREEDOM
        if self.multi_label:
            base, freedom = MULTI_LABEL_BASE_WEIGHT * structure.scores[known.rows] + frequency, MULTI_LABEL_FREEDOM
        freedom = freedom if with_style else replace(freedom, styles=0.0)
        taught = regress(self.evidence, known.rows, base, self._loss(known, RARITY_POWER), freedom)

        def alone(scorer: Scorer) -> Fit:
            return Fit.alone(scorer, scorer(self.evidence))

        yield alone(seed_scorer(self.evidence))
        yield Fit.alone(structure.scorer, structure.scores - heard)
        yield Fit(blank, structure.voices, heard)
        yield alone(replace(blank, offsets=taught.offsets, centroids=taught.centroids))
        yield alone(replace(blank, words=taught.words))
        yield alone(replace(blank, style_weights=taught.style_weights))
        voices = taught(self.evidence)
        yield Fit(blank, voices, self.links @ voices)
        yield alone(blank.shifted(frequency if self.multi_label else frequency - frequency.mean()))
        if self.multi_label:
            yield alone(blank.shifted(np.ones_like(frequency)))

    def _loss(self, known: Known, rarity_power: float) -> Loss:
        if not self.multi_label:
            return OneOfMany(known.positive, known.allowed)
        favour = (len(known) / (known.positive.sum(axis=0) + 1)) ** rarity_power
        return EachAlone(known.positive, (known.positive * favour + ~known.allowed).astype(np.float32))
