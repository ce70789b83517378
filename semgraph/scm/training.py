"""`scm train`: parse, fit, place every sentence on the new map, and only then swap it in."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from semgraph.categorize.access import changing, next_tick, publish
from semgraph.categorize.workspace import Workspace
from semgraph.records import Document
from semgraph.scm.fitting import fit_map
from semgraph.scm.placing import link_to_neurons, parse_documents, sentence_counts
from semgraph.scm.sentence_map import MapSettings
from semgraph.scm.som import lattice_edges
from semgraph.scm.stored_map import StoredMap, load_map
from semgraph.store.documents import document_ids, set_document_properties
from semgraph.store.libraries import Run, State
from semgraph.store.library_store import LibraryStore
from semgraph.store.neurons import delete_unpublished_neurons, publish_map, stage_neurons
from semgraph.text.sentences import PARSERS


def train(workspace: Workspace, added: Sequence[Document], parser: str | None, settings: MapSettings) -> None:
    """`added` are stored already. With no `parser`, the library keeps the one that it has."""
    store = workspace.store
    with changing(workspace) as state:
        _keep_labels(store, added)
        delete_unpublished_neurons(store)
        present = load_map(store).parser if state.has_map else None
        parser = parser or present or PARSERS[0]
        if present and parser != present:
            # The old map cannot place the other parser's sentences.
            state = _swap_in(workspace, state, None)
        # In the order of their hashes: as good as random, and the same however they arrived.
        ids = workspace.features(state).in_canonical_order().ids
        parse_documents(workspace, ids, parser)
        documents = (counts for batch in sentence_counts(store, ids) for counts in batch.values())
        new = StoredMap(parser, settings, fit_map(documents, settings))
        stage_neurons(store, new.neuron_properties(), lattice_edges(settings.side).tolist())
        link_to_neurons(store, new.model, ids, staged=True)
        _swap_in(workspace, state, new)


def _keep_labels(store: LibraryStore, documents: Sequence[Document]) -> None:
    """For plots and evaluation only. Teaching the library is the job of `learn`."""
    ids_by_label = defaultdict(list)
    for document in documents:
        if document.labels:
            ids_by_label[document.labels[0]].append(document.id)
    for label, ids in ids_by_label.items():
        set_document_properties(store, ids, given_label=label)


def _swap_in(workspace: Workspace, state: State, new: StoredMap | None) -> State:
    # What was learned about style is in terms of the old neurons.
    run = Run(fit=True, pending=document_ids(workspace.store)) if state.uses_style else Run()
    properties = new.map_properties() if new else None
    state = next_tick(replace(state, has_map=new is not None))
    state = publish(workspace, state, run, lambda store: publish_map(store, properties))
    delete_unpublished_neurons(workspace.store)
    return state
