"""What a library answers: where each document goes, and why."""

from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from semgraph.taxonomy import CategoryPath

Status = Literal["filed", "review", "confirmed", "unusable"]
STATUSES: tuple[Status, ...] = get_args(Status)


@dataclass(frozen=True)
class Guess:
    #: The category's path, joined by "/".
    category: str
    confidence: float


@dataclass(frozen=True)
class Decision:
    id: str
    #: The path joined by "/"; None if the document is left for review or is unusable.
    category: str | None
    #: The estimated chance that `category` is right or, with none, that `best_guess` is.
    confidence: float
    status: Status
    #: The likeliest leaf.
    best_guess: str | None
    reason: str
    #: `category` as a list of names, since a name may itself hold "/".
    path: CategoryPath | None = None
    #: Every category that it is filed in.
    categories: tuple[str, ...] = ()
    #: The likeliest leaves, best first.
    guesses: tuple[Guess, ...] = ()
    #: The record's other fields.
    fields: dict[str, Any] = field(default_factory=dict)

    def as_row(self, *, multi_label: bool = False, top: int | None = None) -> dict[str, Any]:
        row = {name: getattr(self, name) for name in ("id", "category", "confidence", "status", "best_guess", "reason")}
        if multi_label:
            row["categories"] = list(self.categories)
        if top:
            row["top"] = [vars(guess) for guess in self.guesses[:top]]
        return row


@dataclass(frozen=True)
class Move:
    """A document whose category or best guess has changed."""

    id: str
    before: Decision
    after: Decision


@dataclass(frozen=True)
class Change:
    """What a correction, refresh, undo or change of taxonomy did."""

    summary: str
    moves: list[Move]
    #: The number of the step that `undo` would take back; None if this made none.
    step: int | None = None


@dataclass(frozen=True)
class CategoryCount:
    id: str
    category: str
    #: Documents filed here by semgraph, confirmed here by the user, and left for review with this best guess.
    filed: int
    confirmed: int
    review: int


@dataclass(frozen=True)
class Summary:
    documents: int
    filed: int
    confirmed: int
    review: int
    unusable: int
    #: In the taxonomy's order. A document counts once, under its first category.
    categories: list[CategoryCount]
