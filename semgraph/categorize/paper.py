"""Bloom's associative network (2012). `docs/paper.md` says what was chosen where the paper is silent."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from semgraph.categorize.methods import Method
from semgraph.categorize.seeds import Seeds
from semgraph.learning.main_articles import main_article_model
from semgraph.learning.model import Evidence, Labels, Model
from semgraph.progress import note
from semgraph.store.spreading import Hop, Spreading
from semgraph.store.terms import Senses
from semgraph.taxonomy import Category, Taxonomy
from semgraph.text.encoder import Encoder
from semgraph.text.tagged_terms import TaggedAnalyser, split_term
from semgraph.text.terms import ANALYSER_VERSION

# spaCy reads about this much in a second.
TAGGED_CHARACTERS_PER_BATCH = 100_000


class PaperMethod(Method):
    version = f"{ANALYSER_VERSION}-paper-1"
    # Spreading backward from a main article once gives what it would receive from any document. The second hop
    # reaches sister terms. More hops, a decay, or keeping more synsets changed accuracy by less than a point.
    spreading = Spreading(
        (Hop(1.0, backward=True, passes_on=3000), Hop(1.0, backward=True, onward=True)),
        keep=8000,
        power=0.5,
        plain=True,
    )
    leaves_per_term = 20

    def __init__(self, nlp: str | None) -> None:
        super().__init__()
        self._tagged = TaggedAnalyser(self.analyser, nlp)
        if nlp != "none":
            self.characters_per_batch = TAGGED_CHARACTERS_PER_BATCH

    def check(self, taxonomy: Taxonomy) -> None:
        """Any taxonomy will do, but spaCy may be missing."""
        self._tagged.pipeline()

    def count_terms(self, texts: Sequence[str]) -> Sequence[Mapping[str, float]]:
        counted = [defaultdict[str, float](float) for _ in texts]
        for text, counts in zip(texts, counted, strict=True):
            for mention in self._tagged.mentions(text):
                counts[mention.term] += 1 + mention.link_share
        return list(map(dict, counted))

    def term_spans(self, text: str) -> list[tuple[str, int, int]]:
        return [(mention.term, mention.start, mention.end) for mention in self._tagged.mentions(text)]

    def senses(self, term: str) -> Senses:
        """No sense is preferred."""
        lemma, parts = split_term(term)
        names = [name for part in parts for name, _ in self.analyser.lexicon.senses(lemma, part)]
        return [(name, 1 / len(names)) for name in names]

    def term_weights(self, terms: Sequence[str], document_counts: np.ndarray, documents: int) -> np.ndarray:
        return np.array(list(map(self._importance, terms)))

    def seed_leaves(self, taxonomy: Taxonomy, leaves: Sequence[Category], encoder: Encoder | None) -> list[Seeds]:
        if lacking := [leaf for leaf in leaves if not (leaf.examples or leaf in taxonomy.catch_alls)]:
            others = f" and {len(lacking) - 1:,} more have" if lacking[1:] else " has"
            note(
                f'"{taxonomy.label(lacking[0].id)}"{others} no "examples" to serve as the main article, '
                "so names and descriptions stand in."
            )
        articles = [_main_article(taxonomy, leaf) for leaf in leaves]
        return [Seeds({}, self._activation(counts), None) for counts in self.count_terms(articles)]

    def fit(self, evidence: Evidence, labels: Labels | None) -> Model:
        """The paper learns from pairs only."""
        return main_article_model(evidence)

    def _importance(self, term: str) -> float:
        """Its idf over WordNet's glosses."""
        return self.analyser.lexicon.rarity(split_term(term)[0]) ** 2

    def _activation(self, counts: Mapping[str, float]) -> dict[str, float]:
        levels = defaultdict[str, float](float)
        for term, count in counts.items():
            for name, share in self.senses(term):
                levels[name] += count * self._importance(term) * share
        length = math.hypot(*levels.values())
        return {name: level / length for name, level in levels.items()}


def _main_article(taxonomy: Taxonomy, leaf: Category) -> str:
    # The leaf's name comes twice, so that it outweighs the path that its siblings share.
    stand_in = (*taxonomy.paths(leaf.id)[0], leaf.name, *leaf.aliases, leaf.description)
    return "\n\n".join(leaf.examples) or ".\n\n".join(stand_in)
