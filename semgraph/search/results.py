"""What a search answers."""

from dataclasses import dataclass

from semgraph.errors import InputError

EXCERPT_CHARACTERS = 200
MOST_RESULTS = 10_000


@dataclass(frozen=True)
class Found:
    id: str
    #: Orders the results of one search; it is not comparable between searches.
    score: float
    #: The document's terms that the search reached, strongest first. Empty if only its overall meaning matched.
    words: list[str]
    #: The text at the strongest of those words or, when attributes were asked for, the sentence that has them.
    excerpt: str


@dataclass(frozen=True)
class Similar:
    id: str
    score: float
    #: Cosines. `style` is None when searching by topic.
    topic: float
    style: float | None
    excerpt: str


def check_limit(limit: int) -> None:
    if not 1 <= limit <= MOST_RESULTS:
        raise InputError(f"The limit must be from 1 to {MOST_RESULTS:,}, not {limit}.")


def excerpt(text: str, at: int = 0) -> str:
    """Whole words from a little before `at`."""
    start = text.rfind(" ", 0, max(at - EXCERPT_CHARACTERS // 4, 0)) + 1
    start = start if at - start < EXCERPT_CHARACTERS // 2 else at
    piece, cut = text[start : start + EXCERPT_CHARACTERS], start + EXCERPT_CHARACTERS < len(text)
    words = piece.split()
    return "…" * (start > 0) + " ".join(words[:-1] or words if cut else words) + "…" * cut
