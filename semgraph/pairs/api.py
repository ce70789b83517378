"""A library's own weights for WordNet's edges."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from semgraph.categorize.access import changing, next_tick, publish, read_whole
from semgraph.categorize.answers import Watch
from semgraph.categorize.methods import method_for
from semgraph.categorize.workspace import Workspace
from semgraph.decisions import Change, Move
from semgraph.errors import InputError
from semgraph.inputs.pairs import as_pairs
from semgraph.pairs.activation import Wiring
from semgraph.pairs.members import activate_senses, gather
from semgraph.pairs.training import Exercise, train
from semgraph.store.documents import document_ids
from semgraph.store.factors import Factors, LearnedEdge, add_overlay, changed_most, read_factors
from semgraph.store.judgements import Step, take_step
from semgraph.store.libraries import Run, State
from semgraph.store.library_store import LibraryStore
from semgraph.wordnet.network import load_network

#: Pairs that can be learned take a few cycles; more only strain the weights for those that cannot.
MOST_CYCLES = 20


@dataclass(frozen=True)
class PairLesson:
    """What learning from pairs did."""

    summary: str
    moves: list[Move]
    #: None if no weight changed.
    step: int | None
    #: The distinct documents in the pairs, and how many found a partner before and after.
    documents: int
    found_before: int
    found_after: int
    #: Where each of the others stands in the input.
    not_found: list[str]
    cycles: int
    edges_changed: int


@dataclass(frozen=True)
class LearnedWeights:
    rose: list[LearnedEdge]
    fell: list[LearnedEdge]


class Network:
    """WordNet as one library has learned to weigh it. No other library is affected."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._store = workspace.store

    def learn(self, pairs: Any, *, cycles: int | None = None) -> PairLesson:
        """Trains until each document finds its partner, or for `cycles`; then decides unconfirmed documents again.

        `pairs` is a `pathlib.Path` to a table, or a list of pairs of stored ids, texts or Paths. Texts are not stored.
        """
        if cycles is not None and cycles < 1:
            raise InputError(f"Learning takes at least one cycle, not {cycles}.")
        given = as_pairs(pairs)
        with changing(self._workspace) as state:
            documents, partners = gather(self._store, given)
            network, spreading = load_network(), method_for(state.settings.method, state.settings.nlp).spreading
            names, wiring = network.synsets.names, Wiring.of(network, spreading.plain)
            numbers = {name: number for number, name in enumerate(names)}
            exercise = Exercise(
                wiring, spreading, activate_senses(self._workspace, state, documents, numbers), partners
            )

            # A factor on a gloss link means nothing to `paper`, but stays for a later change of method.
            start, factors = np.ones(wiring.weights.nnz), {}
            for (source, target), factor in read_factors(self._store).items():
                if (edge := wiring.edge(numbers[source], numbers[target])) is None:
                    factors[source, target] = factor
                else:
                    start[edge] = factor
            training = train(exercise, start, cycles or MOST_CYCLES)
            for edge in np.flatnonzero(training.factors != 1).tolist():
                factors[names[wiring.sources[edge]], names[wiring.targets[edge]]] = training.factors.item(edge)

            changed = int(np.count_nonzero(training.factors != start))
            subject = f"{sum(map(len, partners)) // 2:,} pairs"
            moves, step = self._publish(state, f"learning from {subject}", factors) if changed else ([], None)
        return PairLesson(
            f"Learned from {subject}" if changed else f"Nothing to learn from {subject}",
            moves,
            step,
            len(documents),
            int(training.found_before.sum()),
            int(training.found_after.sum()),
            sorted(documents[at].origin for at in np.flatnonzero(~training.found_after)),
            training.cycles,
            changed,
        )

    def weights(self, limit: int = 10) -> LearnedWeights:
        """The edges whose weights rose most, and those that fell most: up to `limit` of each."""
        if limit < 1:
            raise InputError(f"The limit is at least 1, not {limit}.")
        return read_whole(
            self._workspace,
            lambda _: LearnedWeights(*(changed_most(self._store, limit, rose=rose) for rose in (True, False))),
        )

    def reset(self) -> Change:
        """Returns to WordNet's own weights. `undo` brings the learned ones back."""
        with changing(self._workspace) as state:
            if not (count := len(read_factors(self._store))):
                return Change("Nothing to reset: the library has no learned weights", [])
            return Change(f"Reset {count:,} weights", *self._publish(state, "the reset of the weights", {}))

    def _publish(self, before: State, summary: str, factors: Factors) -> tuple[list[Move], int]:
        state, ids = next_tick(before), document_ids(self._store)
        watch = Watch(self._store, self._workspace.taxonomy(before), ids)

        def change(transaction: LibraryStore) -> None:
            take_step(transaction, Step(state.clock, "network", summary), {})
            add_overlay(transaction, state.clock, factors)

        publish(self._workspace, state, Run(pending=ids, spread=True, fit=True, step=state.clock), change)
        return watch.moves(), state.clock
