"""Graph Data Science on one library, and the links in which analyses leave their results."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from semgraph.batches import batched
from semgraph.errors import SemgraphError, UnavailableError
from semgraph.findings import Community, Concept, DoubtfulLabel, Overlap
from semgraph.store.libraries import delete_nodes
from semgraph.store.library_store import IDS_PER_BATCH, LibraryStore

#: Each type of result link, with the kinds of node that it goes from and to.
LINK_ENDS = {
    "IN_COMMUNITY": ("document", "community"),
    "DUPLICATE_OF": ("document", "document"),
    "LOOKS_LIKE": ("document", "category"),
    "OVERLAPS": ("category", "category"),
    "SPLITS_INTO": ("category", "community"),
}

#: The source's id, the target's id and the link's properties.
Link = tuple[str, str, Mapping[str, Any]]


@dataclass(frozen=True)
class Placement:
    #: The category's id; the best guess if the document is left for review, and None without a taxonomy.
    category: str | None
    status: str | None
    #: How well it fits that category, whatever the other categories' claims.
    fit: float | None


def require_gds(store: LibraryStore) -> None:
    if not (store.database.managed or store.read("analytics/has_gds")[0]["installed"]):
        raise UnavailableError(
            "This analysis needs the Graph Data Science plugin, which this Neo4j server lacks. Install it there, or "
            "unset NEO4J_URI to use semgraph's own server. Overlaps, duplicates, labels and graphml work without it."
        )


@contextmanager
def _projected(store: LibraryStore, query: str, **parameters: Any) -> Iterator[str | None]:
    """Yields the in-memory graph's name, or None if it has no links. The caller holds the library's lease."""
    require_gds(store)
    graph = f"semgraph-{store.name.encode().hex()}"
    # A command that was killed may have left one.
    store.read("analytics/drop_projection", graph=graph)
    try:
        yield graph if store.read(query, graph=graph, **parameters)[0]["links"] else None
    finally:
        with suppress(SemgraphError):
            store.read("analytics/drop_projection", graph=graph)


@contextmanager
def leiden(store: LibraryStore) -> Iterator[Callable[[float], list[list[str]]]]:
    """Yields a function from a resolution to each community's document ids, largest community first."""

    def groups_at(resolution: float) -> list[list[str]]:
        return [row["ids"] for row in store.read("analytics/leiden", graph=graph, resolution=resolution)]

    with _projected(store, "analytics/project_documents") as graph:
        yield groups_at


def page_rank(store: LibraryStore, categories: Sequence[str] | None, hub_discount: float, limit: int) -> list[Concept]:
    with _projected(store, "analytics/project_concepts", categories=categories) as graph:
        rows = store.read("analytics/page_rank", graph=graph, hub_discount=hub_discount, limit=limit) if graph else []
    return [Concept(**row) for row in rows]


def read_placements(store: LibraryStore) -> dict[str, Placement]:
    """Of usable documents, in the order that they arrived."""
    return {row["id"]: Placement(*row[1:]) for row in store.read("analytics/placements")}


def replace_links(store: LibraryStore, link_type: str, links: Iterable[Link]) -> None:
    _replace(store, link_type, *LINK_ENDS[link_type], None, list(links))


def replace_central(store: LibraryStore, category_id: str | None, concepts: Sequence[Concept]) -> None:
    kind, source = ("library", "") if category_id is None else ("category", category_id)
    links = [(source, each.synset, {"score": each.score, "rank": rank}) for rank, each in enumerate(concepts, 1)]
    _replace(store, "CENTRAL", kind, "synset", source, links)


def _replace(
    store: LibraryStore, link_type: str, kind: str, target_kind: str, source: str | None, links: Sequence[Link]
) -> None:
    def replace(inside: LibraryStore) -> None:
        inside.write("analytics/delete_links", type=link_type, kind=kind, id=source)
        inside.write("analytics/create_links", type=link_type, kind=kind, target_kind=target_kind, links=links)

    store.transact(replace)


def picture_nodes(store: LibraryStore) -> dict[str, dict[str, Any]]:
    """Properties by key."""
    return dict(map(tuple, store.read("analytics/export_nodes")))


def picture_links(store: LibraryStore, keys: Iterable[str]) -> Iterator[tuple[str, str, str, float]]:
    for batch in batched(keys, IDS_PER_BATCH):
        for source, links in store.read("analytics/export_links", keys=batch):
            yield from ((source, *link) for link in links)


def concepts_of_terms(store: LibraryStore, terms: Mapping[str, float], limit: int) -> list[str]:
    """The lemmas of the nouns that these weighted terms point to, strongest first."""
    return [row["lemma"] for row in store.read("analytics/concepts_of_terms", terms=list(terms.items()), limit=limit)]


def wordnet_topics(store: LibraryStore, least_members: int) -> list[str]:
    return [row["lemma"] for row in store.read("analytics/topics", least_members=least_members)]


def replace_communities(store: LibraryStore, communities: Sequence[Community]) -> None:
    def replace(inside: LibraryStore) -> None:
        delete_nodes(inside, "community")
        rows = [{"number": c.number, "name": c.name, "words": c.words, "size": len(c.ids)} for c in communities]
        inside.write("analytics/create_communities", communities=rows)
        members = (
            (each, str(community.number), dict[str, Any]()) for community in communities for each in community.ids
        )
        replace_links(inside, "IN_COMMUNITY", members)

    store.transact(replace)


def read_overlaps(store: LibraryStore, least_share: float, least_documents: int) -> list[Overlap]:
    """With category ids."""
    rows = store.read("analytics/overlaps", least_share=least_share, least_documents=least_documents)
    return [Overlap(**row) for row in rows]


def read_close_pairs(store: LibraryStore, least_similarity: float) -> list[tuple[str, str, float]]:
    return list(map(tuple, store.read("analytics/close_pairs", least_similarity=least_similarity)))


def read_doubtful_labels(store: LibraryStore, least_lead: float) -> list[DoubtfulLabel]:
    """With category ids."""
    return [DoubtfulLabel(**row) for row in store.read("analytics/doubtful_labels", least_lead=least_lead)]


def has_links(store: LibraryStore) -> bool:
    return store.read("analytics/has_links")[0]["linked"]
