"""Text to terms that name the parts of speech they stand for: "fly (verb)", or "fly (noun/verb/adjective)" untagged."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from semgraph.text.spacy_model import load_spacy
from semgraph.text.terms import TOKENS_REMEMBERED, Analyser
from semgraph.text.words import fold_word

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

PART_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}
_PARTS_OF_TAGS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}
# A paragraph, or its next 2,000 words. The limits bound spaCy's time and memory on any input.
_PASSAGE = re.compile(r"\S{1,100}+(?:(?![^\S\n]*\n[^\S\n]*\n)\s{1,20}+\S{1,100}+){0,2000}")
_SPACE = re.compile(r"\s")
PASSAGES_AT_ONCE = 32


class Mention(NamedTuple):
    term: str
    start: int
    end: int
    #: The share of its sentence's dependency links that involve it; 0 without a parser.
    link_share: float = 0.0


def split_term(term: str) -> tuple[str, list[str]]:
    """The lemma and its parts of speech, as the lexicon spells them."""
    lemma, _, names = term.removesuffix(")").partition(" (")
    return lemma, [part for part, name in PART_NAMES.items() if name in names.split("/")]


class TaggedAnalyser:
    """Finds only terms that WordNet knows. `nlp` is "none", "pos" (a tagger) or "parser" (tagger and parser)."""

    def __init__(self, analyser: Analyser, nlp: str | None) -> None:
        self._analyser = analyser
        self._nlp = nlp
        self._parts = lru_cache(TOKENS_REMEMBERED)(self._find_parts)

    def pipeline(self) -> "Language | None":
        if self._nlp == "pos":
            return load_spacy(("ner", "parser", "lemmatizer"))
        return load_spacy(("ner", "lemmatizer")) if self._nlp == "parser" else None

    def mentions(self, text: str) -> Iterator[Mention]:
        if (pipeline := self.pipeline()) is None:
            for lemma, start, end in self._analyser.term_spans(text):
                if parts := self._parts(lemma):
                    yield Mention(_term(lemma, parts), start, end)
            return
        passages = ((_SPACE.sub(" ", match[0]), match.start()) for match in _PASSAGE.finditer(text))
        for passage, offset in pipeline.pipe(passages, as_tuples=True, batch_size=PASSAGES_AT_ONCE):
            shares = _link_shares(passage)
            for lemma, start, end in self._analyser.term_spans(passage.text):
                words = passage.char_span(start, end, alignment_mode="expand")
                if words and (term := self._tagged_term(lemma, words)):
                    yield Mention(term, offset + start, offset + end, max(shares[words.start : words.end]))

    def _tagged_term(self, lemma: str, words: "Span") -> str | None:
        """None if WordNet lacks the word in the part of speech that it has here."""
        if " " in lemma:
            # "Space shuttle" goes by its last word, "take place" by its first.
            ends = (_PARTS_OF_TAGS.get(word.pos_) for word in (words[-1], words[0]))
            return next((_term(lemma, part) for part in ends if part and part in self._parts(lemma)), None)
        part = _PARTS_OF_TAGS.get(words[0].pos_)
        bases = self._analyser.lexicon.base_forms(fold_word(words.text), part) if part else []
        return _term(lemma if lemma in bases else bases[0], part) if part and bases else None

    def _find_parts(self, lemma: str) -> str:
        return "".join(part for part in PART_NAMES if self._analyser.lexicon.senses(lemma, part))


def _term(lemma: str, parts: str) -> str:
    return f"{lemma} ({'/'.join(PART_NAMES[part] for part in parts)})"


def _link_shares(passage: "Doc") -> list[float]:
    """For each token. Punctuation has no links."""
    shares = [0.0] * len(passage)
    for sentence in passage.sents if passage.has_annotation("DEP") else ():
        dependents = [word for word in sentence if word.head != word and not (word.is_punct or word.is_space)]
        for word in dependents:
            shares[word.i] += 1 / len(dependents)
            shares[word.head.i] += 1 / len(dependents)
    return shares
