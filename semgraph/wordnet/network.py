"""WordNet as a weighted network, in arrays ready for bulk loading. Edges name synsets by their position."""

from dataclasses import dataclass

import numpy as np

from semgraph.wordnet.cache import load_arrays, unpack

#: Relationship type -> WordNet's pointer symbol.
#: The inverses (hyponyms, meronyms, domain members) are the same edges read backwards.
RELATIONS = {
    "HYPERNYM": "@",
    "INSTANCE_OF": "@i",
    "MEMBER_OF": "#m",
    "PART_OF": "#p",
    "SUBSTANCE_OF": "#s",
    "TOPIC_DOMAIN": ";c",
    "REGION_DOMAIN": ";r",
    "USAGE_DOMAIN": ";u",
    "ENTAILS": "*",
    "CAUSES": ">",
    "ALSO_SEE": "^",
    "PERTAINS_TO": "\\",
    "PARTICIPLE_OF": "<",
    "ATTRIBUTE": "=",
    "SIMILAR_TO": "&",
    "VERB_GROUP": "$",
    "ANTONYM": "!",
    "DERIVATION": "+",
}
RELATION_TYPES = tuple(RELATIONS)
#: WordNet lists these from both ends; they are stored once.
SYMMETRIC_TYPES = frozenset({"ATTRIBUTE", "SIMILAR_TO", "VERB_GROUP", "ANTONYM", "DERIVATION"})


@dataclass(frozen=True)
class Synsets:
    names: list[str]
    #: "n", "v", "a", "s" or "r".
    pos: list[str]
    lemmas: list[list[str]]
    glosses: list[str]
    #: The length of the vector of weights that arrive at each synset; backward spreading divides by it. Never 0.
    inflow: np.ndarray


@dataclass(frozen=True)
class Relations:
    """The weights that leave a synset sum to 1. A pair linked by several relations shares its weight among them."""

    sources: np.ndarray
    targets: np.ndarray
    #: Positions in RELATION_TYPES.
    types: np.ndarray
    weights: np.ndarray
    #: From target to source.
    reverse_weights: np.ndarray


@dataclass(frozen=True)
class GlossLinks:
    """From a synset to the likely senses of its definition's words. Each synset's weights have unit length."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray


@dataclass(frozen=True)
class Network:
    synsets: Synsets
    relations: Relations
    gloss_links: GlossLinks


def load_network() -> Network:
    arrays = load_arrays("network")
    names = unpack(arrays["names"])
    synsets = Synsets(
        names=names,
        pos=[name.rsplit(".", 2)[1] for name in names],
        lemmas=[line.split("|") for line in unpack(arrays["lemmas"])],
        glosses=unpack(arrays["glosses"]),
        inflow=arrays["inflow"],
    )
    relations = Relations(*arrays["relations"], *arrays["relation_weights"])
    sources, targets = arrays["gloss_links"]
    return Network(synsets, relations, GlossLinks(sources, targets, arrays["gloss_weights"]))
