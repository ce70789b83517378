"""An explanation as a py2neo `Subgraph`."""

from itertools import pairwise
from typing import TYPE_CHECKING

from semgraph.extras import needs_extra

if TYPE_CHECKING:
    from semgraph.categorize.explain import Explanation

with needs_extra("py2neo"):
    from py2neo import Node, Relationship, Subgraph


def as_subgraph(explanation: "Explanation") -> Subgraph:
    nodes: dict[tuple[str, str], Node] = {}
    edges: list[Relationship] = []

    def node(label: str, key: str, value: str) -> Node:
        return nodes.setdefault((label, value), Node(label, **{key: value}))

    document = node("Document", "id", explanation.decision.id)
    for candidate in explanation.candidates:
        category = node("Category", "path", candidate.category)
        edges.append(Relationship(document, "SCORES", category, score=candidate.score, **candidate.parts))
        for word in candidate.words:
            term = node("Term", "text", word.term)
            edges += [
                Relationship(document, "CONTAINS", term),
                Relationship(term, "SUPPORTS", category, share=word.share),
            ]
            if word.route:
                steps = [term, *(node("Synset", "name", name) for name in word.route.synsets), category]
                kinds = ["SENSE", *word.route.relations, "SEED_OF"]
                edges += [
                    Relationship(start, kind, end) for (start, end), kind in zip(pairwise(steps), kinds, strict=True)
                ]
        for similar in candidate.similar:
            other = node("Document", "id", similar.id)
            edges += [
                Relationship(document, "SIMILAR", other),
                Relationship(other, "SUPPORTS", category, share=similar.share),
            ]
    return Subgraph(nodes.values(), edges)
