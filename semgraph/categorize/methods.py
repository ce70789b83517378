"""The methods: what `graph`, `hybrid` and `paper` each do at the steps where they differ."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from semgraph.categorize import seeds
from semgraph.learning.fit import fit_model
from semgraph.learning.model import Evidence, Labels, Model
from semgraph.learning.weights import term_weights
from semgraph.store.terms import Senses
from semgraph.taxonomy import Category, Taxonomy
from semgraph.text.encoder import Encoder
from semgraph.text.terms import ANALYSER_VERSION, Analyser

METHODS = ("hybrid", "graph", "paper")
NLP_MODES = ("none", "pos", "parser")


class Method:
    """`hybrid`, and `graph`, which is the same without an encoder."""

    #: Documents are read again when this changes.
    version = ANALYSER_VERSION
    #: About a second of analysis.
    characters_per_batch = 4_000_000
    spreading = seeds.SPREADING
    leaves_per_term = seeds.LEAVES_PER_TERM

    def __init__(self) -> None:
        self.analyser = Analyser()

    def check(self, taxonomy: Taxonomy) -> None:
        """Raises if the method cannot work with this taxonomy."""

    def count_terms(self, texts: Sequence[str]) -> Sequence[Mapping[str, float]]:
        return [self.analyser.count_terms(text) for text in texts]

    def term_spans(self, text: str) -> list[tuple[str, int, int]]:
        return self.analyser.term_spans(text)

    def senses(self, term: str) -> Senses:
        return self.analyser.lexicon.senses(term)

    def term_weights(self, terms: Sequence[str], document_counts: np.ndarray, documents: int) -> np.ndarray:
        return term_weights(document_counts, documents, np.array(list(map(self.analyser.lexicon.rarity, terms))))

    def seed_leaves(self, taxonomy: Taxonomy, leaves: Sequence[Category], encoder: Encoder | None) -> list[seeds.Seeds]:
        return seeds.seed_leaves(taxonomy, leaves, self.analyser, encoder)

    def fit(self, evidence: Evidence, labels: Labels | None) -> Model:
        return fit_model(evidence, labels)


@cache
def method_for(name: str, nlp: str | None) -> Method:
    if name == "paper":
        from semgraph.categorize.paper import PaperMethod

        return PaperMethod(nlp)
    return Method()
