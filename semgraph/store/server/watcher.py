"""A small process beside a server that was started on demand. It stops the server once nobody uses it."""

import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
from filelock import Timeout

from semgraph.store.server import ManagedServer

# Short, so that the watcher is gone soon after `db stop`. A look costs well under a millisecond.
LOOK_SECONDS = 0.5
# Listing the server's connections costs more, so it is done this many times in an idle period.
CHECKS_PER_PERIOD = 30


def watch(server: ManagedServer) -> None:
    checked_at, process = time.monotonic(), None
    while (state := server.running()) and state.idle_minutes is not None:
        process = psutil.Process(state.pid)
        if time.monotonic() - checked_at > 60 * state.idle_minutes / CHECKS_PER_PERIOD:
            server.stop_if_idle()
            checked_at = time.monotonic()
        time.sleep(LOOK_SECONDS)
    if state is None and process:
        # If it still runs, its folder was deleted, and nothing else would ever stop it.
        process.terminate()


if __name__ == "__main__":
    watched = ManagedServer(Path(sys.argv[1]))
    with suppress(Timeout, psutil.NoSuchProcess), watched.watcher_lock.acquire(timeout=LOOK_SECONDS):
        watch(watched)
