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
    #: (n, S) measures of style, such as SCM hits. Only labels can tell whether they help.
    styles: np.ndarray | None = None


@dataclass(frozen=True)
class Labels:
    """The user's judgements. A label on a branch is given as "not" every leaf outside that branch."""

    #: (n, C) 1 where the document is in the leaf. The rows of unlabelled documents are empty.
    positive: csr_array
    #: (n, C) 1 where it is not.
    negative: csr_array
    #: Whether documents are to be filed in any number of categories.
    multi_label: bool = False

    def among(self, rows: np.ndarray | slice) -> "Labels":
        return Labels(self.positive[rows], self.negative[rows], self.multi_label)


@dataclass(frozen=True)
class Calibration:
    """logit(confidence) = bias + share * logit(share of c) + affinity * own + nearby * neighbours'.

    A document's own affinity is embeddings[d] . prototypes[c] + network * network[d, c] for its best leaf c.
    What it has less than `remote_below` counts against the confidence, times `remote`.
    How well it fits the taxonomy at all, which decides whether a catch-all takes it, is
    fit_affinity * own + fit_nearby * neighbours'.
    """

    bias: float
    share: float
    affinity: float
    nearby: float
    network: float
    fit_affinity: float = 1.0
    fit_nearby: float = 0.0
    remote: float = 0.0
    remote_below: float = 0.0


@dataclass(frozen=True)
class Validation:
    """How well labelled documents are filed while their own labels are hidden: from 0 to 1."""

    measure: str
    #: With no labels at all, and with the other documents' labels.
    before: float
    after: float


@dataclass(frozen=True)
class Model:
    #: (C,) each.
    offsets: np.ndarray
    network_scales: np.ndarray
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
    #: (C, S) if styles help, each score also gets styles[d] . style_weights[c].
    style_weights: np.ndarray | None = None
    #: If so, there is no softmax and no calibration: the confidence in each category is 1 / (1 + exp(-score)).
    multi_label: bool = False
    #: None with too few labels to tell.
    validation: Validation | None = None
    #: (n,) higher for documents whose labels would teach most. Reviewing them from the top avoids asking twice.
    priorities: np.ndarray | None = None
