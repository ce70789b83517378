"""A report as one figure."""

from pathlib import Path
from typing import Any

from semgraph.evaluation.report import Report
from semgraph.extras import needs_extra
from semgraph.outputs.figures import BLUE, GREY, ORANGE, draw_bars, picture, short_name

with needs_extra("plots"):
    from matplotlib.axes import Axes
    from matplotlib.ticker import MaxNLocator, PercentFormatter

CATEGORIES_SHOWN = 20
CONFUSIONS_SHOWN = 12


def plot_report(report: Report, path: Path) -> None:
    """The file's ending picks the format."""
    with picture(path, 13, 10) as figure:
        figure.suptitle(
            f"{report.documents:,} documents: accuracy {report.accuracy:.1%}, macro F1 {report.macro_f1:.1%}",
            fontsize=14,
        )
        rows: Any = figure.subfigures(2, 1)
        panels = [axes for row in rows for axes in row.subplots(1, 2)]
        for draw, axes in zip((_coverage, _calibration, _categories, _confusions), panels, strict=True):
            draw(report, axes)


def _coverage(report: Report, axes: Axes) -> None:
    points = report.coverage
    axes.plot([point.coverage for point in points], [point.precision for point in points], color=BLUE)
    if report.filed_right is not None:
        label = f"this run: {report.filed:.0%} filed, {report.filed_right:.0%} of them right"
        axes.plot(report.filed, report.filed_right, "o", color=ORANGE, label=label, clip_on=False)
        axes.legend(loc="lower left", frameon=False)
    _share_axes(axes, "Precision against coverage", "documents filed, surest first", "filed documents that are right")


def _calibration(report: Report, axes: Axes) -> None:
    bins = report.calibration
    axes.plot([0, 1], [0, 1], "--", color=GREY, linewidth=1)
    axes.plot([each.confidence for each in bins], [each.accuracy for each in bins], "o-", color=BLUE, clip_on=False)
    for each in bins:
        place = (each.confidence, each.accuracy)
        axes.annotate(f"{each.documents:,}", place, xytext=(4, -13), textcoords="offset points", fontsize=8)
    title = f"Calibration (error {report.calibration_error:.1%}; numbers count documents)"
    _share_axes(axes, title, "confidence", "answers that are right")


def _categories(report: Report, axes: Axes) -> None:
    weakest = sorted(report.categories.items(), key=lambda item: (item[1].f1, -item[1].actual))[:CATEGORIES_SHOWN]
    names = [f"{short_name(label)} ({counts.actual:,})" for label, counts in weakest]
    draw_bars(axes, names, [counts.f1 for _, counts in weakest], "{:.0%}")
    axes.set_xlim(0, 1.08)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    hidden = len(report.categories) > len(weakest)
    axes.set_title(f"F1: weakest {len(weakest)} of {len(report.categories):,}" if hidden else "F1 by category")


def _confusions(report: Report, axes: Axes) -> None:
    commonest = report.confusions[:CONFUSIONS_SHOWN]
    names = [f"{short_name(each.actual)}\ntaken for {short_name(each.predicted)}" for each in commonest]
    draw_bars(axes, names, [each.documents for each in commonest], "{:,.0f}")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.set_title("Commonest confusions" if commonest else "No confusions")
    if not commonest:
        axes.set_axis_off()


def _share_axes(axes: Axes, title: str, across: str, up: str) -> None:
    axes.set(title=title, xlabel=across, ylabel=up, xlim=(0, 1), ylim=(0, 1.02))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(alpha=0.25)
