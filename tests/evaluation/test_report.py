import random

import pytest
from PIL import Image
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

from semgraph.evaluation.outcomes import Outcome
from semgraph.evaluation.plots import plot_report
from semgraph.evaluation.report import Confusion, CoveragePoint, evaluate
from semgraph.evaluation.tables import report_tables
from semgraph.inputs.taxonomy import taxonomy_from_labels

GOLF, TENNIS, TAX = LEAVES = ["Sport/Golf", "Sport/Tennis", r"Money/$\tax$"]
TAXONOMY = taxonomy_from_labels(LEAVES)
OUTCOMES = [
    Outcome(frozenset([GOLF]), GOLF, GOLF, 0.95),
    Outcome(frozenset([GOLF]), TENNIS, "Sport", 0.95),
    Outcome(frozenset([TAX]), GOLF, GOLF, 0.75),
    Outcome(frozenset([TAX]), TAX, None, 0.25),
    Outcome(frozenset([TAX]), None, None, 0.0),
]


def test_figures_match_a_case_worked_by_hand():
    report = evaluate(OUTCOMES, TAXONOMY)
    assert (report.accuracy, report.filed, report.filed_right) == pytest.approx((2 / 5, 3 / 5, 2 / 3))
    assert (report.micro_f1, report.macro_f1, report.hierarchical_f1) == pytest.approx((4 / 9, 1 / 3, 10 / 18))
    assert report.calibration_error == pytest.approx((2 * 0.05 + 0.75 + 0.75) / 4)
    assert report.coverage == (
        CoveragePoint(0.95, 0.4, 1),
        CoveragePoint(0.75, 0.6, 2 / 3),
        CoveragePoint(0.25, 0.8, 0.75),
    )
    assert set(report.confusions) == {Confusion(GOLF, TENNIS, 1), Confusion(TAX, GOLF, 1), Confusion(TAX, "(none)", 1)}
    assert report_tables(report)["coverage"][0] == {"min_confidence": 0.95, "coverage": 0.4, "precision": 1}


def test_a_leaf_under_a_label_that_stops_at_the_branch_is_right():
    report = evaluate([Outcome(frozenset(["Sport"]), GOLF, GOLF, 0.9)], TAXONOMY)
    assert (report.accuracy, report.macro_f1, report.hierarchical_f1, report.confusions) == (1, 1, 1, ())


@pytest.mark.parametrize("seed", range(3))
def test_multi_label_f1_agrees_with_scikit_learn(seed):
    rng = random.Random(seed)
    gold, predicted = ([frozenset(rng.sample(LEAVES, rng.randint(least, 2))) for _ in range(40)] for least in (1, 0))
    outcomes = [Outcome(known, GOLF, GOLF, rng.random(), ours) for known, ours in zip(gold, predicted, strict=True)]
    report = evaluate(outcomes, TAXONOMY)
    matrices = [MultiLabelBinarizer(classes=LEAVES).fit_transform(sets) for sets in (gold, predicted)]
    assert report.micro_f1 == pytest.approx(f1_score(*matrices, average="micro"))
    assert report.macro_f1 == pytest.approx(f1_score(*matrices, average="macro"))
    assert evaluate(outcomes[::-1], TAXONOMY).coverage == report.coverage


def test_the_plot_draws_names_that_look_like_tex(tmp_path):
    plot_report(evaluate(OUTCOMES, TAXONOMY), tmp_path / "report.png")
    with Image.open(tmp_path / "report.png") as image:
        assert len(set(image.convert("L").tobytes())) > 100
