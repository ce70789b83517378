"""Stored decisions as the user reads them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import cast

from semgraph.decisions import CategoryCount, Decision, Guess, Move, Status, Summary
from semgraph.errors import NotFoundError
from semgraph.store.documents import KnownDocument, known_documents
from semgraph.store.library_store import LibraryStore
from semgraph.store.scores import StoredDecision, read_decisions
from semgraph.taxonomy import Taxonomy

CONFIRMED_REASON = "you confirmed it"
IDS_LISTED = 5


def answer(document_id: str, stored: StoredDecision, taxonomy: Taxonomy) -> Decision:
    filed = stored.categories[0] if stored.categories else None
    confirmed = stored.status == "confirmed"
    guesses = tuple(
        Guess(taxonomy.label(leaf), round(confidence, 4))
        for leaf, confidence in zip(stored.guesses, stored.confidences, strict=True)
    )
    category = taxonomy.label(filed) if filed else None
    reason = CONFIRMED_REASON if confirmed else stored.problem or stored.reason or ""
    if not confirmed and stored.guesses and taxonomy[stored.guesses[0]] in taxonomy.catch_alls:
        reason = "fits none of the other categories"
    return Decision(
        id=document_id,
        category=category,
        confidence=round(stored.confidence, 4),
        status=cast(Status, stored.status),
        best_guess=category if confirmed or not guesses else guesses[0].category,
        reason=reason,
        path=taxonomy.paths(filed)[0] if filed else None,
        categories=tuple(map(taxonomy.label, stored.categories)),
        guesses=guesses,
        fields=stored.fields,
    )


def answers(store: LibraryStore, taxonomy: Taxonomy, ids: Sequence[str]) -> list[Decision]:
    stored = read_decisions(store, dict.fromkeys(ids))
    _require_all(store, ids, stored)
    return [answer(document_id, stored[document_id], taxonomy) for document_id in ids]


def require_documents(store: LibraryStore, ids: Sequence[str]) -> dict[str, KnownDocument]:
    known = known_documents(store, ids)
    _require_all(store, ids, known)
    return known


class Watch:
    """Remembers where some documents are, to list later those that have moved."""

    def __init__(self, store: LibraryStore, taxonomy: Taxonomy, ids: Iterable[str]) -> None:
        self._store = store
        self._taxonomy = taxonomy
        self._before = read_decisions(store, ids)

    def moves(self, taxonomy: Taxonomy | None = None) -> list[Move]:
        return [
            Move(name, answer(name, before, self._taxonomy), answer(name, after, taxonomy or self._taxonomy))
            for name, after in read_decisions(self._store, self._before).items()
            if (before := self._before[name]).category != after.category or before.categories != after.categories
        ]


def summarize(taxonomy: Taxonomy, counts: Mapping[tuple[str | None, str], int]) -> Summary:
    """`counts` is by category id and status."""

    def total(wanted: Status) -> int:
        return sum(count for (_, status), count in counts.items() if status == wanted)

    categories = [
        CategoryCount(
            category.id,
            taxonomy.label(category.id),
            *(counts.get((category.id, status), 0) for status in ("filed", "confirmed", "review")),
        )
        for category in taxonomy.categories
    ]
    return Summary(
        sum(counts.values()), total("filed"), total("confirmed"), total("review"), total("unusable"), categories
    )


def _require_all(store: LibraryStore, ids: Sequence[str], found: Mapping[str, object]) -> None:
    if missing := [document_id for document_id in ids if document_id not in found]:
        listed = ", ".join(f'"{document_id}"' for document_id in missing[:IDS_LISTED])
        more = f" and {len(missing) - IDS_LISTED} more" if len(missing) > IDS_LISTED else ""
        raise NotFoundError(f'Library "{store.name}" has no document {listed}{more}. `semgraph results` lists its ids.')
