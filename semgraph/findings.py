"""What the analyses of a library find. A category is given by its path."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Concept:
    synset: str
    lemma: str
    gloss: str
    #: Its share of the PageRank of all nouns that the documents lead to.
    score: float


@dataclass(frozen=True)
class Community:
    #: From 1, largest first.
    number: int
    name: str
    #: Those that set its documents apart, the most telling first.
    words: list[str]
    #: The most typical first.
    ids: list[str]
    #: Where most of its documents go, and their share; None without a taxonomy.
    category: str | None
    share: float | None


@dataclass(frozen=True)
class MissingCategory:
    community: Community
    #: How much worse its documents fit than they should, in standard deviations of the library's fit.
    shortfall: float


@dataclass(frozen=True)
class Split:
    category: str
    #: The communities into which its documents fall.
    parts: list[Community]


@dataclass(frozen=True)
class Overlap:
    category: str
    other: str
    #: Of the similarity links of `category`'s documents, those that go to `other`'s.
    share: float
    #: In `category`.
    documents: int


@dataclass(frozen=True)
class Duplicate:
    id: str
    #: The first to arrive of a group of documents that are nearly the same.
    original: str
    #: To the closest other in the group; 1 for the same text.
    similarity: float


@dataclass(frozen=True)
class DoubtfulLabel:
    id: str
    labels: list[str]
    suggested: str
    #: Shares of its neighbours' votes, for its labels and for the suggestion.
    agreeing: float
    against: float
