"""`semgraph export` and `semgraph import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import open_library
from semgraph.errors import InputError
from semgraph.progress import note


def export(
    file: Annotated[Path | None, Argument(metavar="FILE", help="The archive to write, such as news.jsonl.gz.")] = None,
    library: options.LibraryName = None,
    output: Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="The same as FILE.")] = None,
) -> None:
    """Write a whole library, with its corrections, learned weights and map, to one file."""
    from semgraph.outputs import check_writable

    path = file or output
    if path is None or (file and output) or str(path) == "-":
        raise InputError("Name one file to write: semgraph export news.jsonl.gz")
    check_writable(path)
    with open_library(library) as opened:
        counts = opened.export(path)
    note(f'Wrote library "{opened.name}" to {path}: {counts.nodes:,} nodes, {counts.relationships:,} relationships.')


def import_(
    file: Annotated[Path, Argument(metavar="FILE", help="An archive from `semgraph export`.")],
    library: Annotated[
        str | None, Option("--library", "-l", metavar="NAME", help="By default, the name that it had.")
    ] = None,
) -> None:
    """Add an exported library to this server."""
    from semgraph.store.archive_file import open_archive

    with open_archive(file) as archive:
        name = library or archive.name
    with open_library(name) as opened:
        counts = opened.import_from(file)
    note(f'Imported library "{name}": {counts.nodes:,} nodes, {counts.relationships:,} relationships.')
