"""Which documents are most worth a person's review."""

import heapq

import numpy as np
from scipy.sparse import csr_array, diags_array

from semgraph.learning.known import Known
from semgraph.learning.strongest import strongest_stored

# Beyond this many, documents are ranked by their worth alone; the model is fitted again long before.
CHOSEN_IN_TURN = 500
# These bound the two-step neighbourhoods, which a much-linked document would otherwise make huge.
FOLLOWED, HEARD = 20, 100
# How fast an answer settles the documents that listen to it: one that gives it a tenth of its attention keeps a third.
SETTLING = 10.0


def review_priorities(links: csr_array, doubts: np.ndarray, known: Known) -> np.ndarray:
    """(n,) from each document's chance of being wrongly filed.

    An answer teaches most if the document is doubtful and many doubtful others listen to it. Each one chosen settles
    its neighbourhood for those after it, so the top of the list asks about different things.
    """
    unsettled = doubts.astype(float)
    unsettled[known.rows] = 0
    listeners = strongest_stored((links + links @ strongest_stored(links, FOLLOWED)).tocsr(), HEARD).T.tocsr()
    listeners = listeners - diags_array(listeners.diagonal(), format="csr")

    def worth(row: int) -> float:
        span = slice(listeners.indptr[row], listeners.indptr[row + 1])
        return float(unsettled[row] ** 2 * (listeners.data[span] @ unsettled[listeners.indices[span]]))

    queue = list(zip((-(unsettled**2) * (listeners @ unsettled)).tolist(), range(len(doubts)), strict=True))
    heapq.heapify(queue)
    priorities = np.zeros(len(doubts))
    for _ in range(min(CHOSEN_IN_TURN, len(doubts))):
        row = heapq.heappop(queue)[1]
        while queue and -worth(row) > queue[0][0]:
            row = heapq.heappushpop(queue, (-worth(row), row))[1]
        priorities[row] = worth(row)
        span = slice(listeners.indptr[row], listeners.indptr[row + 1])
        unsettled[listeners.indices[span]] *= np.exp(-SETTLING * listeners.data[span])
        unsettled[row] = 0
    return np.maximum(priorities, unsettled**2 * (listeners @ unsettled))
