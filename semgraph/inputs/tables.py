"""Records from CSV, TSV, xlsx, JSON and JSONL."""

import csv
import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.limits import MAX_COLUMNS, MAX_FILE_BYTES
from semgraph.inputs.sources import Source
from semgraph.inputs.values import as_typed, json_value
from semgraph.progress import note
from semgraph.review_sheet import unescape_cell

JSON_FORMATS = ("json", "jsonl", "ndjson")
GRID_FORMATS = ("csv", "tsv", "tab", "xlsx", "xlsm")
SEPARATORS = ",\t;|"
#: A title and notes above the header take fewer rows than this.
HEADER_SEARCH_ROWS = 20
#: Rows read with each separator to see which one fits.
SAMPLE_ROWS = 200
LONGEST_HEADER = 60
# Excel's hint at the separator, and the fence around a table copied from a chat.
_NOT_A_ROW = re.compile(r"sep=.|```\w*")
# Files joined end to end keep their byte-order marks.
_NOT_SPACE = re.compile(r"[^\s\ufeff]")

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
    records: list[Record]
    #: Cells of a grid cannot hold lists, so several labels share a cell.
    is_grid: bool = False

    @property
    def columns(self) -> list[str]:
        return list({column: None for record in self.records for column in record.values})


def read_table(source: Source, is_known: IsKnown, sheet: str | None = None) -> Table:
    if source.format in JSON_FORMATS:
        return Table(source.name, [as_record(origin, value) for origin, value in json_values(source, is_known)])
    return grid_table(source, read_grid(source, is_known, sheet), is_known)


def as_record(origin: str, value: Any) -> Record:
    """A bare string is a record that has only text."""
    value = json_value(value, origin)
    if isinstance(value, str):
        return Record(origin, {"text": value})
    if not isinstance(value, dict):
        raise InputError(f'{origin}: expected a record such as {{"id": "1", "text": "..."}}, not {value!r:.40}.')
    return Record(origin, value)


def read_grid(source: Source, is_known: IsKnown, sheet: str | None = None) -> list[Row]:
    """The rows that hold anything."""
    if source.format in ("xlsx", "xlsm"):
        from semgraph.inputs.workbooks import read_worksheets

        return _chosen_sheet(source, read_worksheets(source, sheet), is_known)
    separator = separator_of(source, is_known)
    try:
        return list(_csv_rows(source, separator))
    except InputError:
        # TSV is often written with no quoting at all, and then every line has the same number of tabs.
        if separator != "\t" or len({line.count("\t") for line in _lines(source.text) if line.strip()}) > 1:
            raise
        return list(_csv_rows(source, separator, quoting=csv.QUOTE_NONE))


def _chosen_sheet(source: Source, sheets: dict[str, list[Row]], is_known: IsKnown) -> list[Row]:
    if len(sheets) <= 1:
        return next(iter(sheets.values()), [])
    names = ", ".join(f'"{name}"' for name in sheets)
    tables = [name for name, rows in sheets.items() if _known_count(rows[header_position(rows, is_known)][1], is_known)]
    if len(tables) != 1:
        raise source.error(f"it has several sheets: {names}. Pick one with --sheet NAME, or save it alone.")
    note(f'{source.name}: of the sheets {names}, only "{tables[0]}" is read.')
    return sheets[tables[0]]


def grid_table(source: Source, rows: list[Row], is_known: IsKnown) -> Table:
    if not rows:
        return Table(source.name, [], is_grid=True)
    start = header_position(rows, is_known)
    header_line, header = rows[start]
    if start:
        note(f"{source.name}: the header is on line {header_line}; the lines above it are taken as a title.")
    is_csv = source.format not in ("xlsx", "xlsm")
    names = _column_names(header, max(len(cells) for _, cells in rows[start:]))
    if len(names) > MAX_COLUMNS:
        raise source.error(f"it has over {MAX_COLUMNS:,} columns, which is the limit.")
    records, header_text = [], [as_typed(cell) for cell in header]
    for line, cells in rows[start + 1 :]:
        if is_csv and _filled(cells[len(header) :]):
            cause = f"{len(cells)} cells, but the header has {len(header)}. Put quotes around text with a separator."
            raise source.error(cause, line)
        if [as_typed(cell) for cell in cells] != header_text:  # Exports joined end to end.
            records.append(Record(source.origin(line), dict(zip_longest(names, cells, fillvalue=""))))
    for position, name in enumerate(names):
        is_unnamed = not _filled(header[position : position + 1])
        if is_unnamed and not _filled(record.values[name] for record in records):
            for record in records:
                del record.values[name]
    return Table(source.name, records, is_grid=True)


def header_position(rows: list[Row], is_known: IsKnown) -> int:
    """The row with most known names, among those that can have only a title above them."""
    best, best_fit, widest, last_line = 0, (0, False), 0, 0
    for position, (line, cells) in enumerate(rows[:HEADER_SEARCH_ROWS]):
        known, width = _known_count(cells, is_known), _filled(cells)
        stands_apart = width > widest or known > 1 or line > last_line + 1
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
    if declared := re.match(r'"?sep=(.)"?\n', source.text):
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
    reader = csv.reader(_lines(source.text), delimiter=separator, skipinitialspace=True, strict=strict, quoting=quoting)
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


def _lines(text: str) -> Iterator[str]:
    return (match[0] for match in re.finditer(r"[^\n]*\n|[^\n]+", text))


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


def json_values(source: Source, is_known: IsKnown) -> Iterator[tuple[str, Any]]:
    """Reads one value a line, an array, or an object that wraps an array, whatever the file's ending."""
    text, decoder = source.text, json.JSONDecoder(strict=False)
    position, line, counted = _skip_space(text, 0), 1, 0
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            value, end = decoder.raw_decode(text, position)
        except json.JSONDecodeError as error:
            # An unfinished line is only noticed on the next one.
            at = line if source.format != "json" and text[position] == "{" else error.lineno
            raise source.error(f"not valid JSON ({error.msg.removesuffix(' at')}).", at) from error
        except (RecursionError, ValueError) as error:
            raise source.error("the JSON is nested too deeply, or has a number too long to read.", line) from error
        is_whole_file = position == _skip_space(text, 0) and _skip_space(text, end) == len(text)
        if is_whole_file and (items := _wrapped_records(value, is_known)) is not None:
            yield from ((f"{source.name}, record {number}", item) for number, item in enumerate(items, 1))
        else:
            yield source.origin(line), value
        position = _skip_space(text, end)


def _wrapped_records(value: Any, is_known: IsKnown) -> list[Any] | None:
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and not any(isinstance(inner, str) and is_known(key) for key, inner in value.items()):
        lists = [inner for inner in value.values() if isinstance(inner, list) and inner and isinstance(inner[0], dict)]
        if len(lists) == 1:
            return lists[0]
    return None


def _skip_space(text: str, position: int) -> int:
    found = _NOT_SPACE.search(text, position)
    return found.start() if found else len(text)
