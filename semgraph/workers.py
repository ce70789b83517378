"""Maps a function over batches: in this process, in local worker processes, or on a Dask cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import Any, TypeVar

import loky
import psutil

from semgraph.errors import InputError, UnavailableError
from semgraph.extras import needs_extra

Batch = TypeVar("Batch")
Result = TypeVar("Result")

# Enough queued work to keep every worker busy while the caller stores a result, and no more in memory than that.
BATCHES_IN_FLIGHT_PER_WORKER = 3
# Local workers outlive one job, so that the next step finds their models loaded.
IDLE_SECONDS = 20
# A worker killed from outside is replaced. One that keeps dying points at the batch or at the machine's memory.
RESTARTS = 2
CONNECT_SECONDS = 10
# The processes already fill the cores.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"), "1")


@dataclass(frozen=True)
class Workers:
    """Where batches run. The results are the same wherever that is."""

    #: How many local processes: one a core by default, and 1 for this process alone.
    processes: int | None = None
    #: The address of a Dask scheduler, whose workers then do the work.
    scheduler: str | None = None

    def __post_init__(self) -> None:
        if self.processes is not None and self.processes < 1:
            raise InputError(f"The number of worker processes must be at least 1, not {self.processes}.")

    def map(self, function: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """Yields `function(batch)` for each batch in order, reading only a few batches ahead.

        The function must be importable (or a `functools.partial` of one), thread-safe and safe to run twice.
        """
        if self.scheduler:
            yield from _map_on_cluster(function, batches, self.scheduler)
            return
        remaining = iter(batches)
        first = list(islice(remaining, 2))
        processes = self.processes or loky.cpu_count()
        # A daemon, such as a worker of the caller's own pool, may not have children.
        if processes == 1 or len(first) < 2 or multiprocessing.current_process().daemon:
            yield from map(function, chain(first, remaining))
        else:
            yield from _map_in_processes(function, chain(first, remaining), processes)


def _map_in_processes(function: Callable[[Batch], Result], batches: Iterator[Batch], count: int) -> Iterator[Result]:
    unfinished: deque[Batch] = deque()

    def submit(batch: Batch) -> Any:
        return _local_pool(count).submit(function, batch)

    def remembered() -> Iterator[Batch]:
        yield from list(unfinished)
        for batch in batches:
            unfinished.append(batch)
            yield batch

    for _ in range(RESTARTS + 1):
        try:
            for result in _in_order(submit, remembered(), count):
                unfinished.popleft()
                yield result
            return
        except BrokenExecutor:
            continue
    raise UnavailableError("Worker processes keep dying, most often for lack of memory. Try again with --workers 1.")


def _local_pool(count: int) -> Any:
    # A change in these arguments replaces the pool, so workers never use stale folders.
    folders = {name: value for name, value in os.environ.items() if name.startswith("SEMGRAPH_")}
    return loky.get_reusable_executor(
        count, timeout=IDLE_SECONDS, env=ONE_THREAD | folders, initializer=_follow_parent, initargs=(os.getpid(),)
    )


def _follow_parent(parent_id: int) -> None:
    """Leaves Ctrl-C to the parent, and ends this worker if the parent is killed."""

    def exit_with_parent() -> None:
        try:
            psutil.Process(parent_id).wait()
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_parent, daemon=True).start()


def _map_on_cluster(function: Callable[[Batch], Result], batches: Iterable[Batch], address: str) -> Iterator[Result]:
    with needs_extra("dask"):
        import distributed
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address} ({error}). Check --scheduler.") from error
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError as error:
            raise UnavailableError(f"The Dask scheduler has no workers. Run: dask worker {address}") from error
        threads = sum(client.nthreads().values())
        try:
            # Inside a partial, Dask does not search a batch for strings and tuples that look like its own tasks.
            yield from _in_order(lambda batch: client.submit(partial(function, batch), pure=False), batches, threads)
        except (distributed.KilledWorker, CancelledError) as error:
            raise UnavailableError(f"The Dask cluster at {address} lost the work ({error}). Run it again.") from error


def _in_order(submit: Callable[[Batch], Any], batches: Iterable[Batch], workers: int) -> Iterator[Any]:
    futures: deque[Any] = deque()
    try:
        for batch in batches:
            futures.append(submit(batch))
            if len(futures) >= workers * BATCHES_IN_FLIGHT_PER_WORKER:
                yield futures.popleft().result()
        while futures:
            yield futures.popleft().result()
    finally:
        for future in futures:
            future.cancel()
