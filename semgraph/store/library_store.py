"""The database as one library sees it."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from typing import Any, TypeVar

from neo4j import Record

from semgraph.batches import batched
from semgraph.store.connection import Database
from semgraph.store.lease import Lease

Item = TypeVar("Item")
Result = TypeVar("Result")

# Documents in one read or light write: large enough to hide the round trip, small enough for a modest heap.
IDS_PER_BATCH = 2000
# Neo4j Community gives a query one thread, so batches run side by side.
QUERIES_AT_ONCE = min(os.cpu_count() or 1, 4)


class LibraryStore:
    """Runs named queries with `$library` filled in, each as a transaction of its own unless inside `transact`."""

    def __init__(self, database: Database, name: str, run: Callable[..., list[Record]] | None = None) -> None:
        self.database = database
        self.name = name
        self._run = run
        self._lease: Lease | None = None
        self._abandoned = False

    def read(self, query: str, /, **parameters: Any) -> list[Record]:
        return (self._run or self.database.read)(query, library=self.name, **parameters)

    def write(self, query: str, /, **parameters: Any) -> list[Record]:
        self._check_right_to_write()
        return (self._run or self.database.write)(query, library=self.name, **parameters)

    def transact(self, work: Callable[["LibraryStore"], Result], *, commit: bool = True) -> Result:
        """Runs `work` in one transaction. It may be run again after a deadlock, so it must only use the store."""
        if self._run:
            return work(self)
        self._check_right_to_write()
        return self.database.transact(lambda run: work(LibraryStore(self.database, self.name, run)), commit=commit)

    def read_by_id(self, query: str, ids: Iterable[str], **parameters: Any) -> Iterator[Record]:
        for batch in batched(ids, IDS_PER_BATCH):
            yield from self.read(query, ids=batch, **parameters)

    def write_by_id(self, query: str, ids: Iterable[str], **parameters: Any) -> None:
        for batch in batched(ids, IDS_PER_BATCH):
            self.write(query, ids=batch, **parameters)

    def side_by_side(self, work: Callable[[Item], Result], batches: Iterable[Item]) -> list[Result]:
        """`work` on each batch, several at once where they are transactions of their own."""
        if self._run:
            return [work(batch) for batch in batches]
        pool = ThreadPoolExecutor(QUERIES_AT_ONCE)
        try:
            return list(pool.map(work, batches))
        finally:
            pool.shutdown(cancel_futures=True)

    @contextmanager
    def in_background(self, work: Callable[["LibraryStore"], Result]) -> Iterator[Callable[[], Result]]:
        """Yields a function that waits for the work's result. If the block ends first, its next write fails."""
        own = copy(self)
        with ThreadPoolExecutor(1) as pool:
            try:
                yield pool.submit(work, own).result
            finally:
                own._abandoned = True

    @contextmanager
    def leased(self) -> Iterator[None]:
        lease = Lease(self.database, self.name)
        with lease.held():
            self._lease = lease
            try:
                yield
            finally:
                self._lease = None

    def _check_right_to_write(self) -> None:
        if self._abandoned:
            raise CancelledError
        if lease := self._lease:
            lease.check()
