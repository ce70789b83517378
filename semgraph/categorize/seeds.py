"""What each leaf category starts from: terms, their senses, and a vector from the encoder."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from semgraph.store.spreading import Hop, Spreading
from semgraph.taxonomy import Category, Taxonomy
from semgraph.text.encoder import Encoder
from semgraph.text.terms import Analyser
from semgraph.text.words import FUNCTION_WORDS, TOKEN
from semgraph.wordnet.lexicon import Lexicon

# From 300 to 4,000 it makes little difference, and each is an edge to store.
SYNSETS_KEPT = 600
# The square root lets the many distant synsets count beside the few near ones.
LEVEL_POWER = 0.5
#: Forward and then back from there, which reaches sister terms; back, and back again.
SPREADING = Spreading(
    (
        Hop(0.3, passes_on=50),
        Hop(0.5, backward=True, onward=True),
        Hop(1.0, backward=True, passes_on=50),
        Hop(0.7, backward=True, onward=True),
    ),
    SYNSETS_KEPT,
    LEVEL_POWER,
)
#: A term activates only the leaves that it pulls towards most; more than this adds cost and no accuracy.
LEAVES_PER_TERM = 6

# The terms of each source, where those of the leaf's name weigh 1. An example is mostly about its own particulars,
# and its terms are needed less when an encoder reads it too.
ANCESTOR_WEIGHT = 0.3
DESCRIPTION_WEIGHT = 0.7
EXAMPLES_WEIGHT, EXAMPLES_WEIGHT_WITH_ENCODER = 0.3, 0.1
TERMS_KEPT = 40
# A seed term's own pull, beside that of its senses. It is all that a made-up name has.
OWN_TERMS_WEIGHT = 0.3

# What the encoder reads, and the weight of each. A bare name and one in a sentence err in different ways.
NAME_TEMPLATES = {"{}": 1.0, "An article about {}.": 1.0}
PATH_TEMPLATE, PATH_WEIGHT = "Category: {}", 0.5
ALIASES_READ_WEIGHT = 1.0
DESCRIPTION_READ_WEIGHT = 2.0
# For one example. Several average out each other's particulars, so their weight grows with the root of their number.
EXAMPLE_READ_WEIGHT = 0.7

_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")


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
    lexicon = analyser.lexicon
    prototypes = _prototypes(taxonomy, leaves, lexicon, encoder) if encoder else [None] * len(leaves)
    examples_weight = EXAMPLES_WEIGHT_WITH_ENCODER if encoder else EXAMPLES_WEIGHT
    own_terms = cache(lambda category_id: _own_terms(taxonomy[category_id], analyser, examples_weight))
    seeds = []
    for leaf, prototype in zip(leaves, prototypes, strict=True):
        lineage = sorted(taxonomy.lineage(leaf.id))
        terms = _blend((1.0 if each == leaf.id else ANCESTOR_WEIGHT, own_terms(each)) for each in lineage)
        terms = _unit(dict(sorted(terms.items(), key=lambda term: -term[1])[:TERMS_KEPT]))
        initials = _initials((taxonomy[each].name for each in lineage), lexicon)
        senses = _blend((weight, dict(lexicon.senses(term))) for term, weight in terms.items() if term not in initials)
        seeds.append(Seeds(_blend([(OWN_TERMS_WEIGHT, terms)]), _unit(senses), prototype))
    return seeds


def _own_terms(category: Category, analyser: Analyser, examples_weight: float) -> dict[str, float]:
    def weigh(*texts: str) -> dict[str, float]:
        counts = analyser.count_terms(" ; ".join(texts))
        return _unit({term: (1 + math.log(count)) * analyser.lexicon.rarity(term) for term, count in counts.items()})

    names = dict.fromkeys([category.name, _spaced(category.name, analyser.lexicon), *category.aliases])
    sources = [(1.0, names), (DESCRIPTION_WEIGHT, [category.description]), (examples_weight, category.examples)]
    return _blend((weight, weigh(*texts)) for weight, texts in sources)


def _spaced(name: str, lexicon: Lexicon) -> str:
    """A name from a program, such as "card_arrival" or "MeansOfTransport", as words. "iPhone" stays."""

    def split(word: str) -> str:
        parts = _CAMEL_HUMP.split(word)
        known = all(
            len(part) > 1 and (part in FUNCTION_WORDS or lexicon.base_forms(part)) for part in map(str.lower, parts)
        )
        return " ".join(parts) if known else word

    return " ".join(map(split, name.replace("_", " ").split()))


def _initials(names: Iterable[str], lexicon: Lexicon) -> set[str]:
    """Pairs of capitals that WordNet knows only in lower case: "HR" is not an hour, nor "ML" a millilitre."""
    tokens = (token for name in names for token in TOKEN.findall(name))
    return {token.lower() for token in tokens if len(token) == 2 and token.isupper() and token not in lexicon.acronyms}


def _prototypes(
    taxonomy: Taxonomy, leaves: Sequence[Category], lexicon: Lexicon, encoder: Encoder
) -> Sequence[np.ndarray | None]:
    readings = [_readings(taxonomy, leaf, lexicon) for leaf in leaves]
    texts = list(dict.fromkeys(text for reading in readings for text, _ in reading))
    vectors = dict(zip(texts, encoder.encode(texts), strict=True))
    sums = [np.sum([weight * vectors[text] for text, weight in reading], axis=0) for reading in readings]
    return [vector / np.linalg.norm(vector) for vector in sums]


def _readings(taxonomy: Taxonomy, leaf: Category, lexicon: Lexicon) -> list[tuple[str, float]]:
    path = [_spaced(name, lexicon) for name in taxonomy.paths(leaf.id)[0]]
    readings = [(template.format(path[-1]), weight) for template, weight in NAME_TEMPLATES.items()]
    readings.append((PATH_TEMPLATE.format(": ".join(path)), PATH_WEIGHT))
    readings += [(alias, ALIASES_READ_WEIGHT / len(leaf.aliases)) for alias in leaf.aliases]
    readings += [(example, EXAMPLE_READ_WEIGHT / math.sqrt(len(leaf.examples))) for example in leaf.examples]
    for category in map(taxonomy.__getitem__, sorted(taxonomy.lineage(leaf.id))):
        if category.description:
            weight = DESCRIPTION_READ_WEIGHT if category.id == leaf.id else ANCESTOR_WEIGHT
            readings.append((category.description, weight))
    return readings


def _blend(parts: Iterable[tuple[float, Mapping[str, float]]]) -> dict[str, float]:
    total = defaultdict[str, float](float)
    for weight, part in parts:
        for key, value in part.items():
            total[key] += weight * value
    return dict(total)


def _unit(weights: Mapping[str, float]) -> dict[str, float]:
    length = math.hypot(*weights.values())
    return {key: weight / length for key, weight in weights.items()}
