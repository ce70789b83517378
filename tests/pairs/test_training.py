"""The gradient and the training, on small networks in memory."""

import numpy as np
import pytest
from scipy.sparse import csr_array, random_array

from semgraph.learning.weights import unit_rows
from semgraph.pairs import training
from semgraph.pairs.activation import Activation, Wiring
from semgraph.pairs.training import Exercise, train
from semgraph.store.spreading import Hop, Spreading

ONE_HOP = Spreading((Hop(1.0),), keep=100)
# Both directions, a cut after a hop, three hops in a row, a final cut and a power.
EVERY_FEATURE = Spreading(
    (Hop(0.3, passes_on=8), Hop(0.5, True, True, 12), Hop(0.4, onward=True), Hop(1.0, True)), keep=30, power=0.5
)
PAIRS = [[1], [0], [3], [2]]


def wiring_of(edges, size):
    both_ways = np.array([*edges, *(edge[::-1] for edge in edges)]).T
    return Wiring(csr_array((np.ones(both_ways.shape[1]), tuple(both_ways)), (size, size)), np.ones(size))


def misleading():
    """Document i is synset i. Each is linked to its partner and, just as strongly, to a stranger."""
    return Exercise(wiring_of([(0, 1), (2, 3), (0, 2), (1, 3), (4, 5)], 6), ONE_HOP, csr_array(np.eye(4, 6)), PAIRS)


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    wiring = Wiring(random_array((40, 40), density=0.12, rng=rng, format="csr"), rng.uniform(0.5, 2, 40))
    senses = unit_rows(random_array((4, 40), density=0.3, rng=rng, format="csr"))
    exercise = Exercise(wiring, EVERY_FEATURE, senses, [[1, 2], [0], [0, 3], [2]])
    logs = rng.normal(0, 0.3, wiring.weights.nnz)
    document = max(range(4), key=lambda each: exercise.loss(each, np.exp(logs))[0])

    _, edges, by_edge = exercise.loss(document, np.exp(logs))
    gradient = np.bincount(edges, by_edge, len(logs))
    numerical = [
        (exercise.loss(document, np.exp(logs + step))[0] - exercise.loss(document, np.exp(logs - step))[0]) / 2e-6
        for step in 1e-6 * np.eye(len(logs))
    ]
    assert np.count_nonzero(np.abs(gradient) > 1e-3) > 20
    assert gradient == pytest.approx(numerical, abs=1e-6)


def test_two_hops_worked_by_hand():
    """Fly (0) reaches insect (1), and through it its sister, mosquito (2)."""
    wiring = wiring_of([(0, 1), (2, 1)], 3)
    factors = np.ones(4)
    factors[wiring.edge(1, 2)] = 4 / 3
    spreading = Spreading((Hop(1.0, passes_on=5), Hop(0.5, onward=True)), keep=5)
    total = np.array([1 + 0.5 * 0.6, 1, 0.5 * 0.8])
    assert Activation(wiring, spreading, factors, np.eye(3)[0]).levels == pytest.approx(total / np.linalg.norm(total))


def test_edges_to_partners_rise_and_edges_to_strangers_fall():
    exercise, start = misleading(), np.ones(10)
    learned = train(exercise, start, 20)
    assert (learned.found_before.sum(), learned.found_after.sum(), learned.cycles) == (0, 4, 1)
    factor = {ends: learned.factors[exercise.wiring.edge(*ends)] for ends in [(0, 1), (3, 2), (0, 2), (3, 1), (4, 5)]}
    assert min(factor[0, 1], factor[3, 2]) > factor[4, 5] == 1 > max(factor[0, 2], factor[3, 1])
    assert (start == 1).all()
    assert (train(exercise, start, 20).factors == learned.factors).all()


def test_training_stops_at_the_limit_when_no_route_leads_to_a_partner():
    exercise = Exercise(wiring_of([(0, 2), (0, 4), (2, 3)], 5), ONE_HOP, csr_array(np.eye(4, 5)), PAIRS)
    learned = train(exercise, np.ones(6), 12)
    assert learned.cycles == 12
    assert learned.found_after.tolist() == [False, False, True, True]
    assert learned.factors.min() == pytest.approx(1 / training.LARGEST_FACTOR)


def test_only_so_many_factors_are_kept_and_the_finds_are_those_of_the_kept_ones(monkeypatch):
    monkeypatch.setattr(training, "MOST_FACTORS", 3)
    exercise = misleading()
    learned = train(exercise, np.ones(10), 2)
    assert np.count_nonzero(learned.factors != 1) <= 3
    assert learned.found_after.tolist() == list(exercise.found(learned.factors))
    assert not learned.found_after.all()
