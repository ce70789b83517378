"""`semgraph analyze ...`."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import announce, name_after_input, open_library
from semgraph.findings import Community
from semgraph.progress import note

app = typer.Typer(help="Find concepts, communities, gaps, overlaps, duplicates and wrong labels.", no_args_is_help=True)

Plot = Annotated[Path | None, Option(metavar="FILE", help="Also draw them, as .png, .svg or .pdf.")]
Resolution = Annotated[float | None, Option(metavar="X", help="Above 1, more and smaller communities; below, fewer.")]
EXAMPLES_SHOWN = 3


@app.command()
def concepts(
    category: Annotated[str | None, Argument(metavar="[CATEGORY]", help="By default, the whole library.")] = None,
    library: options.LibraryName = None,
    limit: Annotated[int, Option(metavar="N", min=1, help="How many.")] = 20,
    plot: Plot = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """The central WordNet concepts of the library or of a category, by PageRank."""
    _check(format, output, plot)
    with open_library(library) as opened:
        found = opened.analytics.concepts(category, limit=limit)
    _write(list(map(asdict, found)), "No document is filed there.", format, output)
    if plot:
        from semgraph.analytics.plots import plot_concepts

        plot_concepts(found, plot)


@app.command()
def communities(
    library: options.LibraryName = None,
    resolution: Resolution = None,
    members: Annotated[bool, Option("--members", help="A row for each document, not for each community.")] = False,
    plot: Plot = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Groups of similar documents, named from their concepts."""
    _check(format, output, plot)
    with open_library(library) as opened:
        found = opened.analytics.communities(resolution=resolution)
    rows = [{"id": name, "community": each.number, "name": each.name} for each in found for name in each.ids]
    _write(rows if members else list(map(_community_row, found)), "There are no communities.", format, output)
    if plot:
        from semgraph.analytics.plots import plot_communities

        plot_communities(found, plot)


@app.command()
def taxonomy(
    sources: Annotated[
        list[str] | None, Argument(metavar="[DOCS...]", help="Documents to add to the library first.")
    ] = None,
    library: options.LibraryName = None,
    resolution: Resolution = None,
    method: options.Method = None,
    id_column: options.IdColumn = None,
    text_columns: options.TextColumns = None,
    input_format: options.InputFormat = None,
    sheet: options.Sheet = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="A .yaml or .json file. By default, YAML on stdout.")
    ] = None,
    workers: options.WorkerCount = None,
) -> None:
    """Propose a taxonomy from the documents' communities, as a file to edit and give to `categorize`."""
    from semgraph.inputs.documents import read_documents
    from semgraph.inputs.options import ReadOptions
    from semgraph.inputs.taxonomy import taxonomy_as_dict
    from semgraph.outputs.nested import check_nested, write_nested

    check_nested(output, sources or ())
    reading = ReadOptions(id_column, tuple(text_columns or ()), format=input_format, sheet=sheet)
    documents = read_documents(sources, reading) if sources else ()
    if sources:
        library = library or announce(name_after_input(sources, documents))
    with open_library(library, workers=workers) as opened:
        if documents:
            opened.add(documents, method=method)
        proposal = opened.analytics.propose_taxonomy(resolution=resolution)
    write_nested(taxonomy_as_dict(proposal), output)
    note(f"Proposed {len(proposal.leaves):,} leaves. Edit the names, then give the file to categorize --taxonomy.")


@app.command()
def missing(library: options.LibraryName = None, format: options.Format = None, output: options.Output = None) -> None:
    """Propose categories for communities of documents that fit nowhere."""
    _check(format, output)
    with open_library(library) as opened:
        found = opened.analytics.missing_categories()
    rows = [_community_row(each.community) | {"shortfall": round(each.shortfall, 2)} for each in found]
    _write(rows, "No category seems to be missing.", format, output)


@app.command()
def splits(
    library: options.LibraryName = None,
    resolution: Resolution = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Categories whose documents fall into several communities, with a row for each part."""
    _check(format, output)
    with open_library(library) as opened:
        found = opened.analytics.splits(resolution=resolution)
    rows = [{"category": split.category} | _community_row(part) for split in found for part in split.parts]
    _write(rows, "No category needs splitting.", format, output)


@app.command()
def overlaps(
    library: options.LibraryName = None, plot: Plot = None, format: options.Format = None, output: options.Output = None
) -> None:
    """Pairs of categories whose documents are often each other's nearest neighbours."""
    _check(format, output, plot)
    with open_library(library) as opened:
        found = opened.analytics.overlaps()
    _write(list(map(asdict, found)), "No categories overlap.", format, output)
    if plot:
        from semgraph.analytics.plots import plot_overlaps

        plot_overlaps(found, plot)


@app.command()
def duplicates(
    library: options.LibraryName = None,
    similarity: Annotated[float | None, Option(metavar="0..1", help="The least that counts. By default, 0.9.")] = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Documents that are nearly the same as an earlier one."""
    _check(format, output)
    with open_library(library) as opened:
        found = opened.analytics.duplicates(similarity=similarity)
    _write(list(map(asdict, found)), "There are no near-duplicates.", format, output)


@app.command()
def labels(library: options.LibraryName = None, format: options.Format = None, output: options.Output = None) -> None:
    """Confirmed labels that a document's neighbours contradict. None is changed."""
    _check(format, output)
    with open_library(library) as opened:
        found = opened.analytics.doubtful_labels()
    _write(list(map(asdict, found)), "No label looks wrong.", format, output)


@app.command()
def graphml(
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="Such as library.graphml.")],
    library: options.LibraryName = None,
) -> None:
    """Export categories, documents and concepts for Gephi or NetworkX. It holds no document's text."""
    from semgraph.outputs import check_writable

    check_writable(output)
    with open_library(library) as opened:
        opened.analytics.export_graphml(output)


def _check(format: str | None, output: Path | None, plot: Path | None = None) -> None:
    from semgraph.outputs import check_destination

    check_destination(format, output)
    if plot:
        from semgraph.outputs.figures import check_picture

        check_picture(plot)


def _write(rows: Sequence[dict[str, Any]], if_none: str, format: str | None, output: Path | None) -> None:
    from semgraph.outputs import write_rows

    rounded = (
        {key: round(value, 4) if isinstance(value, float) else value for key, value in row.items()} for row in rows
    )
    write_rows(rounded, format, output)
    if not rows:
        note(if_none)


def _community_row(community: Community) -> dict[str, Any]:
    place = {} if community.category is None else {"category": community.category, "share": community.share}
    return {
        "community": community.number,
        "name": community.name,
        "documents": len(community.ids),
        **place,
        "words": community.words,
        "examples": community.ids[:EXAMPLES_SHOWN],
    }
