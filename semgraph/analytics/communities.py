"""Communities of documents, and what they say about the taxonomy: a whole one, missing categories, and splits."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from statistics import fmean, median, pstdev

from semgraph.analytics.naming import Namer
from semgraph.findings import Community, MissingCategory, Split
from semgraph.store.analytics import Placement
from semgraph.taxonomy import Category, Taxonomy

#: Leiden's resolution, at its textbook value.
RESOLUTION = 1.0
#: A proposed taxonomy's branches are the communities at this fraction of its leaves' resolution.
BRANCH_RESOLUTION = 0.25
# So few leaves need no branches, and what would join them is mostly chance.
LONGEST_FLAT_LIST = 8
# A missing topic or a part of a category shows only as a community of its own. So the resolution rises through these
# values until there are enough communities for each category in use, or until they average this few documents.
FINER_RESOLUTIONS = (1.0, 1.5, 2.0, 3.0, 4.5, 7.0, 10.0)
PER_CATEGORY_FOR_MISSING = 2.2
PER_CATEGORY_FOR_SPLITS = 1.1
SMALLEST_AVERAGE = 5
# A topic has this many documents, and this share of an average category's.
FEWEST_DOCUMENTS = 3
SMALLEST_SHARE = 0.3
# Fit is in standard deviations from the library's median. A missing topic fits worse than POOR_FIT, and falls
# LEAST_SHORTFALL short of its category's best community, or of LEAST_EXPECTED if that is better.
POOR_FIT = -0.2
LEAST_EXPECTED = -0.3
LEAST_SHORTFALL = 0.6
# It is not missing if some category's name describes it this well, relative to its own.
NAMED_ALREADY = 0.8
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
        if len(leaves) > 1 and len(families) > 1 and len(communities) > LONGEST_FLAT_LIST:
            above = (namer.name([each for leaf in leaves for each in leaf.ids]).name,)
            categories.append(Category(above[0], above[0]))
        categories += [
            Category("/".join([*above, leaf.name]), leaf.name, above, ", ".join(leaf.words)) for leaf in leaves
        ]
    return Taxonomy(tuple(categories))


def fine_groups(
    groups_at: Callable[[float], list[list[str]]], placements: Placements, per_category: float
) -> list[list[str]]:
    enough = min(per_category * _categories_in_use(placements), len(placements) / SMALLEST_AVERAGE)
    for resolution in FINER_RESOLUTIONS:
        if len(groups := groups_at(resolution)) >= enough:
            break
    return groups


def missing_categories(
    communities: Sequence[Community], placements: Placements, namer: Namer, taxonomy: Taxonomy
) -> list[MissingCategory]:
    """Communities that fit poorly, and much worse than they should.

    Confidence cannot show them: with no category for hockey, its documents go to baseball with great confidence.
    But they fit baseball far worse than its own community does.
    """
    fits = {name: each.fit for name, each in placements.items() if each.fit is not None}
    if not fits or not (deviation := pstdev(fits.values())):
        return []
    usual, names = median(fits.values()), [category.name for category in taxonomy.categories]
    measured = [
        (community, (fmean(fits.get(each, usual) for each in community.ids) - usual) / deviation)
        for community in communities
    ]
    expected: dict[str | None, float] = {}
    for community, fit in measured:
        expected[community.category] = max(expected.get(community.category, LEAST_EXPECTED), fit)
    fewest = max(FEWEST_DOCUMENTS, SMALLEST_SHARE * len(placements) / _categories_in_use(placements))
    found = [
        MissingCategory(community, shortfall)
        for community, fit in measured
        if fit < POOR_FIT
        and (shortfall := expected[community.category] - fit) >= LEAST_SHORTFALL
        and len(community.ids) >= fewest
        and not _is_vouched_for(community, placements)
        and namer.rivalry(community.ids, community.name, names) < NAMED_ALREADY
    ]
    return sorted(found, key=lambda each: -each.shortfall)


def _categories_in_use(placements: Placements) -> int:
    return len({each.category for each in placements.values()})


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
