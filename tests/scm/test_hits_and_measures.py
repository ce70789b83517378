import numpy as np
import pytest
from scipy.sparse import csr_array

from semgraph.errors import InputError
from semgraph.scm.hits import HitScaling, hit_histograms
from semgraph.scm.measures import class_distances, compare_vectors, entropies
from semgraph.scm.sentence_map import MapSettings, count_matrix, train_map


def styles_of(counts, documents, settings):
    sentence_map = train_map(counts, documents, list("abcd"), settings).map
    hits = hit_histograms(documents, sentence_map.place(counts)[0], (documents.max() + 2, settings.side**2))
    return hits, HitScaling.fit(sentence_map, hits).styles(hits)


@pytest.fixture(scope="module")
def two_styles():
    """Twenty documents, odd ones rich in a rare link, under a common link that is only noise; then an empty one."""
    documents = np.repeat(np.arange(20), 40)
    rates = np.where(documents[:, None] % 2, [8, 1, 0.7, 0.05], [8, 1, 0.05, 0.7])
    return styles_of(np.random.default_rng(0).poisson(rates).astype(np.float32), documents, MapSettings(side=6))


def test_each_sentence_is_one_hit(two_styles):
    assert two_styles[0].sum(axis=1).tolist() == [40] * 20 + [0]


def test_documents_written_alike_have_alike_styles(two_styles):
    styles = two_styles[1]
    same = np.equal.outer(np.arange(20) % 2, np.arange(20) % 2)
    assert ((styles[:20] @ styles[:20].T > 0) == same).all()
    assert not styles[20].any()


@pytest.mark.parametrize("raw_counts", [False, True])
@pytest.mark.parametrize("rows", [[[1, 0, 2, 0]], [[1, 0, 2, 0]] * 3, [[0, 0, 0, 0]], [[1, 0, 0, 0], [0, 5, 0, 1]]])
def test_the_smallest_libraries_get_finite_styles(rows, raw_counts):
    _, styles = styles_of(np.array(rows, np.float32), np.zeros(len(rows), int), MapSettings(raw_counts=raw_counts))
    assert np.isfinite(styles).all()


def test_unknown_links_are_left_out():
    assert count_matrix([{"b": 2, "new": 1}, {}], ["a", "b"]).tolist() == [[0, 2], [0, 0]]


@pytest.mark.parametrize("wrong", [{"side": 1}, {"side": 5000}, {"training": "fast"}, {"seed": -1}])
def test_wrong_settings_are_refused(wrong):
    with pytest.raises(InputError):
        MapSettings(**wrong)


def test_entropies_match_a_case_worked_by_hand():
    # Documents (2, 1) and (2, -1): D = [[5, 3], [3, 5]], with eigenvalues 8 and 2, so P(C) = (4/5, 1/5).
    # The concept axes are the two terms, on which both documents project 2 and 1, so P(C|D) = (2/3, 1/3).
    vectors = np.array([[2.0, 1.0], [2.0, -1.0]])
    assert entropies(vectors @ vectors.T) == pytest.approx((np.log2(5) - 8 / 5, np.log2(3) - 2 / 3))


def test_entropies_agree_with_projections_in_term_space():
    vectors = np.random.default_rng(0).random((6, 9))
    projections = np.abs(vectors @ np.linalg.svd(vectors, full_matrices=False)[2].T)
    shares = projections / projections.sum(axis=1, keepdims=True)
    assert entropies(vectors @ vectors.T)[1] == pytest.approx(-(shares * np.log2(shares)).sum(axis=1).mean())


def test_class_distances_match_a_case_worked_by_hand():
    vectors = np.array([[0.0, 1], [0, -1], [3, 5], [3, 3]])  # Centroids (0, 0) and (3, 4); each point is 1 away.
    _, mean, separation = class_distances(vectors @ vectors.T, np.array([0, 0, 1, 1]))
    assert (mean, separation) == pytest.approx((5, 5))


def test_real_hits_separate_classes_and_shuffled_hits_do_not(two_styles):
    hits, styles = two_styles
    tfidf = csr_array(np.eye(21))
    evaluation = compare_vectors(tfidf, styles, hits, ["even", "odd"] * 10 + [None])
    separation = {measures.vectors: measures.separation for measures in evaluation.measures}
    assert separation["extended"] > 1.3 * max(separation["tfidf"], separation["extended, shuffled"])
