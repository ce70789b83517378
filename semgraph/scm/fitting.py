"""From parsed documents to a map and the scaling of its hits. No database is involved."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from semgraph.errors import InputError
from semgraph.progress import progress
from semgraph.scm.hits import HitScaling, hit_histograms
from semgraph.scm.sentence_map import MapModel, MapSettings, TrainedMap, count_matrix, feature_names, train_map
from semgraph.scm.som import STAGES

#: The counts of links and attributes in each of a document's sentences.
DocumentCounts = Sequence[Mapping[str, int]]

# 250 a neuron at the default size. More would cost memory and not move the map.
TRAINING_SENTENCES = 100_000


@dataclass(frozen=True)
class FittedMap:
    trained: TrainedMap
    scaling: HitScaling


def fit_map(documents: Iterable[DocumentCounts], settings: MapSettings) -> FittedMap:
    """Reads documents until it has enough sentences, so give them in an order that is as good as random."""
    sample, total = [], 0
    for document in documents:
        sample.append(document)
        total += len(document)
        if total >= TRAINING_SENTENCES:
            break
    if not total:
        raise InputError("There is no English sentence to train a map on.")
    features = feature_names(chain.from_iterable(chain.from_iterable(sample)))
    counts = count_matrix(list(chain.from_iterable(sample)), features)
    owners = np.repeat(np.arange(len(sample)), list(map(len, sample)))
    with progress("Training the map", STAGES + 1) as advance:
        trained = train_map(counts, owners, features, settings, advance)
    hits = hit_histograms(owners, trained.map.place(counts)[0], (len(sample), settings.side**2))
    return FittedMap(trained, HitScaling.fit(trained.map, hits))


def place_sentences(model: MapModel, documents: Sequence[DocumentCounts]) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """For each document, its sentences' winners, and their distances from them."""
    winners, distances = model.place(count_matrix(list(chain.from_iterable(documents)), model.features))
    ends = np.cumsum(list(map(len, documents)))[:-1]
    return np.split(winners, ends), np.split(distances, ends)


def count_hits(winners: Sequence[Sequence[int] | np.ndarray], neurons: int) -> csr_array:
    """(documents, neurons) from each document's winners."""
    owners = np.repeat(np.arange(len(winners)), np.array(list(map(len, winners)), int))
    return hit_histograms(owners, np.fromiter(chain.from_iterable(winners), int), (len(winners), neurons))
