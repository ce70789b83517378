"""Searches: activation spread from a text, and the documents or sentences that it reaches."""

from collections.abc import Mapping, Sequence

import numpy as np
from neo4j import Record

from semgraph.store.libraries import new_token
from semgraph.store.library_store import LibraryStore
from semgraph.store.model import StoredSeed, set_seeds
from semgraph.store.spreading import Spreading, spread


def related_terms(store: LibraryStore, senses: dict[str, float], spreading: Spreading, keep: int) -> dict[str, float]:
    """Spreads as a category does, in a transaction that is rolled back."""
    name = new_token()

    def work(scratch: LibraryStore) -> dict[str, float]:
        scratch.write("search/open", id=name)
        set_seeds(scratch, [StoredSeed(id=name, senses=senses, terms={}, prototype=None)])
        spread(scratch, [name], spreading)
        return {row["term"]: row["level"] for row in scratch.read("search/terms", id=name, keep=keep)}

    return store.transact(work, commit=False)


def find_documents(
    store: LibraryStore,
    terms: Mapping[str, float],
    embedding: np.ndarray | None,
    *,
    meaning_weight: float,
    least_meaning: float,
    limit: int,
) -> list[Record]:
    return store.read(
        "search/documents",
        terms=list(terms.items()),
        embedding=None if embedding is None else embedding.tolist(),
        meaning_weight=meaning_weight,
        least_meaning=least_meaning,
        limit=limit,
    )


def find_sentences(
    store: LibraryStore,
    terms: Sequence[tuple[str, float, list[str]]],
    having: Sequence[str],
    without: Sequence[str],
    limit: int,
) -> list[Record]:
    """Each term comes with its level and the synsets that count as a mention of it."""
    return store.read("search/sentences", terms=terms, having=having, without=without, limit=limit)
