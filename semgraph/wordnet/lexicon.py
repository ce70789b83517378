"""From words to WordNet: base forms, senses and how rare a word is in English."""

from functools import cache

from semgraph.text.words import FUNCTION_WORDS
from semgraph.wordnet.cache import Arrays, load_arrays, unpack

PARTS_OF_SPEECH = "nvar"

# WordNet's rules of detachment, from its morphy(7WN) manual page.
ENDINGS = {
    "n": (
        ("s", ""), ("ses", "s"), ("xes", "x"), ("zes", "z"), ("ches", "ch"), ("shes", "sh"), ("men", "man"),
        ("ies", "y"),
    ),
    "v": (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
    "a": (("er", ""), ("est", ""), ("er", "e"), ("est", "e")),
    "r": (),
}  # fmt: skip
_INFLECTED = tuple(ending for rules in ENDINGS.values() for ending, _ in rules)

# A word that is a lemma and looks inflected stays as it is unless its base is this much commoner:
# "building" and "physics" stay, "years" and "said" do not.
BASE_ADVANTAGE = 4.0


class Lexicon:
    """Lemmas are spelt as `fold_phrase` spells them. A part of speech is "n", "v", "a" (satellites too) or "r"."""

    def __init__(self, arrays: Arrays) -> None:
        self.lemmas = unpack(arrays["lemmas"])
        self.synset_names = unpack(arrays["synset_names"])
        #: Lemmas that WordNet spells in capitals, such as "AIDS".
        self.acronyms = frozenset(unpack(arrays["acronyms"]))
        #: The usual forms of a multiword's words -> the multiword; those of only its first words -> "".
        self.phrases = dict(zip(unpack(arrays["phrase_keys"]), unpack(arrays["phrase_lemmas"]), strict=True))
        self._numbers = dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))
        self._irregular = dict(zip(unpack(arrays["irregular_forms"]), unpack(arrays["irregular_bases"]), strict=True))
        self._starts = arrays["sense_starts"]
        self._synsets = arrays["sense_synsets"]
        self._parts = arrays["sense_parts"]
        self._weights = arrays["sense_weights"]
        self._frequencies = arrays["frequencies"]
        self._rarities = arrays["rarities"]
        self._rarest = float(self._rarities.max())

    def __contains__(self, term: object) -> bool:
        return term in self._numbers

    def senses(self, term: str, pos: str | None = None) -> list[tuple[str, float]]:
        """(synset name, share), commonest first. Shares follow tagged count + 1 / rank and sum to 1."""
        number = self._numbers.get(term)
        if number is None:
            return []
        span = slice(self._starts[number], self._starts[number + 1])
        synsets, weights = self._synsets[span], self._weights[span]
        if pos:
            wanted = self._parts[span] == PARTS_OF_SPEECH.index(pos)
            synsets, weights = synsets[wanted], weights[wanted]
        total = sum(amounts := weights.tolist())
        return [(self.synset_names[s], amount / total) for s, amount in zip(synsets.tolist(), amounts, strict=True)]

    def rarity(self, term: str) -> float:
        """The square root of the term's idf over WordNet's glosses."""
        number = self._numbers.get(term)
        return self._rarest if number is None else float(self._rarities[number])

    def base_forms(self, word: str, pos: str | None = None) -> list[str]:
        """Every lemma of which this folded word may be a form, itself included."""
        found = (base for part in pos or PARTS_OF_SPEECH for base in self._bases(word, part))
        return list(dict.fromkeys(found))

    def usual_form(self, word: str) -> str:
        """The likeliest base form of a folded word; the word itself if WordNet has none."""
        if word in FUNCTION_WORDS or not (word.endswith(_INFLECTED) or word in self._irregular):
            return word
        likelihoods: dict[str, float] = {}
        for part in PARTS_OF_SPEECH:
            for base in self._bases(word, part):
                advantage = BASE_ADVANTAGE if base == word else 1.0
                likelihoods[base] = likelihoods.get(base, 0.0) + advantage * self._frequency(base, part)
        return max(likelihoods, key=likelihoods.__getitem__, default=word)

    def _bases(self, word: str, part: str) -> list[str]:
        listed = [entry[1:] for entry in self._irregular.get(word, "").split(",") if entry[:1] == part]
        stems = (word.removesuffix(old) + new for old, new in ENDINGS[part] if word.endswith(old))
        regular = [] if word.endswith("ss") else [stem for stem in stems if len(stem) > 2 or part == "v"]
        return [base for base in dict.fromkeys([word, *(listed or regular)]) if self._frequency(base, part)]

    def _frequency(self, lemma: str, part: str) -> float:
        number = self._numbers.get(lemma)
        return 0.0 if number is None else self._frequencies.item(number, PARTS_OF_SPEECH.index(part))


@cache
def load_lexicon() -> Lexicon:
    return Lexicon(load_arrays("lexicon"))
