"""Runs and times whole `semgraph` processes for the benchmark scripts, in a data folder of their own."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from semgraph.store.server import ManagedServer

SEMGRAPH = str(Path(sys.executable).with_name("semgraph"))
SAMPLE_SECONDS = 0.05


@dataclass(frozen=True)
class Timed:
    seconds: float
    #: The most memory that the process and its workers held at once, and the same with the server's.
    peak_gb: float
    peak_with_server_gb: float
    stdout: str


def timed(*command: object, server: psutil.Process | None = None) -> Timed:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start, peak, both = time.perf_counter(), 0, 0
        process = psutil.Popen(list(map(str, command)), stdout=output, stderr=errors, stdin=subprocess.DEVNULL)
        while True:
            with suppress(psutil.TimeoutExpired):
                code = process.wait(max(SAMPLE_SECONDS, (time.perf_counter() - start) / 200))
                break
            with suppress(psutil.NoSuchProcess):
                own = sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
                peak, both = max(peak, own), max(both, own + (server.memory_info().rss if server else 0))
        seconds = time.perf_counter() - start
        output.seek(0), errors.seek(0)
        if code:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()[-2000:]}")
        return Timed(seconds, peak / 1e9, both / 1e9, output.read())


@contextmanager
def own_server(home: Path | None = None) -> Iterator[psutil.Process]:
    """A managed server in `home`, or in a folder that is deleted afterwards. Yields its Java process."""
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["SEMGRAPH_HOME"] = str(home or scratch)
        os.environ.pop("NEO4J_URI", None)
        timed(SEMGRAPH, "db", "start")
        try:
            yield psutil.Process(ManagedServer().running().pid)
        finally:
            timed(SEMGRAPH, "db", "stop")
