"""What all plots share: the file, the style, and bars with users' names on them."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semgraph.errors import InputError
from semgraph.extras import needs_extra
from semgraph.outputs.files import Inputs, atomic_file, check_writable
from semgraph.outputs.terminal import plain

with needs_extra("plots"):
    from matplotlib import rc_context
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

ENDINGS = (".png", ".svg", ".pdf")
BLUE, ORANGE, GREY = "#2b6cb0", "#dd6b20", "#718096"
LONGEST_NAME = 34
# Fewer bars than this keep their thickness and leave the rest of the panel empty.
FEWEST_BARS = 6
STYLE: Any = {
    # Users' names are not TeX.
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
}


def check_picture(path: Path, inputs: Inputs = ()) -> None:
    if path.suffix.lower() not in ENDINGS:
        raise InputError(f"{path}: a picture's name must end in one of: {', '.join(ENDINGS)}.")
    check_writable(path, inputs)


@contextmanager
def picture(path: Path, width: float, height: float) -> Iterator[Figure]:
    """Yields a figure of that size in inches, and saves it in the format of the file's ending."""
    check_picture(path)
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")
        figure = Figure(figsize=(width, height), layout="constrained")
        yield figure
        with atomic_file(path) as scratch:
            figure.savefig(scratch, dpi=110)


def draw_bars(axes: Axes, names: Sequence[str], values: Sequence[float], number_format: str) -> None:
    axes.bar_label(axes.barh(range(len(names)), values, color=BLUE), fmt=number_format, padding=3, fontsize=8)
    axes.set_yticks(range(len(names)), names, fontsize=8)
    axes.set_ylim(max(len(names), FEWEST_BARS) - 0.5, -0.5)


def short_name(label: str) -> str:
    """The end of a path says most."""
    label = plain(label)
    return label if len(label) <= LONGEST_NAME else "\u2026" + label[1 - LONGEST_NAME :]
