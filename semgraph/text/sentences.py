"""Texts to sentences, each with its syntactic links, its semantic attributes and the synsets that it mentions."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from semgraph.batches import batched
from semgraph.errors import InputError
from semgraph.text.link_grammar import LinkGrammar
from semgraph.text.sentence_attributes import find_attributes, negated_words
from semgraph.text.spacy_model import load_spacy
from semgraph.text.terms import TOKENS_REMEMBERED, Analyser
from semgraph.text.words import fold_word
from semgraph.wordnet.lexicon import load_lexicon

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

PARSERS = ("spacy", "link-grammar")

#: Raise it when the same text would give other sentences.
SENTENCES_VERSION = "1"

# About half a second of parsing. In larger batches the activations leave the processor's cache.
CHARACTERS_PER_PARSE = 50_000
# These two bound spaCy's time and memory on any input: its tokenizer is quadratic in a run of punctuation.
PARAGRAPH_CHARACTERS = 20_000
_ENDLESS_RUN = re.compile(r"(\S{100})\S+")
_BLANK_LINE = re.compile(r"\n\s*\n")
_ROUGH_SENTENCE_END = re.compile(r"(?<=[.!?]) ")
_LETTER = re.compile(r"[^\W\d_]")
_WORDNET_PARTS = {"N": "n", "V": "v", "J": "a", "R": "r"}


@dataclass(frozen=True)
class Sentence:
    #: With its white space collapsed.
    text: str
    links: dict[str, int]
    attributes: dict[str, int]
    #: Each synset's name, and whether it stands in a negated clause.
    mentions: dict[str, bool]

    @property
    def counts(self) -> dict[str, int]:
        return self.links | self.attributes


@dataclass(frozen=True)
class ParsedText:
    sentences: list[Sentence] = field(default_factory=list)
    #: Sentences that had no parse, or that crashed or stalled the parser.
    failures: list[str] = field(default_factory=list)


def check_parser(parser: str) -> None:
    """Raises, before any work is done, if the parser is unknown or not installed."""
    if parser not in PARSERS:
        raise InputError(f'There is no parser "{parser}". There are: {", ".join(PARSERS)}.')
    if not find_spec("spacy"):
        _pipeline()  # Its error gives the install command.
    with _link_finder(parser):
        pass


def parse_texts(texts: Sequence[str], parser: str = "spacy") -> list[ParsedText]:
    """With either parser, spaCy finds the sentences and their attributes. This is a worker function."""
    parsed = [ParsedText() for _ in texts]
    paragraphs = ((result, piece) for result, text in zip(parsed, texts, strict=True) for piece in _paragraphs(text))
    with _link_finder(parser) as find_links:
        for batch in batched(paragraphs, CHARACTERS_PER_PARSE, lambda pair: len(pair[1])):
            for (result, _), outcomes in zip(batch, _parse([piece for _, piece in batch]), strict=True):
                for span in outcomes:
                    if isinstance(span, str) or (links := find_links(span)) is None:
                        result.failures.append(str(span))
                    else:
                        result.sentences.append(_describe(span, links))
    return parsed


def _describe(span: "Span", links: list[str]) -> Sentence:
    text, marks = _text(span), find_attributes(span)
    attributes = {attribute: len(words) for attribute, words in marks.items()}
    negated = negated_words(span, marks.get("not", ()))
    mentions: dict[str, bool] = {}
    for synset, position in _mentions(span, text):
        mentions[synset] = mentions.get(synset, False) or position in negated
    return Sentence(text, dict(Counter(links)), attributes, mentions)


def _text(span: "Span") -> str:
    return span.doc.user_data["text"][span.start_char : span.end_char]  # Span.text is rebuilt from tokens each time.


def _paragraphs(text: str) -> Iterator[str]:
    for paragraph in _BLANK_LINE.split(text):
        line, start = _ENDLESS_RUN.sub(r"\1", " ".join(paragraph.split())), 0
        while len(line) - start > PARAGRAPH_CHARACTERS:
            limit = start + PARAGRAPH_CHARACTERS
            end = line.rfind(". ", start, limit) + 1 or line.rfind(" ", start, limit)
            yield line[start:end]
            start = end + 1
        if line:
            yield line[start:]


def _parse(paragraphs: list[str]) -> "list[list[Span | str]]":
    """Each paragraph's sentences. One that spaCy fails on stays a string, and the others are parsed without it."""
    pipeline = _pipeline()
    try:
        return list(map(_sentences, pipeline.pipe(paragraphs), paragraphs))
    except Exception:
        if len(paragraphs) > 1:
            return [outcomes for paragraph in paragraphs for outcomes in _parse([paragraph])]
        pieces = _ROUGH_SENTENCE_END.split(paragraphs[0])
        return [[outcome for outcomes in _parse(pieces) for outcome in outcomes] if len(pieces) > 1 else [*pieces]]


def _pipeline() -> "Language":
    return load_spacy(exclude=("ner", "lemmatizer", "attribute_ruler"))


def _sentences(document: "Doc", text: str) -> "list[Span | str]":
    document.user_data["text"] = text
    return [span for span in document.sents if _LETTER.search(_text(span))]


@contextmanager
def _link_finder(parser: str) -> "Iterator[Callable[[Span], list[str] | None]]":
    if parser == "spacy":
        yield lambda span: [token.dep_ for token in span if token.dep_ != "ROOT"]
    else:
        with LinkGrammar() as grammar:
            yield lambda span: grammar.link_types(_text(span))


def _mentions(span: "Span", text: str) -> Iterator[tuple[str, int]]:
    """The commonest sense of each term in the part of speech that it has here, and the position of its token."""
    origin = span.start_char
    tokens = {token.idx - origin: token for token in span}
    for term, start, end in _analyser().term_spans(text):
        token = tokens.get(start)
        if token is not None and (synset := _commonest_sense(term, text[start:end], token.tag_[0])):
            yield synset, token.i


def mentioned_as(term: str) -> list[str]:
    """The synsets that a sentence with this term may be linked to."""
    return sorted({synset for initial in _WORDNET_PARTS if (synset := _commonest_sense(term, term, initial))})


@lru_cache(TOKENS_REMEMBERED)
def _commonest_sense(term: str, word: str, tag_initial: str) -> str | None:
    lexicon, part = load_lexicon(), _WORDNET_PARTS.get(tag_initial)
    if " " not in term and part and (bases := lexicon.base_forms(fold_word(word), part)):
        senses = lexicon.senses(term if term in bases else bases[0], part)
    else:
        senses = lexicon.senses(term)
    return senses[0][0] if senses else None


@cache
def _analyser() -> Analyser:
    return Analyser()
