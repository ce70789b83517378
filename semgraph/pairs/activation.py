"""What `cypher/spread.cypher` does, on arrays, so that errors can be propagated back along the edges."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from semgraph.store.spreading import Hop, Spreading
from semgraph.wordnet.network import Network

# Levels this close count as tied, as in the query.
TIE = 1 + 1e-9


@dataclass(frozen=True)
class Wiring:
    """The network of N synsets. An edge's number is its place in `weights.data`."""

    #: (N, N) from row to column, summed over the relations between the two.
    weights: csr_array
    #: (N,) what backward spreading divides by.
    inflow: np.ndarray

    @classmethod
    def of(cls, network: Network, plain: bool) -> "Wiring":
        relations, glosses, size = network.relations, network.gloss_links, len(network.synsets.names)
        parts = [
            (relations.sources, relations.targets, relations.weights),
            (relations.targets, relations.sources, relations.reverse_weights),
            *([] if plain else [(glosses.sources, glosses.targets, glosses.weights)]),
        ]
        sources, targets, weights = map(np.concatenate, zip(*parts, strict=True))
        matrix = csr_array(
            (np.ones(len(weights)) if plain else weights.astype(float), (sources, targets)), (size, size)
        )
        return cls(matrix, np.ones(size) if plain else network.synsets.inflow)

    @cached_property
    def sources(self) -> np.ndarray:
        return np.repeat(np.arange(len(self.inflow)), np.diff(self.weights.indptr))

    @property
    def targets(self) -> np.ndarray:
        return self.weights.indices

    def edge(self, source: int, target: int) -> int | None:
        start, end = self.weights.indptr[source : source + 2]
        return next((int(start + at) for at in np.flatnonzero(self.targets[start:end] == target)), None)

    def walk(self, synsets: np.ndarray, backward: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The edges that lead on from these synsets, and the synset at the near and the far end of each."""
        rows = self._numbers[backward][synsets]
        return rows.data, np.repeat(synsets, np.diff(rows.indptr)), rows.indices

    @cached_property
    def _numbers(self) -> tuple[csr_array, csr_array]:
        forward = csr_array((np.arange(self.weights.nnz), self.targets, self.weights.indptr), self.weights.shape)
        return forward, forward.T.tocsr()


@dataclass(frozen=True)
class _Layer:
    hop: Hop
    #: For each edge walked: its number, its two ends, and the activation that it carried.
    edges: np.ndarray
    near: np.ndarray
    far: np.ndarray
    flows: np.ndarray
    #: (N,) what arrived.
    levels: np.ndarray
    length: float


class Activation:
    """One spreading of (N,) seeds. Each edge's weight counts times its entry in `factors`."""

    def __init__(self, wiring: Wiring, spreading: Spreading, factors: np.ndarray, seeds: np.ndarray) -> None:
        self._power = spreading.power
        self._layers: list[_Layer] = []
        frontier, total = np.zeros_like(seeds), seeds.copy()
        for hop in spreading.hops:
            start = frontier if hop.onward else seeds
            edges, near, far = wiring.walk(np.flatnonzero(start), hop.backward)
            flows = (
                (start / wiring.inflow if hop.backward else start)[near] * wiring.weights.data[edges] * factors[edges]
            )
            levels = np.bincount(far, flows, len(seeds))
            layer = _Layer(hop, edges, near, far, flows, levels, length_of(levels))
            self._layers.append(layer)
            total += hop.weight / layer.length * levels
            frontier = strongest(levels, hop.passes_on)
        self._total = strongest(total, spreading.keep)
        raised = self._total**spreading.power
        #: (N,) of unit length: the weights that the query would give the EVOKES edges.
        self.levels = raised / length_of(raised)

    def backpropagate(self, by_level: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """From a loss's (N,) gradient by `levels`, the edges walked and its gradient by the log of their factors."""
        by_total = self._power * _ratio(self.levels * _across(by_level, self.levels), self._total)
        # The gradient by the log of each level that a layer passed on to the next.
        by_frontier = np.zeros_like(by_total)
        by_edge = []
        for layer in reversed(self._layers):
            by_arrival = layer.hop.weight / layer.length * _across(by_total, layer.levels / layer.length)
            by_edge.append(layer.flows * (by_arrival + _ratio(by_frontier, layer.levels))[layer.far])
            by_frontier = np.bincount(layer.near, by_edge[-1] * layer.hop.onward, len(by_level))
        walked = np.concatenate([layer.edges for layer in reversed(self._layers)])
        edges, places = np.unique(walked, return_inverse=True)
        return edges, np.bincount(places, np.concatenate(by_edge), len(edges))


def strongest(levels: np.ndarray, count: int) -> np.ndarray:
    """All but the `count` highest levels become 0; ties at the cut do too."""
    active = levels[levels > 0]
    floor = np.partition(active, -count - 1)[-count - 1] if len(active) > count else 0.0
    return np.where(levels > floor * TIE, levels, 0.0)


def length_of(levels: np.ndarray) -> float:
    """1 for no activation at all, so that it can be divided by."""
    return _dot(levels, levels) ** 0.5 or 1.0


def _dot(first: np.ndarray, second: np.ndarray) -> float:
    """BLAS would spend longer on waking its threads than on the sum."""
    return float(np.einsum("i,i", first, second))


def _across(gradient: np.ndarray, direction: np.ndarray) -> np.ndarray:
    """Scaling to unit length passes on only the part of a gradient that is across the vector."""
    return gradient - direction * _dot(gradient, direction)


def _ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return np.divide(above, below, out=np.zeros(len(above)), where=below > 0)
