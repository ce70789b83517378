"""Works out what an edited taxonomy changes, so that categories keep their identity and labels their place."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal

from semgraph.errors import InputError
from semgraph.store.judgements import Judgement
from semgraph.taxonomy import Category, Taxonomy, fold_name


@dataclass(frozen=True)
class CategoryEdit:
    change: Literal["added", "renamed", "moved", "described", "merged", "deleted"]
    #: Paths joined by "/".
    before: str | None
    after: str | None
    #: How many documents are confirmed in it.
    labels: int = 0


@dataclass(frozen=True)
class TaxonomyPlan:
    #: The new taxonomy, in which a category that was there before keeps its id.
    taxonomy: Taxonomy
    edits: list[CategoryEdit]
    #: New judgements for the documents whose categories have changed id.
    judgements: dict[str, Judgement]

    def check_labels(self) -> None:
        if orphans := [edit for edit in self.edits if edit.change == "deleted" and edit.labels]:
            listed = ", ".join(f'"{edit.before}" ({edit.labels:,})' for edit in orphans)
            raise InputError(
                f"The new taxonomy has no place for the confirmed labels in {listed}. Nothing was changed. "
                f'Say where they go: semgraph taxonomy apply FILE --map "{orphans[0].before}=NEW"'
            )


def plan_taxonomy(
    old: Taxonomy, new: Taxonomy, judgements: Mapping[str, Judgement], mapping: Mapping[str, str]
) -> TaxonomyPlan:
    """`mapping` sends old categories to new ones: a rename, or a merge if the new one is already spoken for."""
    mapped = {old.find(before).id: new.find(after).id for before, after in mapping.items()}
    same = _match(old, new, mapped)
    ids = _stable_ids(new, same, taken={category.id for category in old.categories})
    taxonomy = Taxonomy(
        tuple(
            replace(each, id=ids[each.id], parents=tuple(map(ids.__getitem__, each.parents))) for each in new.categories
        )
    )
    kept = {before: ids[after] for before, after in same.items()}
    merged = {before: ids[after] for before, after in mapped.items() if before not in kept}
    labels = defaultdict[str, int](int)
    carried = {}
    for document_id, judgement in judgements.items():
        for category_id in judgement.confirmed:
            labels[category_id] += 1
        # "Not A" does not mean "not the category that A was merged into".
        after = Judgement(_carried(judgement.confirmed, kept | merged), _carried(judgement.rejected, kept))
        if after != judgement:
            carried[document_id] = after
    return TaxonomyPlan(taxonomy, _edits(old, taxonomy, kept, merged, labels), carried)


def _match(old: Taxonomy, new: Taxonomy, mapped: Mapping[str, str]) -> dict[str, str]:
    """Old id to new id for the categories that are the same, by ever weaker signs."""
    same: dict[str, str] = {}

    def pair_by(sign: Callable[[Taxonomy, Category], Hashable], wanted: Callable[[Category], bool]) -> None:
        taken = set(same.values())
        groups = defaultdict[Hashable, tuple[list[str], list[str]]](lambda: ([], []))
        for category in old.categories:
            if category.id not in same and wanted(category):
                groups[sign(old, category)][0].append(category.id)
        for category in new.categories:
            if category.id not in taken:
                groups[sign(new, category)][1].append(category.id)
        same.update(
            (before[0], after[0]) for key, (before, after) in groups.items() if key and len(before) == len(after) == 1
        )

    def given_id(taxonomy: Taxonomy, category: Category) -> Hashable:
        return category.id if taxonomy is old or _has_own_id(taxonomy, category) else None

    def children(taxonomy: Taxonomy, category: Category) -> Hashable:
        return frozenset(fold_name(child.name) for child in taxonomy.categories if category.id in child.parents)

    def unmapped(category: Category) -> bool:
        return category.id not in mapped

    pair_by(given_id, unmapped)
    pair_by(lambda taxonomy, category: fold_name(taxonomy.label(category.id)), unmapped)
    pair_by(lambda _, category: fold_name(category.name), unmapped)
    for before, after in mapped.items():
        if after not in same.values():
            same[before] = after
    pair_by(children, unmapped)
    pair_by(lambda _, category: category.examples or category.description, unmapped)
    return same


def _has_own_id(taxonomy: Taxonomy, category: Category) -> bool:
    return category.id != taxonomy.label(category.id)


def _stable_ids(new: Taxonomy, same: Mapping[str, str], taken: set[str]) -> dict[str, str]:
    """The id that each new category is stored under: its own, or else its old one, or else one not in use."""
    ids = {category.id: category.id for category in new.categories if _has_own_id(new, category)}
    own = set(ids)
    ids |= {after: before for before, after in same.items() if after not in own and before not in own}
    taken = taken | own
    for category in new.categories:
        if category.id not in ids:
            tries = (category.id if number == 1 else f"{category.id} ({number})" for number in count(1))
            ids[category.id] = next(each for each in tries if each not in taken)
            taken.add(ids[category.id])
    return ids


def _carried(ids: tuple[str, ...], fates: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(fates[category_id] for category_id in ids if category_id in fates))


def _edits(
    old: Taxonomy, new: Taxonomy, kept: Mapping[str, str], merged: Mapping[str, str], labels: Mapping[str, int]
) -> list[CategoryEdit]:
    edits = []
    for before in old.categories:
        path, held = old.label(before.id), labels.get(before.id, 0)
        if before.id in merged:
            edits.append(CategoryEdit("merged", path, new.label(merged[before.id]), held))
        elif before.id not in kept:
            edits.append(CategoryEdit("deleted", path, None, held))
        else:
            after = new[kept[before.id]]
            if before.name != after.name:
                edits.append(CategoryEdit("renamed", path, new.label(after.id), held))
            if {kept.get(parent) for parent in before.parents} != set(after.parents):
                edits.append(CategoryEdit("moved", path, new.label(after.id), held))
            if replace(before, id=after.id, name=after.name, parents=after.parents) != after:
                edits.append(CategoryEdit("described", path, new.label(after.id), held))
    survivors = set(kept.values())
    return edits + [
        CategoryEdit("added", None, new.label(each.id)) for each in new.categories if each.id not in survivors
    ]
