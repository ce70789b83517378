"""Records from CSV, TSV, xlsx, JSON and JSONL."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, starmap, zip_longest
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.json_records import json_values
from semgraph.inputs.limits import MAX_COLUMNS, MAX_FILE_BYTES
from semgraph.inputs.sources import Source
from semgraph.inputs.values import as_typed, json_value
from semgraph.progress import note
from semgraph.review_sheet import unescape_cell
from semgraph.spool import spooled, text_size

JSON_FORMATS = ("json", "jsonl", "ndjson")
WORKBOOK_FORMATS = ("xlsx", "xlsm")
GRID_FORMATS = ("csv", "tsv", "tab", *WORKBOOK_FORMATS)
SEPARATORS = ",\t;|"
#: A title and notes above the header take fewer rows than this.
HEADER_SEARCH_ROWS = 20
#: Rows read with each separator to see which one fits.
SAMPLE_ROWS = 200
LONGEST_HEADER = 60
# Excel's hint at the separator, and the fence around a table copied from a chat.
_NOT_A_ROW = re.compile(r"sep=.|```\w*")

#: A line or row number, and its cells.
Row = tuple[int, list[Any]]
#: Whether a header is one that the caller is looking for.
IsKnown = Callable[[str], bool]


@dataclass(frozen=True)
class Record:
    origin: str
    values: dict[str, Any]


@dataclass(frozen=True)
class Table:
    name: str
    records: Sequence[Record]
    #: Cells of a grid cannot hold lists, so several labels share a cell.
    is_grid: bool = False

    @cached_property
    def columns(self) -> list[str]:
        return list({column: None for record in self.records for column in record.values})


def read_table(source: Source, is_known: IsKnown, sheet: str | None = None) -> Table:
    if source.format in JSON_FORMATS:
        return Table(source.name, spooled_records(starmap(as_record, json_values(source, is_known))))
    return grid_table(source, read_grid(source, is_known, sheet), is_known)


def spooled_records(records: Iterable[Record]) -> Sequence[Record]:
    return spooled(records, lambda record: text_size(record.values.values()))


def as_record(origin: str, value: Any) -> Record:
    """A bare string is a record that has only text."""
    value = json_value(value, origin)
    if isinstance(value, str):
        return Record(origin, {"text": value})
    if not isinstance(value, dict):
        raise InputError(f'{origin}: expected a record such as {{"id": "1", "text": "..."}}, not {value!r:.40}.')
    return Record(origin, value)


def read_grid(source: Source, is_known: IsKnown, sheet: str | None = None) -> Sequence[Row]:
    """The rows that hold anything."""
    if source.format in WORKBOOK_FORMATS:
        from semgraph.inputs.workbooks import read_worksheets

        return _chosen_sheet(source, read_worksheets(source, sheet), is_known)
    separator = separator_of(source, is_known)
    try:
        return _spooled_rows(_csv_rows(source, separator))
    except InputError:
        # TSV is often written with no quoting at all, and then every line has the same number of tabs.
        if separator != "\t" or len({line.count("\t") for line in source.lines() if line.strip()}) > 1:
            raise
        return _spooled_rows(_csv_rows(source, separator, quoting=csv.QUOTE_NONE))


def _spooled_rows(rows: Iterable[Row]) -> Sequence[Row]:
    return spooled(rows, lambda row: text_size(row[1]))


def _chosen_sheet(source: Source, sheets: dict[str, list[Row]], is_known: IsKnown) -> list[Row]:
    if len(sheets) <= 1:
        return next(iter(sheets.values()), [])
    names = ", ".join(f'"{name}"' for name in sheets)
    tables = [name for name, rows in sheets.items() if _known_count(rows[header_position(rows, is_known)][1], is_known)]
    if len(tables) != 1:
        raise source.error(f"it has several sheets: {names}. Pick one with --sheet NAME, or save it alone.")
    note(f'{source.name}: of the sheets {names}, only "{tables[0]}" is read.')
    return sheets[tables[0]]


def grid_table(source: Source, rows: Sequence[Row], is_known: IsKnown) -> Table:
    if not rows:
        return Table(source.name, [], is_grid=True)
    start = header_position(rows, is_known)
    header_line, header = rows[start]
    if start:
        note(f"{source.name}: the header is on line {header_line}; the lines above it are taken as a title.")
    header_text, width = [as_typed(cell) for cell in header], len(header)
    # A column with no name is kept only if it holds something.
    used = {position for position, text in enumerate(header_text) if text}
    for line, cells in islice(rows, start, None):
        if (width := max(width, len(cells))) > MAX_COLUMNS:
            raise source.error(f"it has over {MAX_COLUMNS:,} columns, which is the limit.")
        if source.format not in WORKBOOK_FORMATS and _filled(cells[len(header) :]):
            cause = f"{len(cells)} cells, but the header has {len(header)}. Put quotes around text with a separator."
            raise source.error(cause, line)
        if len(used) < width:
            used.update(position for position, cell in enumerate(cells) if as_typed(cell))
    names = {position: name for position, name in enumerate(_column_names(header, width)) if position in used}
    records = (
        Record(source.origin(line), {name: cells[at] if at < len(cells) else "" for at, name in names.items()})
        for line, cells in islice(rows, start + 1, None)
        if [as_typed(cell) for cell in cells] != header_text  # Exports joined end to end.
    )
    return Table(source.name, spooled_records(records), is_grid=True)


def header_position(rows: Sequence[Row], is_known: IsKnown) -> int:
    """The row with most known names, among those that can have only a title above them."""
    best, best_fit, widest, last_line = 0, (0, False), 0, 0
    first_rows = rows[:HEADER_SEARCH_ROWS]
    for position, (line, cells) in enumerate(first_rows):
        known, width = _known_count(cells, is_known), _filled(cells)
        is_below_comments = all(as_typed(above[0]).startswith("#") for _, above in first_rows[:position])
        stands_apart = width > widest or known > 1 or line > last_line + 1 or is_below_comments
        is_words = not any(as_typed(cell).isdigit() for cell in cells)
        if known and (not position or (stands_apart and is_words)) and (known, width > 1) > best_fit:
            best, best_fit = position, (known, width > 1)
        widest, last_line = max(widest, width), line
    if best_fit[0]:
        return best
    # With no name to go by, only a lone cell above a table of several columns is a title.
    widths = [_filled(cells) for _, cells in rows[:SAMPLE_ROWS]]
    if 2 * widths.count(1) >= len(widths) or not as_typed(rows[0][1][0]):
        return 0
    return next(position for position, width in enumerate(widths) if width > 1)


def separator_of(source: Source, is_known: IsKnown) -> str:
    """The separator that gives a header with known names, and then the most rows of that header's width."""
    if declared := re.match(r'"?sep=(.)"?\n', next(source.lines(), "")):
        return declared[1]

    def fit(separator: str) -> tuple[int, float]:
        rows = list(islice(_csv_rows(source, separator, strict=False), SAMPLE_ROWS))
        if not rows:
            return 0, 0
        start = header_position(rows, is_known)
        header = rows[start][1]
        known = _known_count(header, is_known)
        regular = sum(len(cells) == len(header) for _, cells in rows[start:]) / len(rows)
        # One column of prose with commas must not be split at them.
        return known, regular if len(header) > 1 else 0.5 + (separator == "\t") / 100

    return max(SEPARATORS, key=fit)


def _csv_rows(source: Source, separator: str, strict: bool = True, quoting: Any = csv.QUOTE_MINIMAL) -> Iterator[Row]:
    csv.field_size_limit(MAX_FILE_BYTES)
    reader = csv.reader(source.lines(), delimiter=separator, skipinitialspace=True, strict=strict, quoting=quoting)
    line = 1
    try:
        for cells in reader:
            if _filled(cells) and not _NOT_A_ROW.fullmatch(separator.join(cells)):
                yield line, [unescape_cell(cell.strip()) for cell in cells]
            line = reader.line_num + 1
    except csv.Error as error:
        raise source.error(
            f'a quote is not closed, or stands inside a cell ({error}). Write it as "".', line
        ) from error


def _column_names(header: list[Any], width: int) -> list[str]:
    names: dict[str, None] = {}
    for position, cell in zip_longest(range(1, width + 1), header):
        name = " ".join(as_typed(cell).split()) or f"column {position}"
        names[f"{name} ({position})" if name in names else name] = None
    return list(names)


def _filled(cells: Iterable[Any]) -> int:
    return sum(bool(as_typed(cell)) for cell in cells)


def _known_count(cells: list[Any], is_known: IsKnown) -> int:
    return sum(isinstance(cell, str) and len(cell) < LONGEST_HEADER and is_known(cell) for cell in cells)
