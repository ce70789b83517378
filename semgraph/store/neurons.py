"""The map's nodes. A new map is staged beside the old one, which serves until one transaction swaps them."""

from collections.abc import Mapping, Sequence
from typing import Any

from semgraph.store.libraries import delete_nodes
from semgraph.store.library_store import LibraryStore

Properties = Mapping[str, Any]


def stage_neurons(store: LibraryStore, neurons: Sequence[Properties], edges: list[list[int]]) -> None:
    store.write("scm/stage_neurons", neurons=neurons, edges=edges)


def publish_map(store: LibraryStore, properties: Properties | None) -> None:
    """With None and nothing staged, the library is left with no map."""
    store.write("scm/publish_map", properties=properties)


def delete_unpublished_neurons(store: LibraryStore) -> None:
    for kind in ("next_neuron", "old_neuron"):
        delete_nodes(store, kind)


def read_map(store: LibraryStore) -> tuple[Properties, list[Properties]] | None:
    rows = store.read("scm/map")
    return (rows[0]["map"], rows[0]["neurons"]) if rows else None


def typical_sentences(store: LibraryStore, number: int, limit: int) -> tuple[int, list[Properties]]:
    """How many sentences the neuron wins, and the nearest of them."""
    [row] = store.read("scm/typical_sentences", number=number, limit=limit)
    return row["hits"], row["sentences"]
