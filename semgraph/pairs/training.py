"""Bloom's training (section 2.2): present each document, and reinforce the edges that carried its activation."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from semgraph.pairs.activation import Activation, Wiring, length_of, strongest
from semgraph.progress import progress
from semgraph.store.spreading import Spreading

# A document is taken for the partner with a chance in proportion to the activation that it receives, to this power.
SHARPNESS = 16.0
# Far below any activation that means something. It keeps the loss finite when none arrives.
LEAST_ACTIVATION = 1e-4
# After a wholly wrong answer, the log of the factor of the edge that mattered most moves by this much.
STEP = 1.0
# One presentation changes only the edges that mattered most. Ten times as many found no more partners.
EDGES_REINFORCED = 100
# No weight is multiplied or divided by more than this, and a change of under half a percent is not kept.
LARGEST_FACTOR = 100.0
LEAST_CHANGE = 0.005
# Bounds what a library stores, and what it adds to spreading.
MOST_FACTORS = 50_000
# The order is random, but the same pairs always teach the same weights.
ORDER_SEED = 0


@dataclass(frozen=True)
class Training:
    #: For each edge of the wiring.
    factors: np.ndarray
    cycles: int
    #: (n,) whether each document found a partner.
    found_before: np.ndarray
    found_after: np.ndarray


@dataclass(frozen=True)
class Exercise:
    """n documents, each of which is to activate one of its partners more than any other document."""

    wiring: Wiring
    spreading: Spreading
    #: (n, N) each document's senses, in rows of unit length.
    senses: csr_array
    partners: Sequence[Sequence[int]]

    def present(self, document: int, factors: np.ndarray) -> tuple[Activation, np.ndarray]:
        """The document's activation, and (n,) how much of it each document receives."""
        seeds = strongest(self.senses[[document]].toarray()[0].astype(float), self.spreading.keep)
        activation = Activation(self.wiring, self.spreading, factors, seeds / length_of(seeds))
        return activation, self.senses @ activation.levels

    def found(self, factors: np.ndarray) -> Iterator[bool]:
        """Whether each document finds a partner. A tie is no find."""
        for document, partners in enumerate(self.partners):
            received = self.present(document, factors)[1]
            yield received[partners].max() > np.delete(received, [document, *partners]).max(initial=0.0)

    def loss(self, document: int, factors: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """-log of the chance of picking a partner, some edges, and its gradient by the log of their factors."""
        activation, received = self.present(document, factors)
        received += LEAST_ACTIVATION
        chances = received**SHARPNESS
        chances[document] = 0
        right = np.zeros_like(chances)
        right[self.partners[document]] = chances[self.partners[document]]
        by_received = SHARPNESS * (chances / chances.sum() - right / right.sum()) / received
        return math.log(chances.sum() / right.sum()), *activation.backpropagate(by_received @ self.senses)


def train(exercise: Exercise, start: np.ndarray, most_cycles: int) -> Training:
    """From the factors `start`, for one cycle and then until every document finds a partner."""
    factors, order, count = start.copy(), np.random.default_rng(ORDER_SEED), len(exercise.partners)
    before = np.fromiter(exercise.found(factors), bool)
    cycle = 0
    while True:
        cycle += 1
        with progress(f"Learning from pairs, cycle {cycle} of at most {most_cycles}", count) as advance:
            for document in order.permutation(count).tolist():
                _reinforce(factors, *exercise.loss(document, factors))
                advance(1)
        changes = np.abs(np.log(factors))
        kept = np.where(strongest(changes, MOST_FACTORS) >= LEAST_CHANGE, factors, 1.0)
        if cycle >= most_cycles or all(exercise.found(kept)):
            return Training(kept, cycle, before, np.fromiter(exercise.found(kept), bool))


def _reinforce(factors: np.ndarray, loss: float, edges: np.ndarray, gradient: np.ndarray) -> None:
    """Edges that led to a partner rise and those that led elsewhere fall, the more so the worse the answer."""
    chosen = np.flatnonzero(strongest(np.abs(gradient), EDGES_REINFORCED))
    if len(chosen):
        # The root keeps one dominant edge from stalling all the others.
        sizes = np.sqrt(np.abs(gradient[chosen]) / np.abs(gradient).max())
        steps = -STEP * (1 - math.exp(-loss)) * np.sign(gradient[chosen]) * sizes
        factors[edges[chosen]] = np.clip(factors[edges[chosen]] * np.exp(steps), 1 / LARGEST_FACTOR, LARGEST_FACTOR)
