"""Taxonomies from files, names, labels and Python values."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from semgraph.errors import InputError
from semgraph.inputs.limits import MAX_TAXONOMY_BYTES
from semgraph.inputs.nested_taxonomy import build_taxonomy, taxonomy_as_dict
from semgraph.inputs.sources import Source, load
from semgraph.inputs.tables import GRID_FORMATS
from semgraph.inputs.taxonomy_outline import outline_nodes
from semgraph.inputs.taxonomy_paths import PathTree, split_names, split_paths
from semgraph.inputs.taxonomy_syntax import parse_json, parse_yaml
from semgraph.inputs.taxonomy_table import table_nodes
from semgraph.taxonomy import Taxonomy

__all__ = ["as_taxonomy", "read_taxonomy", "taxonomy_as_dict", "taxonomy_from_labels", "taxonomy_from_names"]

OUTLINE_FORMATS = ("txt", "md", "markdown")
RDF_SYNTAXES = {"ttl": "turtle", "nt": "turtle", "rdf": "xml", "xml": "xml", "owl": "xml", "skos": "xml"}


def read_taxonomy(path: str | Path) -> Taxonomy:
    source = load(path, max_bytes=MAX_TAXONOMY_BYTES)
    return build_taxonomy(_nested_form(source), source.name)


def taxonomy_from_names(names: Iterable[str]) -> Taxonomy:
    """ "Sport > Golf" nests. So does "Sport/Golf" beside another "Sport/...", while "HIV/AIDS" stays one name."""
    return _from_paths(split_names(list(names)), "the category names")


def taxonomy_from_labels(labels: Iterable[str]) -> Taxonomy:
    """Each label is a path joined by "/". They may repeat."""
    return _from_paths(split_paths(list(dict.fromkeys(labels))), "the labels")


def as_taxonomy(value: Any) -> Taxonomy:
    """From a Taxonomy, a file's path, a list of names, or the nested form."""
    if isinstance(value, Taxonomy):
        return value
    if isinstance(value, str | os.PathLike):
        return read_taxonomy(Path(value))
    if not isinstance(value, Iterable):
        raise InputError("A taxonomy is a file's path, a list of names, or a nested dict.")
    if not isinstance(value, Mapping):
        value = list(value)
        if all(isinstance(name, str) for name in value):
            return taxonomy_from_names(value)
    return build_taxonomy(value, "the taxonomy")


def _from_paths(paths: list[list[str]], source_name: str) -> Taxonomy:
    tree = PathTree()
    for path in paths:
        tree.node(path)
    return build_taxonomy(tree.roots, source_name)


def _nested_form(source: Source) -> Any:
    format = source.format or _format_by_content(source.text)
    if format == "json":
        return parse_json(source)
    if format in ("yaml", "yml"):
        return parse_yaml(source)
    if format in GRID_FORMATS:
        return table_nodes(source)
    if format in RDF_SYNTAXES:
        from semgraph.inputs.skos import skos_nodes

        return skos_nodes(source, RDF_SYNTAXES[format])
    if format in OUTLINE_FORMATS:
        return outline_nodes(source)
    endings = ", ".join(("json", "yaml", *OUTLINE_FORMATS, *GRID_FORMATS, *RDF_SYNTAXES))
    raise source.error(f'a taxonomy cannot be read from ".{format}". The endings known are: {endings}.')


def _format_by_content(text: str) -> str:
    """For standard input and pipes, which have no ending."""
    signs = {
        "json": r"\A\s*[\[{]",
        "rdf": r"\A\s*<(\?xml|rdf:)",
        "ttl": r"(?i)^@?prefix\s.*<",
        "yaml": r"^categories:|^ *- name:",
    }
    return next((format for format, sign in signs.items() if re.search(sign, text, re.MULTILINE)), "txt")
