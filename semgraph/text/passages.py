"""A text cut into passages, and the choice of those that the encoder has time to read."""

import re

# About three sentences: enough to show a topic, short enough to quote.
PASSAGE_WORDS = 40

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


def choose_passages(text: str, most: int) -> list[str]:
    """The opening passage, and others spread evenly over the rest."""
    passages = split_passages(text)
    if len(passages) <= most:
        return passages
    return [passages[step * len(passages) // most] for step in range(most)]
