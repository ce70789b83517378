"""Notes and progress bars. They go to the `semgraph` logger, which the command line shows on stderr."""

import logging
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

logger = logging.getLogger("semgraph")

# Steps shorter than this stay silent; longer ones report this often.
TERMINAL_SECONDS = 0.5
LOG_SECONDS = 10.0


def note(message: str) -> None:
    logger.info("%s", message)


@contextmanager
def progress(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with each amount of work done."""
    redraws = sys.stderr.isatty() and logger.isEnabledFor(logging.INFO)
    done, shown_at, drawn = 0, time.monotonic(), False

    def advance(amount: int) -> None:
        nonlocal done, shown_at, drawn
        done += amount
        if time.monotonic() - shown_at < (TERMINAL_SECONDS if redraws else LOG_SECONDS):
            return
        shown_at, drawn = time.monotonic(), redraws
        line = f"{label}: {100 * done // max(total, 1)} % ({done:,} of {total:,})"
        if redraws:
            print(f"\r{line}\x1b[K", end="", file=sys.stderr, flush=True)
        else:
            note(line)

    try:
        yield advance
    finally:
        if drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
