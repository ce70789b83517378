"""`semgraph search` and `semgraph similar`."""

from typing import Annotated

from typer import Argument, Option

from semgraph.cli import options
from semgraph.cli.opening import open_library
from semgraph.progress import note
from semgraph.text.sentence_attributes import ATTRIBUTES

Limit = Annotated[int, Option(metavar="N", min=1, help="At most this many.")]


def search(
    words: Annotated[list[str], Argument(metavar="TEXT", help="What to look for.")],
    having: Annotated[
        list[str] | None,
        Option("--with", metavar="ATTRIBUTE", help=f"Only in sentences with this. One of: {', '.join(ATTRIBUTES)}."),
    ] = None,
    without: Annotated[list[str] | None, Option(metavar="ATTRIBUTE", help="Only in sentences without this.")] = None,
    limit: Limit = 10,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Find documents about a text, even with no word in common. --with and --without need `scm train`."""
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output)
    with open_library(library) as opened:
        found = opened.search(" ".join(words), having=having or (), without=without or (), limit=limit)
    write_rows(map(vars, found), format, output)
    if not found:
        note("No document matches.")


def similar(
    document_id: Annotated[str, Argument(metavar="ID", help="A stored document.")],
    by: Annotated[str, Option(metavar="topic|style|both", help="Style needs `scm train`.")] = "topic",
    limit: Limit = 10,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Find the documents most like one: in what they are about, in how they are written, or in both."""
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output)
    with open_library(library) as opened:
        found = opened.similar(document_id, by=by, limit=limit)
    hidden = ("topic", "style") if by == "topic" else ()
    write_rows(
        ({key: value for key, value in vars(each).items() if key not in hidden} for each in found), format, output
    )
    if not found:
        note("No other document is like it.")
