"""Names for groups of documents, from the words that set each apart and the concepts that those lead to."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from semgraph.store.analytics import concepts_of_terms, wordnet_topics
from semgraph.store.libraries import State
from semgraph.store.library_store import LibraryStore
from semgraph.taxonomy import fold_name
from semgraph.text.encoder import load_encoder
from semgraph.text.features import Features
from semgraph.wordnet.lexicon import load_lexicon

WORDS_HEARD = 30
WORDS_SHOWN = 8
CONCEPTS_CONSIDERED = 25
# WordNet's own topics with this many concepts are candidates too, and count extra: "Politics" over "Tory".
TOPIC_MEMBERS = 5
TOPIC_ADVANTAGE = 1.2
# A word must mostly be a noun, or unknown to WordNet, to be a name.
NOUN_SHARE = 0.5
# A second word joins the name if the two together are this much closer to the group's meaning than the first alone.
SECOND_WORD_GAIN = 1.15


@dataclass(frozen=True)
class Naming:
    name: str
    #: The most telling first.
    words: list[str]


class Namer:
    """No name is given twice."""

    def __init__(self, store: LibraryStore, state: State, features: Features) -> None:
        self._store, self._features = store, features
        self._encoder = load_encoder(state.settings.encoder) if state.settings.encoder else None
        self._frequencies = np.bincount(features.counts.indices, minlength=len(features.vocabulary))
        self._centre = features.embeddings.mean(axis=0)
        self._topics = wordnet_topics(store, TOPIC_MEMBERS) if self._encoder else []
        self._vectors: dict[str, np.ndarray] = {}
        self._taken = set[str]()

    def name(self, ids: Sequence[str]) -> Naming:
        rows = [self._features.row[each] for each in ids]
        words = self._telling_words(rows)
        concepts = concepts_of_terms(self._store, words, CONCEPTS_CONSIDERED)
        nouns = [word for word in words if _is_noun(word)]
        # WordNet's spelling has the capitals.
        spellings = {fold_name(each): each for each in reversed(concepts)}
        found = [*nouns[:1], *concepts, *nouns, *self._topics] or words
        candidates = list(dict.fromkeys(spellings.get(fold_name(each), each) for each in found))
        names = self._by_meaning(candidates, rows) if self._encoder else _pairs(candidates)
        name = next((each for each in names if fold_name(each) not in self._taken), f"Group {len(self._taken) + 1}")
        self._taken.add(fold_name(name))
        return Naming(name[0].upper() + name[1:], list(words)[:WORDS_SHOWN])

    def rivalry(self, ids: Sequence[str], name: str, rivals: Sequence[str]) -> float:
        """How well the best rival describes these documents, relative to `name`. 0 without an encoder."""
        if not self._encoder:
            return 0.0
        own, *others = self._encode([name, *rivals]) @ self._meaning([self._features.row[each] for each in ids])
        return float(max(others) / own) if own > 0 else 1.0

    def _encode(self, names: Sequence[str]) -> np.ndarray:
        if self._encoder and (new := [each for each in names if each not in self._vectors]):
            self._vectors.update(zip(new, self._encoder.encode(new), strict=True))
        return np.array([self._vectors[each] for each in names])

    def _meaning(self, rows: list[int]) -> np.ndarray:
        """Half of the library's mean is taken away: a name should set the group apart, yet stay in its field."""
        return self._features.embeddings[rows].mean(axis=0) - self._centre / 2

    def _telling_words(self, rows: list[int]) -> dict[str, float]:
        """Each word's part in the divergence of these documents from the others, times its rarity in English."""
        features = self._features
        columns, inside = np.unique(features.counts[rows].indices, return_counts=True)
        share = inside / len(rows)
        elsewhere = (self._frequencies[columns] - inside + 0.5) / (len(features.ids) - len(rows) + 1)
        scores = (share - 0.5 / len(rows)) * np.log1p(share / elsewhere) * (share > elsewhere)
        leading = np.argsort(-scores, kind="stable")[: 3 * WORDS_HEARD]
        found = {features.vocabulary[columns[at]]: scores.item(at) for at in leading if scores[at] > 0}
        weighted = {word: score * load_lexicon().rarity(word) for word, score in found.items()}
        return dict(sorted(weighted.items(), key=lambda pair: -pair[1])[:WORDS_HEARD])

    def _by_meaning(self, candidates: list[str], rows: list[int]) -> list[str]:
        """Names, best first, by the closeness of their encoding to the group's meaning."""
        vectors = self._encode(candidates)
        closeness = vectors @ self._meaning(rows)
        closeness[np.isin(candidates, self._topics)] *= TOPIC_ADVANTAGE
        first = int(closeness.argmax())
        together = (closeness + closeness[first]) / np.linalg.norm(vectors + vectors[first], axis=1)
        order = [at for at in np.argsort(-together, kind="stable") if _differ(candidates[first], candidates[at])]
        names = _pairs([candidates[at] for at in [first, *order]])
        is_worth_two = order and together[order[0]] > SECOND_WORD_GAIN * closeness[first]
        return names if is_worth_two else [candidates[first], *names]


def _pairs(candidates: list[str]) -> list[str]:
    """The first joined with each other, and then each alone."""
    return [*(f"{candidates[0]} and {other}" for other in candidates if _differ(candidates[0], other)), *candidates]


def _differ(first: str, second: str) -> bool:
    """Neither is part of the other, as in "fee" and "fixed fee", or "top up" and "top-up"."""
    shorter, longer = sorted(("".join(filter(str.isalnum, each.lower())) for each in (first, second)), key=len)
    return shorter not in longer


def _is_noun(word: str) -> bool:
    senses = load_lexicon().senses(word)
    return sum(share for name, share in senses if name.rsplit(".", 2)[1] == "n") >= NOUN_SHARE or not senses
