"""Looking after libraries: `refresh`, `remove`, `taxonomy`, `libraries`, `drop` and `cypher`."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import open_database, open_library, pairs, query_from
from semgraph.progress import note

taxonomy_app = typer.Typer(help="Show or change a library's categories.", no_args_is_help=True)


def refresh(library: options.LibraryName = None, format: options.Format = None, output: options.Output = None) -> None:
    """Decide all unconfirmed documents again, and list those that moved."""
    from semgraph.cli.reports import report_moves
    from semgraph.outputs import check_destination

    format = check_destination(format, output)
    with open_library(library) as opened:
        change = opened.refresh()
    report_moves(change.summary, change.moves, format, output)


def remove(
    ids: Annotated[list[str], Argument(metavar="ID...", help="Stored documents.")], library: options.LibraryName = None
) -> None:
    """Delete documents from a library, with their labels and sentences."""
    with open_library(library) as opened:
        opened.remove(ids)
    note(f"Removed {len(set(ids)):,} document{'s' * (len(set(ids)) != 1)}.")


@taxonomy_app.command()
def show(library: options.LibraryName = None, format: options.Format = None, output: options.Output = None) -> None:
    """List the categories with their counts. With -o FILE.yaml or .json, write the taxonomy as a file to edit."""
    from semgraph.inputs.taxonomy import taxonomy_as_dict
    from semgraph.outputs import write_rows
    from semgraph.outputs.nested import NESTED_ENDINGS, write_nested

    with open_library(library) as opened:
        if output and output.suffix.lower() in NESTED_ENDINGS and not format:
            write_nested(taxonomy_as_dict(opened.taxonomy()), output)
        else:
            write_rows(map(asdict, opened.summary().categories), format, output)


@taxonomy_app.command()
def apply(
    file: Annotated[Path, Argument(metavar="FILE", help="The edited taxonomy.")],
    library: options.LibraryName = None,
    mapping: Annotated[
        list[str] | None, Option("--map", metavar="OLD=NEW", help="Rename or merge OLD into NEW, with its labels.")
    ] = None,
    preview: Annotated[bool, Option("--preview", "--dry-run", help="List the changes without making them.")] = False,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """List what an edited taxonomy changes, and apply it. `undo` takes it back."""
    from semgraph.inputs.taxonomy import read_taxonomy
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output, inputs=[file])
    taxonomy, mapped = read_taxonomy(file), pairs(mapping, "--map", "OLD=NEW")
    with open_library(library) as opened:
        change = opened.apply_taxonomy(taxonomy, mapped, preview=preview)
    if change.edits or output:
        write_rows(map(asdict, change.edits), format, output)
    if change.applied:
        note(f"Applied. {len(change.moves):,} documents moved. `semgraph undo` takes it back.")
    else:
        note("Nothing was changed: this is a preview." if change.edits else "The library has this taxonomy already.")


def libraries(format: options.Format = None, output: options.Output = None) -> None:
    """List the libraries."""
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output)
    with open_database() as database:
        from semgraph.store.libraries import list_libraries

        found = list_libraries(database)
    write_rows(map(asdict, found), format, output)
    if not found:
        note("There is no library yet. `semgraph categorize` makes one.")


def drop(name: Annotated[str, Argument(metavar="NAME", help="The library.")], yes: options.Yes = False) -> None:
    """Delete a library with all its documents and corrections."""
    with open_library(name) as opened:
        if not yes and opened.exists():
            typer.confirm(f"Delete library {name!r} with its corrections? This cannot be undone.", abort=True, err=True)
        opened.drop()
    note(f'Dropped library "{name}".')


def cypher(
    query: Annotated[str, Argument(metavar="QUERY-OR-FILE", help='Cypher, a file of it, or a name such as "score".')],
    parameters: Annotated[
        list[str] | None, Option("--param", "-p", metavar="K=V", help="A parameter. V is JSON, or else text.")
    ] = None,
    library: Annotated[
        str | None, Option("--library", "-l", metavar="NAME", help="Sets $library. Not needed if there is only one.")
    ] = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Run a Cypher query."""
    from semgraph.outputs import check_destination, write_rows

    text = query_from(query)
    format = check_destination(format, output, inputs=[] if text == query else [query])
    values = {key: _value(value) for key, value in pairs(parameters, "--param", "K=V").items()}
    with open_database() as database:
        from semgraph.store.libraries import only_library
        from semgraph.store.user_queries import run_user_query

        if "$library" in text and "library" not in values:
            values["library"] = library or only_library(database)
        write_rows(run_user_query(database, text, values), format, output)


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        return text
