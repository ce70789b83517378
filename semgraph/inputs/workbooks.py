"""The cells of an xlsx worksheet."""

import re
import warnings
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from semgraph.inputs.sources import Source
from semgraph.inputs.values import as_typed, json_value


def read_worksheet(source: Source, sheet: str | None) -> list[tuple[int, list[Any]]]:
    """The rows that hold anything, with their numbers."""
    with source.parsing("an xlsx file"), warnings.catch_warnings(action="ignore"):
        workbook = openpyxl.load_workbook(source.checked_zip(), read_only=True, data_only=True)
        names = ", ".join(f'"{name}"' for name in workbook.sheetnames)
        if sheet is None:
            wanted = [each for each in workbook.worksheets if each.sheet_state == "visible"]
        elif not (wanted := [each for each in workbook.worksheets if each.title.casefold() == sheet.casefold()]):
            raise source.error(f'there is no sheet "{sheet}". The sheets are {names}.')
        filled = [rows for each in wanted if (rows := _rows(each, source.name))]
    if len(filled) > 1:
        raise source.error(f"it has several sheets: {names}. Pick one with --sheet NAME, or save it alone.")
    return filled[0] if filled else []


def _rows(worksheet: Any, origin: str) -> list[tuple[int, list[Any]]]:
    worksheet.reset_dimensions()  # Some programs record a wrong size.
    rows = []
    for number, row in enumerate(worksheet.iter_rows(), 1):
        cells = [_value(cell, origin) for cell in row]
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
