"""A report as rows."""

import math
from typing import Any

from semgraph.evaluation.report import Report

Row = dict[str, Any]
CONFUSIONS_SHOWN = 10
PRECISIONS_SHOWN = (0.99, 0.95, 0.9, 0.8, 0.7)
DIGITS = 4


def report_tables(report: Report) -> dict[str, list[Row]]:
    """Each part of the report under its name."""
    tables: dict[str, list[Row]] = {
        "summary": [
            {
                "documents": report.documents,
                "accuracy": report.accuracy,
                "micro_f1": report.micro_f1,
                "macro_f1": report.macro_f1,
                "hierarchical_f1": report.hierarchical_f1,
                "filed": report.filed,
                "filed_right": report.filed_right,
                "calibration_error": report.calibration_error,
            }
        ],
        "categories": [
            {
                "category": label,
                "documents": each.actual,
                "precision": each.precision,
                "recall": each.recall,
                "f1": each.f1,
            }
            for label, each in report.categories.items()
        ],
        "confusions": [vars(confusion) for confusion in report.confusions[:CONFUSIONS_SHOWN]],
        "calibration": [vars(each) for each in report.calibration],
        "coverage": _coverage_rows(report),
    }
    return {name: [_rounded(row) for row in rows] for name, rows in tables.items()}


def _coverage_rows(report: Report) -> list[Row]:
    points = dict.fromkeys(filter(None, (*map(report.best_at_precision, PRECISIONS_SHOWN), *report.coverage[-1:])))
    # Rounded down, so that the threshold shown still takes in the point.
    return [
        {
            "min_confidence": math.floor(round(point.confidence * 1000, 6)) / 1000,
            "coverage": point.coverage,
            "precision": point.precision,
        }
        for point in points
    ]


def _rounded(row: Row) -> Row:
    return {key: round(value, DIGITS) if isinstance(value, float) else value for key, value in row.items()}
