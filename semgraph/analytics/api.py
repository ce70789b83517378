"""`Library.analytics`: what a library's graph says about its documents and its taxonomy."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from semgraph.analytics import communities as grouping
from semgraph.analytics.duplicates import group_duplicates
from semgraph.analytics.graphml import write_graphml
from semgraph.analytics.naming import Namer
from semgraph.categorize.access import changing, read_whole
from semgraph.categorize.workspace import Workspace
from semgraph.errors import InputError
from semgraph.findings import Community, Concept, DoubtfulLabel, Duplicate, MissingCategory, Overlap, Split
from semgraph.outputs import atomic_file
from semgraph.store import analytics as stored
from semgraph.store.libraries import State
from semgraph.taxonomy import Taxonomy

# At 0, "person" is central to everything; at 0.3, rare names crowd out the topics.
HUB_DISCOUNT = 0.15
# Unrelated categories share a few percent of their links; and a handful of documents shows nothing.
OVERLAP_SHARE = 0.15
OVERLAP_DOCUMENTS = 3
# Copies with small edits stay above this; different texts on one topic seldom reach it.
DUPLICATE_SIMILARITY = 0.9
# A label is doubted when another category leads it by this share of the neighbours' votes.
DOUBT_LEAD = 0.5


class Analytics:
    """Each analysis also stores its result in the graph, in place of its last one, for Neo4j Browser to show.

    `concepts`, `communities`, `propose_taxonomy`, `missing_categories` and `splits` need Graph Data Science.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._store = workspace, workspace.store

    def concepts(self, category: str | None = None, *, limit: int = 20) -> list[Concept]:
        """The central concepts of the library, or of the documents filed in or below a category, by PageRank."""
        if limit < 1:
            raise InputError(f"The limit must be at least 1, not {limit}.")
        with changing(self._workspace) as state:
            taxonomy = self._workspace.taxonomy(state)
            chosen = None if category is None else taxonomy.find(category).id
            below = None if chosen is None else taxonomy.ids_under(chosen)
            found = stored.page_rank(self._store, below, HUB_DISCOUNT, limit)
            stored.replace_central(self._store, chosen, found)
        return found

    def communities(self, *, resolution: float | None = None) -> list[Community]:
        """Groups of documents that are linked more to each other than to the rest. A higher resolution gives more."""
        with self._linked() as state, stored.leiden(self._store) as groups_at:
            return self._keep(state, groups_at(_checked(resolution)), self._namer(state))

    def propose_taxonomy(self, *, resolution: float | None = None) -> Taxonomy:
        """A taxonomy of up to two levels whose leaves are the communities. The library's own is left as it is."""
        with self._linked() as state, stored.leiden(self._store) as groups_at:
            namer = self._namer(state)
            leaves = self._keep(state, groups_at(_checked(resolution)), namer)
            return grouping.as_taxonomy(leaves, groups_at(_checked(resolution) * grouping.BRANCH_RESOLUTION), namer)

    def missing_categories(self) -> list[MissingCategory]:
        """Communities whose documents fit no category well, the worst first."""
        with self._linked(needs_taxonomy=True) as state, stored.leiden(self._store) as groups_at:
            taxonomy, placements = self._workspace.taxonomy(state), stored.read_placements(self._store)
            namer = self._namer(state)
            groups = grouping.fine_groups(groups_at, placements, grouping.PER_CATEGORY_FOR_MISSING)
            communities = self._keep(state, groups, namer)
            return grouping.missing_categories(communities, placements, namer, taxonomy)

    def splits(self, *, resolution: float | None = None) -> list[Split]:
        """Categories whose documents fall into several communities."""
        with self._linked(needs_taxonomy=True) as state, stored.leiden(self._store) as groups_at:
            taxonomy, placements = self._workspace.taxonomy(state), stored.read_placements(self._store)
            if resolution is None:
                groups = grouping.fine_groups(groups_at, placements, grouping.PER_CATEGORY_FOR_SPLITS)
            else:
                groups = groups_at(_checked(resolution))
            found = grouping.splits(self._keep(state, groups, self._namer(state)), placements, taxonomy)
            ids = {taxonomy.label(category.id): category.id for category in taxonomy.categories}
            links = [
                (ids[split.category], str(part.number), {"share": part.share})
                for split in found
                for part in split.parts
            ]
            stored.replace_links(self._store, "SPLITS_INTO", links)
        return found

    def overlaps(self) -> list[Overlap]:
        """Pairs of categories whose documents are often each other's neighbours, the most entangled first."""
        with self._linked(needs_taxonomy=True) as state:
            label, pairs = self._workspace.taxonomy(state).label, dict[frozenset[str], Overlap]()
            for each in stored.read_overlaps(self._store, OVERLAP_SHARE, OVERLAP_DOCUMENTS):
                pairs.setdefault(frozenset((each.category, each.other)), each)
            links = [(each.category, each.other, {"share": each.share}) for each in pairs.values()]
            stored.replace_links(self._store, "OVERLAPS", links)
        return [replace(each, category=label(each.category), other=label(each.other)) for each in pairs.values()]

    def duplicates(self, *, similarity: float | None = None) -> list[Duplicate]:
        """Documents that are at least this similar to another, each with the first of its group."""
        similarity = DUPLICATE_SIMILARITY if similarity is None else similarity
        if not 0 < similarity <= 1:
            raise InputError(f"The similarity must be above 0 and at most 1, not {similarity}.")
        with self._linked():
            ids = list(stored.read_placements(self._store))
            found = group_duplicates(ids, stored.read_close_pairs(self._store, similarity))
            links = [(each.id, each.original, {"similarity": each.similarity}) for each in found]
            stored.replace_links(self._store, "DUPLICATE_OF", links)
        return found

    def doubtful_labels(self) -> list[DoubtfulLabel]:
        """Confirmed labels that a document's neighbours contradict, the most doubtful first. None is changed."""
        with self._linked(needs_taxonomy=True) as state:
            label = self._workspace.taxonomy(state).label
            found = stored.read_doubtful_labels(self._store, DOUBT_LEAD)
            links = [(each.id, each.suggested, {"share": each.against}) for each in found]
            stored.replace_links(self._store, "LOOKS_LIKE", links)
        return [
            replace(each, labels=sorted(map(label, each.labels)), suggested=label(each.suggested)) for each in found
        ]

    def export_graphml(self, path: str | Path) -> None:
        """Categories, documents (without their text) and their concepts, for Gephi or NetworkX."""

        def write(_: State) -> None:
            nodes = stored.picture_nodes(self._store)
            write_graphml(scratch, nodes, stored.picture_links(self._store, nodes))

        with atomic_file(path) as scratch:
            read_whole(self._workspace, write)

    @contextmanager
    def _linked(self, *, needs_taxonomy: bool = False) -> Iterator[State]:
        """Holds the library, which must have links between its documents."""
        with changing(self._workspace) as state:
            name = self._store.name
            if needs_taxonomy and not self._workspace.taxonomy(state).categories:
                raise InputError(f'Library "{name}" has no taxonomy. `semgraph analyze taxonomy` proposes one.')
            if not stored.has_links(self._store):
                raise InputError(
                    f'No two documents of library "{name}" are linked as similar, and this analysis needs such links. '
                    "It takes a few documents, and the method hybrid or graph."
                )
            yield state

    def _namer(self, state: State) -> Namer:
        return Namer(self._store, state, self._workspace.features(state))

    def _keep(self, state: State, groups: Sequence[list[str]], namer: Namer) -> list[Community]:
        found = grouping.describe(groups, namer, stored.read_placements(self._store), self._workspace.taxonomy(state))
        stored.replace_communities(self._store, found)
        return found


def _checked(resolution: float | None) -> float:
    if resolution is None:
        return grouping.RESOLUTION
    if not 0 < resolution < math.inf:
        raise InputError(f"The resolution must be above 0, not {resolution}.")
    return float(resolution)
