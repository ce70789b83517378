"""Scores documents, gives each its reason, and has them decided."""

from collections.abc import Mapping, Sequence
from math import ceil

from semgraph.batches import batched
from semgraph.progress import progress
from semgraph.store.documents import set_document_properties
from semgraph.store.library_store import QUERIES_AT_ONCE, LibraryStore
from semgraph.store.scores import Parts, Scores, decide_documents, keep_scores, score_documents

#: How many leading leaves a document keeps. The rest hold a negligible share.
LEAVES_KEPT = 10
WORDS_IN_REASON = 3
# A kind of evidence that gives less than this share of the support is left out of a reason.
LEAST_SHARE = 0.05
# A batch works out each of its terms once, so larger is cheaper. This many CONTAINS edges still fit a modest heap.
MOST_EDGES_PER_BATCH = 150_000
FEWEST_EDGES_PER_BATCH = 5000
# What a document costs beyond its edges; also the guess at the size of one whose terms are not at hand.
DOCUMENT_EDGES = 50
UNKNOWN_EDGES = 1000
NONE_LEFT = "there is no category to choose from"


def score_batches(ids: Sequence[str], sizes: Mapping[str, int]) -> list[list[str]]:
    """Batches of about equal work, and enough of them to fill the cores. `sizes` counts documents' terms."""

    def size(document_id: str) -> int:
        return sizes.get(document_id, UNKNOWN_EDGES) + DOCUMENT_EDGES

    total = sum(map(size, ids))
    count = QUERIES_AT_ONCE * ceil(total / (QUERIES_AT_ONCE * MOST_EDGES_PER_BATCH))
    limit = ceil(total / max(count, 1)) + max(map(size, ids), default=0)
    return list(batched(ids, max(limit, FEWEST_EDGES_PER_BATCH), size))


def score_and_decide(
    store: LibraryStore, ids: Sequence[str], clock: int, step: int | None = None, sizes: Mapping[str, int] = {}
) -> None:
    """Under a step, the scores that these replace are kept for `undo`."""
    with progress("Deciding", len(ids)) as advance:

        def decide(batch: list[str]) -> None:
            scored = score_documents(store, batch, LEAVES_KEPT, detailed=1, listed=WORDS_IN_REASON)
            unusable = set(batch).difference(each.id for each in scored)
            scored += [Scores(name, [], [], [], None, None, []) for name in unusable]
            reasons = {each.id: reason(each.details[0]) if each.details else NONE_LEFT for each in scored}

            def write(transaction: LibraryStore) -> None:
                keep_scores(transaction, scored, reasons, clock, step)
                decide_documents(transaction, batch)

            store.transact(write)
            advance(len(batch))

        store.side_by_side(decide, score_batches(ids, sizes))


def leave_unscored(store: LibraryStore, ids: Sequence[str], clock: int) -> None:
    """For a library with no categories."""
    set_document_properties(store, ids, leaves=[], scores=[], shares=[], reason=NONE_LEFT, scored=clock)
    decide_documents(store, ids)


def support(parts: Parts) -> float:
    """All that speaks for the leaf: what shares are shares of."""
    return sum(max(part, 0.0) for part in (parts.network + parts.words, parts.meaning, parts.style, parts.neighbours))


def reason(parts: Parts) -> str:
    """Each kind of evidence for the best leaf, largest first, with its share."""
    words = ", ".join(term for term, network, learned in parts.terms if network + learned > 0)
    similar = next((name for name, amount in parts.similar if amount > 0), "")
    evidence = [
        (parts.network + parts.words, f"words: {words}"),
        (parts.meaning, "overall meaning"),
        (parts.neighbours, f"similar documents: {similar}"),
        (parts.style, "style"),
    ]
    total = support(parts)
    shown = [(amount, text) for amount, text in sorted(evidence, reverse=True) if amount > LEAST_SHARE * total]
    return "; ".join(f"{text} ({amount / total:.0%})" for amount, text in shown) or "nothing points to any category"
