"""A taxonomy from SKOS."""

import logging
import re
from collections.abc import Iterable
from typing import Any

from rdflib import RDF, RDFS, SKOS, BNode, Graph, Literal, Namespace

from semgraph.inputs.nested_taxonomy import Node, nodes_from_links
from semgraph.inputs.sources import Source
from semgraph.taxonomy import Category

SKOS_XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
# Fixed, so that relative ids do not depend on where the file lies.
BASE = "http://taxonomy.invalid/"
# Editors abbreviate namespaces with entities. Any other kind could expand without end, or name another file.
_UNUSUAL_ENTITY = re.compile(r"""<!ENTITY(?!\s+[\w.-]+\s+("[^"&<]{0,200}"|'[^'&<]{0,200}')\s*>)""")

logging.getLogger("rdflib").addHandler(logging.NullHandler())


def skos_nodes(source: Source, syntax: str) -> list[Node]:
    """A concept's id is its URI. RDF has no order, so concepts come in the order of their names."""
    if syntax == "xml" and _UNUSUAL_ENTITY.search(source.text):
        raise source.error("it declares XML entities that are nested, long or external. Save it as Turtle.")
    graph = Graph()
    with source.parsing("SKOS in Turtle" if syntax == "turtle" else "SKOS in RDF/XML"):
        graph.parse(data=source.text.lstrip(), format=syntax, publicID=BASE)
    links = {*graph.subject_objects(SKOS.broader), *((low, high) for high, low in graph.subject_objects(SKOS.narrower))}
    typed = set(graph.subjects(RDF.type, SKOS.Concept))
    # A link to a concept that the file says nothing about points into another scheme.
    concepts = typed | {end for link in links for end in link if _labels(graph, end, "prefLabel")}
    if not concepts:
        raise source.error("it has no skos:Concept.")
    parents: dict[Any, list[Any]] = {concept: [] for concept in concepts}
    for narrower, broader in links:
        if narrower in concepts and broader in concepts:
            parents[narrower].append(broader)
    names = {concept: _name(graph, concept) for concept in concepts}
    ids = {each: names[each] if isinstance(each, BNode) else str(each).removeprefix(BASE) for each in concepts}

    def in_order(some: Iterable[Any]) -> list[Any]:
        return sorted(some, key=lambda concept: (names[concept].casefold(), ids[concept]))

    categories = [
        Category(
            id=ids[concept],
            name=names[concept],
            parents=tuple(ids[parent] for parent in in_order(parents[concept])),
            description=" ".join(_english(graph.objects(concept, SKOS.definition | SKOS.scopeNote))),
            examples=tuple(_english(graph.objects(concept, SKOS.example))),
            aliases=tuple(_labels(graph, concept, "altLabel") + _labels(graph, concept, "hiddenLabel")),
        )
        for concept in in_order(concepts)
    ]
    return nodes_from_links(categories, source.name)


def _name(graph: Graph, concept: Any) -> str:
    names = _labels(graph, concept, "prefLabel") or _english(graph.objects(concept, RDFS.label))
    names = names or sorted(map(str, graph.objects(concept, SKOS.prefLabel)))
    return names[0] if names else str(concept).replace("#", "/").rstrip("/").rpartition("/")[2]


def _labels(graph: Graph, concept: Any, kind: str) -> list[str]:
    return _english(graph.objects(concept, SKOS[kind] | SKOS_XL[kind] / SKOS_XL.literalForm))


def _english(values: Iterable[Any]) -> list[str]:
    """Those in English or in no stated language."""
    literals = (value for value in values if isinstance(value, Literal))
    return sorted({str(value) for value in literals if (value.language or "en").lower().split("-")[0] == "en"})
