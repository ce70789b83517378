"""What counts as a word, and which words carry no topic."""

import re
import unicodedata

#: An abbreviation ("U.S."), a word ("R&D", "C++", "doesn't", "café"), or punctuation that no phrase reaches across.
TOKEN = re.compile(r"(?:[A-Za-z]\.){2,}|[^\W_]+(?:[&'\u2019\u00ad\u0300-\u036f]+[^\W_]*)*(?:\+\+|#(?!\w))?|[.,;:!?()]")

FUNCTION_WORDS = frozenset(
    """a about above across after again against ago all almost along already also although always am among amongst an
    and another any anybody anyone anything anyway anywhere are around as at be because been before behind being below
    beside besides between beyond both but by can cannot could did do does doing done down during each eg either else
    enough etc even ever every everybody everyone everything few for from further had has have having he hence her here
    hers herself him himself his how however i ie if in indeed inside instead into is it its itself just least less many
    may maybe me might more most much must my myself neither never no nobody none nor not nothing now of off often on
    once only onto or other others otherwise ought our ours ourselves out over own per perhaps quite rather re really
    same several shall she should since so some somebody someone something sometimes somewhere still such than that the
    their theirs them themselves then there thereby therefore these they this those though through throughout thus to
    too toward towards under unless until up upon us very via was we were what whatever when whenever where whereas
    whether which while who whoever whom whose why will with within without would yes yet you your yours yourself
    yourselves""".split()  # noqa: SIM905
)

#: No terms alone, though a multiword such as "first aid" may start with one.
NUMBER_WORDS = frozenset(
    """one two three four five six seven eight nine ten eleven twelve twenty thirty forty fifty hundred thousand
    first second third next last""".split()  # noqa: SIM905
)

#: In capitals these are names, not function words.
CAPITALISED_NAMES = frozenset({"IT", "US", "WHO"})

_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)?$")
_UNSPELT = re.compile(r"[.\u00ad\u0300-\u036f]")


def fold_word(token: str) -> str:
    """A token in lower case, without accents, dots or a possessive ending."""
    if token.isascii() and token.isalnum():
        return token.lower()
    word = _UNSPELT.sub("", unicodedata.normalize("NFKD", token)).casefold().replace("\u2019", "'")
    return "not" if word.endswith("n't") else _CLITIC.sub("", word)


def fold_phrase(phrase: str) -> str:
    """A word or multiword as terms are spelt: "St._John's-wort" gives "st john wort"."""
    return " ".join(word for word in map(fold_word, TOKEN.findall(phrase)) if word[:1].isalnum())
