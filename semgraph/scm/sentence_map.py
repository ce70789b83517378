"""The Sentence Category Map: a SOM over sentences' counts of links and attributes (the paper's section 3)."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import scipy.linalg

from semgraph.errors import InputError
from semgraph.scm.results import History
from semgraph.scm.som import STAGES, Som, batch_training, membership, neighbourhood, online_training
from semgraph.text.sentence_attributes import ATTRIBUTES

TRAININGS = {"batch": batch_training, "online": online_training}

# Past this, the matrices between neurons outgrow a laptop's memory long before the map gains anything.
LARGEST_SIDE = 60
# Keeps the rarest links from being blown up to the size of common ones.
VARIANCE_FLOOR = 0.1
# Every direction gets this share of the variance between documents, so that a single document has a map too.
BETWEEN_FLOOR = 0.002
# The errors shown for each stage of training are measured on this many sentences.
HISTORY_SENTENCES = 2_000
STAGES_DRAWN = (0, STAGES // 10, STAGES // 4, STAGES // 2, STAGES)
# A neuron that wins few sentences or none borrows its traits from those next to it.
TRAIT_RADIUS = 0.4
# In spreads above the whole map's mean. Less than this does not show in a neuron's sentences.
LEAST_EXCESS = 0.3


@dataclass(frozen=True)
class MapSettings:
    side: int = 20
    training: str = "batch"
    #: Train on the counts as they are, as the paper does. The map then sorts sentences mostly by length.
    raw_counts: bool = False
    seed: int = 0

    def __post_init__(self) -> None:
        if not 2 <= self.side <= LARGEST_SIDE:
            raise InputError(f"A map's side must be from 2 to {LARGEST_SIDE} neurons, not {self.side}.")
        if self.training not in TRAININGS:
            raise InputError(f'There is no training "{self.training}". There are: {", ".join(TRAININGS)}.')
        if not 0 <= self.seed < 2**63:
            raise InputError(f"The seed must be a whole number from 0 up, not {self.seed}.")


@dataclass(frozen=True)
class MapModel:
    #: The link types seen in training, then the 14 attributes.
    features: tuple[str, ...]
    #: (features, features) a sentence's input to the SOM is sqrt(counts) @ projection; if None, its counts.
    projection: np.ndarray | None
    som: Som
    #: (neurons,) how many training sentences each neuron won.
    wins: np.ndarray
    #: (neurons, features) the mean counts of those sentences.
    traits: np.ndarray

    def place(self, counts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each sentence's winning neuron, and its distance from it."""
        inputs = som_inputs(counts, self.projection)
        winners = self.som.winners(inputs)
        return winners, self.som.distances(inputs, winners)

    def distinctive_traits(self, neuron: int, most: int = 6) -> dict[str, float]:
        """The mean counts that stand furthest above the whole map's."""
        usual = np.average(self.traits, axis=0, weights=self.wins)
        # Counts are roughly Poisson, so the root of the mean is their spread.
        excess = (self.traits[neuron] - usual) / np.sqrt(usual + 0.05)
        leading = [feature for feature in np.argsort(-excess, kind="stable")[:most] if excess[feature] > LEAST_EXCESS]
        return {self.features[feature]: round(float(self.traits[neuron, feature]), 2) for feature in leading}


@dataclass(frozen=True)
class TrainedMap:
    map: MapModel
    history: History
    quantization_error: float
    topographic_error: float


def feature_names(links: Iterable[str]) -> tuple[str, ...]:
    return (*sorted(set(links) - set(ATTRIBUTES)), *ATTRIBUTES)


def count_matrix(sentences: Sequence[Mapping[str, int]], features: Sequence[str]) -> np.ndarray:
    """(sentences, features). A link type that the map never met is left out."""
    columns = {feature: column for column, feature in enumerate(features)}
    matrix = np.zeros((len(sentences), len(features) + 1), np.float32)
    rows = np.repeat(np.arange(len(sentences)), [len(counts) for counts in sentences])
    places = np.array([columns.get(feature, -1) for counts in sentences for feature in counts], int)
    matrix[rows, places] = [count for counts in sentences for count in counts.values()]
    return matrix[:, :-1]


def som_inputs(counts: np.ndarray, projection: np.ndarray | None) -> np.ndarray:
    return counts if projection is None else np.sqrt(counts) @ projection


def train_map(
    counts: np.ndarray,
    documents: np.ndarray,
    features: Sequence[str],
    settings: MapSettings,
    advance: Callable[[int], None] = lambda stages: None,
) -> TrainedMap:
    """`counts` is (sentences, features), and `documents` numbers the document of each sentence."""
    projection = None if settings.raw_counts else style_projection(np.sqrt(counts), documents)
    inputs = som_inputs(counts, projection)
    stages = []
    for som in TRAININGS[settings.training](inputs, settings.side, settings.seed):
        stages.append(som)
        advance(1)
    won = membership(som.winners(inputs), len(som.weights))
    wins = won.sum(axis=1)
    # The floor gives a neuron far from any sentence the mean of them all.
    nearby = neighbourhood(settings.side, TRAIT_RADIUS) + 1e-12
    traits = nearby @ (won @ counts) / (nearby @ wins)[:, None]
    sentence_map = MapModel(tuple(features), projection, som, wins, traits)
    history = _history(stages, inputs[:: len(inputs) // HISTORY_SENTENCES + 1])
    return TrainedMap(sentence_map, history, som.quantization_error(inputs), som.topographic_error(inputs))


def style_projection(vectors: np.ndarray, documents: np.ndarray) -> np.ndarray:
    """Stretches the directions in which documents differ, and shrinks those that only vary within each.

    This is discriminant analysis with each document as its own class, so it needs no labels. Without it the map
    spends most of its neurons on sentence length.
    """
    centred = vectors - vectors.mean(axis=0, dtype=float)
    owned = membership(np.unique(documents, return_inverse=True)[1])
    sums = owned @ centred
    total = centred.T @ centred
    between = sums.T @ (sums / owned.sum(axis=1)[:, None]) + BETWEEN_FLOOR * total
    floor = VARIANCE_FLOOR * np.trace(total) / len(total) + 1e-9
    shares, axes = scipy.linalg.eigh(between, total + floor * np.eye(len(total)))
    # The symmetric root of the metric keeps each input closest to one feature, and has no arbitrary signs.
    stretches, directions = np.linalg.eigh((axes * shares) @ axes.T)
    projection = (directions * np.sqrt(stretches.clip(0))) @ directions.T
    spread = np.sqrt(np.trace(projection @ total @ projection) / centred.size)
    return (projection / (spread or 1)).astype(np.float32)


def _history(stages: list[Som], sample: np.ndarray) -> History:
    centre = sample.mean(axis=0)
    axes = np.linalg.eigh((sample - centre).T @ (sample - centre))[1][:, :-3:-1]
    return History(
        [som.quantization_error(sample) for som in stages],
        [som.topographic_error(sample) for som in stages],
        {stage: ((stages[stage].weights - centre) @ axes).tolist() for stage in STAGES_DRAWN},
    )
