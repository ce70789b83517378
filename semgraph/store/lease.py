"""One writer at a time for each library, across processes and machines."""

import os
import socket
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil
from neo4j import Record

from semgraph.errors import BusyError, QueryError, SemgraphError
from semgraph.progress import note
from semgraph.store.connection import Database

# A holder on another machine that has been silent this long counts as gone.
LEASE_SECONDS = 60
RENEW_SECONDS = 5
POLL_SECONDS = 0.05
PATIENCE_SECONDS = 3600
RACES_LOST = 20
# The start time that a system reports for one process can drift by a second or so.
START_TIME_SLACK = 2.0

# Leases that this process holds. One of its own that is missing here was left behind by a lost connection.
_held: set[str] = set()


class Lease:
    def __init__(self, database: Database, library: str) -> None:
        self._database = database
        self._library = library
        self._holder = uuid.uuid4().hex
        self._renewed = 0.0

    @contextmanager
    def held(self) -> Iterator[None]:
        done = threading.Event()
        _held.add(self._holder)
        try:
            self._take()
            threading.Thread(target=self._keep_alive, args=(done,), daemon=True).start()
            yield
        finally:
            done.set()
            try:
                with suppress(SemgraphError):  # With the server gone, the next writer finds the holder dead.
                    self._database.write("library/release_lease", library=self._library, holder=self._holder)
            finally:
                _held.discard(self._holder)

    def check(self) -> None:
        """Call before a write: a holder that was suspended may have lost the lease meanwhile."""
        if time.time() - self._renewed > LEASE_SECONDS / 2:
            self._renew()

    def _take(self) -> None:
        deadline, gone, told = time.monotonic() + PATIENCE_SECONDS, None, False
        while True:
            lease = self._ask(gone)
            if lease["holder"] == self._holder:
                self._renewed = time.time()
                return
            if _is_dead(lease):
                gone = lease["holder"]
                continue
            who = f'Library "{self._library}" is being changed by process {lease["pid"]} on {lease["host"]}'
            if time.monotonic() > deadline:
                raise BusyError(f"{who}. Try again when it has finished.")
            if not told:
                note(f"{who}; waiting for it.")
                told = True
            time.sleep(POLL_SECONDS)

    def _ask(self, gone: str | None) -> Record:
        me = {"host": socket.gethostname(), "pid": os.getpid(), "started": psutil.Process().create_time()}
        terms = {"library": self._library, "holder": self._holder, "seconds": LEASE_SECONDS, "gone": gone, **me}
        for _ in range(RACES_LOST):
            with suppress(QueryError):  # Its holder deleted the node while this query waited to lock it.
                return self._database.write("library/take_lease", **terms)[0]
        return self._database.write("library/take_lease", **terms)[0]

    def _renew(self) -> None:
        if not self._database.write(
            "library/renew_lease", library=self._library, holder=self._holder, seconds=LEASE_SECONDS
        ):
            raise BusyError(f'Another command took over library "{self._library}". Run this one again.')
        self._renewed = time.time()

    def _keep_alive(self, done: threading.Event) -> None:
        while not done.wait(RENEW_SECONDS):
            with suppress(SemgraphError):  # The writer meets the same error in `check`.
                self._renew()


def _is_dead(lease: Record) -> bool:
    if lease["host"] != socket.gethostname():
        return False
    try:
        process = psutil.Process(lease["pid"])
        if process.status() == psutil.STATUS_ZOMBIE or abs(process.create_time() - lease["started"]) > START_TIME_SLACK:
            return True
    except psutil.NoSuchProcess:
        return True
    except psutil.AccessDenied:  # It is there, and another user's.
        return False
    return lease["pid"] == os.getpid() and lease["holder"] not in _held
