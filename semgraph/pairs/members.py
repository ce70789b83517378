"""From pairs as the user gave them to the documents that training presents."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from semgraph.categorize.methods import method_for
from semgraph.categorize.reading import analyse, weigh
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError, NotFoundError
from semgraph.inputs.pairs import Member, Pair
from semgraph.learning.weights import unit_rows, weigh_terms
from semgraph.records import Document, text_hash
from semgraph.store.documents import read_documents
from semgraph.store.libraries import State
from semgraph.store.library_store import LibraryStore

NAME_CHARACTERS = 60


def gather(store: LibraryStore, pairs: Sequence[Pair]) -> tuple[list[Document], list[list[int]]]:
    """Each text once, in an order of its own, with the positions of its partners."""
    named = {member.id for pair in pairs for member in pair if member.id}
    stored = {document.id: document.text for document in read_documents(store, sorted(named))}
    # Among stored ids, a long one with a typing error must not pass for a text.
    holds_ids = [any(member.id in stored for member in side) for side in zip(*pairs, strict=True)]

    def resolve(member: Member, among_ids: bool) -> Document:
        text = stored.get(member.id or "", None if member.guessed and among_ids else member.text)
        name = " ".join((member.id or text or "").split())[:NAME_CHARACTERS]
        if text is None:
            raise NotFoundError(
                f'{member.origin}: "{name}" is neither a document in library "{store.name}" nor a file. '
                'Name the columns "a" and "b", or "text_a" and "text_b" if they hold texts.'
            )
        return Document(text_hash(text), text, origin=f'{member.origin}: "{name}"')

    documents: dict[str, Document] = {}
    partners: dict[str, set[str]] = {}
    for pair in pairs:
        first, second = map(resolve, pair, holds_ids)
        if first.id == second.id:
            raise InputError(f"{first.origin} is paired with the same text. Remove that pair.")
        for document, partner in ((first, second), (second, first)):
            documents.setdefault(document.id, document)
            partners.setdefault(document.id, set()).add(partner.id)
    if all(len(its) == len(documents) - 1 for its in partners.values()):
        raise InputError("Give at least two pairs on different topics: a partner is found only among other documents.")
    place = {name: at for at, name in enumerate(sorted(documents))}
    return [documents[name] for name in place], [sorted(map(place.__getitem__, partners[name])) for name in place]


def activate_senses(
    workspace: Workspace, state: State, documents: Sequence[Document], synsets: dict[str, int]
) -> csr_array:
    """(n, N) how strongly each document activates each synset, read as the library reads; rows of unit length."""
    method = method_for(state.settings.method, state.settings.nlp)
    reading = analyse(state.settings, documents, workspace.workers)
    for document in documents:
        if document.id in reading.problems:
            raise InputError(f"{document.origin} cannot be used: {reading.problems[document.id]}. Remove that pair.")
    features = weigh(reading, method, workspace.features(state), state.fitted_size).features
    # As `cypher/score.cypher` does.
    by_count = state.settings.method == "paper"
    terms = (features.counts * features.weights).tocsr() if by_count else weigh_terms(features.counts, features.weights)
    cells = [(at, *sense) for at, term in enumerate(features.vocabulary) for sense in method.senses(term)]
    places = [at for at, _, _ in cells], [synsets[name] for _, name, _ in cells]
    senses = terms @ csr_array(([share for _, _, share in cells], places), (len(features.vocabulary), len(synsets)))
    for row in np.flatnonzero(np.diff(senses.indptr) == 0).tolist():
        raise InputError(f"{documents[row].origin} has no word that WordNet knows. Remove that pair.")
    return unit_rows(senses)
