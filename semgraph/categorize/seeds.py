"""What each leaf category starts from: terms, their senses, and a vector from the encoder."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from semgraph.taxonomy import Category, Taxonomy
from semgraph.text.encoder import Encoder
from semgraph.text.terms import Analyser

#: The parameters of `cypher/spread.cypher`: forward, back, back again, and back from where forward arrived.
HOPS = (
    {"from": 0, "backward": False, "weight": 0.3, "frontier": 200},
    {"from": 0, "backward": True, "weight": 1.0, "frontier": 200},
    {"from": 2, "backward": True, "weight": 0.7, "frontier": 100},
    {"from": 1, "backward": True, "weight": 0.5, "frontier": 100},
)
SYNSETS_KEPT = 1000
#: EVOKES weights are levels to this power, so that the many distant synsets count beside the few near ones.
LEVEL_POWER = 0.5
LEAVES_PER_TERM = 6

ANCESTOR_WEIGHT = 0.4
DESCRIPTION_WEIGHT = 0.7
EXAMPLES_WEIGHT = 0.3
TERMS_KEPT = 40
OWN_TERMS_WEIGHT = 0.3
TEMPLATES = (("{name}", 1.0), ("An article about {name}.", 1.0), ("Category: {path}", 0.5))


@dataclass(frozen=True)
class Seeds:
    #: The weights of EVOKES edges to terms.
    terms: dict[str, float]
    #: The weights of SEED edges to synsets, by name; of unit length.
    senses: dict[str, float]
    prototype: np.ndarray | None


def seed_leaves(
    taxonomy: Taxonomy, leaves: Sequence[Category], analyser: Analyser, encoder: Encoder | None
) -> list[Seeds]:
    seeds = []
    for leaf in leaves:
        terms = _seed_terms(taxonomy, leaf, analyser)
        senses = _unit(_blend((weight, dict(analyser.lexicon.senses(term))) for term, weight in terms.items()))
        prototype = _prototype(taxonomy, leaf, encoder) if encoder else None
        seeds.append(Seeds(_blend([(OWN_TERMS_WEIGHT, terms)]), senses, prototype))
    return seeds


def _seed_terms(taxonomy: Taxonomy, leaf: Category, analyser: Analyser) -> dict[str, float]:
    def weigh(*texts: str) -> dict[str, float]:
        counts = analyser.count_terms(". ".join(texts))
        return _unit({term: (1 + math.log(count)) * analyser.lexicon.rarity(term) for term, count in counts.items()})

    parts = []
    for category in map(taxonomy.__getitem__, sorted(taxonomy.lineage(leaf.id))):
        weight = 1.0 if category.id == leaf.id else ANCESTOR_WEIGHT
        parts += [
            (weight, weigh(category.name, *category.aliases)),
            (weight * DESCRIPTION_WEIGHT, weigh(category.description)),
            (weight * EXAMPLES_WEIGHT, weigh(*category.examples)),
        ]
    return _unit(dict(sorted(_blend(parts).items(), key=lambda term: -term[1])[:TERMS_KEPT]))


def _prototype(taxonomy: Taxonomy, leaf: Category, encoder: Encoder) -> np.ndarray:
    path = ": ".join(taxonomy.paths(leaf.id)[0])
    texts = [(template.format(name=leaf.name, path=path), weight) for template, weight in TEMPLATES]
    texts += [(leaf.description, 2.0)] if leaf.description else []
    texts += [(example, 0.7 / len(leaf.examples)) for example in leaf.examples]
    vector = np.array([weight for _, weight in texts], np.float32) @ encoder.encode([text for text, _ in texts])
    return vector / np.linalg.norm(vector)


def _blend(parts: Iterable[tuple[float, Mapping[str, float]]]) -> dict[str, float]:
    total = defaultdict[str, float](float)
    for weight, part in parts:
        for key, value in part.items():
            total[key] += weight * value
    return dict(total)


def _unit(weights: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {key: weight / length for key, weight in weights.items()}
