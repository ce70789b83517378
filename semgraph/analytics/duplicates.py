"""Groups of documents that are nearly the same."""

from collections.abc import Iterable, Sequence

from scipy.cluster.hierarchy import DisjointSet

from semgraph.findings import Duplicate


def group_duplicates(ids: Sequence[str], pairs: Iterable[tuple[str, str, float]]) -> list[Duplicate]:
    """All but the first of each connected group. `ids` are in the order that they arrived, and so are the groups."""
    groups, closest = DisjointSet(ids), dict[str, float]()
    for first, second, similarity in pairs:
        groups.merge(first, second)
        for each in (first, second):
            closest[each] = max(closest.get(each, 0.0), min(similarity, 1.0))
    members: dict[str, list[str]] = {}
    for each in filter(closest.__contains__, ids):
        members.setdefault(groups[each], []).append(each)
    return [Duplicate(copy, original, closest[copy]) for original, *copies in members.values() for copy in copies]
