import numpy as np
import pytest
from scipy.sparse import block_diag, csr_array
from scipy.special import expit, logit, softmax

from semgraph.learning.calibration import MISFIT
from semgraph.learning.fit import fit_model, seed_model
from semgraph.learning.known import Known
from semgraph.learning.neighbours import Searcher, link_weights
from semgraph.learning.review import review_priorities

pytestmark = pytest.mark.filterwarnings("error")


def confidence_and_fit(library, model):
    """By the formulas of `Calibration`."""
    seen, scores, weights = library.evidence, library.scores(model), model.calibration
    best = np.arange(len(scores)), scores.argmax(axis=1)
    own = (seen.embeddings @ seen.prototypes.T + weights.network * seen.network)[best]
    nearby, odds = model.links @ model.affinities, logit(softmax(scores.astype(float), axis=1)[best])
    support = weights.bias + weights.affinity * own + weights.nearby * nearby
    support -= weights.remote * np.maximum(weights.remote_below - own, 0)
    return expit(support + weights.share * odds), weights.fit_affinity * own + weights.fit_nearby * nearby


@pytest.mark.parametrize("encoder", [True, False])
def test_the_library_improves_on_the_names(pile, encoder):
    library = pile([60] * 5, encoder=encoder)
    assert library.accuracy(fit_model(library.evidence)) > library.accuracy(seed_model(library.evidence)) + 0.1


@pytest.mark.parametrize(
    "sizes", [[80, 0, 0, 0, 0], [95, 2, 1, 1, 1], [50, 50, 0, 0], [1, 1, 1, 1, 1], [90, 30, 15, 8]]
)
def test_odd_piles_are_not_harmed(pile, sizes):
    piles = [pile(sizes, name_noise=1.0, seed=seed) for seed in range(8)]
    gains = [each.accuracy(fit_model(each.evidence)) - each.accuracy(seed_model(each.evidence)) for each in piles]
    assert np.mean(gains) > -0.03


@pytest.mark.parametrize("encoder", [True, False])
@pytest.mark.parametrize("sizes", [[1], [7], [1, 0], [1, 0, 0, 0, 0, 0, 0, 0, 0], [1, 1]])
def test_the_smallest_libraries_get_a_finite_model(pile, sizes, encoder):
    library = pile(sizes, encoder=encoder)
    for each in (library, library.changed(network=0 * library.evidence.network), library.rows([0, 0, 0])):
        model = fit_model(each.evidence)
        numbers = [each.scores(model).ravel(), model.affinities, model.priorities, [*vars(model.calibration).values()]]
        assert np.isfinite(np.concatenate(numbers)).all()


def test_copies_change_nothing_for_the_others_and_score_as_their_original(pile):
    library = pile([30] * 4)
    copied = library.rows([*range(120), *[0] * 200])
    model = fit_model(copied.evidence)
    scores = copied.scores(model)
    np.testing.assert_allclose(scores[:120], library.scores(fit_model(library.evidence)), atol=0.01)
    np.testing.assert_allclose(scores[120:], np.tile(scores[0], (200, 1)), atol=0.01)
    assert not model.priorities[120:].any()
    assert (model.links[120:][:, [0]].toarray() > 0).all()


def test_the_order_of_documents_does_not_matter(pile):
    library, order = pile([40] * 4), np.random.default_rng(0).permutation(160)
    shuffled = library.rows(order)
    expected = library.scores(fit_model(library.evidence))[order]
    np.testing.assert_allclose(shuffled.scores(fit_model(shuffled.evidence)), expected, atol=0.01)


def test_the_model_serves_later_documents(pile):
    whole = pile([120] * 4)
    stored, later = whole.rows(np.arange(0, 480, 2)), whole.rows(np.arange(1, 480, 2))
    model = fit_model(stored.evidence)
    searcher = Searcher(stored.evidence.terms, stored.evidence.embeddings)
    links = link_weights(searcher.nearest(later.evidence.terms, later.evidence.embeddings))
    assert np.mean(later.scores(model, links).argmax(axis=1) == later.truth) > stored.accuracy(model) - 0.05


def test_documents_of_a_missing_category_fit_worse_and_are_less_sure(pile):
    whole = pile([60] * 5, name_noise=0.7)
    library = whole.changed(network=whole.evidence.network[:, :4], prototypes=whole.evidence.prototypes[:4])
    confidence, fit = confidence_and_fit(library, fit_model(library.evidence))
    missing = library.truth == 4
    assert np.median(fit[missing]) < MISFIT < np.quantile(fit[~missing], 0.1)
    assert confidence[missing].mean() < confidence[~missing].mean() - 0.3


def test_review_asks_once_about_each_doubtful_cluster_before_a_loner_or_the_sure():
    clusters = [np.ones((size, size)) - np.eye(size) for size in (4, 4, 1, 4)]
    links, doubts = link_weights(csr_array(block_diag(clusters))), np.repeat([0.6, 0.5, 0.9, 0.05], [4, 4, 1, 4])
    order = np.argsort(-review_priorities(links, doubts, Known.nothing(2)))
    assert list(order[:2] // 4) == [0, 1]
