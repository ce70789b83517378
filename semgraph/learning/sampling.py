"""Fitting on a sample, where documents times categories would not fit in memory."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array, diags_array

from semgraph.learning.model import Model
from semgraph.learning.strongest import strongest_stored
from semgraph.learning.weights import divide_rows

#: Fitting holds about ten arrays of documents x categories. At this size they take 1.6 GB.
MOST_CELLS = 40_000_000
# Nearly all documents are within two links of the sample.
MOST_RELAYS = 5


def sample_rows(documents: int, categories: int, labelled: np.ndarray) -> np.ndarray:
    """The labelled documents and the first of the others, which is a fair draw from an order by hash."""
    room = MOST_CELLS // max(categories, 1)
    others = np.setdiff1d(np.arange(documents), labelled)
    return np.union1d(labelled, others[: max(room - len(labelled), room // 2)]).astype(np.intp)


def extended(model: Model, sample: np.ndarray, links: csr_array) -> Model:
    """The sample's model for the whole library, whose `links` these are. The others pass on what they hear."""
    places = (sample, np.arange(len(sample)))
    #: (n, sample) the share that each document's voice has of each sampled one's.
    voices = csr_array((np.ones(len(sample), np.float32), places), shape=(links.shape[0], len(sample)))
    is_sampled = voices.sum(axis=1)
    for _ in range(MOST_RELAYS):
        heard = diags_array((voices.sum(axis=1) == 0).astype(np.float32)) @ links @ voices
        voices = voices + divide_rows(heard.tocsr(), heard.sum(axis=1))
    leads_kept = int(np.diff(model.leads.indptr).max())
    return replace(
        model,
        links=links,
        leads=strongest_stored((voices @ model.leads).tocsr(), leads_kept),
        affinities=np.where(voices.sum(axis=1) > 0, voices @ model.affinities, model.affinities.mean()),
        priorities=None if model.priorities is None else is_sampled * (voices @ model.priorities),
    )
