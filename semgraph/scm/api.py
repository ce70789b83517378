"""`Library.scm`: a library's Sentence Category Map."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from semgraph.categorize import filing
from semgraph.categorize.access import read_whole
from semgraph.categorize.answers import require_documents
from semgraph.categorize.intake import scoped
from semgraph.categorize.settings import Choices
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.inputs.documents import as_documents
from semgraph.learning.weights import weigh_terms
from semgraph.scm.placing import read_hits
from semgraph.scm.results import MapEvaluation, MapSummary, MapView, Neuron, TypicalSentence
from semgraph.scm.sentence_map import MapSettings
from semgraph.scm.stored_map import StoredMap, load_map
from semgraph.scm.training import train
from semgraph.search.results import check_limit
from semgraph.store.documents import document_ids
from semgraph.store.libraries import State, read_state
from semgraph.store.neurons import typical_sentences
from semgraph.store.sentences import read_classes, sentence_totals
from semgraph.text.sentences import PARSERS, check_parser

# The measures need all eigenvectors of a documents x documents matrix, five times over.
EVALUATED_DOCUMENTS = 2000


class SentenceMap:
    """Sorts sentences by how they are written: their syntax, tense, negation, requests and so on."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = workspace.store

    def exists(self) -> bool:
        state = read_state(self._store)
        return state is not None and state.has_map and not state.dropping

    def train(
        self,
        documents: Any = None,
        *,
        parser: str | None = None,
        side: int = MapSettings.side,
        training: str = MapSettings.training,
        raw_counts: bool = False,
        seed: int = 0,
        method: str | None = None,
        update: bool = False,
        batch: str | None = None,
    ) -> MapSummary:
        """Adds `documents` as `Library.add` does, parses whatever is not parsed yet, and trains a new map.

        `parser` is "spacy" or "link-grammar"; a library keeps it. `training` is "batch" or the paper's "online".
        """
        settings = MapSettings(side, training, raw_counts, seed)
        check_parser(parser or PARSERS[0])
        added = [] if documents is None else scoped(as_documents(documents), batch)
        if added:
            filing.add(self._workspace, added, Choices(method), update=update)
        train(self._workspace, added, parser, settings)
        return self.summary()

    def summary(self) -> MapSummary:
        return read_whole(self._workspace, lambda _: self._summary(load_map(self._store), document_ids(self._store)))

    def view(self) -> MapView:
        """All that is needed to draw the map."""

        def read(state: State) -> MapView:
            stored, ids = load_map(self._store), document_ids(self._store)
            model = stored.model
            hits = read_hits(self._store, ids, len(model.wins)).astype(int)
            rows: dict[str, list[int]] = {}
            for row, name in enumerate(self._classes(state, ids)):
                if name is not None:
                    rows.setdefault(name, []).append(row)
            return MapView(
                self._summary(stored, ids),
                model.som.u_matrix().tolist(),
                hits.sum(axis=0).tolist(),
                {name: hits[rows[name]].sum(axis=0).tolist() for name in sorted(rows)},
                dict(zip(model.features, model.traits.T.astype(float).round(3).tolist(), strict=True)),
                stored.fitted.trained.history,
            )

        return read_whole(self._workspace, read)

    def hits(self, document_id: str) -> list[int]:
        """How many of a document's sentences each neuron wins."""

        def read(_: State) -> list[int]:
            require_documents(self._store, [document_id])
            neurons = load_map(self._store).settings.side ** 2
            return read_hits(self._store, [document_id], neurons).toarray()[0].astype(int).tolist()

        return read_whole(self._workspace, read)

    def neuron(self, row: int, column: int, *, limit: int = 10) -> Neuron:
        """A neuron's traits and its most typical sentences. Rows and columns count from 0."""
        check_limit(limit)

        def read(_: State) -> Neuron:
            stored = load_map(self._store)
            side = stored.settings.side
            if not (0 <= row < side and 0 <= column < side):
                raise InputError(f"The map's rows and columns run from 0 to {side - 1}; there is no ({row}, {column}).")
            number = row * side + column
            hits, nearest = typical_sentences(self._store, number, limit)
            typical = [TypicalSentence(each["document"], each["text"], round(each["distance"], 3)) for each in nearest]
            return Neuron(row, column, hits, stored.model.distinctive_traits(number), typical)

        return read_whole(self._workspace, read)

    def evaluate(self, *, seed: int = 0) -> MapEvaluation:
        """The paper's measures for TF-IDF and for extended vectors. `seed` shuffles the controls."""
        from semgraph.scm.measures import compare_vectors

        if seed < 0:
            raise InputError(f"The seed must be a whole number from 0 up, not {seed}.")

        def read(state: State) -> MapEvaluation:
            scaling = load_map(self._store).fitted.scaling
            features = self._workspace.features(state).in_canonical_order()
            ids = features.ids[:EVALUATED_DOCUMENTS]
            if len(ids) < 2:
                raise InputError("The measures compare documents, so they need at least two.")
            tfidf = weigh_terms(features.counts[: len(ids)], features.weights)
            hits = read_hits(self._store, ids, len(scaling.centre))
            return compare_vectors(tfidf, scaling.styles(hits), hits, self._classes(state, ids), seed)

        return read_whole(self._workspace, read)

    def plot(self, path: str | Path) -> None:
        """Draws the U-matrix, the hits of each category, the attribute planes and the ordering, as one picture."""
        from semgraph.scm.plots import plot_map

        plot_map(self.view(), Path(path))

    def _summary(self, stored: StoredMap, ids: Sequence[str]) -> MapSummary:
        totals, failed = sentence_totals(self._store, ids)
        trained = stored.fitted.trained
        return MapSummary(
            side=stored.settings.side,
            parser=stored.parser,
            training=stored.settings.training,
            documents=int(np.count_nonzero(list(totals.values()))),
            sentences=sum(totals.values()),
            failed_sentences=failed,
            quantization_error=round(trained.quantization_error, 4),
            topographic_error=round(trained.topographic_error, 4),
        )

    def _classes(self, state: State, ids: Sequence[str]) -> list[str | None]:
        """A confirmed category, or else a label that came with the document, or else where it is filed."""
        label, known = self._workspace.taxonomy(state).label, read_classes(self._store, ids)
        return [
            label(confirmed) if confirmed else given or (filed and label(filed))
            for confirmed, given, filed in map(known.__getitem__, ids)
        ]
