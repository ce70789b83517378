"""A library's nodes and relationships, read and written in bounded batches, whatever their kind."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from neo4j import Record

from semgraph.batches import batched
from semgraph.errors import InputError
from semgraph.store.archive_file import Archive, Counts, Links, Node, Properties
from semgraph.store.archive_values import Vector
from semgraph.store.library_store import LibraryStore

SYNSET_PREFIX = "|synset|"
LIBRARY_KEY = "library|"
#: Kinds of node that belong to a running command, not to the library.
TRANSIENT_KINDS = ("lease", "run", "staged")
#: What ties a node to its library, and the library to its cache. An import sets these afresh.
LOCAL_PROPERTIES = ("key", "library")
LOCAL_LIBRARY_PROPERTIES = ("name", "uid", "revision", "dropping")

KEYS_PER_PAGE = 20_000
# Either keeps a transaction within some tens of megabytes of the server's heap.
CHARACTERS_PER_BATCH = 4_000_000
LINKS_PER_BATCH = 25_000
#: What a node is taken to hold besides its text.
NODE_CHARACTERS = 2_000


def read_library(store: LibraryStore) -> Archive:
    """The caller holds the lease until the entries have been read."""
    [own] = store.read("archive/nodes", keys=[_whole(store, LIBRARY_KEY)])
    return Archive(
        store.name, _without(own["properties"], LOCAL_PROPERTIES + LOCAL_LIBRARY_PROPERTIES), _entries(store)
    )


def write_entries(store: LibraryStore, entries: Iterable[Node | Links]) -> Counts:
    """Into a library that has only its own node. Whatever the entries say, nothing outside it is changed."""
    counts = Counts()
    runs: Iterable[tuple[type, Any]] = groupby(entries, type)
    for kind, run in runs:
        if kind is Node:
            for nodes in batched(run, CHARACTERS_PER_BATCH, _characters):
                store.write("archive/create_nodes", nodes=[_node_row(store, node) for node in nodes])
                counts.nodes += len(nodes)
        else:
            for links in batched(run, LINKS_PER_BATCH, _link_count):
                counts.relationships += _create_links(store, links)
    return counts


def _entries(store: LibraryStore) -> Iterator[Node | Links]:
    for page in batched(_keys(store), CHARACTERS_PER_BATCH, lambda row: row["characters"] + NODE_CHARACTERS):
        for key, labels, properties in store.read("archive/nodes", keys=[row["key"] for row in page]):
            if (key := _relative(store, key)) != LIBRARY_KEY:
                yield Node(key, sorted(set(labels) - {"Semgraph"}), _without(properties, LOCAL_PROPERTIES))
    for page in batched(_keys(store), LINKS_PER_BATCH, lambda row: row["links"] + 1):
        for source, kind, targets in store.read("archive/links", keys=[row["key"] for row in page]):
            for some in batched(targets, LINKS_PER_BATCH):
                yield Links(_relative(store, source), kind, [(_relative(store, key), held) for key, held in some])


def _keys(store: LibraryStore) -> Iterator[Record]:
    after = _whole(store, "")
    while page := store.read("archive/keys", after=after, limit=KEYS_PER_PAGE):
        yield from (row for row in page if _kind(_relative(store, row["key"])) not in TRANSIENT_KINDS)
        after = page[-1]["key"]


def _node_row(store: LibraryStore, node: Node) -> list[Any]:
    if _kind(node.key) in ("", "library", *TRANSIENT_KINDS) or {"Library", "Synset"} & set(node.labels):
        raise InputError(f'The archive has a node "{node.key}", which cannot be part of a library.')
    vectors = {name: list(value) for name, value in node.properties.items() if isinstance(value, Vector)}
    properties = _without(node.properties, (*LOCAL_PROPERTIES, *vectors))
    return [_whole(store, node.key), node.labels, properties, [list(pair) for pair in vectors.items()]]


def _create_links(store: LibraryStore, batch: list[Links]) -> int:
    for links in batch:
        if links.source.startswith(SYNSET_PREFIX) and any(key.startswith(SYNSET_PREFIX) for key, _ in links.targets):
            raise InputError(f'The archive would change WordNet, at "{links.source}".')
    rows = [
        [_whole(store, links.source), links.type, [[_whole(store, key), held] for key, held in links.targets]]
        for links in batch
    ]
    created: int = store.write("archive/create_links", links=rows)[0]["created"]
    if created != sum(map(_link_count, batch)):
        raise InputError("The archive has relationships to nodes or synsets that do not exist.")
    return created


def _whole(store: LibraryStore, key: str) -> str:
    return key if key.startswith(SYNSET_PREFIX) else f"{store.name}|{key}"


def _relative(store: LibraryStore, key: str) -> str:
    return key.removeprefix(f"{store.name}|")


def _kind(key: str) -> str:
    return key.partition("|")[0]


def _characters(node: Node) -> int:
    return NODE_CHARACTERS + sum(len(value) for value in node.properties.values() if isinstance(value, str | list))


def _link_count(links: Links) -> int:
    return len(links.targets)


def _without(properties: Properties, names: tuple[str, ...]) -> Properties:
    return {name: value for name, value in sorted(properties.items()) if name not in names}
