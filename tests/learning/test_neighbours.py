import numpy as np
import pytest
from scipy.sparse import csr_array, hstack

from semgraph.learning import neighbours
from semgraph.learning.neighbours import NEAREST_KEPT, TERMS_SHARE, Searcher, link_weights, nearest


def test_nearest_are_those_of_the_full_comparison(pile, monkeypatch):
    monkeypatch.setattr(neighbours, "PAIRS_PER_BLOCK", 1000)
    seen = pile([30] * 3).evidence
    full = TERMS_SHARE * (seen.terms @ seen.terms.T).toarray() + (1 - TERMS_SHARE) * seen.embeddings @ seen.embeddings.T
    np.fill_diagonal(full, 0)
    full[full < np.sort(full, axis=1)[:, [-NEAREST_KEPT]]] = 0
    np.testing.assert_allclose(nearest(seen.terms, seen.embeddings).toarray(), full, atol=1e-6)
    np.testing.assert_allclose(nearest(seen.terms, seen.embeddings, [7, 2]).toarray(), full[[7, 2]], atol=1e-6)


@pytest.mark.parametrize("encoder", [True, False])
def test_a_large_library_finds_most_of_them_and_always_the_same(pile, monkeypatch, encoder):
    seen = pile([100] * 5, encoder=encoder).evidence
    monkeypatch.setattr(neighbours, "EXACT_PAIRS", 0)
    found = nearest(seen.terms, seen.embeddings)
    assert (found * seen.nearest).nnz > 0.9 * seen.nearest.nnz
    assert not found.diagonal().any()
    assert (found != nearest(seen.terms, seen.embeddings)).nnz == 0


def test_a_query_finds_its_twin_whatever_new_terms_it_has(pile):
    seen = pile([20, 20]).evidence
    terms = hstack([seen.terms[[5]], csr_array([[0.5]])], format="csr")
    found = Searcher(seen.terms, seen.embeddings).nearest(terms, seen.embeddings[[5]])
    assert (found.argmax(), found.max()) == (5, pytest.approx(1))


def test_links_favour_the_nearest_and_sum_to_one():
    similarities = csr_array([[0, 0.8, 0.4, 0.1], [0.8, 0, 0, 0], [0, 0, 0, 0], [0, 0, 0, 0]])
    np.testing.assert_allclose(link_weights(similarities, 2).toarray()[0], [0, 0.8, 0.2, 0])
    np.testing.assert_allclose(link_weights(similarities, 2, mutual=True).sum(axis=1), [1, 1, 1, 0])
