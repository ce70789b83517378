"""The cells of an xlsx worksheet."""

import re
import warnings
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from semgraph.inputs.limits import MAX_COLUMNS
from semgraph.inputs.sources import Source
from semgraph.inputs.values import as_typed, json_value

LAST_ROW = 1_048_576


def read_worksheets(source: Source, sheet: str | None) -> dict[str, list[tuple[int, list[Any]]]]:
    """The sheet named, or else every visible one: the rows that hold anything, with their numbers."""
    with source.parsing("an xlsx file"), warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(source.checked_zip(), read_only=True, data_only=True)
        names = ", ".join(f'"{name}"' for name in workbook.sheetnames)
        if sheet is None:
            wanted = [each for each in workbook.worksheets if each.sheet_state == "visible"]
        elif not (wanted := [each for each in workbook.worksheets if each.title.casefold() == sheet.casefold()]):
            raise source.error(f'there is no sheet "{sheet}". The sheets are {names}.')
        return {each.title: rows for each in wanted if (rows := _rows(each, source))}


def _rows(worksheet: Any, source: Source) -> list[tuple[int, list[Any]]]:
    worksheet.reset_dimensions()  # Some programs record a wrong size.
    rows = []
    for number, row in enumerate(worksheet.iter_rows(), 1):
        if number > LAST_ROW:
            raise source.error(f"it has a row past the {LAST_ROW:,} that a worksheet can hold.")
        # Formatting alone can stretch a row to the sheet's last column.
        if len(row) > MAX_COLUMNS and any(cell.value is not None for cell in row[MAX_COLUMNS:]):
            raise source.error(f"it has over {MAX_COLUMNS:,} columns, which is the limit.")
        cells = [_value(cell, source.name) for cell in row[:MAX_COLUMNS]]
        while cells and not as_typed(cells[-1]):
            cells.pop()
        if cells:
            rows.append((number, cells))
    return rows


def _value(cell: Any, origin: str) -> Any:
    if cell.value is None:
        return ""
    if isinstance(cell.value, str):
        return json_value(unescape(cell.value).strip(), origin)
    if isinstance(cell.value, int) and re.fullmatch("00+", cell.number_format):  # 7, shown as 007
        return str(cell.value).zfill(len(cell.number_format))
    return json_value(cell.value, origin)
