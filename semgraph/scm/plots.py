"""Pictures of the map and of its evaluation. Row 0 of the map is at the top."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any

import numpy as np

from semgraph.extras import needs_extra
from semgraph.outputs.figures import BLUE, GREY, ORANGE, picture, short_name
from semgraph.scm.results import History, MapEvaluation, MapView
from semgraph.scm.som import lattice_edges, neighbourhood
from semgraph.text.sentence_attributes import ATTRIBUTES

with needs_extra("plots"):
    from matplotlib.axes import Axes
    from matplotlib.collections import LineCollection
    from matplotlib.figure import SubFigure
    from matplotlib.ticker import MaxNLocator

WIDTH_INCHES = 15
PANELS_ACROSS = 8
# The largest categories only: more panels than this cannot be read.
CATEGORIES_DRAWN = 24
# Most neurons have few hits from any one category, so its picture is blurred over the lattice by this much.
HIT_BLUR = 0.8


def plot_map(view: MapView, path: Path) -> None:
    summary = view.summary
    largest = sorted(view.category_hits, key=lambda name: -sum(view.category_hits[name]))[:CATEGORIES_DRAWN]
    heights = [4.2, 3.0, 4.2, *([0.4 + 2.1 * _rows(len(largest))] if largest else [])]
    with picture(path, WIDTH_INCHES, sum(heights)) as figure:
        parts: Any = figure.subfigures(len(heights), height_ratios=heights)
        parts[0].suptitle(
            f"Sentence Category Map: {summary.sentences:,} sentences from {summary.documents:,} documents",
            weight="bold",
        )
        distances, hits, errors = parts[0].subplots(1, 3)
        _lattice_image(distances, view.u_matrix, "U-matrix: distance to neighbouring neurons", "bone_r", ticks=True)
        _lattice_image(hits, view.hits, "Sentences that each neuron wins", "Blues", ticks=True, vmin=0)
        _draw_errors(errors, view.history)
        _draw_ordering(parts[1], view.history, summary.side)
        parts[2].suptitle("Attribute planes: mean count in a neuron's sentences", weight="bold")
        for axes, attribute in zip(_panels(parts[2], len(ATTRIBUTES), 7), ATTRIBUTES, strict=True):
            plane = view.planes[attribute]
            _lattice_image(axes, plane, attribute, "Purples", vmin=0, vmax=max(*plane, 0.01))
        if largest:
            _draw_categories(parts[3], view, {name: view.category_hits[name] for name in sorted(largest)})


def plot_evaluation(evaluation: MapEvaluation, path: Path) -> None:
    measures = evaluation.measures
    bars: dict[str, list[Any]] = {"Mutual information I(C,D), bits": [each.mutual_information for each in measures]}
    has_classes = measures[0].class_distances is not None
    if has_classes:
        bars["Mean interclass distance"] = [each.interclass_distance for each in measures]
        bars["The same, over the spread within classes"] = [each.separation for each in measures]
    with picture(path, WIDTH_INCHES, 9 if has_classes else 3) as figure:
        parts: Any = figure.subfigures(2, height_ratios=[1, 2]) if has_classes else [figure]
        names = [each.vectors for each in measures]
        colours = [GREY if "shuffled" in name else BLUE if name == "tfidf" else ORANGE for name in names]
        for axes, title in zip(parts[0].subplots(1, len(bars), sharey=True, squeeze=False)[0], bars, strict=True):
            axes.bar_label(axes.barh(names, bars[title], color=colours), fmt="%.3f", padding=3)
            axes.set(title=title, ylim=(len(names) - 0.5, -0.5), xmargin=0.2)
        if has_classes:
            _draw_class_distances(parts[1], evaluation)


def _draw_class_distances(part: SubFigure, evaluation: MapEvaluation) -> None:
    shown = evaluation.measures[:3]
    matrices = [np.array(each.class_distances) for each in shown]
    labels = list(map(short_name, evaluation.classes))
    between = np.array(matrices)[:, ~np.eye(len(labels), dtype=bool)]
    panels = part.subplots(1, len(shown), sharey=True)
    for axes, each, matrix in zip(panels, shown, matrices, strict=True):
        np.fill_diagonal(matrix, np.nan)
        image = axes.imshow(matrix, cmap="viridis", vmin=between.min(), vmax=between.max())
        axes.set_title(f"Class distances: {each.vectors}")
        if len(labels) <= CATEGORIES_DRAWN:
            axes.set_xticks(range(len(labels)), labels, rotation=90)
            axes.set_yticks(range(len(labels)), labels)
    part.colorbar(image, ax=panels, shrink=0.6)


def _draw_errors(axes: Axes, history: History) -> None:
    axes.plot(history.quantization_errors, color=BLUE)
    axes.set(title="Errors during training", xlabel="stage")
    axes.set_ylabel("quantization error", color=BLUE)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    other = axes.twinx()
    other.plot(history.topographic_errors, color=ORANGE)
    other.set_ylabel("topographic error", color=ORANGE)


def _draw_ordering(part: SubFigure, history: History, side: int) -> None:
    part.suptitle(
        "Ordering: the lattice on the sentences' first two principal axes, each to its own scale", weight="bold"
    )
    for axes, (stage, positions) in zip(
        part.subplots(1, len(history.positions)), history.positions.items(), strict=True
    ):
        axes.add_collection(LineCollection(list(np.array(positions)[lattice_edges(side)]), color=BLUE, linewidth=0.4))
        axes.autoscale()
        axes.set(title=f"stage {stage}" if stage else "random start", xticks=[], yticks=[])


def _draw_categories(part: SubFigure, view: MapView, categories: Mapping[str, Sequence[int]]) -> None:
    which = "" if len(categories) == len(view.category_hits) else f" (the largest {len(categories)})"
    part.suptitle(
        f"Hits of each category{which}, against the whole library's: red is more, blue is fewer", weight="bold"
    )
    blur = neighbourhood(view.summary.side, HIT_BLUR)
    panels = _panels(part, len(categories), PANELS_ACROSS)
    for axes, (name, hits) in zip(panels, categories.items(), strict=True):
        expected = blur @ view.hits * sum(hits) / max(sum(view.hits), 1)
        ratios = np.log2((blur @ hits + 1) / (expected + 1))
        image = _lattice_image(axes, ratios, fill(short_name(name), 22), "RdBu_r", bar=False, vmin=-2, vmax=2)
    bar = part.colorbar(image, ax=panels, shrink=0.7, pad=0.01)
    bar.set_ticks([-2, -1, 0, 1, 2], labels=["a quarter", "half", "as many", "twice", "4 times"])


def _lattice_image(
    axes: Axes, values: Any, title: str, colours: str, *, ticks: bool = False, bar: bool = True, **limits: Any
) -> Any:
    side = round(len(values) ** 0.5)
    image = axes.imshow(np.reshape(values, (side, side)), cmap=colours, **limits)
    axes.set_title(title, fontsize=11, loc="center")
    if ticks:
        marks = range(0, side, max(side // 10, 1))
        axes.set(xticks=marks, yticks=marks, xlabel="column", ylabel="row")
    else:
        axes.set(xticks=[], yticks=[])
    if bar:
        axes.figure.colorbar(image, ax=axes, shrink=0.8).ax.tick_params(labelsize=8)
    return image


def _panels(part: SubFigure, count: int, across: int) -> list[Axes]:
    return [part.add_subplot(_rows(count, across), across, number + 1) for number in range(count)]


def _rows(count: int, across: int = PANELS_ACROSS) -> int:
    return -(-count // across)
