"""Texts to sentences, each with its syntactic links, its semantic attributes and the synsets that it mentions."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, get_args

from semgraph.errors import InputError
from semgraph.text.link_grammar import LinkGrammar
from semgraph.text.sentence_attributes import count_attributes
from semgraph.text.spacy_model import load_spacy
from semgraph.text.terms import TOKENS_REMEMBERED, Analyser
from semgraph.text.words import fold_word
from semgraph.wordnet.lexicon import load_lexicon

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Span

Parser = Literal["spacy", "link-grammar"]

#: Raise it when the same text would give other sentences.
SENTENCES_VERSION = "1"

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
    synsets: list[str]


@dataclass(frozen=True)
class ParsedText:
    sentences: list[Sentence] = field(default_factory=list)
    #: Sentences that had no parse, or that crashed or stalled the parser.
    failures: list[str] = field(default_factory=list)


def check_parser(parser: Parser) -> None:
    """Raises, before any work is done, if the parser is unknown or not installed."""
    if parser not in get_args(Parser):
        raise InputError(f'There is no parser "{parser}". There are: {", ".join(get_args(Parser))}.')
    with _link_finder(parser):
        pass


def parse_texts(texts: Sequence[str], parser: Parser = "spacy") -> list[ParsedText]:
    """With either parser, spaCy finds the sentences and their attributes. This is a worker function."""
    parsed = [ParsedText() for _ in texts]
    paragraphs = [(result, piece) for result, text in zip(parsed, texts, strict=True) for piece in _paragraphs(text)]
    with _link_finder(parser) as find_links:
        for (result, _), outcomes in zip(paragraphs, _parse([piece for _, piece in paragraphs]), strict=True):
            for span in outcomes:
                if isinstance(span, str):
                    result.failures.append(span)
                elif (links := find_links(span)) is None:
                    result.failures.append(span.text)
                else:
                    counts = dict(Counter(links)), dict(count_attributes(span))
                    result.sentences.append(Sentence(span.text, *counts, _mentioned_synsets(span)))
    return parsed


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
        return [[*_sentences(document)] for document in pipeline.pipe(paragraphs)]
    except Exception:
        if len(paragraphs) > 1:
            return [outcomes for paragraph in paragraphs for outcomes in _parse([paragraph])]
        pieces = _ROUGH_SENTENCE_END.split(paragraphs[0])
        return [[outcome for outcomes in _parse(pieces) for outcome in outcomes] if len(pieces) > 1 else [*pieces]]


def _pipeline() -> "Language":
    return load_spacy(exclude=("ner", "lemmatizer", "attribute_ruler"))


def _sentences(document: "Doc") -> "Iterator[Span]":
    return (span for span in document.sents if _LETTER.search(span.text))


@contextmanager
def _link_finder(parser: Parser) -> "Iterator[Callable[[Span], list[str] | None]]":
    if parser == "spacy":
        yield lambda span: [token.dep_ for token in span if token.dep_ != "ROOT"]
    else:
        with LinkGrammar() as grammar:
            yield lambda span: grammar.link_types(span.text)


def _mentioned_synsets(span: "Span") -> list[str]:
    """The commonest sense of each term, in the part of speech that it has here."""
    text, origin = span.text, span.start_char
    tags = {token.idx - origin: token.tag_ for token in span}
    synsets = (
        _commonest_sense(term, fold_word(text[start:end]), _WORDNET_PARTS.get(tags.get(start, "")[:1]))
        for term, start, end in _analyser().term_spans(text)
    )
    return list(dict.fromkeys(filter(None, synsets)))


@lru_cache(TOKENS_REMEMBERED)
def _commonest_sense(term: str, word: str, part: str | None) -> str | None:
    lexicon = load_lexicon()
    if " " not in term and part and (bases := lexicon.base_forms(word, part)):
        senses = lexicon.senses(term if term in bases else bases[0], part)
    else:
        senses = lexicon.senses(term)
    return senses[0][0] if senses else None


@cache
def _analyser() -> Analyser:
    return Analyser()
