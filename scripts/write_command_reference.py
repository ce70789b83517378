"""Writes docs/commands.md from the command line's own help."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from semgraph.cli import app

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
HEADING = """# Commands

Written by `scripts/write_command_reference.py`; `semgraph COMMAND --help` says the same. Results go to stdout, and
notes and progress to stderr. The exit code is 0 on success, 1 after an error message, 2 for a wrong option and 130
after Ctrl-C.
"""


def sections(command: Any, name: str) -> Iterator[str]:
    if children := getattr(command, "commands", None):
        for child_name, child in children.items():
            yield from sections(child, f"{name} {child_name}")
        return
    yield f"\n## {name}\n\n{' '.join(command.help.split())}\n"
    if command.params:
        yield "\n| | |\n|---|---|\n" + "".join(map(row, command.params))


def row(parameter: Any) -> str:
    names = ", ".join(option for option in parameter.opts if option.startswith("-"))
    takes_value = not getattr(parameter, "is_flag", False)
    form = f"{names} {parameter.metavar or parameter.name.upper()}" if takes_value else names
    cells = (f"`{form.strip()}`", parameter.help or "")
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def reference() -> str:
    return HEADING + "".join(sections(typer.main.get_command(app), "semgraph"))


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
