"""Link types from the Link Grammar library, whose crashes and stalls cost one sentence each."""

import json
import subprocess
import sys
from contextlib import suppress
from typing import Self

from semgraph.errors import UnavailableError
from semgraph.text import link_grammar_process

# The median sentence takes about 12 ms.
STALL_SECONDS = 10.0


class LinkGrammar:
    """Use it in a `with` block, from one thread."""

    def __init__(self, stall_seconds: float = STALL_SECONDS) -> None:
        self._stall_seconds = stall_seconds

    def __enter__(self) -> Self:
        self._start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._stop()

    def link_types(self, sentence: str) -> list[str] | None:
        """One type for each link, or None if the sentence has no linkage, or crashed or stalled the library."""
        assert self._process.stdin and self._process.stdout
        try:
            print(json.dumps(sentence), file=self._process.stdin, flush=True)
            return json.loads(self._process.stdout.readline())
        except (OSError, json.JSONDecodeError):
            self._stop()
            self._start()
            return None

    def _start(self) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-I", link_grammar_process.__file__, str(self._stall_seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        assert self._process.stdout
        problem = json.loads(self._process.stdout.readline() or '"it crashed on starting"')
        if problem:
            self._stop()
            raise UnavailableError(
                f"Link Grammar cannot be used: {problem}. On Debian or Ubuntu, run: sudo apt-get install "
                "liblink-grammar5 link-grammar-dictionaries-en. On macOS: brew install link-grammar. "
                "If it is installed in an unusual place, set SEMGRAPH_LINK_GRAMMAR to the library's path."
            )

    def _stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
