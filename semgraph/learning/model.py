"""What learning reads, and the model it leaves for `cypher/score.cypher`.

With n documents, C leaf categories, V terms and E encoder dimensions (0 without an encoder), that query gives

    score[d, c] = offsets[c]
                + network_scales[c] * network[d, c]
                + embeddings[d] . centroids[c]
                + terms[d] . words[c]
                + sum over j of links[d, j] * leads[j, c]

and a softmax over c turns the scores into shares.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array


@dataclass(frozen=True)
class Evidence:
    #: (n, V) weighted terms, rows of unit length.
    terms: csr_array
    #: (n, E) rows of unit length.
    embeddings: np.ndarray
    #: (n, C) activation that each document's terms receive from each category, as Cypher computed it.
    network: np.ndarray
    #: (C, E) each category's name, path, description and examples, encoded; rows of unit length.
    prototypes: np.ndarray
    #: (n, n) the similarity of each document to its nearest others.
    nearest: csr_array


@dataclass(frozen=True)
class Calibration:
    """logit(confidence) = bias + trust[c] + share * logit(share of c) + affinity * own + nearby * neighbours'.

    A document's own affinity is embeddings[d] . prototypes[c] + network * network[d, c] for its best leaf c.
    """

    bias: float
    share: float
    affinity: float
    nearby: float
    network: float


@dataclass(frozen=True)
class Model:
    #: (C,) each.
    offsets: np.ndarray
    network_scales: np.ndarray
    trust: np.ndarray
    #: (C, E)
    centroids: np.ndarray
    #: (C, V) the few hundred terms that tell most for or against each category.
    words: csr_array
    #: (n, n) each document's neighbours, rows summing to 1.
    links: csr_array
    #: (n, C) each document's few leading scores, as its neighbours hear them.
    leads: csr_array
    #: (n,) each document's affinity, as its neighbours hear it.
    affinities: np.ndarray
    calibration: Calibration
