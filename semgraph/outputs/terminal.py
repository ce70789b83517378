"""Text and tables for a person at a terminal."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from typing import Any

from semgraph.outputs.cells import Row, cell_text, columns_of, is_number

# Control characters, which start escape sequences, and the marks that reorder a line.
UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
GAP = "  "
#: Columns are not squeezed below this, even if the table then overflows.
NARROWEST_COLUMN = 16
#: A cell wraps onto at most this many lines.
TALLEST_CELL = 6


def plain(text: str, *, keep_lines: bool = False) -> str:
    """Text that a terminal only shows: on one line unless `keep_lines`, with control characters as escapes."""
    text = text.replace("\r\n", "\n") if keep_lines else " ".join(text.split())
    return UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def table_lines(rows: list[Row], is_terminal: bool) -> Iterator[str]:
    """Aligned columns. They wrap to fit a terminal; anywhere else a row is one line, so that grep works."""
    columns = columns_of(rows)
    if not columns:
        return
    header = [plain(column) for column in columns]
    digits = {column: _decimals(row.get(column) for row in rows) for column in columns}
    body = [[_shown(row.get(column), digits[column]) for column in columns] for row in rows]
    numeric = [all(is_number(row[column]) for row in rows if row.get(column) is not None) for column in columns]
    widths = [max(map(_width, cells)) for cells in zip(header, *body, strict=True)]
    if is_terminal:
        widths = _fit(widths, shutil.get_terminal_size().columns - len(GAP) * (len(columns) - 1))
    for cells in (header, ["-" * width for width in widths], *body):
        for parts in zip_longest(*map(_wrap, cells, widths), fillvalue=""):
            yield GAP.join(map(_pad, parts, widths, numeric)).rstrip()


def _decimals(values: Iterable[Any]) -> int:
    """The same for a whole column, so that its points line up."""
    return 2 if all(value == round(value, 2) for value in values if isinstance(value, float)) else 3


def _shown(value: Any, decimals: int) -> str:
    if isinstance(value, float):
        return f"{value:.2g}" if 0 < abs(value) < 10**-decimals else f"{value:.{decimals}f}"
    return plain(cell_text(value))


def _fit(widths: list[int], room: int) -> list[int]:
    """Narrows the widest columns first."""
    cap = next((cap for cap in range(room, NARROWEST_COLUMN, -1) if sum(min(cap, w) for w in widths) <= room), None)
    return [min(width, cap or NARROWEST_COLUMN) for width in widths]


def _wrap(text: str, width: int) -> list[str]:
    if _width(text) <= width:
        return [text]
    characters = max(width * len(text) // _width(text), 4)
    return textwrap.wrap(text[: characters * (TALLEST_CELL + 1)], characters, max_lines=TALLEST_CELL, placeholder="...")


def _pad(text: str, width: int, to_the_right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if to_the_right else text + padding


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)
