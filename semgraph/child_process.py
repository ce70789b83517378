"""A native library in a process of its own, where a crash or a runaway costs only the request at hand."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

LOOK_SECONDS = 0.02


class StartError(Exception):
    """The library could not be loaded."""


class ChildProcess:
    """Runs a module that calls `serve`. It starts when needed, and ends with this process at the latest."""

    def __init__(self, module: str) -> None:
        self._module = module
        self._process: subprocess.Popen[bytes] | None = None
        self._parent_id = os.getpid()
        self._turn = threading.Lock()

    def ask(self, request: Any, most_seconds: float, most_bytes: float = float("inf")) -> Any:
        """The answer; None if the process dies, or needs more processor time or further memory than that."""
        with self._turn:
            try:
                process = self.start()
                assert process.stdin and process.stdout
                pickle.dump((request, most_seconds, most_bytes), process.stdin)
                process.stdin.flush()
                return pickle.load(process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                self.stop()
                return None
            except BaseException:
                self.stop()  # Or the next request would get this one's answer.
                raise

    def start(self) -> subprocess.Popen[bytes]:
        if self._parent_id != os.getpid():  # After a fork, the two would get each other's answers.
            self._process, self._parent_id = None, os.getpid()
        if self._process is None or self._process.poll() is not None:
            self.stop()
            command, pipe = [sys.executable, "-P", "-m", self._module], subprocess.PIPE
            # It must find semgraph wherever this process did.
            environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
            self._process = subprocess.Popen(
                command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=environment
            )
            assert self._process.stdout
            if (problem := self._process.stdout.readline().decode()) != "\n":
                self.stop()
                raise StartError(problem.strip() or "it crashed on starting")
        return self._process

    def stop(self) -> None:
        process, self._process = self._process, None
        if process and self._parent_id == os.getpid():
            with suppress(OSError), process:
                process.kill()


def serve(load: Callable[[], Callable[[Any], Any]]) -> None:
    """The child's side. `load` returns the function that answers a request."""
    # A library may print to standard output too.
    with os.fdopen(os.dup(1), "wb") as replies:
        os.dup2(2, 1)
        try:
            answer = load()
        except OSError as error:
            replies.write(" ".join(str(error).split()).encode() + b"\n")
            return
        replies.write(b"\n")
        with suppress(EOFError):
            while True:
                replies.flush()
                pickle.dump(_within_limits(answer, *pickle.load(sys.stdin.buffer)), replies)


def _within_limits(answer: Callable[[Any], Any], request: Any, most_seconds: float, most_bytes: float) -> Any:
    process, done = psutil.Process(), threading.Event()
    ceiling, deadline = process.memory_info().rss + most_bytes, time.process_time() + most_seconds

    def watch() -> None:  # It gets its turns, since ctypes lets go of the interpreter during a call.
        while not done.wait(LOOK_SECONDS):
            if process.memory_info().rss > ceiling or time.process_time() > deadline:
                os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
    try:
        return answer(request)
    finally:
        done.set()
