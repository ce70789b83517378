"""A taxonomy from an indented, bulleted or numbered list, Markdown headings, or one path a line."""

import re
from dataclasses import dataclass

from semgraph.inputs.nested_taxonomy import Node, located
from semgraph.inputs.sources import Source
from semgraph.inputs.taxonomy_paths import PathTree, split_names
from semgraph.progress import note

_ITEM = re.compile(
    r"(?P<indent>\s*)(?:(?P<hashes>#+)\s+|(?P<bullet>[-*+o]\s+|[\u2022\u25e6\u25aa\u00b7\u2013\uf0b7]\s*)"
    r"|(?P<number>\d+(?:\.\d+)+\.?|\d+[.)]|[a-z][.)])\s+)?(?P<text>.*)"
)
_DESCRIPTION = re.compile(r":\s+|\s+(?:-|--|\u2013|\u2014)\s+")
#: Fewer words after a colon or dash are part of the name, as in "Cards - Lost".
FEWEST_DESCRIPTION_WORDS = 3


@dataclass(frozen=True)
class _Item:
    line: int
    #: An item belongs to the nearest one above it that ranks lower.
    rank: tuple[int, ...]
    name: str
    description: str

    @property
    def is_heading(self) -> bool:
        return self.rank[0] == 0


def outline_nodes(source: Source) -> list[Node]:
    lines = enumerate(source.text.expandtabs(4).split("\n"), 1)
    filled = [(number, line) for number, line in lines if any(map(str.isalnum, line))]
    # One space on one line is a slip; on several, it is how this file indents.
    step = 1 if sum(bool(re.match(r" \S", line)) for _, line in filled) > 1 else 2
    items = [_item(number, line, step) for number, line in filled]
    headings = [item for item in items if item.is_heading]
    if len(items) > 1 and items[0].is_heading and all(item.rank > items[0].rank for item in headings[1:]):
        note(f'{source.name}: "{items[0].name}" is taken as the title, not as a category.')
        items = items[1:]
    if len({item.rank for item in items}) == 1:
        tree = PathTree()
        for item, path in zip(items, split_names([item.name for item in items]), strict=True):
            tree.node(path, item.line)["description"] = item.description
        return tree.roots
    roots: list[Node] = []
    open_levels: list[tuple[tuple[int, ...], list[Node]]] = [((), roots)]
    for item in items:
        while open_levels[-1][0] >= item.rank:
            open_levels.pop()
        node: Node = {"name": located(item.name, item.line), "description": item.description, "children": []}
        open_levels[-1][1].append(node)
        open_levels.append((item.rank, node["children"]))
    return roots


def _item(number: int, line: str, indent_step: int) -> _Item:
    parts = next(_ITEM.finditer(line))
    text = parts["text"].replace("**", "").strip().removesuffix(":")
    name, *rest = _DESCRIPTION.split(text, maxsplit=1)
    if not rest or len(rest[0].split()) < FEWEST_DESCRIPTION_WORDS:
        name, rest = text, [""]
    if parts["hashes"]:
        return _Item(number, (0, len(parts["hashes"])), name, rest[0])
    # At one indent: "1." holds "1.1" and "a)", and these or plain lines hold bullets.
    numbering = parts["number"] or ""
    level = 0 if not numbering else 2 if numbering[0].isalpha() else len(re.findall(r"\d+", numbering))
    return _Item(number, (1, len(parts["indent"]) // indent_step, bool(parts["bullet"]), level), name, rest[0])
