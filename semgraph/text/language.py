"""Whether a text is English."""

import pycld2

from semgraph.text.words import FUNCTION_WORDS

#: The start, middle and end of a long text are read, this much of each.
SAMPLE_CHARACTERS = 400
#: Other languages share a few of our function words ("a", "in", "was"), but not this many.
SURELY_ENGLISH_WORDS = 9
#: Names, codes and headlines mislead the detector, so it reads only lower-case words, and needs this many.
FEWEST_LOWER_CASE_WORDS = 4
#: A text with this much English has enough to be filed by.
ENOUGH_ENGLISH_PERCENT = 25
# Informal English is sometimes taken for Scots.
ENGLISH_OR_UNKNOWN = ("en", "sco", "un")
LAST_LATIN_LETTER = "\u024f"


def is_english(text: str) -> bool:
    """True unless the text is plainly in another language: jargon, tables and very short texts pass."""
    sample = _sample(text)
    words = sample.split()
    if len(FUNCTION_WORDS.intersection(words)) >= SURELY_ENGLISH_WORDS:
        return True
    letters = "".join(filter(str.isalpha, sample))
    if not letters.isascii() and 2 * sum(letter > LAST_LATIN_LETTER for letter in letters) > len(letters):
        return False
    running = [word for word in words if word.islower() and word.rstrip(".,?!").replace("'", "").isalpha()]
    if len(set(running)) < FEWEST_LOWER_CASE_WORDS:
        return True
    is_reliable, _, languages = pycld2.detect(" ".join(running), isPlainText=True, hintLanguage="en")
    percent = {code: share for _, code, share, _ in languages}
    return not is_reliable or languages[0][1] in ENGLISH_OR_UNKNOWN or percent.get("en", 0) >= ENOUGH_ENGLISH_PERCENT


def _sample(text: str) -> str:
    if len(text) <= 3 * SAMPLE_CHARACTERS:
        return text
    starts = (0, (len(text) - SAMPLE_CHARACTERS) // 2, len(text) - SAMPLE_CHARACTERS)
    return " ".join(text[start : start + SAMPLE_CHARACTERS] for start in starts)
