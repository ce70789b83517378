import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression

from semgraph.learning.fit import fit_model
from semgraph.learning.losses import EachAlone, OneOfMany
from semgraph.learning.model import Labels
from semgraph.learning.regression import Freedom, regress

pytestmark = pytest.mark.filterwarnings("error")


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(0)
    positive = np.array([[1, 0, 0], [0, 1, 1], [0, 0, 0]], bool)
    allowed = positive | np.array([[0, 0, 0], [0, 0, 0], [1, 0, 1]], bool)
    scores = rng.normal(size=(3, 3))
    for loss in (OneOfMany(positive, allowed), EachAlone(positive, rng.random((3, 3)))):
        numeric = approx_fprime(scores.ravel(), lambda flat, loss=loss: loss.value(flat.reshape(3, 3)))
        np.testing.assert_allclose(loss.gradient(scores).ravel(), numeric, atol=1e-5)


def test_the_regression_agrees_with_scikit_learn(pile):
    library = pile([30] * 3)
    seen, positive = library.evidence, np.eye(3, dtype=bool)[library.truth]
    vectors = seen.embeddings - seen.embeddings.mean(axis=0)
    expected = LogisticRegression(C=2, fit_intercept=False, tol=1e-8).fit(vectors, library.truth)
    base, loss = np.zeros((90, 3), np.float32), OneOfMany(positive, positive)
    scorer = regress(seen, np.arange(90), base, loss, Freedom(encoder=2, terms=0, offsets=0))
    np.testing.assert_allclose(scorer(seen), expected.decision_function(vectors), atol=0.15)


def test_one_label_does_no_harm(pile):
    library = pile([50] * 4)
    before = fit_model(library.evidence)
    for row in range(0, 200, 25):
        model = fit_model(library.evidence, library.labels([row]))
        assert library.accuracy(model, [row]) >= library.accuracy(before, [row]) - 0.02
        assert model.validation is None


@pytest.mark.parametrize("encoder", [True, False])
def test_labels_teach_categories_whose_names_say_nothing(pile, encoder):
    library, rows = pile([60] * 5, name_noise=100, encoder=encoder), np.arange(0, 300, 4)
    model = fit_model(library.evidence, library.labels(rows))
    assert library.accuracy(model, rows) > 0.75
    assert model.validation.before < 0.5 < 0.7 < model.validation.after


def test_cross_validation_finds_nothing_in_random_labels(pile):
    library, rows = pile([50] * 4), np.arange(200)
    labels = Labels(library.marks(rows, np.random.default_rng(0).integers(4, size=200)), library.marks([]))
    assert fit_model(library.evidence, labels).validation.after < 0.35


def test_not_this_category_turns_similar_documents_away(pile):
    library, rows = pile([50] * 4), np.arange(0, 50, 3)
    labels = Labels(library.marks([]), library.marks(rows))
    before, after = (library.scores(fit_model(library.evidence, each)).argmax(axis=1) for each in (None, labels))
    assert np.mean(after[:50] == 0) < np.mean(before[:50] == 0) - 0.3


def test_ruling_out_every_category_teaches_nothing(pile):
    library = pile([10, 10])
    labels = Labels(library.marks([]), library.marks([0, 0], [0, 1]))
    expected = library.scores(fit_model(library.evidence))
    np.testing.assert_array_equal(library.scores(fit_model(library.evidence, labels)), expected)


@pytest.mark.parametrize("sizes", [[1], [15], [1, 1], [14, 0]])
def test_a_wholly_labelled_small_library_gets_a_finite_model(pile, sizes):
    library = pile(sizes)
    model = fit_model(library.evidence, library.labels(np.arange(sum(sizes))))
    assert np.isfinite(library.scores(model)).all()
    assert np.isfinite([*vars(model.calibration).values()]).all()


def test_multi_label_scores_are_each_category_s_own_odds(pile):
    library = pile([80] * 4)
    truth = np.eye(4, dtype=bool)[library.truth]
    truth[library.truth == 0, 1] = True
    labelled = np.arange(320) % 2 == 0
    labels = Labels(csr_array(truth * labelled[:, None], dtype=np.float32), library.marks([]), multi_label=True)
    model = fit_model(library.evidence, labels)
    assert model.multi_label
    assert model.validation.after > model.validation.before
    assert np.mean(((library.scores(model) > 0) == truth).all(axis=1)[~labelled]) > 0.85


def test_style_is_used_only_if_it_helps(pile):
    library, rng, rows = pile([100, 100]), np.random.default_rng(0), np.arange(0, 200, 2)
    noise = rng.normal(size=(200, 8)).astype(np.float32)
    assert fit_model(library.changed(styles=noise).evidence, library.labels(rows)).style_weights is None

    by_style = (noise[:, 0] > 0).astype(int)
    styled = library.changed(styles=noise)
    model = fit_model(styled.evidence, Labels(library.marks(rows, by_style[rows]), library.marks([])))
    assert np.mean((styled.scores(model).argmax(axis=1) == by_style)[1::2]) > 0.75
