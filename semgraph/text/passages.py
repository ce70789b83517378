"""The parts of a text that the encoder reads: its opening, its keywords, and passages to quote."""

import heapq
import math
import re
from collections.abc import Callable
from functools import lru_cache

from semgraph.text.terms import TOKENS_REMEMBERED, Analyser

# About three sentences: enough to show a topic, short enough to quote.
PASSAGE_WORDS = 40
# More words than the encoder reads at once.
OPENING_WORDS = 120
# Beyond this, a rarer word is no better a keyword.
MOST_RARITY = 3.0
# A word unknown to WordNet may be a telling name or a typing error, so it counts as a fairly common one.
UNKNOWN_RARITY = 2.2

# Addresses, rules and quotation marks of mail cost many tokens and say nothing of the topic.
_CLUTTER = re.compile(r"(?<!\S)[^\s@]+@\S+|https?://\S+|[^\w\s.,?!'\u2019$%&+#/-]|([^\w\s+]|_)\1+")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n\s*\n")


def split_passages(text: str) -> list[str]:
    """All of the text, in runs of whole sentences where their length allows."""
    passages: list[list[str]] = []
    for words in map(str.split, _SENTENCE_END.split(text)):
        for start in range(0, len(words), PASSAGE_WORDS):
            piece = words[start : start + PASSAGE_WORDS]
            if passages and len(passages[-1]) + len(piece) <= PASSAGE_WORDS:
                passages[-1] += piece
            else:
                passages.append(piece)
    return [" ".join(words) for words in passages]


def spread_passages(text: str, most: int) -> list[str]:
    """The opening passage, and others spread evenly over the rest."""
    passages = split_passages(text)
    if len(passages) <= most:
        return passages
    return [passages[step * len(passages) // most] for step in range(most)]


def opening(text: str) -> tuple[str, bool]:
    """The first words without clutter, and whether they are the whole text."""
    words = text.split(maxsplit=OPENING_WORDS)
    return _CLUTTER.sub(" ", " ".join(words[:OPENING_WORDS])), len(words) <= OPENING_WORDS


class Keywords:
    """Chooses the words that say most about a whole text for the tokens that they cost."""

    def __init__(self, analyser: Analyser, count_tokens: Callable[[str], int]) -> None:
        self._analyser = analyser
        self._cost = lru_cache(TOKENS_REMEMBERED)(lambda word: max(count_tokens(word), 1))
        self._worth = lru_cache(TOKENS_REMEMBERED)(self._find_worth)

    def choose(self, text: str, tokens: int) -> list[str]:
        """In the order in which they first appear."""
        counts = self._analyser.count_words(text)
        chosen = set()
        for word in heapq.nlargest(tokens, counts, key=lambda word: (1 + math.log(counts[word])) * self._worth(word)):
            tokens -= self._cost(word)
            if tokens < 0:
                break
            chosen.add(word)
        return [word for word in counts if word in chosen]

    def _find_worth(self, word: str) -> float:
        lexicon = self._analyser.lexicon
        rarity = min(lexicon.rarity(word), MOST_RARITY) if word in lexicon else UNKNOWN_RARITY
        return rarity**2 / math.sqrt(self._cost(word))
