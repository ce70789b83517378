"""WordNet as the rows that both loaders store: synsets first, then relations, then gloss links."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any

from semgraph.wordnet.network import RELATION_TYPES, Network

Row = tuple[Any, ...]


def synset_rows(network: Network) -> list[Row]:
    """(key, name, pos, lemmas, gloss, inflow)."""
    synsets = network.synsets
    keys = [f"|synset|{name}" for name in synsets.names]
    columns = keys, synsets.names, synsets.pos, synsets.lemmas, synsets.glosses, synsets.inflow.tolist()
    return list(zip(*columns, strict=True))


def link_rows(network: Network, ids: Sequence[object]) -> Iterator[Row]:
    """(source, target, type, weight, reverse weight or None), where `ids` names each synset."""
    relations, glosses = network.relations, network.gloss_links
    return zip(
        map(ids.__getitem__, chain(relations.sources, glosses.sources)),
        map(ids.__getitem__, chain(relations.targets, glosses.targets)),
        chain(map(RELATION_TYPES.__getitem__, relations.types), repeat("GLOSS")),
        chain(relations.weights.tolist(), glosses.weights.tolist()),
        chain(relations.reverse_weights.tolist(), repeat(None)),
        strict=False,
    )


def row_count(network: Network) -> int:
    return len(network.synsets.names) + len(network.relations.sources) + len(network.gloss_links.sources)
