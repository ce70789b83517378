"""From published documents to decisions. Every step can be done again, so a run that was cut short is simply rerun."""

from dataclasses import replace

import numpy as np

from semgraph.categorize import styles
from semgraph.categorize.fitting import activate, fit_and_store, link_to_library, model_leaves, plant_seeds, read_labels
from semgraph.categorize.methods import Method, method_for
from semgraph.categorize.reading import Reading, analyse, encoding, store_reading, weigh
from semgraph.categorize.scoring import score_and_decide
from semgraph.categorize.workspace import Workspace
from semgraph.records import Document
from semgraph.store.documents import delete_documents, read_with_embeddings, unlink_documents
from semgraph.store.judgements import restore_scores, standing_judgements
from semgraph.store.libraries import Run, State, close_run, new_token, read_run, read_state, write_state
from semgraph.store.library_store import LibraryStore
from semgraph.store.model import number_leaves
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

    with encoding(store, state.settings, documents, known, workspace.workers) as embeddings:
        reading = analyse(state.settings, documents, workspace.workers)
        reading, kept = _weigh_and_store(store, state, method, reading, kept, anew=run.fit)
        if run.fit:
            judgements = standing_judgements(store)
            leaves = model_leaves(taxonomy, judgements)
            if run.seed:
                plant_seeds(store, state.settings, taxonomy)
            if run.spread:
                spread(store, [leaf.id for leaf in taxonomy.leaves], method.spreading)
            prototypes = number_leaves(store, leaves)
            activation = activate(store, method, kept.ids + reading.features.ids, leaves)
        features = Features.joined([kept, reading.features.with_embeddings(embeddings())])

    styles.place_on_map(workspace, state, reading.features.ids)
    if run.fit:
        unsorted, features = features, features.in_canonical_order()
        activation = activation[[unsorted.row[name] for name in features.ids]]
        labels = read_labels(taxonomy, judgements, features, leaves)
        state = fit_and_store(workspace, state, features, leaves, prototypes, activation, labels)
    else:
        link_to_library(workspace, state, reading.features.ids, features)

    restored = set(restore_scores(store, run.undoes)) if run.undoes else set()
    score_and_decide(store, [name for name in run.pending if name not in restored], state.clock, run.step)
    decide_documents(store, restored)
    return _close(workspace, state, features)


def _changed_documents(store: LibraryStore, run: Run, kept: Features) -> tuple[list[Document], dict[str, np.ndarray]]:
    """With the embeddings that exist already for their texts, by hash."""
    stored = sorted(read_with_embeddings(store, run.changed), key=lambda pair: (pair[0].hash, pair[0].id))
    known = kept.embeddings_of(document.hash for document, _ in stored)
    known |= {document.hash: np.array(embedding, np.float32) for document, embedding in stored if embedding}
    return [document for document, _ in stored], known


def _weigh_and_store(
    store: LibraryStore, state: State, method: Method, reading: Reading, kept: Features, *, anew: bool
) -> tuple[Reading, Features]:
    """Gives the new terms their weights or, `anew`, all terms."""
    if anew:
        whole = Features.joined(replace(part, embeddings=part.embeddings[:, :0]) for part in (kept, reading.features))
        frequencies = np.bincount(whole.counts.indices, minlength=len(whole.vocabulary))
        whole = replace(whole, weights=method.term_weights(whole.vocabulary, frequencies, len(whole.ids)))
        weights = whole.weights[: len(kept.vocabulary)]
        set_term_weights(
            store, ((kept.vocabulary[at], weights.item(at)) for at in np.flatnonzero(weights != kept.weights))
        )
        reading, kept = weigh(reading, method, whole, 0), replace(kept, weights=weights)
    else:
        reading = weigh(reading, method, kept, state.fitted_size)
    store_reading(store, method, reading, kept)
    return reading, kept


def _close(workspace: Workspace, state: State, features: Features) -> State:
    finished = replace(state, revision=new_token(), unfinished=False)

    def close(store: LibraryStore) -> None:
        write_state(store, finished)
        close_run(store)

    workspace.store.transact(close)
    workspace.remember(finished, features)
    return finished
