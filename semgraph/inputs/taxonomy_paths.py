"""Lists of paths, turned into the nested form."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from semgraph.inputs.limits import MAX_NESTING
from semgraph.inputs.nested_taxonomy import Node, located
from semgraph.inputs.values import clean_text
from semgraph.taxonomy import fold_name

# ">" nests between spaces or letters, but not as a comparison: "Age >65" is one name.
_ARROW = re.compile(r"\s+(?:>|->|>>|\u203a|\u00bb|\u2192)\s+|(?<=[^\W\d])>(?=[^\W\d])")


class PathTree:
    """Makes each category when a path first passes through it."""

    def __init__(self) -> None:
        self.roots: list[Node] = []
        self._nodes: dict[tuple[int, str], Node] = {}

    def node(self, path: Sequence[str], line: int | None = None) -> Node:
        siblings, node = self.roots, {}
        for name in path:
            key = (id(siblings), fold_name(clean_text(name)))
            if key not in self._nodes:
                self._nodes[key] = {"name": located(name, line), "children": []}
                siblings.append(self._nodes[key])
            node = self._nodes[key]
            siblings = node["children"]
        return node


def split_paths(texts: Sequence[str]) -> list[list[str]]:
    """For texts known to be paths: split at " > " if any has one, so that names may hold "/"; else at "/"."""
    has_arrows = any(_ARROW.search(text) for text in texts)
    return [_names(_ARROW.split(text) if has_arrows else text.split("/")) or [""] for text in texts]


def split_names(texts: Sequence[str]) -> list[list[str]]:
    """For texts that may be plain names: "/" nests only after a start that several share, so HIV/AIDS stays whole."""
    if any(_ARROW.search(text) for text in texts):
        return split_paths(texts)
    shared = Counter(start for text in {fold_name(text) for text in texts} for start in _starts(text.split("/")))
    paths = []
    for text in texts:
        parts = text.split("/")
        levels = sum(shared[fold_name(start)] > 1 for start in _starts(parts[:-1]))
        paths.append(_names([*parts[:levels], "/".join(parts[levels:])]) or [""])
    return paths


def _starts(parts: list[str]) -> list[str]:
    return ["/".join(parts[:end]) for end in range(1, min(len(parts), MAX_NESTING + 1) + 1)]


def _names(parts: Iterable[str]) -> list[str]:
    return [part.strip() for part in parts if part.strip()]
