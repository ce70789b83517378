"""The user's categories: a tree in which a category may have several parents."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from semgraph.errors import NotFoundError

CategoryPath = tuple[str, ...]
NAMES_LISTED = 12
CATCH_ALL_NAMES = {"other", "others", "misc", "misc.", "miscellaneous", "everything else", "none of the above"}


@dataclass(frozen=True)
class Category:
    #: Given by the taxonomy, or else the category's first path joined by "/".
    id: str
    name: str
    parents: tuple[str, ...] = ()
    description: str = ""
    examples: tuple[str, ...] = ()
    #: Other names for it, such as SKOS alternative labels.
    aliases: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, values: dict[str, Any]) -> "Category":
        return cls(**{name: tuple(value) if isinstance(value, list) else value for name, value in values.items()})  # type: ignore[arg-type]


def fold_name(name: str) -> str:
    """A name or joined path without the case and spacing that people vary."""
    return "/".join(" ".join(part.split()) for part in name.casefold().split("/"))


@dataclass(frozen=True)
class Taxonomy:
    """Categories in the user's order. The readers in `semgraph.inputs` check ids, parents and cycles."""

    categories: tuple[Category, ...]

    def __getitem__(self, category_id: str) -> Category:
        return self._by_id[category_id]

    def __contains__(self, category_id: object) -> bool:
        return category_id in self._by_id

    @cached_property
    def leaves(self) -> tuple[Category, ...]:
        parents = {parent for category in self.categories for parent in category.parents}
        return tuple(category for category in self.categories if category.id not in parents)

    @cached_property
    def catch_alls(self) -> frozenset[Category]:
        """Leaves such as "Other", which take what fits nowhere. With no other leaves, they are ordinary ones."""
        found = frozenset(leaf for leaf in self.leaves if set(fold_name(leaf.name).split("/")) <= CATCH_ALL_NAMES)
        return found if len(found) < len(self.leaves) else frozenset()

    def paths(self, category_id: str) -> list[CategoryPath]:
        """Every path from a root; the first is the one shown."""
        category = self[category_id]
        above = [path for parent in category.parents for path in self.paths(parent)]
        return [(*path, category.name) for path in above or [()]]

    def label(self, category_id: str) -> str:
        """The first path, joined by "/"."""
        return self._labels[category_id]

    def lineage(self, category_id: str) -> set[str]:
        """The category and all its ancestors, each once."""
        return {category_id}.union(*(self.lineage(parent) for parent in self[category_id].parents))

    def ids_under(self, category_id: str) -> list[str]:
        """The category and all its descendants."""
        return [category.id for category in self.categories if category_id in self.lineage(category.id)]

    def find(self, label: str) -> Category:
        """The category with this path, or else this id, or else this name or end of a path."""
        for index in self._label_indexes:
            found = index.get(fold_name(label), set())
            if len(found) == 1:
                return self[next(iter(found))]
            if found:
                choices = ", ".join(sorted(self.label(category_id) for category_id in found))
                raise NotFoundError(f'"{label}" could be any of: {choices}. Give the whole path.')
        labels = [self.label(category.id) for category in self.categories]
        more = f" and {len(labels) - NAMES_LISTED} more" if len(labels) > NAMES_LISTED else ""
        raise NotFoundError(f'There is no category "{label}". There are: {", ".join(labels[:NAMES_LISTED])}{more}.')

    @cached_property
    def _by_id(self) -> dict[str, Category]:
        return {category.id: category for category in self.categories}

    @cached_property
    def _labels(self) -> dict[str, str]:
        return {category.id: "/".join(self.paths(category.id)[0]) for category in self.categories}

    @cached_property
    def _label_indexes(self) -> tuple[dict[str, set[str]], ...]:
        by_path, by_id, by_ending = (defaultdict[str, set[str]](set) for _ in range(3))
        for category in self.categories:
            by_id[fold_name(category.id)].add(category.id)
            for path in self.paths(category.id):
                by_path[fold_name("/".join(path))].add(category.id)
                for start in range(1, len(path)):
                    by_ending[fold_name("/".join(path[start:]))].add(category.id)
        return by_path, by_id, by_ending
