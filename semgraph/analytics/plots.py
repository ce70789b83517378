"""Findings as bar charts."""

from collections.abc import Sequence
from pathlib import Path

from semgraph.findings import Community, Concept, Overlap
from semgraph.outputs.figures import FEWEST_BARS, draw_bars, picture, short_name

BARS_SHOWN = 40
WORDS_SHOWN = 4


def plot_concepts(concepts: Sequence[Concept], path: Path) -> None:
    bars = [(short_name(each.lemma), each.score) for each in concepts]
    _plot(path, "Central concepts", "share of PageRank", bars, "{:.2%}")


def plot_communities(communities: Sequence[Community], path: Path) -> None:
    bars = [
        (f"{short_name(each.name)}\n({', '.join(map(short_name, each.words[:WORDS_SHOWN]))})", len(each.ids))
        for each in communities
    ]
    _plot(path, "Communities", "documents", bars, "{:,.0f}")


def plot_overlaps(overlaps: Sequence[Overlap], path: Path) -> None:
    bars = [(f"{short_name(each.category)}\nwith {short_name(each.other)}", each.share) for each in overlaps]
    _plot(path, "Overlapping categories", "share of the first one's links that go to the second", bars, "{:.0%}")


def _plot(path: Path, title: str, measure: str, bars: Sequence[tuple[str, float]], number_format: str) -> None:
    shown = bars[:BARS_SHOWN]
    with picture(path, 9, 1 + 0.34 * max(len(shown), FEWEST_BARS)) as figure:
        axes = figure.subplots()
        draw_bars(axes, [name for name, _ in shown], [value for _, value in shown], number_format)
        more = f": the first {len(shown)} of {len(bars):,}" if len(bars) > len(shown) else ""
        axes.set(title=title + (more if bars else ": none"), xlabel=measure, xticks=[])
