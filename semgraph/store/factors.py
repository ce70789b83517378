"""A library's learned factors on WordNet's weights.

A step that changes them records them whole, as an overlay. The Factor nodes that spreading reads are made from the
last overlay that stands, so learning, a reset, `undo` and recovery from a crash all take the one path.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from semgraph.batches import batched
from semgraph.store.libraries import delete_nodes, set_properties
from semgraph.store.library_store import LibraryStore

#: By the names of the source and the target synset.
Factors = Mapping[tuple[str, str], float]

FACTORS_PER_BATCH = 5000


@dataclass(frozen=True)
class LearnedEdge:
    #: Synsets, such as "fly.n.01".
    source: str
    target: str
    #: WordNet's relations between the two, in either direction.
    relations: list[str]
    #: What the weight from source to target is multiplied by.
    factor: float


def add_overlay(store: LibraryStore, step: int, factors: Factors) -> None:
    sources, targets = [source for source, _ in factors], [target for _, target in factors]
    store.write("pairs/add_overlay", step=step, sources=sources, targets=targets, factors=list(factors.values()))


def apply_overlay(store: LibraryStore) -> None:
    for due in store.read("pairs/overlay_due"):
        delete_nodes(store, "factor")
        for batch in batched(zip(due["sources"], due["targets"], due["factors"], strict=True), FACTORS_PER_BATCH):
            store.write("pairs/add_factors", factors=batch)
        set_properties(store, overlay=due["step"])


def read_factors(store: LibraryStore) -> Factors:
    return {(row["source"], row["target"]): row["factor"] for row in store.read("pairs/factors")}


def changed_most(store: LibraryStore, limit: int, *, rose: bool) -> list[LearnedEdge]:
    return [LearnedEdge(**row) for row in store.read("pairs/changed_most", rose=rose, limit=limit)]
