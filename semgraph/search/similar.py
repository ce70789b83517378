"""Documents like a given one: in what they are about, in how they are written, or in both."""

import numpy as np

from semgraph.categorize.access import read_whole
from semgraph.categorize.answers import require_documents
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.learning.neighbours import TERMS_SHARE
from semgraph.learning.weights import weigh_terms
from semgraph.scm.placing import read_styles
from semgraph.search.results import Similar, check_limit, excerpt
from semgraph.store.documents import read_documents
from semgraph.store.libraries import State

# The share of style in the score. Its cosines spread about three times as widely as those of topic.
STYLE_SHARES = {"topic": 0.0, "style": 1.0, "both": 0.25}


def similar(workspace: Workspace, document_id: str, by: str, limit: int) -> list[Similar]:
    if by not in STYLE_SHARES:
        raise InputError(f'Documents cannot be alike by "{by}". They can by: {", ".join(STYLE_SHARES)}.')
    check_limit(limit)
    store, share = workspace.store, STYLE_SHARES[by]

    def read(state: State) -> list[Similar]:
        require_documents(store, [document_id])
        features = workspace.features(state)
        if document_id not in features.row:
            raise InputError(f'"{document_id}" has no usable text to compare. `semgraph explain` says why.')
        own, embeddings = features.row[document_id], features.embeddings
        terms = weigh_terms(features.counts, features.weights)
        topic = terms @ terms[[own]].toarray()[0]
        if embeddings.size:
            topic = TERMS_SHARE * topic + (1 - TERMS_SHARE) * (embeddings @ embeddings[own])
        style = _cosines(read_styles(workspace, features.ids), own) if share else np.zeros_like(topic)
        scores = (1 - share) * topic + share * style
        order = np.lexsort((features.ids, -scores.round(6)))
        best = order[(order != own) & (scores[order] > 0)][:limit].tolist()
        texts = {each.id: each.text for each in read_documents(store, [features.ids[row] for row in best])}
        return [
            Similar(
                features.ids[row],
                round(scores.item(row), 4),
                round(topic.item(row), 4),
                round(style.item(row), 4) if share else None,
                excerpt(texts[features.ids[row]]),
            )
            for row in best
        ]

    return read_whole(workspace, read)


def _cosines(vectors: np.ndarray, row: int) -> np.ndarray:
    lengths = np.linalg.norm(vectors, axis=1)
    return vectors @ vectors[row] / np.maximum(lengths * lengths[row], 1e-12)
