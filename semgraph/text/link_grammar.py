"""Link types from the Link Grammar library, whose crashes and stalls cost one sentence each."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from semgraph.child_process import ChildProcess, StartError
from semgraph.errors import UnavailableError

# The median sentence takes about 12 ms.
STALL_SECONDS = 10.0


class LinkGrammar:
    """Use it in a `with` block."""

    def __init__(self, stall_seconds: float = STALL_SECONDS) -> None:
        self._stall_seconds = stall_seconds
        self._child = ChildProcess("semgraph.text.link_grammar_process")

    def __enter__(self) -> Self:
        with _naming_the_cure():
            self._child.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._child.stop()

    def link_types(self, sentence: str) -> list[str] | None:
        """One type for each link, or None if the sentence has no linkage, or crashed or stalled the library."""
        with _naming_the_cure():
            return self._child.ask(sentence, self._stall_seconds)


@contextmanager
def _naming_the_cure() -> Iterator[None]:
    try:
        yield
    except StartError as error:
        raise UnavailableError(
            f"Link Grammar cannot be used: {error}. On Debian or Ubuntu, run: sudo apt-get install "
            "liblink-grammar5 link-grammar-dictionaries-en. On macOS: brew install link-grammar. "
            "If it is installed in an unusual place, set SEMGRAPH_LINK_GRAMMAR to the library's path."
        ) from error
