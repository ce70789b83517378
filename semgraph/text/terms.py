"""Text to terms: the base forms of its content words, and the WordNet multiwords among them."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count, pairwise

from semgraph.text.words import CAPITALISED_NAMES, FUNCTION_WORDS, NUMBER_WORDS, TOKEN, fold_word
from semgraph.wordnet.lexicon import Lexicon, load_lexicon

#: Raise it when the same text would give other terms.
ANALYSER_VERSION = "1"

# Longer runs of letters are encoded data, not words.
LONGEST_WORD = 30
# Bounds the memory of a long-lived process; a large library has about this many distinct tokens.
TOKENS_REMEMBERED = 500_000


class Analyser:
    """A multiword counts beside its words: "space shuttles" gives "space", "shuttle" and "space shuttle"."""

    def __init__(self, lexicon: Lexicon | None = None) -> None:
        self.lexicon = lexicon or load_lexicon()
        self._form = lru_cache(TOKENS_REMEMBERED)(self._find_form)
        self._term = lru_cache(TOKENS_REMEMBERED)(self._find_term)

    def count_terms(self, text: str) -> dict[str, int]:
        tokens = TOKEN.findall(text)
        counts = Counter(filter(None, map(self._term, tokens)))
        counts.update(term for term, _, _ in self._multiwords(tokens))
        return dict(counts)

    def count_words(self, text: str) -> dict[str, int]:
        """The terms but for multiwords, in the order in which they first appear."""
        return Counter(filter(None, map(self._term, TOKEN.findall(text))))

    def term_spans(self, text: str) -> list[tuple[str, int, int]]:
        """Each (term, start, end) that `count_terms` counts, in text order. A multiword overlaps its words."""
        matches = list(TOKEN.finditer(text))
        tokens = [match[0] for match in matches]
        words = [(term, at, at) for at, term in enumerate(map(self._term, tokens)) if term]
        found = sorted([*self._multiwords(tokens), *words], key=lambda span: span[1])
        return [(term, matches[first].start(), matches[last].end()) for term, first, last in found]

    def _multiwords(self, tokens: list[str]) -> Iterator[tuple[str, int, int]]:
        """The longest multiword that starts at each token, with the positions of its first and last token."""
        forms, phrases = list(map(self._form, tokens)), self.lexicon.phrases
        for first in compress(count(), map(phrases.__contains__, map(" ".join, pairwise(forms)))):
            key, longest = forms[first], None
            for last in range(first + 1, len(forms)):
                key = f"{key} {forms[last]}"
                if key not in phrases:
                    break
                if phrases[key]:
                    longest = phrases[key], first, last
            if longest:
                yield longest

    def _find_form(self, token: str) -> str:
        return self.lexicon.usual_form(fold_word(token))

    def _find_term(self, token: str) -> str:
        """The token's term, or "" if it carries no topic."""
        word, spelling = fold_word(token), token.replace(".", "")
        if word in FUNCTION_WORDS or word in NUMBER_WORDS:
            return word if spelling in CAPITALISED_NAMES else ""
        if not 1 < len(word) <= LONGEST_WORD or 2 * sum(map(str.isdigit, word)) > len(word) + 1 or word.isdigit():
            return ""
        return word if spelling in self.lexicon.acronyms else self._form(token)
