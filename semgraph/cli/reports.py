"""Decisions and changes as rows, and the closing summary."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from semgraph.decisions import Decision, Move
from semgraph.outputs import write_rows
from semgraph.progress import note

CATEGORIES_SUMMARIZED = 40


def report_counts(decisions: Sequence[Decision]) -> None:
    filed = Counter(category for decision in decisions for category in decision.categories)
    statuses = Counter[str](decision.status for decision in decisions)
    lines = [(count, category) for category, count in sorted(filed.items(), key=lambda pair: (-pair[1], pair[0]))]
    if rest := lines[CATEGORIES_SUMMARIZED:]:
        lines[CATEGORIES_SUMMARIZED:] = [(sum(count for count, _ in rest), f"in {len(rest):,} more categories")]
    lines.append((statuses["review"], "left for review" + " (semgraph results --review)" * bool(statuses["review"])))
    if statuses["unusable"]:
        lines.append((statuses["unusable"], "unusable (each row gives the cause)"))
    width = len(f"{len(decisions):,}") + 2
    heading = f"{len(decisions):,} document{'s' * (len(decisions) != 1)}:"
    note("\n".join([heading, *(f"{count:>{width},}  {text}" for count, text in lines)]))


def report_moves(summary: str, moves: Sequence[Move], format: str | None, output: Path | None) -> None:
    note(f"{summary}. {len(moves):,} suggestion{'s' * (len(moves) != 1)} changed.")
    if moves or output:
        write_rows(map(_move_row, moves), format, output)


def _move_row(move: Move) -> dict[str, Any]:
    return {
        "id": move.id,
        "before": place(move.before),
        "after": place(move.after),
        "confidence": move.after.confidence,
    }


def place(decision: Decision) -> str:
    return "; ".join(decision.categories) or f"({decision.status}) {decision.best_guess or ''}".strip()
