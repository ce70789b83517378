"""How much each term of a document counts."""

import numpy as np
from scipy.sparse import csr_array


def term_weights(document_counts: np.ndarray, documents: int, rarities: np.ndarray) -> np.ndarray:
    """Idf in the library times rarity in English, which still tells when the library is small or all on one topic."""
    return (1 + np.log((documents + 1) / (document_counts + 1))) * rarities


def weigh_terms(counts: csr_array, weights: np.ndarray) -> csr_array:
    """(1 + log count) x weight, in rows of unit length."""
    values = ((1 + np.log(counts.data)) * weights[counts.indices]).astype(np.float32)
    return unit_rows(csr_array((values, counts.indices, counts.indptr), shape=counts.shape))


def unit_rows(rows: csr_array) -> csr_array:
    return divide_rows(rows, np.sqrt((rows * rows).sum(axis=1)))


def divide_rows(rows: csr_array, divisors: np.ndarray) -> csr_array:
    """A row whose divisor is 0 stays as it is."""
    values = rows.data / np.repeat(np.where(divisors > 0, divisors, 1), np.diff(rows.indptr))
    return csr_array((values.astype(np.float32), rows.indices, rows.indptr), shape=rows.shape)
