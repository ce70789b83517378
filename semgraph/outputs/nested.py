"""Nested values, such as a taxonomy, as a JSON or YAML file to edit."""

import json
import sys
from pathlib import Path
from typing import Any

import yaml

from semgraph.errors import InputError
from semgraph.outputs.files import Inputs, atomic_file, check_writable
from semgraph.outputs.terminal import plain

NESTED_ENDINGS = (".yaml", ".yml", ".json")


def check_nested(path: Path | None, inputs: Inputs = ()) -> None:
    if path is not None:
        if path.suffix.lower() not in NESTED_ENDINGS:
            raise InputError(f"{path}: the name must end in one of: {', '.join(NESTED_ENDINGS)}.")
        check_writable(path, inputs)


def write_nested(value: Any, path: Path | None) -> None:
    """As YAML on standard output if there is no path."""
    check_nested(path)
    if path and path.suffix.lower() == ".json":
        text = json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    else:
        text = yaml.safe_dump(value, sort_keys=False, allow_unicode=path is not None, width=120)
    if path is None:
        sys.stdout.write(plain(text, keep_lines=True))
        return
    with atomic_file(path) as scratch:
        scratch.write_text(text, encoding="utf-8")
