"""Rows as a table, CSV, JSONL or xlsx."""

import csv
import io
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from semgraph.errors import InputError
from semgraph.outputs.cells import Row, as_json, cell_text, columns_of, is_number
from semgraph.outputs.files import Inputs, atomic_file, check_writable
from semgraph.outputs.terminal import UNSAFE, plain, table_lines
from semgraph.review_sheet import escape_cell

FORMATS = ("table", "csv", "jsonl", "xlsx")
FORMAT_OF_ENDING = {".txt": "table", ".csv": "csv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".xlsx": "xlsx"}


def check_destination(format: str | None, path: str | Path | None, *, inputs: Inputs = ()) -> str:
    """Returns the format to write. Call it before the work starts, so that a mistake costs nothing."""
    if format is not None and format not in FORMATS:
        raise InputError(f'There is no format "{format}". There are: {", ".join(FORMATS)}.')
    if _is_standard_output(path):
        if format == "xlsx":
            raise InputError("xlsx cannot be printed. Name a file: -o results.xlsx")
        return format or "table"
    check_writable(str(path), inputs)
    by_ending = FORMAT_OF_ENDING.get(Path(str(path)).suffix.lower())
    if format and by_ending and format != by_ending and "xlsx" in (format, by_ending):
        raise InputError(f"{path} would hold {format}, and no program would open it. Change the name or --format.")
    if not (format := format or by_ending):
        raise InputError(f"The format of {path} is not plain. End it in .csv, .xlsx or .jsonl, or give --format.")
    return format


def write_rows(
    rows: Iterable[Row], format: str | None = None, path: str | Path | None = None, *, inputs: Inputs = ()
) -> None:
    """Writes to standard output if there is no path. Rows may differ in their keys."""
    format = check_destination(format, path, inputs=inputs)
    if format == "xlsx":
        from semgraph.outputs.workbook import write_workbook

        with atomic_file(str(path)) as scratch:
            write_workbook(list(rows), scratch)
    else:
        with _text_stream(format, path) as stream:
            _write_text(rows, format, stream)


def write_tables(tables: Mapping[str, list[Row]], path: str | Path | None = None) -> None:
    """Several tables for a person to read, each under its heading."""
    with _text_stream("table", path) as stream:
        for position, (heading, rows) in enumerate(tables.items()):
            stream.write("\n" * bool(position) + f"{plain(heading)}\n\n")
            _write_text(rows, "table", stream)


@contextmanager
def _text_stream(format: str, path: str | Path | None) -> Iterator[TextIO]:
    if _is_standard_output(path):
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Whatever the locale, data is UTF-8; a table shows what the terminal can.
            sys.stdout.reconfigure(encoding=None if format == "table" else "utf-8", errors="backslashreplace")
        yield sys.stdout
        sys.stdout.flush()
    else:
        with (
            atomic_file(str(path)) as scratch,
            scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file,
        ):
            yield file


def _is_standard_output(path: str | Path | None) -> bool:
    return path is None or str(path) == "-"


def _write_text(rows: Iterable[Row], format: str, stream: TextIO) -> None:
    if format == "jsonl":
        stream.writelines(_json_line(row) for row in rows)
    elif format == "csv":
        _write_csv(list(rows), stream)
    else:
        stream.writelines(f"{line}\n" for line in table_lines(list(rows), stream.isatty()))


def _json_line(row: Row) -> str:
    # Escaped, these are safe in a terminal, and no reader takes them for line ends.
    line = UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", as_json(row))
    return line.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"


def _write_csv(rows: list[Row], stream: TextIO) -> None:
    if not (columns := columns_of(rows)):
        return
    lines = [[escape_cell(column) for column in columns]]
    lines += [[_csv_cell(row.get(column)) for column in columns] for row in rows]
    if stream.isatty():
        lines = [[plain(cell, keep_lines=True) for cell in cells] for cells in lines]
    elif stream is not sys.stdout and not all(cell.isascii() for cells in lines for cell in cells):
        stream.write("\ufeff")  # Without it, Excel garbles accents.
    csv.writer(stream, lineterminator="\n").writerows(lines)


def _csv_cell(value: object) -> str:
    return str(value) if is_number(value) else escape_cell(cell_text(value).replace("\r\n", "\n").replace("\r", "\n"))
