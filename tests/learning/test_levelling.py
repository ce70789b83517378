import numpy as np

from semgraph.learning.main_articles import levelling_scales


def activation(labels, breadth, seed=0):
    """Each document stirs its own main article a third more than the others."""
    noise = np.random.default_rng(seed).uniform(0.9, 1.1, (len(labels), len(breadth)))
    return noise * (1 + np.eye(len(breadth))[labels] / 3) * breadth


def test_a_broad_main_article_stops_taking_the_documents_of_others():
    labels = np.repeat(range(5), 20)
    received = activation(labels, [1.3, 1, 1, 1, 1])
    assert np.mean(received.argmax(axis=1) == labels) < 0.8
    assert np.mean((received * levelling_scales(received)).argmax(axis=1) == labels) > 0.95


def test_a_library_on_one_or_two_topics_is_left_as_it_is():
    for labels in ([0], [2] * 40, [0, 1] * 20):
        assert np.allclose(levelling_scales(activation(labels, np.ones(5))), 1)


def test_documents_and_categories_with_no_activation_give_finite_scales():
    assert levelling_scales(np.zeros((3, 2))).tolist() == [1, 1]
    assert np.isfinite(levelling_scales(np.diag([1.0, 1.0, 0.0]))).all()
