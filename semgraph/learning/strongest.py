"""Keeping only the largest few entries of each row."""

import numpy as np
from scipy.sparse import csr_array


def strongest(rows: np.ndarray, count: int) -> csr_array:
    """Each row's `count` largest entries, if they are positive."""
    count = min(count, rows.shape[1])
    if count == 0:
        return csr_array(rows.shape, dtype=np.float32)
    columns = np.sort(np.argpartition(rows, -count, axis=1)[:, -count:], axis=1)
    values = np.maximum(np.take_along_axis(rows, columns, axis=1), 0)
    kept = csr_array((values.ravel(), columns.ravel(), count * np.arange(len(rows) + 1)), shape=rows.shape)
    kept.eliminate_zeros()
    return kept


def strongest_stored(rows: csr_array, count: int) -> csr_array:
    """Each row's `count` stored entries of largest magnitude."""
    kept = rows.copy()
    for row in np.flatnonzero(np.diff(kept.indptr) > count):
        values = kept.data[kept.indptr[row] : kept.indptr[row + 1]]
        values[np.argpartition(np.abs(values), -count)[:-count]] = 0
    kept.eliminate_zeros()
    return kept
