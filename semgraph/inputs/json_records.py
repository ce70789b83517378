"""The values in a JSON or JSONL file."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, islice
from typing import Any

from semgraph.inputs.sources import Source

# Files joined end to end keep their byte-order marks.
_NOT_SPACE = re.compile(r"[^\s\ufeff]")


def json_values(source: Source, is_known: Callable[[str], bool]) -> Iterator[tuple[str, Any]]:
    """Reads one value a line, an array, or an object that wraps an array, whatever the file's ending."""
    values = _top_values(source)
    first = list(islice(values, 2))
    if len(first) == 1 and (items := _wrapped_records(first[0][1], is_known)) is not None:
        return ((f"{source.name}, record {number}", item) for number, item in enumerate(items, 1))
    return ((source.origin(line), value) for line, value in chain(first, values))


def _top_values(source: Source) -> Iterator[tuple[int, Any]]:
    """With the line that each starts on."""
    decoder, pieces, line = json.JSONDecoder(strict=False), source.pieces(), 1
    for text in pieces:
        position = counted = 0
        while start := _NOT_SPACE.search(text, position):
            position = start.start()
            line, counted = line + text.count("\n", counted, position), position
            try:
                value, position = decoder.raw_decode(text, position)
            except json.JSONDecodeError as error:
                may_go_on = error.pos == len(text) or error.msg.startswith("Unterminated")
                # Growing fourfold, a value of many lines is parsed in vain for less than twice its length.
                if may_go_on and (more := _at_least(pieces, 3 * (len(text) - position))):
                    text, position, counted = text[position:] + more, 0, 0
                    continue
                # An unfinished line is only noticed on the next one.
                is_one_line = source.format != "json" and text[position] == "{"
                at = line if is_one_line else line + text.count("\n", position, error.pos)
                raise source.error(f"not valid JSON ({error.msg.removesuffix(' at')}).", at) from error
            except (RecursionError, ValueError) as error:
                raise source.error("the JSON is nested too deeply, or has a number too long to read.", line) from error
            yield line, value
        line += text.count("\n", counted)


def _at_least(pieces: Iterator[str], characters: int) -> str:
    taken = []
    while characters > 0 and (piece := next(pieces, None)) is not None:
        taken.append(piece)
        characters -= len(piece)
    return "".join(taken)


def _wrapped_records(value: Any, is_known: Callable[[str], bool]) -> list[Any] | None:
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and not any(isinstance(inner, str) and is_known(key) for key, inner in value.items()):
        lists = [inner for inner in value.values() if isinstance(inner, list) and inner and isinstance(inner[0], dict)]
        if len(lists) == 1:
            return lists[0]
    return None
