"""Decides texts without keeping them: they pass through the same queries, in a transaction that is rolled back."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import numpy as np

from semgraph.batches import batched
from semgraph.categorize import styles
from semgraph.categorize.access import read_whole
from semgraph.categorize.answers import answers
from semgraph.categorize.explain import Explanation, explain
from semgraph.categorize.filing import scope_policy
from semgraph.categorize.fitting import activate, fit_and_store, store_links
from semgraph.categorize.methods import method_for
from semgraph.categorize.reading import analyse, encode_texts, store_reading, weigh
from semgraph.categorize.scoring import score_and_decide
from semgraph.categorize.settings import Choices, resolve_settings
from semgraph.categorize.workspace import Workspace
from semgraph.decisions import Decision
from semgraph.errors import InputError
from semgraph.learning.weights import weigh_terms
from semgraph.records import Document
from semgraph.store.documents import Policy, stage_documents
from semgraph.store.libraries import State, new_token
from semgraph.store.library_store import LibraryStore
from semgraph.store.terms import set_embeddings
from semgraph.text.features import Features
from semgraph.workers import Workers

Result = TypeVar("Result")

# An open transaction keeps all that it has written in the server's memory.
CHARACTERS_PER_TRIAL = 500_000
DOCUMENT_CHARACTERS = 1000


def suggest(workspace: Workspace, documents: Sequence[Document], policy: Policy) -> list[Decision]:
    def decide(state: State) -> list[Decision]:
        taxonomy = workspace.taxonomy(state)
        scoped = scope_policy(policy, taxonomy)

        def decide_batch(batch: list[Document]) -> list[Decision]:
            return _try(workspace, state, batch, scoped, lambda store, ids: answers(store, taxonomy, ids))

        batches = batched(documents, CHARACTERS_PER_TRIAL, lambda document: len(document.text) + DOCUMENT_CHARACTERS)
        return [decision for batch in batches for decision in decide_batch(batch)]

    decisions = read_whole(workspace, decide)
    return [replace(each, id=given.id, fields=given.fields) for each, given in zip(decisions, documents, strict=True)]


def explain_unstored(workspace: Workspace, document: Document) -> Explanation:
    def work(state: State) -> Explanation:
        taxonomy = workspace.taxonomy(state)
        return _try(workspace, state, [document], Policy(), lambda store, ids: explain(store, state, taxonomy, ids[0]))

    explanation = read_whole(workspace, work)
    return replace(explanation, decision=replace(explanation.decision, id=document.id))


def _try(
    workspace: Workspace,
    state: State,
    given: Sequence[Document],
    policy: Policy,
    read: Callable[[LibraryStore, list[str]], Result],
) -> Result:
    settings, library, token = state.settings, workspace.features(state), new_token()
    if resolve_settings(settings, Choices(), workspace.taxonomy(state)) != settings:
        raise InputError("The encoder or analyser has changed since this library was read. Run `semgraph refresh`.")
    method = method_for(settings.method, settings.nlp)
    documents = [Document(f"{token}-{at}", each.text, problem=each.problem) for at, each in enumerate(given)]
    ids = [document.id for document in documents]
    reading = weigh(analyse(settings, documents, Workers(1)), method, library, state.fitted_size)
    features = reading.features
    if settings.encoder and features.ids:
        features = features.with_embeddings(_embeddings(settings.encoder, documents, features, library))

    def work(store: LibraryStore) -> Result:
        stage_documents(store, [(document, vars(policy)) for document in documents], kind="document")
        store_reading(store, method, reading, library)
        if settings.encoder:
            set_embeddings(store, zip(features.ids, features.embeddings, strict=True))
        scratch = Workspace(store, Workers(1))
        if state.uses_style:
            styles.place_on_map(scratch, state, features.ids)
        if state.fitted_size and features.ids and library.ids:
            terms = library.in_own_columns(weigh_terms(features.counts, features.weights), features.vocabulary)
            similarities = workspace.searcher(state).nearest(terms, features.embeddings)
            store_links(scratch, state, features.ids, library.ids, similarities)
        elif not state.fitted_size:  # The library has had nothing to fit its model on, so these documents stand in.
            activation = activate(store, method, features, workspace.taxonomy(state), {})
            fit_and_store(scratch, state, features, activation, None)
        score_and_decide(store, ids, state.clock, sizes=features.sizes)
        return read(store, ids)

    return workspace.store.transact(work, commit=False)


def _embeddings(
    encoder: str, documents: Sequence[Document], usable: Features, library: Features
) -> dict[str, np.ndarray]:
    known = library.embeddings_of(usable.hashes)
    texts = {each.hash: each.text for each in documents if each.id in usable.row and each.hash not in known}
    return known | dict(zip(texts, encode_texts(encoder, list(texts.values())), strict=True))
