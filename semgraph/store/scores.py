"""Running the queries that score and decide documents, and reading what they decided."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from semgraph.store.documents import unpack_fields
from semgraph.store.library_store import LibraryStore


@dataclass(frozen=True)
class Parts:
    """One leaf's score for one document. The six numbers add up to it."""

    offset: float
    network: float
    words: float
    meaning: float
    style: float
    neighbours: float
    #: Strongest first: (term, through the network, as a learned word), and (document id, amount).
    terms: list[tuple[str, float, float]]
    similar: list[tuple[str, float]]


@dataclass(frozen=True)
class Scores:
    id: str
    #: The leading leaves' ids, best first.
    leaves: list[str]
    scores: list[float]
    shares: list[float]
    support: float | None
    fit: float | None
    #: For the first few leaves.
    details: list[Parts]


@dataclass(frozen=True)
class StoredDecision:
    """Categories are ids. `category` is the best guess if the document is left for review."""

    status: str
    category: str | None
    categories: list[str]
    confidence: float
    guesses: list[str]
    confidences: list[float]
    reason: str | None
    problem: str | None
    fields: dict[str, Any]


def score_documents(
    store: LibraryStore,
    ids: Sequence[str],
    keep: int,
    *,
    detailed: int = 0,
    listed: int = 0,
    network_only: bool = False,
) -> list[Scores]:
    """Unusable documents get no row."""
    rows = store.read("score", ids=ids, keep=keep, detailed=detailed, listed=listed, network_only=network_only)
    return [replace(Scores(**row), details=[Parts(**parts) for parts in row["details"]]) for row in rows]


def keep_scores(
    store: LibraryStore, scored: Iterable[Scores], reasons: Mapping[str, str], clock: int, step: int | None
) -> None:
    rows = [
        {
            "id": each.id,
            "leaves": each.leaves,
            "scores": each.scores,
            "shares": each.shares,
            "support": each.support,
            "fit": each.fit,
            "reason": reasons[each.id],
        }
        for each in scored
    ]
    store.write("model/keep_scores", documents=rows, clock=clock, step=step)


def decide_documents(store: LibraryStore, ids: Iterable[str]) -> None:
    store.write_by_id("decide", ids)


def read_decisions(store: LibraryStore, ids: Iterable[str]) -> dict[str, StoredDecision]:
    return {
        name: StoredDecision(**decision, fields=unpack_fields(fields))
        for name, fields, decision in store.read_by_id("documents/decisions", ids)
    }


@dataclass(frozen=True)
class Route:
    """From a term's sense to one of a category's seeds."""

    synsets: list[str]
    #: Each synset's first lemma.
    lemmas: list[str]
    relations: list[str]


def strongest_routes(store: LibraryStore, category_id: str, terms: Sequence[str]) -> dict[str, Route]:
    rows = store.read("paths", category=category_id, terms=terms)
    return {row["term"]: Route(row["synsets"], row["lemmas"], row["relations"]) for row in rows}
