"""What the map answers."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True)
class MapSummary:
    side: int
    parser: str
    training: str
    documents: int
    sentences: int
    #: Sentences that had no parse, or that crashed or stalled the parser. They are not on the map.
    failed_sentences: int
    #: Both as measured on the training sentences.
    quantization_error: float
    topographic_error: float


@dataclass(frozen=True)
class History:
    """How the map became ordered. Stage 0 is the random start."""

    quantization_errors: list[float]
    topographic_errors: list[float]
    #: For some stages, every neuron's weights on the first two principal axes of the sentences.
    positions: dict[int, list[list[float]]]


@dataclass(frozen=True)
class MapView:
    """Each list has one value a neuron, at row * side + column."""

    summary: MapSummary
    #: The mean distance to the neuron's lattice neighbours.
    u_matrix: list[float]
    hits: list[int]
    category_hits: dict[str, list[int]]
    #: For each link type and attribute, its mean count in the neuron's sentences.
    planes: dict[str, list[float]]
    history: History


@dataclass(frozen=True)
class TypicalSentence:
    document: str
    text: str
    distance: float


@dataclass(frozen=True)
class Neuron:
    row: int
    column: int
    hits: int
    #: The links and attributes that set it apart, with their mean counts.
    traits: dict[str, float]
    sentences: list[TypicalSentence]


@dataclass(frozen=True)
class Measures:
    vectors: str
    #: H(C), H(C|D) and I(C,D), in bits.
    content_entropy: float
    conditional_entropy: float
    mutual_information: float
    #: Between the centroids of each two classes. This and the next two are None without two classes.
    class_distances: list[list[float]] | None = None
    interclass_distance: float | None = None
    #: The mean interclass distance over the documents' spread about their centroids. Scale does not change it.
    separation: float | None = None


@dataclass(frozen=True)
class MapEvaluation:
    documents: int
    classes: list[str]
    measures: list[Measures]


@dataclass(frozen=True)
class Vectors:
    ids: list[str]
    features: list[str]
    #: (ids, features)
    matrix: "csr_array"
