"""One open library: its store, and what this process remembers of it between calls."""

import threading
from collections.abc import Collection

from semgraph.learning.neighbours import Searcher
from semgraph.learning.weights import weigh_terms
from semgraph.store.categories import read_taxonomy
from semgraph.store.documents import document_ids
from semgraph.store.feature_cache import cache_features, read_cached_features
from semgraph.store.libraries import State
from semgraph.store.library_store import LibraryStore
from semgraph.store.terms import read_features
from semgraph.taxonomy import Taxonomy
from semgraph.text.features import Features
from semgraph.workers import Workers


class Workspace:
    def __init__(self, store: LibraryStore, workers: Workers) -> None:
        self.store = store
        self.workers = workers
        #: Queues this process's writers, which would otherwise poll for the lease.
        self.turn = threading.Lock()
        self._taxonomy: tuple[str, Taxonomy] | None = None
        self._features: tuple[str, Features] | None = None
        self._searcher: tuple[str, Searcher] | None = None

    def taxonomy(self, state: State) -> Taxonomy:
        if state.unfinished:
            return read_taxonomy(self.store)
        remembered = self._taxonomy
        if remembered is None or remembered[0] != state.revision:
            remembered = self._taxonomy = state.revision, read_taxonomy(self.store)
        return remembered[1]

    def features(self, state: State, without: Collection[str] = ()) -> Features:
        """Of all usable documents. `without` names those that an unfinished run is changing."""
        remembered = self._features
        if remembered and remembered[0] == state.revision:
            return remembered[1].without(without)
        features = read_cached_features(state)
        if features is None:
            left_out = set(without)
            ids = [document_id for document_id in document_ids(self.store) if document_id not in left_out]
            features = read_features(self.store, ids).in_canonical_order()
            if state.unfinished:
                return features
            cache_features(state, features)
        self._features = state.revision, features
        return features.without(without)

    def searcher(self, state: State) -> Searcher:
        remembered = self._searcher
        if remembered is None or remembered[0] != state.revision:
            features = self.features(state)
            searcher = Searcher(weigh_terms(features.counts, features.weights), features.embeddings)
            remembered = self._searcher = state.revision, searcher
        return remembered[1]

    def remember(self, state: State, features: Features) -> None:
        self._features = state.revision, features
        cache_features(state, features)
