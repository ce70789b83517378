"""JSON and YAML, with every name as typed (`No`, `007`) and with its line."""

import json
import json.scanner
import re
from bisect import bisect
from typing import Any

from semgraph.inputs.nested_taxonomy import located
from semgraph.inputs.sources import Source


def parse_json(source: Source) -> Any:
    line_starts = [0, *(match.end() for match in re.finditer("\n", source.text))]

    def parse_string(text: str, start: int, strict: bool) -> tuple[str, int]:
        value, end = json.decoder.scanstring(text, start, strict)  # type: ignore[attr-defined]
        return located(value, bisect(line_starts, start)), end

    decoder: Any = json.JSONDecoder(
        strict=False, parse_int=str, parse_float=str, object_pairs_hook=lambda pairs: _mapping(source, pairs)
    )
    decoder.parse_string = parse_string
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    with source.parsing("JSON"):
        try:
            return decoder.decode(source.text)
        except json.JSONDecodeError as error:
            raise source.error(f"not valid JSON ({error.msg.removesuffix(' at')}).", error.lineno) from error


def parse_yaml(source: Source) -> Any:
    import yaml

    class Loader(yaml.BaseLoader):
        def construct_scalar(self, node: Any) -> Any:
            # YAML would join the items of an indented list to the name above them.
            if node.style is None and re.search(r"\n\s*- ", source.text[node.start_mark.index : node.end_mark.index]):
                raise source.error("a name with a list below it needs a colon at its end.", node.start_mark.line + 1)
            is_null = node.style is None and node.value in ("~", "null")
            return located("" if is_null else node.value, node.start_mark.line + 1)

        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            return _mapping(source, self.construct_pairs(node, deep))

    with source.parsing("YAML"):
        try:
            return yaml.load(source.text, Loader)
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            raise source.error(f"not valid YAML ({error.problem}).", line) from error


def _mapping(source: Source, pairs: list[tuple[Any, Any]]) -> dict[Any, Any]:
    """Both parsers would keep only the last of two equal keys."""
    mapping: dict[Any, Any] = {}
    for key, value in pairs:
        if key in mapping:
            line = getattr(key, "line", None) or getattr(value, "line", None)
            raise source.error(f'"{key}" appears twice. Rename or remove one.', line)
        mapping[key] = value
    return mapping
