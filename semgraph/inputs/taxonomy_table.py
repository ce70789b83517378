"""A taxonomy from a table: a column of paths, a column for each level, or names with their parents."""

import re
from dataclasses import replace
from typing import Any

from semgraph.inputs.limits import MAX_NESTING
from semgraph.inputs.nested_taxonomy import Node, located, nodes_from_links
from semgraph.inputs.sources import Source
from semgraph.inputs.tables import Row, header_position, read_grid
from semgraph.inputs.taxonomy_paths import PathTree, split_names, split_paths
from semgraph.inputs.values import as_typed, fold_header
from semgraph.progress import note
from semgraph.review_sheet import split_cell
from semgraph.taxonomy import Category, fold_name

_NOUN = r"(categor(y|ies)|topics?|class|label|group|theme|section|type|area|department|team|subject)"
#: What a column is for, by its folded header. The first match counts.
ROLES = {
    "path": rf"((full|{_NOUN}) )?paths?",
    "parent": rf"(parent|broader)( ({_NOUN}|id|name|code))?",
    "id": rf"({_NOUN} )?(id|code)",
    "description": rf"({_NOUN} )?(description|definition|scope notes?)",
    "examples": r"examples?( text| ?\d+)?",
    "aliases": r"alias(es)?|synonyms?",
    "level": rf"name|child|(main |top |(sub ?)*){_NOUN}( name)?|({_NOUN} )?(level|tier|l|{_NOUN}) ?\d+|top level",
}


def table_nodes(source: Source) -> list[Node]:
    grid = read_grid(source, lambda header: bool(_role(header)))
    rows = [(line, [as_typed(cell) for cell in cells]) for line, cells in grid]
    if not rows:
        return []
    width = max(len(cells) for _, cells in rows)
    rows = [(line, cells + [""] * (width - len(cells))) for line, cells in rows]
    roles, rows = _columns(source, rows)
    if "parent" in roles:
        return _linked_nodes(source, roles, rows)
    return _path_nodes(source, roles, rows)


def _role(header: str) -> str:
    return next((role for role, pattern in ROLES.items() if re.fullmatch(pattern, fold_header(header))), "")


def _columns(source: Source, rows: list[Row]) -> tuple[list[str], list[Row]]:
    """Each column's role, and the rows below the header."""
    start = header_position(rows, lambda header: bool(_role(header)))
    line, header = rows[start]
    roles = [_role(cell) for cell in header]
    if not any(roles):
        note(f'{source.name}: there is no header such as "path" or "level 1", so every row is read as a category.')
        return ["level"] * len(header), rows
    if not {"path", "level"} & set(roles):
        raise source.error(
            f"no column plainly holds the categories. The columns are {', '.join(filter(None, header))}. "
            'Call it "path" or "name", or call the levels "level 1", "level 2" and so on.',
            line,
        )
    if unused := [cell for cell, role in zip(header, roles, strict=True) if cell and not role]:
        note(f'{source.name}: these columns are not used: {", ".join(unused)}. Levels are "level 1", "level 2"...')
    for number, cells in rows[start + 1 :]:
        if any(cell and not name for cell, name in zip(cells, header, strict=True)):
            raise source.error("a cell has no header above it. Put quotes around text with a separator.", number)
    order = sorted(range(len(header)), key=lambda at: _depth(header[at]) if roles[at] == "level" else 0)
    body = [(number, [cells[at] for at in order]) for number, cells in rows[start + 1 :] if cells != header]
    return [roles[at] for at in order], body


def _depth(header: str) -> int:
    """ "Level 2" and "Subcategory" lie below "Level 1" and "Category", in whatever order the columns stand."""
    folded = fold_header(header)
    if number := re.search(r"\d+", folded):
        return int(number[0])
    return MAX_NESTING if folded in ("name", "child") else 1 + folded.count("sub")


def _cells(role: str, roles: list[str], cells: list[str]) -> list[str]:
    return [cell for cell, its_role in zip(cells, roles, strict=True) if its_role == role]


def _details(roles: list[str], cells: list[str]) -> dict[str, Any]:
    return {
        "id": "".join(_cells("id", roles, cells)[:1]),
        "description": " ".join(filter(None, _cells("description", roles, cells))),
        "examples": tuple(filter(None, _cells("examples", roles, cells))),
        "aliases": tuple(alias for cell in _cells("aliases", roles, cells) for alias in split_cell(cell)),
    }


def _path_nodes(source: Source, roles: list[str], rows: list[Row]) -> list[Node]:
    tree = PathTree()
    for (line, cells), path in zip(rows, _paths(source, roles, rows), strict=True):
        node = tree.node(path or [""], line)
        # A category may take several rows, one for each example.
        for key, value in _details(roles, cells).items():
            if isinstance(value, tuple):
                node[key] = node.get(key, ()) + value
            elif value and node.setdefault(key, value) != value:
                raise source.error(f'"{"/".join(path)}" already has another {key}. Rename or remove one.', line)
    return tree.roots


def _paths(source: Source, roles: list[str], rows: list[Row]) -> list[list[str]]:
    if "path" in roles:
        return split_paths([cells[roles.index("path")] for _, cells in rows])
    levels = [_cells("level", roles, cells) for _, cells in rows]
    if roles.count("level") == 1:
        return split_names([names[0] for names in levels])
    paths: list[list[str]] = [[]]
    for (line, _), names in zip(rows, levels, strict=True):
        # Empty cells on the left repeat the row above, as merged cells and outlines do.
        first = next((position for position, name in enumerate(names) if name), 0)
        if first > len(paths[-1]):
            raise source.error(f'"{names[first]}" has no category above it.', line)
        paths.append([*paths[-1][:first], *filter(None, names)])
    return paths[1:]


def _linked_nodes(source: Source, roles: list[str], rows: list[Row]) -> list[Node]:
    """A parent is given by id or name. Without ids, names serve as ids, and a parent needs no row of its own."""
    name_column = roles.index("level" if "level" in roles else "path")
    categories: dict[str, Category] = {}
    keys = []
    for line, cells in rows:
        details = _details(roles, cells)
        keys.append(key := details.pop("id") or fold_name(cells[name_column]))
        known = categories.setdefault(key, Category(key, located(cells[name_column], line), **details))
        if fold_name(known.name) != fold_name(cells[name_column]):
            raise source.error(f'the id "{key}" appears twice. Change one.', line)
    named: dict[str, list[str]] = {}
    for key, category in categories.items():
        named.setdefault(fold_name(category.name), []).append(key)
    for key, (line, cells) in zip(keys, rows, strict=True):
        if not (parent := cells[roles.index("parent")]):
            continue
        found = [parent] if parent in categories else named.get(fold_name(parent), [])
        if not found and "id" not in roles:
            found = named[fold_name(parent)] = [fold_name(parent)]
            categories[found[0]] = Category(found[0], located(parent, line))
        if len(found) != 1:
            raise source.error(f'the parent "{parent}" matches {len(found)} rows. Give the id of one.', line)
        categories[key] = replace(categories[key], parents=tuple(dict.fromkeys((*categories[key].parents, *found))))
    return nodes_from_links(categories.values(), source.name)
