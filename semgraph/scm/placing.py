"""Stored documents into sentences, and sentences onto the map. The caller holds the library's lease to write."""

from collections.abc import Iterator, Sequence
from functools import partial
from textwrap import shorten

import numpy as np
from scipy.sparse import csr_array, vstack

from semgraph.batches import batched
from semgraph.categorize.workspace import Workspace
from semgraph.progress import note, progress
from semgraph.scm.fitting import DocumentCounts, count_hits, place_sentences
from semgraph.scm.sentence_map import MapModel
from semgraph.scm.stored_map import load_map
from semgraph.store import sentences
from semgraph.store.documents import read_documents
from semgraph.store.library_store import IDS_PER_BATCH, LibraryStore
from semgraph.text.sentences import SENTENCES_VERSION, parse_texts

# A few seconds of parsing at most, and a transaction of up to ten thousand mentions.
CHARACTERS_PER_BATCH = {"spacy": 150_000, "link-grammar": 10_000}
SENTENCES_PER_BATCH = 10_000
FAILURES_QUOTED = 3
QUOTE_CHARACTERS = 80


def place_documents(workspace: Workspace, ids: Sequence[str]) -> None:
    """Parses those that are not parsed yet, and puts their sentences on the library's map."""
    stored = load_map(workspace.store)
    parse_documents(workspace, ids, stored.parser)
    link_to_neurons(workspace.store, stored.model, ids, staged=False)


def parse_documents(workspace: Workspace, ids: Sequence[str], parser: str) -> None:
    """Each batch is stored as it comes, so an interrupted parse goes on where it stopped."""
    store, parsed_by = workspace.store, f"{parser}/{SENTENCES_VERSION}"
    lengths = sentences.unparsed_documents(store, ids, parsed_by)
    batches = list(batched(lengths, CHARACTERS_PER_BATCH[parser], lengths.__getitem__))
    results = workspace.workers.map(partial(parse_texts, parser=parser), (_texts(store, batch) for batch in batches))
    failed, quoted = 0, list[str]()
    with progress("Parsing", len(lengths)) as advance:
        for batch, texts in zip(batches, results, strict=True):
            parsed = dict(zip(batch, texts, strict=True))
            sentences.store_sentences(store, parsed, parsed_by)
            failures = [(name, sentence) for name, text in parsed.items() for sentence in text.failures]
            failed += len(failures)
            for name, sentence in failures[: FAILURES_QUOTED - len(quoted)]:
                quoted.append(f"\n  {name}: {shorten(sentence, QUOTE_CHARACTERS)}")
            advance(len(batch))
    if failed:
        note(f"Sentences left off the map because the parser failed on them: {failed:,}. The first:{''.join(quoted)}")


def sentence_counts(store: LibraryStore, ids: Sequence[str]) -> Iterator[dict[str, DocumentCounts]]:
    """These documents in order, in batches of a bounded number of sentences."""
    totals, _ = sentences.sentence_totals(store, ids)
    for batch in batched(ids, SENTENCES_PER_BATCH, lambda name: totals[name] + 1):
        yield dict(zip(batch, sentences.read_sentence_counts(store, batch), strict=True))


def link_to_neurons(store: LibraryStore, model: MapModel, ids: Sequence[str], *, staged: bool) -> None:
    with progress("Placing sentences", len(ids)) as advance:
        for batch in sentence_counts(store, ids):
            winners, distances = place_sentences(model, list(batch.values()))
            sentences.store_hits(store, zip(batch, winners, distances, strict=True), staged=staged)
            advance(len(batch))


def read_hits(store: LibraryStore, ids: Sequence[str], neurons: int) -> csr_array:
    """(documents, neurons) hit histograms."""

    def read(batch: list[str]) -> csr_array:
        winners = dict(sentences.read_winners(store, batch))
        return count_hits([winners[name] for name in batch], neurons)

    return vstack(store.side_by_side(read, batched(ids, IDS_PER_BATCH)) or [count_hits([], neurons)], format="csr")


def read_styles(workspace: Workspace, ids: Sequence[str]) -> np.ndarray:
    """(documents, neurons) scaled hits."""
    scaling = load_map(workspace.store).fitted.scaling
    return scaling.styles(read_hits(workspace.store, ids, len(scaling.centre)))


def _texts(store: LibraryStore, ids: list[str]) -> list[str]:
    texts = {document.id: document.text for document in read_documents(store, ids)}
    return [texts[name] for name in ids]
