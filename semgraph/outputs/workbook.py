"""Rows as an xlsx worksheet, in which text is never a formula."""

import re
from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from semgraph.errors import InputError
from semgraph.outputs.cells import Row, cell_text, columns_of, is_number
from semgraph.progress import note

# Excel's own limits.
MAX_ROWS = 1_048_575
MAX_CELL_CHARACTERS = 32_767
LARGEST_EXACT_NUMBER = 10**15

COLUMN_WIDTHS = range(10, 60)
SAMPLE_ROWS = 200
# What XML cannot hold is written as _x001B_, so an underscore that looks like such an escape is escaped too.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_workbook(rows: list[Row], path: Path) -> None:
    if len(rows) > MAX_ROWS:
        raise InputError(f"A worksheet holds at most {MAX_ROWS:,} rows. Write csv or jsonl.")
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("results")
    columns = columns_of(rows)
    for position, column in enumerate(columns, 1):
        longest = max(len(column), *(len(cell_text(row.get(column))) for row in rows[:SAMPLE_ROWS]))
        width = min(max(longest + 3, COLUMN_WIDTHS.start), COLUMN_WIDTHS.stop)
        sheet.column_dimensions[get_column_letter(position)].width = width
    if columns:
        sheet.freeze_panes = "B2"
        sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{len(rows) + 1}"
    header = [_cell(sheet, column or " ") for column in columns]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for row in rows:
        sheet.append([_cell(sheet, row.get(column)) for column in columns])
    workbook.save(path)
    if cut := sum(len(cell_text(value)) > MAX_CELL_CHARACTERS for row in rows for value in row.values()):
        note(f"{cut:,} cells were cut to Excel's limit of {MAX_CELL_CHARACTERS:,} characters; csv and jsonl keep all.")


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, bool) or (is_number(value) and abs(value) < LARGEST_EXACT_NUMBER):
        return value
    if not (text := cell_text(value)):
        return None
    cell = WriteOnlyCell(sheet, _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text))
    cell.data_type = "s"
    if text[0] in "=+-@":
        cell.quotePrefix = True  # It stays text when someone edits it.
    return cell
