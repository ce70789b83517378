"""A self-organizing map on a square lattice: Euclidean winner, Gaussian neighbourhood (Kohonen, 1995)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csc_array

# Batch epochs: the errors stop falling after about this many. Online training reports as often.
STAGES = 20
# The last radius trades fit for smoothness: below it the map folds, above it neurons blur together.
FINAL_RADIUS = 0.5
# While the neighbourhood is wide, each neuron averages so many vectors that a sample does as well as all of them.
ORDERING_RADIUS = 1.5
ORDERING_VECTORS_PER_NEURON = 25
# Haykin's schedule, which the paper follows.
ONLINE_STEPS_PER_NEURON = 500
ONLINE_RATES = (0.1, 0.01)
INITIAL_SPREAD = 0.1
# The distances of this many vectors to 400 neurons stay in the processor's cache.
BLOCK_ROWS = 512


@dataclass(frozen=True)
class Som:
    #: (side * side, features); the neuron in row r and column c is number r * side + c.
    weights: np.ndarray

    @property
    def side(self) -> int:
        return round(len(self.weights) ** 0.5)

    def winners(self, vectors: np.ndarray) -> np.ndarray:
        """(n,) the nearest neuron to each vector: the paper's equation 1."""
        return np.concatenate([np.empty(0, int), *(block.argmin(axis=1) for block in self._distance_ranks(vectors))])

    def distances(self, vectors: np.ndarray, neurons: np.ndarray) -> np.ndarray:
        return np.linalg.norm(vectors - self.weights[neurons], axis=1)

    def quantization_error(self, vectors: np.ndarray) -> float:
        """The mean distance from a vector to its winner."""
        return float(self.distances(vectors, self.winners(vectors)).mean())

    def topographic_error(self, vectors: np.ndarray) -> float:
        """The share of vectors whose two nearest neurons do not touch, even at a corner."""
        pairs = np.vstack([block.argpartition(1, axis=1)[:, :2].copy() for block in self._distance_ranks(vectors)])
        places = lattice(self.side)
        return float((np.abs(places[pairs[:, 0]] - places[pairs[:, 1]]).max(axis=1) > 1).mean())

    def u_matrix(self) -> np.ndarray:
        """(neurons,) each neuron's mean distance to its lattice neighbours."""
        first, second = lattice_edges(self.side).T
        gaps = self.distances(self.weights[first], second)
        ends = np.concatenate([first, second])
        return np.bincount(ends, np.tile(gaps, 2)) / np.bincount(ends)

    def _distance_ranks(self, vectors: np.ndarray) -> Iterator[np.ndarray]:
        """Blocks of |w|^2 / 2 - x.w, which orders the neurons as their distance from x does."""
        half_norms = (self.weights**2).sum(axis=1) / 2
        negated = np.ascontiguousarray(-self.weights.T)
        for start in range(0, len(vectors), BLOCK_ROWS):
            block = vectors[start : start + BLOCK_ROWS] @ negated
            block += half_norms
            yield block


def lattice(side: int) -> np.ndarray:
    """(side * side, 2) each neuron's row and column."""
    return np.indices((side, side)).reshape(2, -1).T


def lattice_edges(side: int) -> np.ndarray:
    """(edges, 2) each neuron with the one to its right and the one below it."""
    numbers = np.arange(side * side).reshape(side, side)
    across = np.column_stack([numbers[:, :-1].ravel(), numbers[:, 1:].ravel()])
    down = np.column_stack([numbers[:-1].ravel(), numbers[1:].ravel()])
    return np.vstack([across, down])


def neighbourhood(side: int, radius: float) -> np.ndarray:
    """(neurons, neurons) the Gaussian of their distance on the lattice."""
    along = np.exp(-(np.subtract.outer(np.arange(side), np.arange(side)) ** 2) / (2 * radius**2))
    return np.kron(along, along)


def membership(groups: np.ndarray, count: int | None = None) -> csc_array:
    """(groups, items) a 1 where the item is in the group, so that `membership(...) @ rows` sums rows by group."""
    size = len(groups)
    shape = (int(groups.max()) + 1 if count is None else count, size)
    return csc_array((np.ones(size, np.float32), groups, np.arange(size + 1)), shape)


def batch_training(vectors: np.ndarray, side: int, seed: int) -> Iterator[Som]:
    """The random map, then the map after each epoch: every neuron moves to its neighbourhood's mean."""
    rng = np.random.default_rng(seed)
    som = _random_map(vectors, side, rng)
    yield som
    sample_size = ORDERING_VECTORS_PER_NEURON * side * side
    for radius in np.geomspace(side / 2, FINAL_RADIUS, STAGES):
        sampled = radius > ORDERING_RADIUS and len(vectors) > sample_size
        shown = vectors[rng.choice(len(vectors), sample_size, replace=False)] if sampled else vectors
        won = membership(som.winners(shown), side * side)
        pull = neighbourhood(side, radius)
        totals, masses = pull @ (won @ shown), (pull @ won.sum(axis=1))[:, None]
        som = Som(np.divide(totals, masses, out=som.weights.copy(), where=masses > 0))
        yield som


def online_training(vectors: np.ndarray, side: int, seed: int) -> Iterator[Som]:
    """The random map, then the map after each stage of the paper's rule (equation 2), one vector a step."""
    rng = np.random.default_rng(seed)
    weights = _random_map(vectors, side, rng).weights
    yield Som(weights.copy())
    steps = ONLINE_STEPS_PER_NEURON * side * side
    places = lattice(side)
    squared_gaps = ((places[:, None] - places) ** 2).sum(axis=2).astype(np.float32)
    draws = rng.integers(len(vectors), size=steps)
    rates, radii = np.geomspace(*ONLINE_RATES, steps).tolist(), np.geomspace(side / 2, FINAL_RADIUS, steps).tolist()
    for stage in np.array_split(np.arange(steps), STAGES):
        for step in stage.tolist():
            online_step(weights, vectors[draws[step]], squared_gaps, rates[step], radii[step])
        yield Som(weights.copy())


def online_step(weights: np.ndarray, vector: np.ndarray, squared_gaps: np.ndarray, rate: float, radius: float) -> None:
    """w += rate * h * (x - w), in place. `squared_gaps` holds the neurons' squared distances on the lattice."""
    differences = vector - weights
    winner = np.einsum("ij,ij->i", differences, differences).argmin()
    # Far from the winner the Gaussian underflows, and arithmetic on such tiny numbers is very slow.
    exponents = np.minimum(squared_gaps[winner] / (2 * radius**2), 50)
    weights += (rate * np.exp(-exponents))[:, None] * differences


def _random_map(vectors: np.ndarray, side: int, rng: np.random.Generator) -> Som:
    noise = rng.normal(0, INITIAL_SPREAD, (side * side, vectors.shape[1]))
    return Som((vectors.mean(axis=0) + noise).astype(np.float32))


def neuron_names(side: int) -> list[str]:
    return [f"neuron:{row}:{column}" for row, column in lattice(side).tolist()]
