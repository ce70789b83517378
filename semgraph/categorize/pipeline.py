"""From published documents to decisions. Every step can be done again, so a run that was cut short is simply rerun."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semgraph.categorize import styles
from semgraph.categorize.fitting import (
    activate,
    fit_and_store,
    link_late_arrivals,
    plant_seeds,
    read_labels,
)
from semgraph.categorize.methods import Method, method_for
from semgraph.categorize.reading import analyse, encode_and_store, store_reading, weigh
from semgraph.categorize.scoring import leave_unscored, score_and_decide
from semgraph.categorize.workspace import Workspace
from semgraph.records import Document
from semgraph.spool import spooled_documents
from semgraph.store.documents import delete_documents, read_embeddings, read_in_hash_order, unlink_documents
from semgraph.store.judgements import restore_scores, standing_judgements
from semgraph.store.libraries import Run, State, close_run, new_token, read_run, read_state, write_state
from semgraph.store.library_store import LibraryStore
from semgraph.store.scores import decide_documents
from semgraph.store.spreading import spread
from semgraph.store.terms import set_term_weights
from semgraph.text.features import Features


def finish_run(workspace: Workspace) -> State:
    """The caller holds the lease."""
    store = workspace.store
    state, run = read_state(store), read_run(store)
    assert state is not None
    method, taxonomy = method_for(state.settings.method, state.settings.nlp), workspace.taxonomy(state)
    delete_documents(store, run.removed)
    unlink_documents(store, run.changed)
    kept = workspace.features(state, without=run.changed + run.removed)
    documents, known = _changed_documents(store, run, kept)
    if run.seed:
        plant_seeds(store, state.settings, taxonomy)

    # Encoding and spreading wait for nothing else, so they go on while the terms are read and stored.
    to_spread, encoder = [leaf.id for leaf in taxonomy.leaves if run.spread], state.settings.encoder
    with (
        store.in_background(
            lambda own: encode_and_store(own, encoder, documents, known, workspace.workers)
        ) as embeddings,
        store.in_background(lambda own: spread(own, to_spread, method.spreading)) as finish_spreading,
    ):
        reading = analyse(state.settings, documents, workspace.workers)
        if run.fit:
            whole = _weigh_anew(store, method, kept, reading.features)
            store_reading(store, method, weigh(reading, method, whole, len(whole.ids)), kept)
            judgements = standing_judgements(store)
            finish_spreading()
            activation = activate(store, method, whole, taxonomy, judgements)
            features = whole.with_embeddings(kept.embeddings_of(kept.hashes) | embeddings())
        else:
            reading = weigh(reading, method, kept, state.fitted_size)
            store_reading(store, method, reading, kept)
            finish_spreading()
            features = Features.joined([kept, reading.features.with_embeddings(embeddings())])

    styles.place_on_map(workspace, state, reading.features.ids)
    if run.fit:
        labels = read_labels(taxonomy, judgements, features, activation.leaves)
        state = fit_and_store(workspace, state, features, activation, labels)
    else:
        link_late_arrivals(workspace, state, reading.features.ids, features)

    restored = set(restore_scores(store, run.undoes)) if run.undoes else set()
    pending = [name for name in run.pending if name not in restored]
    if taxonomy.leaves:
        score_and_decide(store, pending, state.clock, run.step, features.sizes)
    else:
        leave_unscored(store, pending, state.clock)
    decide_documents(store, restored)
    return _close(workspace, state, features)


def _changed_documents(
    store: LibraryStore, run: Run, kept: Features
) -> tuple[Sequence[Document], dict[str, np.ndarray]]:
    """With the embeddings that exist already for their texts, by hash."""
    documents = spooled_documents(read_in_hash_order(store, run.changed))
    known = kept.embeddings_of(document.hash for document in documents)
    known |= {digest: np.array(embedding, np.float32) for digest, embedding in read_embeddings(store, run.changed)}
    return documents, known


def _weigh_anew(store: LibraryStore, method: Method, kept: Features, new: Features) -> Features:
    """All documents, without embeddings, with the term weights that they give. Stored terms get theirs here."""
    whole = Features.joined([replace(kept, embeddings=kept.embeddings[:, :0]), new]).in_canonical_order()
    frequencies = np.bincount(whole.counts.indices, minlength=len(whole.vocabulary))
    weights = method.term_weights(whole.vocabulary, frequencies, len(whole.ids))
    now = weights[whole.columns_of(kept.vocabulary)]
    set_term_weights(store, ((kept.vocabulary[at], now.item(at)) for at in np.flatnonzero(now != kept.weights)))
    return replace(whole, weights=weights)


def _close(workspace: Workspace, state: State, features: Features) -> State:
    finished = replace(state, revision=new_token(), unfinished=False)

    def close(store: LibraryStore) -> None:
        write_state(store, finished)
        close_run(store)

    workspace.store.transact(close)
    workspace.remember(finished, features)
    return finished
