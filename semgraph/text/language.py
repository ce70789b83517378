"""Whether a text is English."""


def is_english(text: str) -> bool:
    """False for text that is mostly in another script."""
    letters = [letter for letter in text[:1000] if letter.isalpha()]
    return 2 * sum(letter > "\u024f" for letter in letters) <= len(letters)
