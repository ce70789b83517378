import numpy as np
import pytest
from minisom import MiniSom
from scipy.spatial.distance import cdist

from semgraph.scm.som import Som, batch_training, lattice, online_step, online_training

SQUARE = np.random.default_rng(0).random((1500, 2)).astype(np.float32) * 10


@pytest.mark.parametrize("seed", range(3))
def test_winners_and_errors_agree_with_independent_code(seed):
    rng = np.random.default_rng(seed)
    som, vectors = Som(rng.normal(size=(25, 4))), rng.normal(size=(1100, 4))
    peer = MiniSom(5, 5, 4)
    peer._weights = som.weights.reshape(5, 5, 4)
    assert (som.winners(vectors) == cdist(vectors, som.weights).argmin(axis=1)).all()
    assert som.quantization_error(vectors) == pytest.approx(peer.quantization_error(vectors))
    assert som.topographic_error(vectors) == pytest.approx(peer.topographic_error(vectors))


@pytest.mark.parametrize("training", [batch_training, online_training])
def test_training_unfolds_the_lattice_over_a_square_and_follows_its_seed(training):
    start, *_, end = training(SQUARE, 5, seed=1)
    assert start.topographic_error(SQUARE) > 0.3
    assert end.topographic_error(SQUARE) < 0.02
    assert end.quantization_error(SQUARE) < 1.0  # An even 5 x 5 grid has 0.77.
    assert (list(training(SQUARE, 5, seed=1))[-1].weights == end.weights).all()
    assert (next(training(SQUARE, 5, seed=2)).weights != start.weights).all()


def test_the_online_step_is_equation_2():
    weights = np.array([[0.0], [10.0], [20.0], [30.0]])
    online_step(weights, np.array([2.0]), cdist(lattice(2), lattice(2), "sqeuclidean"), rate=0.5, radius=1)
    side, corner = np.exp(-1 / 2), np.exp(-1)
    assert weights.ravel() == pytest.approx([1, 10 - 4 * side, 20 - 9 * side, 30 - 14 * corner])


def test_u_matrix_is_the_mean_distance_to_lattice_neighbours():
    assert Som(np.array([[0.0], [1.0], [3.0], [7.0]])).u_matrix().tolist() == [2, 3.5, 3.5, 5]
