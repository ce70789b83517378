"""The nested form of a taxonomy. Every format is read into it, and checked here."""

import difflib
import graphlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.limits import MAX_CATEGORIES, MAX_ID_CHARACTERS, MAX_NESTING
from semgraph.inputs.values import as_typed, clean_text, fold_header
from semgraph.progress import note
from semgraph.taxonomy import Category, Taxonomy, fold_name

Node = dict[str, Any]
KEYS = ("name", "id", "description", "examples", "aliases", "children")
KEY_SYNONYMS = {
    **dict.fromkeys(("label", "title"), "name"),
    **dict.fromkeys(("definition", "desc"), "description"),
    **dict.fromkeys(("subcategories", "sub categories", "categories"), "children"),
    **dict.fromkeys(("synonyms", "alias"), "aliases"),
    "example": "examples",
}


class Located(str):
    """Text that knows the line it came from."""

    line: int | None = None


def located(text: str, line: int | None) -> Located:
    result = Located(text)
    result.line = line
    return result


def build_taxonomy(value: Any, source_name: str) -> Taxonomy:
    if isinstance(value, Mapping):
        # Beside the list of categories, a file may give its own name, version and the like.
        wrapped = [inner for key, inner in value.items() if fold_header(str(key)) in ("categories", "taxonomy")]
        value = wrapped[0] if wrapped else value
    builder = _Builder(source_name)
    builder.add(value, None, 1)
    if not builder.categories:
        raise InputError(f"{source_name}: it has no categories.")
    if builder.unused_keys:
        note(f"{source_name}: these keys are not used: {', '.join(sorted(builder.unused_keys))}.")
    categories = tuple(builder.categories.values())
    check_structure(categories, source_name)
    return Taxonomy(categories)


def taxonomy_as_dict(taxonomy: Taxonomy) -> dict[str, list[Node]]:
    """The nested file form, with ids. Under a second parent, a category has only its name and id."""
    children: dict[str | None, list[Category]] = {}
    for category in taxonomy.categories:
        for parent in category.parents or (None,):
            children.setdefault(parent, []).append(category)

    def node(category: Category, parent: str | None) -> Node:
        if parent is not None and parent != category.parents[0]:
            return {"name": category.name, "id": category.id}
        details = {
            "description": category.description,
            "aliases": list(category.aliases),
            "examples": list(category.examples),
            "children": [node(child, category.id) for child in children.get(category.id, [])],
        }
        return {"name": category.name, "id": category.id} | {key: value for key, value in details.items() if value}

    return {"categories": [node(root, None) for root in children.get(None, [])]}


def nodes_from_links(categories: Iterable[Category], source_name: str) -> list[Node]:
    """The nested form of categories that name their parents."""
    categories = tuple(categories)
    check_structure(categories, source_name)
    return taxonomy_as_dict(Taxonomy(categories))["categories"]


def check_structure(categories: Iterable[Category], source_name: str) -> None:
    """Refuses a cycle, and more levels or paths than the limits allow."""
    by_id = {category.id: category for category in categories}
    try:
        order = list(graphlib.TopologicalSorter({key: value.parents for key, value in by_id.items()}).static_order())
    except graphlib.CycleError as error:
        cycle = " > ".join(by_id[category_id].name for category_id in error.args[1])
        raise InputError(f"{source_name}: the categories form a cycle: {cycle}. Remove one of these links.") from error
    depth, paths = Counter[str](), Counter[str]()
    for category_id in order:
        parents = by_id[category_id].parents
        depth[category_id] = 1 + max((depth[parent] for parent in parents), default=0)
        paths[category_id] = sum(paths[parent] for parent in parents) or 1
        _check_limits(source_name, depth[category_id], paths[category_id])
    _check_limits(source_name, 1, paths.total())


def _check_limits(where: str, depth: int, count: int) -> None:
    if depth > MAX_NESTING:
        raise InputError(f"{where}: the categories are nested more than {MAX_NESTING} deep, which is the limit.")
    if count > MAX_CATEGORIES:
        raise InputError(f"{where}: there are more than {MAX_CATEGORIES:,} categories, which is the limit.")


class _Builder:
    def __init__(self, source_name: str) -> None:
        self.source_name = source_name
        self.categories: dict[str, Category] = {}
        self.labels: dict[str, str] = {}
        self.first_at: dict[str, tuple[str, Any]] = {}
        self.entries = 0
        self.unused_keys: set[str] = set()

    def add(self, value: Any, parent: str | None, depth: int) -> None:
        siblings: dict[str, Any] = {}
        for node in self._nodes(value):
            self.entries += 1
            written = node.get("name")
            _check_limits(self._where(written), depth, self.entries)
            name = " ".join(self._text(written, "name", written).split())
            given_id = self._text(node.get("id"), "id", written)
            if not name and given_id not in self.categories:
                raise InputError(f"{self._where(written, *node.values(), *node)}: a category has no name.")
            name = name or self.categories[given_id].name
            label = f"{self.labels[parent]}/{name}" if parent else name
            folded = fold_name(label)
            category_id = given_id or self.first_at.get(folded, (label,))[0]
            first_id, first_written = self.first_at.setdefault(folded, (category_id, written))
            if folded in siblings or first_id != category_id:
                raise self._twice(f'"{label}"', first_written, written)
            siblings[folded] = written
            self.labels.setdefault(category_id, label)
            self._merge(self._category(node, category_id, name, parent), written, bool(given_id))
            self.add(node.get("children"), category_id, depth + 1)

    def _category(self, node: Node, category_id: str, name: str, parent: str | None) -> Category:
        written = node.get("name")
        if len(category_id) > MAX_ID_CHARACTERS:
            raise InputError(f"{self._where(written)}: a path or id is over {MAX_ID_CHARACTERS:,} characters long.")
        description = self._text(node.get("description"), "description", written)
        examples, aliases = (self._texts(node.get(key), key, written) for key in ("examples", "aliases"))
        return Category(category_id, name, (parent,) if parent else (), description, examples, aliases)

    def _merge(self, category: Category, written: Any, has_given_id: bool) -> None:
        """An id met again gives its category another parent."""
        known = self.categories.setdefault(category.id, category)
        if known is category:
            return
        first_written = self.first_at[fold_name(self.labels[known.id])][1]
        if fold_name(known.name) != fold_name(category.name) or not (has_given_id or category.parents == known.parents):
            raise self._twice(f'the id "{category.id}"', first_written, written)
        self.categories[category.id] = replace(
            known,
            parents=tuple(dict.fromkeys(known.parents + category.parents)),
            description=known.description or category.description,
            examples=tuple(dict.fromkeys(known.examples + category.examples)),
            aliases=tuple(dict.fromkeys(known.aliases + category.aliases)),
        )

    def _nodes(self, value: Any) -> Iterator[Node]:
        """Besides the full form, a category may be a bare name, or a name that maps to its children or description."""
        for item in value if isinstance(value, list | tuple) else [value] if value else []:
            if not isinstance(item, Mapping):
                yield {"name": item}
            elif any(_key(key) in ("name", "id") and not _is_branch(inner) for key, inner in item.items()):
                yield self._full_node(item)
            else:
                yield from (self._short_node(name, inner) for name, inner in item.items())

    def _short_node(self, name: Any, inner: Any) -> Node:
        if name in KEYS:
            raise InputError(f'{self._where(name, inner)}: a category with "{name}" has no "name".')
        if isinstance(inner, Mapping) and inner and all(_key(key) in KEYS for key in inner):
            return {"name": name} | self._full_node(inner)
        return {"name": name, "children" if _is_branch(inner) else "description": inner}

    def _full_node(self, item: Mapping[Any, Any]) -> Node:
        """A key of the user's own is passed over, unless it may be a misspelling or hold categories."""
        for key, inner in item.items():
            if _key(key) in KEYS:
                continue
            if (
                _is_branch(inner)
                or _key(key).startswith("parent")
                or difflib.get_close_matches(_key(key), KEYS, cutoff=0.75)
            ):
                where = self._where(key, *item.values())
                raise InputError(f'{where}: "{key}" is not a key of a category. The keys are: {", ".join(KEYS)}.')
            self.unused_keys.add(str(key))
        return {_key(key): inner for key, inner in item.items()}

    def _text(self, value: Any, key: str, near: Any) -> str:
        if _is_branch(value):
            raise InputError(f'{self._where(near)}: expected text for "{key}", not a list or mapping.')
        return clean_text(as_typed(value))

    def _texts(self, value: Any, key: str, near: Any) -> tuple[str, ...]:
        items = value if isinstance(value, list | tuple) else [value]
        return tuple(filter(None, (self._text(item, key, near) for item in items)))

    def _twice(self, what: str, first: Any, second: Any) -> InputError:
        lines = [getattr(written, "line", None) for written in (first, second)]
        where = f" (lines {lines[0]} and {lines[1]})" if all(lines) else ""
        return InputError(f"{self.source_name}: {what} appears twice{where}. Rename or remove one.")

    def _where(self, *near: Any) -> str:
        line = next((value.line for value in near if isinstance(value, Located) and value.line), None)
        return f"{self.source_name}, line {line}" if line else self.source_name


def _key(key: Any) -> str:
    folded = fold_header(str(key))
    return KEY_SYNONYMS.get(folded, folded)


def _is_branch(value: Any) -> bool:
    return isinstance(value, Mapping | list | tuple)
