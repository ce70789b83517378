"""Why a document scores as it does: every part of the score, and the words, paths and documents behind them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from semgraph.categorize.answers import answers
from semgraph.categorize.methods import method_for
from semgraph.categorize.scoring import support
from semgraph.decisions import Decision
from semgraph.store.documents import read_documents
from semgraph.store.libraries import State
from semgraph.store.library_store import LibraryStore
from semgraph.store.model import read_centroid
from semgraph.store.scores import Parts, Route, score_documents, strongest_routes
from semgraph.taxonomy import Taxonomy
from semgraph.text.encoder import load_encoder

LEAVES_EXPLAINED = 2
WORDS_EXPLAINED = 10
SIMILAR_EXPLAINED = 5


@dataclass(frozen=True)
class WordEvidence:
    term: str
    #: What it adds to the score through the network, and as a word learned for the category.
    network: float
    learned: float
    #: Both together, as a share of all that speaks for the category.
    share: float
    #: The strongest WordNet route to the category; None for a word of its name that WordNet lacks, or a learned one.
    route: Route | None
    #: Where it stands in the text, as (start, end).
    spans: list[tuple[int, int]]

    @property
    def path(self) -> list[str]:
        """Such as ["goalkeeper", "soccer"]."""
        steps = [self.term, *(lemma.replace("_", " ") for lemma in (self.route.lemmas if self.route else ()))]
        words = [step.partition(" (")[0].casefold() for step in steps]  # The paper's terms read "fly (verb)".
        return [step for at, step in enumerate(steps) if at == 0 or words[at] != words[at - 1]]


@dataclass(frozen=True)
class SimilarEvidence:
    id: str
    #: Where that document is filed, or its best guess.
    category: str | None
    confirmed: bool
    amount: float
    share: float


@dataclass(frozen=True)
class Candidate:
    category: str
    score: float
    #: "offset", "network", "words", "meaning", "style" and "neighbours". They add up to the score.
    parts: dict[str, float]
    words: list[WordEvidence]
    #: The passage whose meaning is nearest the category; None without an encoder.
    passage: str | None
    similar: list[SimilarEvidence]


@dataclass(frozen=True)
class Explanation:
    #: What is stored. The candidates are scored from the graph as it is now.
    decision: Decision
    text: str
    #: The best leaf and the runner-up; none for an unusable document.
    candidates: list[Candidate]
    #: Whether the library has changed so much since the decision that another leaf now scores best.
    outdated: bool = False

    def to_subgraph(self) -> Any:
        """As a `py2neo.Subgraph` of new nodes, bound to no server. It needs the "py2neo" extra."""
        from semgraph.categorize.subgraph import as_subgraph

        return as_subgraph(self)


def explain(store: LibraryStore, state: State, taxonomy: Taxonomy, document_id: str) -> Explanation:
    [decision] = answers(store, taxonomy, [document_id])
    [document] = read_documents(store, [document_id])
    scored = score_documents(store, [document_id], LEAVES_EXPLAINED, detailed=LEAVES_EXPLAINED, listed=WORDS_EXPLAINED)
    if not (scored and scored[0].leaves):
        return Explanation(decision, document.text, [])
    spans = method_for(state.settings.method, state.settings.nlp).term_spans(document.text)
    passages, vectors = (
        load_encoder(state.settings.encoder).passages(document.text) if state.settings.encoder else ([], None)
    )
    candidates = []
    for leaf, score, parts in zip(scored[0].leaves, scored[0].scores, scored[0].details, strict=True):
        centroid = read_centroid(store, leaf) if passages else None
        candidates.append(
            Candidate(
                taxonomy.label(leaf),
                score,
                {name: amount for name, amount in vars(parts).items() if isinstance(amount, float)},
                _words(store, leaf, parts, spans),
                None if centroid is None else passages[int(np.argmax(vectors @ centroid))],
                _similar(store, taxonomy, parts),
            )
        )
    catch_alls = {taxonomy.label(category.id) for category in taxonomy.catch_alls}
    outdated = decision.status != "confirmed" and decision.best_guess not in {candidates[0].category, *catch_alls}
    return Explanation(decision, document.text, candidates, outdated)


def _words(store: LibraryStore, leaf: str, parts: Parts, spans: list[tuple[str, int, int]]) -> list[WordEvidence]:
    helping = [(term, network, learned) for term, network, learned in parts.terms if network + learned > 0]
    routes = strongest_routes(store, leaf, [term for term, network, _ in helping if network > 0])
    return [
        WordEvidence(
            term,
            network,
            learned,
            _share(network + learned, parts),
            routes.get(term),
            [(start, end) for found, start, end in spans if found == term],
        )
        for term, network, learned in helping
    ]


def _similar(store: LibraryStore, taxonomy: Taxonomy, parts: Parts) -> list[SimilarEvidence]:
    amounts = {name: amount for name, amount in parts.similar[:SIMILAR_EXPLAINED] if amount > 0}
    return [
        SimilarEvidence(
            other.id,
            other.category or other.best_guess,
            other.status == "confirmed",
            amounts[other.id],
            _share(amounts[other.id], parts),
        )
        for other in answers(store, taxonomy, list(amounts))
    ]


def _share(amount: float, parts: Parts) -> float:
    return amount / max(support(parts), amount)
