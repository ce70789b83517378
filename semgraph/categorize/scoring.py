"""Scores documents, gives each its reason, and has them decided."""

from collections.abc import Sequence

from semgraph.batches import batched
from semgraph.progress import progress
from semgraph.store.library_store import QUERIES_AT_ONCE, LibraryStore
from semgraph.store.scores import Parts, decide_documents, keep_scores, score_documents

#: How many leading leaves a document keeps. The rest hold a negligible share.
LEAVES_KEPT = 10
WORDS_IN_REASON = 3
# A kind of evidence that gives less than this share of the support is left out of a reason.
LEAST_SHARE = 0.05
# A batch works out each of its terms once, so larger is cheaper; this many still fit a modest heap.
MOST_DOCUMENTS_PER_BATCH = 1000
FEWEST_DOCUMENTS_PER_BATCH = 50
NONE_LEFT = "there is no category to choose from"


def score_batches(ids: Sequence[str]) -> list[list[str]]:
    size = -(-len(ids) // QUERIES_AT_ONCE)
    return list(batched(ids, min(max(size, FEWEST_DOCUMENTS_PER_BATCH), MOST_DOCUMENTS_PER_BATCH)))


def score_and_decide(store: LibraryStore, ids: Sequence[str], clock: int, step: int | None = None) -> None:
    """Under a step, the scores that these replace are kept for `undo`."""
    with progress("Deciding", len(ids)) as advance:

        def decide(batch: list[str]) -> None:
            scored = score_documents(store, batch, LEAVES_KEPT, detailed=1, listed=WORDS_IN_REASON)
            reasons = {each.id: reason(each.details[0]) if each.details else NONE_LEFT for each in scored}

            def write(transaction: LibraryStore) -> None:
                keep_scores(transaction, scored, reasons, clock, step)
                decide_documents(transaction, batch)

            store.transact(write)
            advance(len(batch))

        store.side_by_side(decide, score_batches(ids))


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
