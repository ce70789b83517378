"""Documents into terms and embeddings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from semgraph.batches import batched
from semgraph.categorize.methods import Method, method_for
from semgraph.learning.weights import weigh_terms
from semgraph.progress import progress
from semgraph.records import Document
from semgraph.store.documents import set_document_properties
from semgraph.store.libraries import Settings
from semgraph.store.library_store import LibraryStore
from semgraph.store.terms import Senses, add_terms, link_terms, set_embeddings
from semgraph.text.encoder import load_encoder
from semgraph.text.features import Features
from semgraph.text.language import is_english
from semgraph.workers import Workers

CONCEPTS_PER_DOCUMENT = 5
# About a second of work: the most that an interrupted run loses, and what it waits for.
CHARACTERS_PER_ENCODING = 4_000_000
# Running the encoder on any text takes as long as finding the keywords in this many characters.
TEXT_CHARACTERS = 10_000


@dataclass(frozen=True)
class Reading:
    #: Of the usable documents.
    features: Features
    #: Why each of the others cannot be used.
    problems: dict[str, str]


def analyse(settings: Settings, documents: Sequence[Document], workers: Workers) -> Reading:
    limit = method_for(settings.method, settings.nlp).characters_per_batch
    batches = batched(documents, limit, lambda document: len(document.text))
    parts = []
    with progress("Reading", len(documents)) as advance:
        for part in workers.map(partial(_analyse_batch, settings), batches):
            parts.append(part)
            advance(len(part.features.ids) + len(part.problems))
    problems = {name: problem for part in parts for name, problem in part.problems.items()}
    return Reading(Features.joined(part.features for part in parts), problems)


def _analyse_batch(settings: Settings, documents: list[Document]) -> Reading:
    counted = method_for(settings.method, settings.nlp).count_terms([document.text for document in documents])
    problems, ids, hashes, counts = {}, [], [], []
    for document, terms in zip(documents, counted, strict=True):
        if not document.text.strip():
            problems[document.id] = document.problem or "the document is empty"
        elif not is_english(document.text):
            problems[document.id] = "the text is not English"
        elif not terms:
            problems[document.id] = "the text has no usable word"
        else:
            ids.append(document.id)
            hashes.append(document.hash)
            counts.append(terms)
    return Reading(Features.from_counts(ids, hashes, counts), problems)


def weigh(reading: Reading, method: Method, library: Features, size: int) -> Reading:
    """A term has its weight in the library, or else that of one that occurs once among `size` documents."""
    vocabulary = reading.features.vocabulary
    columns = library.columns_of(vocabulary)
    known, unseen, weights = columns >= 0, np.flatnonzero(columns < 0), np.empty(len(vocabulary))
    weights[known] = library.weights[columns[known]]
    weights[unseen] = method.term_weights([vocabulary[at] for at in unseen], np.ones(len(unseen)), max(size, 1))
    return replace(reading, features=replace(reading.features, weights=weights))


def store_reading(store: LibraryStore, method: Method, reading: Reading, library: Features) -> None:
    """`reading.features` has its weights by now. The terms of `library` are stored already."""
    weights = zip(reading.features.vocabulary, reading.features.weights.tolist(), strict=True)
    new_terms = {term: weight for term, weight in weights if term not in library.column}
    senses = {term: method.senses(term) for term in reading.features.vocabulary}
    add_terms(store, new_terms, senses.__getitem__)
    link_terms(store, reading.features, _concepts(reading.features, list(senses.values())))
    for problem in set(reading.problems.values()):
        set_document_properties(
            store, [name for name, its in reading.problems.items() if its == problem], problem=problem
        )


def _concepts(features: Features, senses: Sequence[Senses]) -> list[Senses]:
    """Each document's strongest synsets, through its terms' commonest senses."""
    column: dict[str, int] = {}
    commonest = [(term, found[0]) for term, found in enumerate(senses) if found]
    places = [term for term, _ in commonest], [column.setdefault(name, len(column)) for _, (name, _) in commonest]
    shares = csr_array(([share for _, (_, share) in commonest], places), shape=(len(senses), len(column)))
    activation, names = weigh_terms(features.counts, features.weights) @ shares, list(column)
    concepts: list[Senses] = []
    for start, end in zip(activation.indptr[:-1], activation.indptr[1:], strict=True):
        strongest = start + np.argsort(-activation.data[start:end], kind="stable")[:CONCEPTS_PER_DOCUMENT]
        found = zip(activation.indices[strongest].tolist(), activation.data[strongest].tolist(), strict=True)
        concepts.append([(names[index], weight) for index, weight in found])
    return concepts


def encode_and_store(
    store: LibraryStore,
    encoder: str | None,
    documents: Sequence[Document],
    known: Mapping[str, np.ndarray],
    workers: Workers,
) -> dict[str, np.ndarray]:
    """Returns the embeddings by text hash. Texts that are `known` are not encoded again."""
    if not encoder:
        return {document.hash: np.zeros(0, np.float32) for document in documents}
    twins = defaultdict[str, list[str]](list)
    for document in documents:
        if document.text.strip():
            twins[document.hash].append(document.id)
    vectors = dict(known)
    # The first document with each new text, and that text's hash, in the documents' order.
    wanted = {names[0]: digest for digest, names in twins.items() if digest not in known}

    def keep(hashes: Iterable[str]) -> None:
        set_embeddings(store, ((name, vectors[each]) for each in hashes for name in twins[each]))

    keep(each for each in twins if each in known)
    texts = (each.text for each in documents if each.id in wanted)
    batches = batched(texts, CHARACTERS_PER_ENCODING, lambda text: len(text) + TEXT_CHARACTERS)
    # The encoder fills this machine's cores by itself.
    pool, hashes = workers if workers.scheduler else Workers(1), iter(wanted.values())
    with progress("Encoding", len(wanted)) as advance:
        for rows in pool.map(partial(encode_texts, encoder), batches):
            batch = list(islice(hashes, len(rows)))
            vectors.update(zip(batch, rows, strict=True))
            keep(batch)
            advance(len(batch))
    return vectors


def encode_texts(encoder: str, texts: list[str]) -> np.ndarray:
    return load_encoder(encoder).encode(texts)
