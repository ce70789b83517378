"""Sentence nodes, and their hits on the map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from semgraph.store.libraries import new_token
from semgraph.store.library_store import LibraryStore
from semgraph.text.sentences import ParsedText, Sentence


def unparsed_documents(store: LibraryStore, ids: Iterable[str], parsed: str) -> dict[str, int]:
    """Each with the length of its text. `parsed` names the parser and its version."""
    return {row["id"]: row["characters"] for row in store.read_by_id("scm/unparsed", ids, parsed=parsed)}


def store_sentences(store: LibraryStore, documents: Mapping[str, ParsedText], parsed: str) -> None:
    """In one transaction, so a document is parsed wholly or not at all."""
    synsets: dict[str, int] = {}

    def row(sentence: Sentence) -> list[Any]:
        plain: list[int] = []
        negated: list[int] = []
        for name, is_negated in sentence.mentions.items():
            (negated if is_negated else plain).append(synsets.setdefault(name, len(synsets)))
        links, attributes = sentence.links, sentence.attributes
        return [sentence.text, [*links], [*links.values()], [*attributes], [*attributes.values()], plain, negated]

    rows = [
        {"id": name, "token": new_token(), "failed": len(text.failures), "sentences": list(map(row, text.sentences))}
        for name, text in documents.items()
    ]
    store.write("scm/store_sentences", parsed=parsed, synsets=list(synsets), documents=rows)


def sentence_totals(store: LibraryStore, ids: Iterable[str]) -> tuple[dict[str, int], int]:
    """How many sentences each document has, and how many failed in all."""
    rows = list(store.read_by_id("scm/sentence_totals", ids))
    return {row["id"]: row["sentences"] for row in rows}, sum(row["failed"] for row in rows)


def read_sentence_counts(store: LibraryStore, ids: Sequence[str]) -> list[list[dict[str, int]]]:
    """For each document, the counts of links and attributes in each of its sentences."""
    found = {row["id"]: row["sentences"] for row in store.read("scm/sentence_counts", ids=ids)}
    return [[dict(zip(names, counts, strict=True)) for names, counts in found[name]] for name in ids]


def store_hits(store: LibraryStore, hits: Iterable[tuple[str, np.ndarray, np.ndarray]], *, staged: bool) -> None:
    """Each document's id, with its sentences' winners and distances."""
    rows = [[name, winners.tolist(), distances.tolist()] for name, winners, distances in hits]
    store.write("scm/store_hits", kind="next_neuron" if staged else "neuron", documents=rows)


def read_winners(store: LibraryStore, ids: Iterable[str]) -> Iterator[tuple[str, list[int]]]:
    return ((row["id"], row["neurons"]) for row in store.read_by_id("scm/hits", ids))


def read_classes(store: LibraryStore, ids: Iterable[str]) -> dict[str, tuple[str | None, str | None, str | None]]:
    """Each document's confirmed category, the label that came with it, and the category that it is filed in."""
    return {row["id"]: (row["confirmed"], row["given"], row["filed"]) for row in store.read_by_id("scm/classes", ids)}


def read_term_senses(store: LibraryStore, terms: Iterable[str]) -> dict[str, list[tuple[str, float]]]:
    return {row["term"]: row["senses"] for row in store.read_by_id("scm/term_senses", terms)}
