"""`semgraph explain`."""

import textwrap
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from semgraph.cli import options
from semgraph.cli.opening import open_library
from semgraph.errors import InputError

if TYPE_CHECKING:
    from semgraph.categorize.explain import Candidate, Explanation

PART_NAMES = {
    "network": "WordNet",
    "words": "learned words",
    "meaning": "overall meaning",
    "style": "style",
    "neighbours": "similar documents",
    "offset": "category's offset",
}
RUNNER_UP_WORDS = 3
WIDTH = 100


def explain(
    document_id: Annotated[str, Argument(metavar="ID", help="A stored document.")],
    library: options.LibraryName = None,
    format: options.Format = None,
    output: options.Output = None,
) -> None:
    """Show why a document is where it is: the words, WordNet paths, passage and similar documents behind its score."""
    from semgraph.outputs import atomic_file, check_destination, plain, write_rows

    format = check_destination(format, output)
    if format not in ("table", "jsonl"):
        raise InputError("An explanation is not one table of rows. Use --format table or jsonl.")
    with open_library(library) as opened:
        explanation = opened.explain(document_id)
    if format == "jsonl":
        candidates = [asdict(candidate) for candidate in explanation.candidates]
        write_rows([explanation.decision.as_row() | {"candidates": candidates}], format, output)
        return
    text = plain("".join(f"{line}\n" for line in _lines(explanation)), keep_lines=True)
    if output:
        with atomic_file(output) as scratch:
            scratch.write_text(text, encoding="utf-8")
    else:
        print(text, end="")


def _lines(explanation: "Explanation") -> Iterator[str]:
    from semgraph.cli.reports import place

    decision, candidates = explanation.decision, explanation.candidates
    yield f"{decision.id}: {place(decision)}, confidence {decision.confidence:.2f}"
    yield f"Reason: {decision.reason}"
    if explanation.outdated:
        yield "The library has changed since. Below is how the document scores now; `semgraph refresh` applies that."
    if not candidates:
        return
    widths = [max(len(candidate.category), 7) + 3 for candidate in candidates]
    rows = [("", [candidate.category for candidate in candidates])]
    rows += [
        (name, [f"{candidate.parts[part]:+.2f}" for candidate in candidates])
        for part, name in PART_NAMES.items()
        if any(candidate.parts[part] for candidate in candidates)
    ]
    rows.append(("score", [f"{candidate.score:+.2f}" for candidate in candidates]))
    yield ""
    for name, cells in rows:
        yield f"{name:<18}" + "".join(cell.rjust(width) for cell, width in zip(cells, widths, strict=True))
    yield ""
    yield f"For {candidates[0].category}, as shares of all that speaks for it:"
    yield from _words(candidates[0], None)
    for other in candidates[0].similar:
        yield f"  {other.share:4.0%}  like {other.id} ({'confirmed in ' * other.confirmed}{other.category})"
    if candidates[0].passage:
        yield "  Nearest passage in meaning:"
        yield from textwrap.wrap(f'"{candidates[0].passage}"', WIDTH, initial_indent=" " * 8, subsequent_indent=" " * 8)
    for runner_up in candidates[1:]:
        yield ""
        yield f"Runner-up: {runner_up.category}"
        yield from _words(runner_up, RUNNER_UP_WORDS)


def _words(candidate: "Candidate", most: int | None) -> Iterator[str]:
    for word in candidate.words[:most]:
        if word.network <= 0:
            route = f"{word.term} (learned from the library)"
        else:
            route = " -> ".join([*word.path, candidate.category]) + " (and learned)" * (word.learned > 0)
        yield f"  {word.share:4.0%}  {route}"
