"""Accuracy, F1, confusions, calibration, and precision against coverage."""

from collections import Counter
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass
from itertools import groupby
from statistics import fmean

from semgraph.errors import InputError
from semgraph.evaluation.outcomes import Judge, Outcome
from semgraph.taxonomy import Taxonomy

CALIBRATION_BINS = 10
NO_CATEGORY = "(none)"

#: A confidence, and whether the answer that had it was right.
Answer = tuple[float, bool]


@dataclass(frozen=True)
class Counts:
    right: int
    predicted: int
    actual: int

    @property
    def precision(self) -> float:
        return self.right / self.predicted if self.predicted else 0.0

    @property
    def recall(self) -> float:
        return self.right / self.actual if self.actual else 0.0

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.actual) if self.right else 0.0


@dataclass(frozen=True)
class Confusion:
    actual: str
    predicted: str
    documents: int


@dataclass(frozen=True)
class CalibrationBin:
    low: float
    high: float
    documents: int
    confidence: float
    accuracy: float


@dataclass(frozen=True)
class CoveragePoint:
    """Filing every answer of at least this confidence would cover this share of documents, at this precision."""

    confidence: float
    coverage: float
    precision: float


@dataclass(frozen=True)
class Report:
    """Shares run from 0 to 1. Categories are named by their paths."""

    documents: int
    #: Of the best guess, with nothing left for review.
    accuracy: float
    micro_f1: float
    #: Over the categories that have a known or a predicted document.
    macro_f1: float
    #: Micro F1 with every ancestor added on both sides (Kiritchenko et al. 2006).
    hierarchical_f1: float
    filed: float
    #: None if nothing was filed.
    filed_right: float | None
    #: The gap between confidence and accuracy, averaged over the bins by their size.
    calibration_error: float
    categories: dict[str, Counts]
    #: Commonest first.
    confusions: tuple[Confusion, ...]
    calibration: tuple[CalibrationBin, ...]
    #: Surest first.
    coverage: tuple[CoveragePoint, ...]

    def best_at_precision(self, precision: float) -> CoveragePoint | None:
        """The point of widest coverage that is at least this precise."""
        return next((point for point in reversed(self.coverage) if point.precision >= precision), None)


def evaluate(outcomes: Sequence[Outcome], taxonomy: Taxonomy) -> Report:
    if not outcomes:
        raise InputError("There is no labelled document to evaluate.")
    judge = Judge(taxonomy)
    pairs = [(outcome.gold, judge.at_gold_level(outcome)) for outcome in outcomes]
    counts = _counts_by_category(pairs)
    filed = [judge.is_right(outcome.category, outcome.gold) for outcome in outcomes if outcome.category]
    answers = [
        (outcome.confidence, judge.is_right(answer, outcome.gold))
        for outcome in outcomes
        if (answer := outcome.category or outcome.best_guess)
    ]
    calibration = _calibration(answers)
    gap = sum(each.documents * abs(each.confidence - each.accuracy) for each in calibration)
    return Report(
        documents=len(outcomes),
        accuracy=fmean(judge.is_right(outcome.best_guess, outcome.gold) for outcome in outcomes),
        micro_f1=_pooled(pairs).f1,
        macro_f1=fmean(each.f1 for each in counts.values()),
        hierarchical_f1=_pooled((judge.with_ancestors(gold), judge.with_ancestors(ours)) for gold, ours in pairs).f1,
        filed=len(filed) / len(outcomes),
        filed_right=fmean(filed) if filed else None,
        calibration_error=gap / max(len(answers), 1),
        categories={taxonomy.label(each.id): counts[each.id] for each in taxonomy.categories if each.id in counts},
        confusions=_confusions(pairs, taxonomy),
        calibration=calibration,
        coverage=_coverage(answers, len(outcomes)),
    )


def _pooled(pairs: Iterable[tuple[Set[str], Set[str]]]) -> Counts:
    sizes = [(len(gold & predicted), len(predicted), len(gold)) for gold, predicted in pairs]
    return Counts(*map(sum, zip(*sizes, strict=True)))


def _counts_by_category(pairs: Sequence[tuple[Set[str], Set[str]]]) -> dict[str, Counts]:
    right = Counter(category for gold, predicted in pairs for category in gold & predicted)
    guessed = Counter(category for _, predicted in pairs for category in predicted)
    actual = Counter(category for gold, _ in pairs for category in gold)
    return {category: Counts(right[category], guessed[category], actual[category]) for category in actual | guessed}


def _confusions(pairs: Sequence[tuple[Set[str], Set[str]]], taxonomy: Taxonomy) -> tuple[Confusion, ...]:
    """Each missed category against each wrong one."""
    found: Counter[tuple[str, str]] = Counter()
    for gold, predicted in pairs:
        wrong = [taxonomy.label(category) for category in predicted - gold] if predicted else [NO_CATEGORY]
        found.update((taxonomy.label(missed), other) for missed in gold - predicted for other in wrong)
    return tuple(Confusion(*pair, count) for pair, count in sorted(found.items(), key=lambda item: (-item[1], item[0])))


def _calibration(answers: list[Answer]) -> tuple[CalibrationBin, ...]:
    def bin_of(answer: Answer) -> int:
        return min(int(answer[0] * CALIBRATION_BINS), CALIBRATION_BINS - 1)

    bins = []
    for position, members in groupby(sorted(answers), bin_of):
        confidences, rights = zip(*members, strict=True)
        low, high = position / CALIBRATION_BINS, (position + 1) / CALIBRATION_BINS
        bins.append(CalibrationBin(low, high, len(rights), fmean(confidences), fmean(rights)))
    return tuple(bins)


def _coverage(answers: list[Answer], documents: int) -> tuple[CoveragePoint, ...]:
    """One point for each distinct confidence, since a threshold cannot split a tie."""
    points, taken, right = [], 0, 0
    for confidence, tied in groupby(sorted(answers, reverse=True), lambda answer: answer[0]):
        for _, is_right in tied:
            taken, right = taken + 1, right + is_right
        points.append(CoveragePoint(confidence, taken / documents, right / taken))
    return tuple(points)
