"""A library's taxonomy, as Category nodes."""

from collections import Counter
from dataclasses import asdict

from semgraph.store.library_store import LibraryStore
from semgraph.taxonomy import Category, Taxonomy


def read_taxonomy(store: LibraryStore) -> Taxonomy:
    return Taxonomy(tuple(Category.from_dict(dict(row)) for row in store.read("categories/list")))


def write_taxonomy(store: LibraryStore, taxonomy: Taxonomy) -> None:
    leaves = {leaf.id for leaf in taxonomy.leaves}
    leaves_below = Counter(above for leaf in leaves for above in taxonomy.lineage(leaf))
    categories = [
        asdict(category)
        | {
            "position": position,
            "path": taxonomy.paths(category.id)[0],
            "lineage": sorted(taxonomy.lineage(category.id)),
            "leaf": category.id in leaves,
            "leaves_below": leaves_below[category.id],
            "catch_all": category in taxonomy.catch_alls,
        }
        for position, category in enumerate(taxonomy.categories)
    ]
    store.write("categories/replace", categories=categories)


def count_documents(store: LibraryStore) -> dict[tuple[str | None, str], int]:
    """By category id and status."""
    return {(row["category"], row["status"]): row["documents"] for row in store.read("categories/counts")}
