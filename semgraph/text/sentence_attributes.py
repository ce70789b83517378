"""Shah and Bhattacharyya's 14 semantic attributes (their Table 1), as rules over a dependency parse.

The paper names the attributes but gives no rules. These read words, Penn tags and dependency labels only, so the
pipeline needs no lemmatizer. `Token.norm_` expands most contractions.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

#: Each attribute, in the paper's order, and what it marks.
ATTRIBUTES = {
    "not": "negation",
    "present": "present tense",
    "past": "past tense",
    "future": "future tense",
    "def": "a definite noun",
    "indef": "an indefinite noun",
    "contrast": "contrast",
    "ability": "ability",
    "should": "obligation",
    "may": "possibility",
    "just": "something just begun or ended",
    "yet": "something not yet begun",
    "progress": "something in progress",
    "request": "a request",
}

Rule = Callable[["Token"], str | None]
_RULES_BY_WORD: dict[str, list[Rule]] = defaultdict(list)

BE = {"be", "am", "is", "are", "was", "were", "been", "'s", "'re", "'m", "ai"}
HAVE = {"have", "has", "had", "'ve", "'s", "'d"}
SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
AUXILIARIES = {"aux", "auxpass"}
SIDE_CLAUSES = {"advcl", "relcl", "parataxis"}
SPEAKERS = {"i", "we"}


def find_attributes(sentence: "Span") -> "dict[str, list[Token]]":
    """Each attribute that the sentence has, with the words that mark it."""
    found = defaultdict(list)
    for token in sentence:
        rules = _RULES_BY_WORD.get(_word(token), ())
        for rule in (*rules, _verb_form) if token.tag_.startswith("VB") else rules:
            if attribute := rule(token):
                found[attribute].append(token)
    if "request" in found:
        del found["request"][1:]  # "Could you please send it" has two cues, and is one request.
    return dict(found)


def negated_words(sentence: "Span", negations: "Sequence[Token]") -> set[int]:
    """The positions of the words in a negated clause: in "It works but I don't like it", not that of "works"."""
    clauses = {_clause_head(negation).i for negation in negations}
    return {token.i for token in sentence if _clause_head(token).i in clauses} if clauses else set()


def _clause_head(token: "Token") -> "Token":
    """A complement belongs to the clause above it, so that "I don't think it works" negates "works"."""
    while token.head.i != token.i:
        if token.tag_.startswith("VB"):
            # The parser takes the first of two clauses joined by a comma for a complement of the second.
            spliced = token.dep_ == "ccomp" and token.i < token.head.i
            shares_auxiliary = token.tag_ in {"VB", "VBN", "VBG"} and not _children(token, SUBJECTS | AUXILIARIES)
            if spliced or token.dep_ in SIDE_CLAUSES or (token.dep_ == "conj" and not shares_auxiliary):
                break
        token = token.head
    return token


def _on(words: str) -> Callable[[Rule], Rule]:
    """Registers a rule, which returns the attribute that one of these words marks where it stands."""

    def register(rule: Rule) -> Rule:
        for word in words.split():
            _RULES_BY_WORD[word].append(rule)
        return rule

    return register


def _word(token: "Token") -> str:
    return token.norm_.lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")


def _beside(token: "Token", offset: int) -> str:
    return _word(token.nbor(offset)) if 0 <= token.i + offset < len(token.doc) else ""


def _children(token: "Token", labels: set[str]) -> set[str]:
    return {_word(child) for child in token.children if child.dep_ in labels}


def _is_going_to(verb: "Token") -> bool:
    return _word(verb) == "going" and any(child.dep_ == "xcomp" and child.tag_ == "VB" for child in verb.children)


def _is_imperative(verb: "Token") -> bool:
    if verb.dep_ != "ROOT" or any(child.dep_ in SUBJECTS for child in verb.lefts):
        return False
    fixed_phrase = _word(verb) == "thank" or verb.sent[-1].text == "?"
    return not fixed_phrase and _children(verb, AUXILIARIES) <= {"do"}


def _opens_request(modal: "Token") -> bool:
    """As in "Could you send it?" and "May I have one?"."""
    if any(child.tag_.startswith("W") for child in modal.head.lefts):
        return False
    subject = _beside(modal, 1)
    if subject in {"you", "someone", "somebody", "anyone", "anybody"}:
        return _word(modal) in {"can", "could", "will", "would"}
    return subject in SPEAKERS and _word(modal) in {"can", "could", "may"}


def _verb_form(verb: "Token") -> str | None:
    match verb.tag_:
        case "VBD":
            return "past"
        case "VBP" | "VBZ" if verb.dep_ == "aux":
            return None if _is_going_to(verb.head) or _is_imperative(verb.head) else "present"
        case "VBP" | "VBZ":
            return "present"
        case "VB":
            return "request" if _is_imperative(verb) else None
        case "VBG" if _children(verb, {"aux"}) & BE:
            return "future" if _is_going_to(verb) else "progress"
        case "VBG" if verb.dep_ == "auxpass" and _children(verb.head, {"aux"}) & BE:
            return "progress"
    return None


@_on("not never nobody nothing none neither nor nowhere no")
def _negation(token: "Token") -> str | None:
    if _word(token) == "no" and token.tag_ not in {"DT", "RB"}:
        return None
    return None if (_word(token), _beside(token, 1)) == ("not", "only") else "not"


@_on("will shall 'll can could would should ought must may might")
def _modal(token: "Token") -> str | None:
    if token.tag_ != "MD" or (token.dep_ == "aux" and token.head.tag_ == "VBD"):  # "Will Smith played"
        return None
    if _opens_request(token):
        return "request"
    match _word(token):
        case "will" | "shall" | "'ll":
            return "future"
        case "can" | "could":
            return "ability"
        case "should" | "ought" | "must":
            return "should"
        case "may" | "might":
            return "may"
    return None


@_on("the this that these those")
def _definite(token: "Token") -> str | None:
    return "def" if token.dep_ == "det" else None


@_on("a an some any another")
def _indefinite(token: "Token") -> str | None:
    return "indef" if token.dep_ == "det" else None


@_on("although though whereas nevertheless nonetheless despite instead unlike conversely")
def _contrast_word(token: "Token") -> str | None:
    return None if _beside(token, -1) == "as" else "contrast"


@_on("but however")
def _contrast_joining_clauses(token: "Token") -> str | None:
    excepts = _beside(token, -1) in {"nothing", "anything", "all", "none"} or token.dep_ == "prep"
    grades = _word(token) == "however" and token.head.i == token.i + 1 and token.head.tag_ in {"JJ", "RB"}
    return None if excepts or grades else "contrast"


@_on("hand contrast contrary spite")
def _contrast_phrase(token: "Token") -> str | None:
    before = f" {_beside(token, -3)} {_beside(token, -2)} {_beside(token, -1)} {_word(token)}"
    phrases = (" on the other hand", " in contrast", " by contrast", " on the contrary", " in spite")
    return "contrast" if before.endswith(phrases) else None


@_on("able unable capable incapable")
def _able(token: "Token") -> str | None:
    return "ability" if _beside(token, 1) in {"to", "of"} else None


@_on("have has had need needs supposed")
def _has_to(token: "Token") -> str | None:
    infinitive = _beside(token, 1) == "to" and token.nbor().tag_ == "TO"
    return "should" if infinitive and token.tag_.startswith("VB") else None


@_on("better")
def _had_better(token: "Token") -> str | None:
    return "should" if _beside(token, -1) in {"had", "'d", "would"} and token.tag_.startswith("RB") else None


@_on("maybe perhaps possibly probably")
def _possibility(token: "Token") -> str | None:
    return "may"


@_on("just")
def _just_now(token: "Token") -> str | None:
    verb = token.head
    if _beside(token, 1) == "now":
        return "just"
    if token.dep_ != "advmod" or verb.i < token.i or _word(verb) in {"wanted", "wondering", "thought"}:
        return None  # "I just wanted to ask" is about no event.
    begins = verb.tag_ == "VBG" and _word(verb) in {"starting", "beginning", "finishing", "leaving", "arriving"}
    return "just" if begins or verb.tag_ in {"VBD", "VBN"} else None


@_on("yet")
def _yet(token: "Token") -> str | None:
    sentence = token.sent
    if _beside(token, 1) == "to" or _beside(token, -1) in {"as", "not"}:
        return "yet"
    if token.dep_ == "cc" or token.i == sentence.start or _beside(token, -1) in {"and", ",", ";"}:
        return "contrast"
    negated = any(_word(earlier) in {"not", "no", "nothing", "nobody", "none"} for earlier in sentence)
    return "yet" if negated or sentence[-1].text == "?" else None


@_on("still")
def _still_not(token: "Token") -> str | None:
    return "yet" if _children(token.head, {"neg"}) and _children(token.head, {"aux"}) & HAVE else None


@_on("please pls plz kindly")
def _please(token: "Token") -> str | None:
    if _word(token) == "kindly":
        return "request" if token.head.tag_ == "VB" and token.head.i > token.i else None
    return None if _children(token, SUBJECTS | AUXILIARIES) else "request"


@_on("ask asks asked asking urge urges urged beg begs begged")
def _asks(verb: "Token") -> str | None:
    wants_action = any(child.dep_ == "xcomp" or _word(child) == "for" for child in verb.rights)
    return "request" if verb.tag_.startswith("VB") and wants_action else None


@_on("request requests requested requesting demand demands demanded")
def _requests(verb: "Token") -> str | None:
    return "request" if verb.tag_.startswith("VB") and verb.dep_ != "amod" else None


@_on("want need like appreciate")
def _wishes(verb: "Token") -> str | None:
    """As in "I want a refund" and "We'd like to cancel"."""
    if verb.tag_ not in {"VB", "VBP"} or not _children(verb, SUBJECTS) & SPEAKERS or _children(verb, {"neg"}):
        return None
    polite = _children(verb, {"aux"}) & {"would", "'d"}
    return "request" if polite or _word(verb) in {"want", "need"} else None
