"""How good document vectors are, by the paper's two measures: information (section 5) and class distance (part IV)."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import entropy

from semgraph.scm.hits import append_columns, extend
from semgraph.scm.results import MapEvaluation, Measures
from semgraph.scm.som import membership


def compare_vectors(
    tfidf: csr_array, styles: np.ndarray, hits: csr_array, labels: Sequence[str | None], seed: int = 0
) -> MapEvaluation:
    """Appending any columns moves these figures, so each extension has a control: its rows given to other documents."""
    shuffle = np.random.default_rng(seed).permutation(len(labels))
    candidates = {
        "tfidf": tfidf,
        "extended": extend(tfidf, styles),
        "extended, shuffled": extend(tfidf, styles[shuffle]),
        "raw hits": append_columns(tfidf, hits),
        "raw hits, shuffled": append_columns(tfidf, hits[shuffle]),
    }
    labelled = [row for row, label in enumerate(labels) if label is not None]
    classes, numbers = np.unique([str(labels[row]) for row in labelled], return_inverse=True)
    measures = []
    for name, vectors in candidates.items():
        products = (vectors.astype(float) @ vectors.astype(float).T).toarray()
        content, conditional = entropies(products)
        distances = class_distances(products[np.ix_(labelled, labelled)], numbers) if len(classes) > 1 else ()
        figures = (np.round(figure, 4).tolist() for figure in (content, conditional, content - conditional, *distances))
        measures.append(Measures(name, *figures))
    return MapEvaluation(len(labels), classes.tolist(), measures)


def entropies(products: np.ndarray) -> tuple[float, float]:
    """H(C) and H(C|D) from D = M M^T (equations 3 to 6).

    Equation 6 multiplies a vector of terms by a vector of documents. It is read as the text describes it: the
    projection of document j on concept axis i, which is sqrt(eigenvalue i) * v_i[j].
    """
    eigenvalues, eigenvectors = np.linalg.eigh(products)
    real = eigenvalues > eigenvalues[-1] * 1e-12
    projections = np.abs(eigenvectors[:, real]) * np.sqrt(eigenvalues[real])
    # An empty document has no projection on anything.
    conditional = entropy(projections[np.diag(products) > 0], base=2, axis=1)
    return float(entropy(eigenvalues[real], base=2)), float(conditional.mean())


def class_distances(products: np.ndarray, classes: np.ndarray) -> tuple[list[list[float]], float, float]:
    """The Euclidean distances between class centroids, their mean, and that mean over the spread within classes."""
    members = membership(classes).toarray().astype(float)
    sizes = members.sum(axis=1)
    means = members / sizes[:, None]
    centroid_products = means @ products @ means.T
    lengths = np.diag(centroid_products)
    distances = np.sqrt((lengths[:, None] + lengths - 2 * centroid_products).clip(0))
    mean = float(distances[np.triu_indices_from(distances, 1)].mean())
    spread = float(np.sqrt(max(np.trace(products) - sizes @ lengths, 0) / len(classes)))
    return distances.tolist(), mean, mean / max(spread, 1e-9)
