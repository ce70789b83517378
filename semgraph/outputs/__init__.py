"""Rows written to the terminal or to a file, whole or not at all, with users' text kept as text."""

from semgraph.outputs.files import atomic_file, check_writable
from semgraph.outputs.results import result_row, write_results
from semgraph.outputs.rows import FORMATS, check_destination, write_rows, write_tables
from semgraph.outputs.terminal import plain

__all__ = [
    "FORMATS",
    "atomic_file",
    "check_destination",
    "check_writable",
    "plain",
    "result_row",
    "write_results",
    "write_rows",
    "write_tables",
]
