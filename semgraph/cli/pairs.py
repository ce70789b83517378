"""`semgraph learn --pairs` and `semgraph weights`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from semgraph.cli import options
from semgraph.cli.opening import open_library
from semgraph.progress import note

PairsFile = Annotated[
    str | None,
    Option("--pairs", metavar="FILE", help="Train WordNet's weights on pairs of related ids, files or texts."),
]
Cycles = Annotated[
    int | None, Option("--cycles", metavar="N", min=1, help="With --pairs, stop after this many cycles (20).")
]
MISSES_LISTED = 5


def learn_pairs(
    file: str,
    cycles: int | None,
    *,
    library: str | None,
    input_format: str | None,
    sheet: str | None,
    format: str | None,
    output: Path | None,
    workers: int | None,
    scheduler: str | None,
) -> None:
    from semgraph.cli.reports import report_moves
    from semgraph.inputs.pairs import read_pairs
    from semgraph.outputs import check_destination

    format = check_destination(format, output, inputs=[file])
    pairs = read_pairs(file, input_format, sheet)
    with open_library(library, workers=workers, scheduler=scheduler) as opened:
        lesson = opened.network.learn(pairs, cycles=cycles)
    note(
        f"Documents that find their partner: {lesson.found_before:,} of {lesson.documents:,} before, "
        f"{lesson.found_after:,} after {lesson.cycles} cycle{'s' * (lesson.cycles != 1)}."
    )
    if lesson.not_found:
        listed = [*lesson.not_found[:MISSES_LISTED], *["..."] * (len(lesson.not_found) > MISSES_LISTED)]
        note("\n  ".join(["At the limit of cycles, these still do not:", *listed]))
    if lesson.edges_changed:
        note(f"{lesson.edges_changed:,} weights changed. `semgraph weights` shows them; `semgraph undo` goes back.")
    report_moves(lesson.summary, lesson.moves, format, output)


def weights(
    limit: Annotated[int, Option("--limit", metavar="N", min=1, help="How many of each to show.")] = 10,
    reset: Annotated[bool, Option("--reset", help="Return to WordNet's own weights. `undo` takes that back.")] = False,
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Show the edges whose weights rose and fell most in learning from pairs, or reset them."""
    from semgraph.cli.reports import report_moves
    from semgraph.outputs import check_destination, write_rows

    format = check_destination(format, output)
    with open_library(library) as opened:
        if reset:
            change = opened.network.reset()
            report_moves(change.summary, change.moves, format, output)
            return
        learned = opened.network.weights(limit)
    rows = [
        {
            "change": "rose" if edge.factor > 1 else "fell",
            "factor": round(edge.factor, 3),
            "source": edge.source,
            "target": edge.target,
            "relations": edge.relations,
        }
        for edge in learned.rose + learned.fell
    ]
    if not rows:
        note("The library has no learned weights. `semgraph learn --pairs FILE` trains them.")
    if rows or output:
        write_rows(rows, format, output)
