"""Communities of documents, and what they say about the taxonomy: a whole one, missing categories, and splits."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, median, pstdev

from semgraph.analytics.naming import Namer
from semgraph.findings import Community, MissingCategory, Split
from semgraph.store.analytics import Placement
from semgraph.taxonomy import Category, Taxonomy

#: Leiden's resolution, at its textbook value.
RESOLUTION = 1.0
#: A proposed taxonomy's branches are the communities at this fraction of its leaves' resolution.
BRANCH_RESOLUTION = 0.25
#: A missing topic can only show as a community if there are more communities than leaves. So the resolution rises
#: through these values until there are this many for each leaf.
FINER_RESOLUTIONS = (1.0, 1.5, 2.0, 3.0, 4.5, 7.0, 10.0)
COMMUNITIES_PER_LEAF = 1.2
# Fewer documents than this are no topic.
FEWEST_DOCUMENTS = 3
# In standard deviations of fit. Topics that do have a category seldom fall this far short.
LEAST_SHORTFALL = 0.8
# A part of a split holds this share of the category, and this share of the part is in the category.
PART_SHARE = 0.2
PART_PURITY = 0.6

Placements = Mapping[str, Placement]


def describe(groups: Sequence[list[str]], namer: Namer, placements: Placements, taxonomy: Taxonomy) -> list[Community]:
    communities = []
    for number, ids in enumerate(groups, 1):
        naming = namer.name(ids)
        [(category, count)] = Counter(placements[each].category for each in ids).most_common(1)
        place = (None, None) if category is None else (taxonomy.label(category), count / len(ids))
        communities.append(Community(number, naming.name, naming.words, ids, *place))
    return communities


def as_taxonomy(communities: Sequence[Community], branches: Sequence[list[str]], namer: Namer) -> Taxonomy:
    """Each community is a leaf, under the branch that holds most of it, if that branch has other leaves."""
    branch_of = {each: number for number, ids in enumerate(branches) for each in ids}
    families = defaultdict(list)
    for community in communities:
        families[Counter(branch_of[each] for each in community.ids).most_common(1)[0][0]].append(community)
    categories = []
    for leaves in families.values():
        above: tuple[str, ...] = ()
        if len(leaves) > 1 and len(families) > 1:
            above = (namer.name([each for leaf in leaves for each in leaf.ids]).name,)
            categories.append(Category(above[0], above[0]))
        categories += [
            Category("/".join([*above, leaf.name]), leaf.name, above, ", ".join(leaf.words)) for leaf in leaves
        ]
    return Taxonomy(tuple(categories))


def missing_categories(communities: Sequence[Community], placements: Placements) -> list[MissingCategory]:
    """Communities that fit worse than the library's median document, and much worse than they should.

    Confidence cannot show them: with no category for hockey, its documents go to baseball with great confidence.
    But they fit baseball far worse than its own community does.
    """
    fits = {name: each.fit for name, each in placements.items() if each.fit is not None}
    if not fits or not (deviation := pstdev(fits.values())):
        return []
    usual = median(fits.values())
    measured = [
        (community, fmean(fits.get(each, usual) for each in community.ids))
        for community in communities
        if len(community.ids) >= FEWEST_DOCUMENTS
    ]
    expected: dict[str | None, float] = {}
    for community, fit in measured:
        expected[community.category] = max(expected.get(community.category, usual), fit)
    found = [
        MissingCategory(community, (expected[community.category] - fit) / deviation)
        for community, fit in measured
        if fit < usual and not _is_vouched_for(community, placements)
    ]
    return sorted((each for each in found if each.shortfall >= LEAST_SHORTFALL), key=lambda each: -each.shortfall)


def _is_vouched_for(community: Community, placements: Placements) -> bool:
    return 2 * sum(placements[each].status == "confirmed" for each in community.ids) > len(community.ids)


def splits(communities: Sequence[Community], placements: Placements, taxonomy: Taxonomy) -> list[Split]:
    """Categories whose documents fall into several large communities that are mostly their own."""
    sizes = Counter(taxonomy.label(each.category) for each in placements.values() if each.category is not None)
    parts = defaultdict(list)
    for community in communities:
        if community.category is not None and (share := community.share or 0) >= PART_PURITY:
            inside = round(share * len(community.ids))
            if inside >= max(FEWEST_DOCUMENTS, PART_SHARE * sizes[community.category]):
                parts[community.category].append(community)
    return [Split(category, found) for category, found in parts.items() if len(found) > 1]
