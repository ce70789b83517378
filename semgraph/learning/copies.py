"""Near-copies of one document, which learning must count once: a hundred of them are no topic of their own."""

import numpy as np
from scipy.sparse import csr_array

#: Documents at least this similar are copies.
COPY_SIMILARITY = 0.92
# Fewer copies than this share of a library do no harm, and are not worth a second search for neighbours.
HARMFUL_SHARE = 0.03


def copy_links(similarities: csr_array) -> csr_array:
    return (similarities * (similarities >= COPY_SIMILARITY)).tocsr()


def originals(similarities: csr_array) -> np.ndarray:
    """(n,) the document that stands for each: the first of its copies, or itself."""
    links, themselves = copy_links(similarities), np.arange(similarities.shape[0])
    if np.count_nonzero(np.diff(links.indptr)) < HARMFUL_SHARE * len(themselves):
        return themselves
    from scipy.sparse.csgraph import connected_components

    groups = connected_components(links, directed=False)[1]
    firsts = np.unique(groups, return_index=True)[1]
    return firsts[groups] if len(firsts) <= (1 - HARMFUL_SHARE) * len(groups) else themselves


def placed_at(rows: csr_array, columns: np.ndarray, width: int) -> csr_array:
    """Rows over some of the documents, with their columns moved to those documents' places among all."""
    return csr_array((rows.data, columns[rows.indices], rows.indptr), shape=(rows.shape[0], width))
