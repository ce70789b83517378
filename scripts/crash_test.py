"""Breaks commands at random points, and checks that nothing is lost. For Linux and macOS.

    python scripts/crash_test.py [--trials 50] [--seed 0] [--loads 6] [--small-disk FOLDER]

It runs its own servers in a temporary folder. After each fault, the library must read as it was before the command
or as it should be after it, with its corrections, and running the command again must give the undisturbed result.
"""

import argparse
import json
import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import count, cycle, islice, product
from pathlib import Path
from typing import Any

import psutil

from semgraph import Library
from semgraph.errors import NotFoundError, SemgraphError
from semgraph.store.connection import Database, connect, open_driver
from semgraph.store.server import ManagedServer
from semgraph.store.server.lifecycle import RESERVE_BYTES

EXAMPLES = Path(__file__).parents[1] / "examples"
COMMAND = [sys.executable, "-c", "from semgraph.cli import main; main()"]
OPERATIONS = ("create", "add", "learn", "correct", "import", "drop")
FAULTS = ("kill", "interrupt", "disconnect", "kill-server", "full-disk")
PATIENCE_SECONDS = 600
#: A fault comes up to this long after its request, so that it also lands inside queries and commits.
JITTER_SECONDS = 0.02
#: Sums may run in another order after a rerun.
CONFIDENCE_SLACK = 0.002
LARGEST_SMALL_DISK = 4 * 2**30
ROOM_BEFORE_FAULT = RESERVE_BYTES + 8 * 2**20
WORDNET_REQUESTS_BEFORE_FAULT = 300
CENSUS = """
MATCH (node:Semgraph) WHERE node.key STARTS WITH $prefix AND NOT node:Lease
UNWIND [split(node.key, '|')[1]] + [(node)-[link]->() | type(link)] AS kind
RETURN kind, count(*) AS number
"""

Decisions = dict[str, tuple[Any, float]] | None
Operation = str


class Relay:
    """Carries a command's connections to the server, and calls `on_request` with the number of each request."""

    def __init__(self, port: int, on_request: Callable[[int], None]) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        self.requests = 0
        self._port, self._on_request = port, on_request
        self._sockets: list[socket.socket] = []
        threading.Thread(target=self._accept, daemon=True).start()

    def cut(self) -> None:
        """New connections still get through."""
        for each in list(self._sockets):
            with suppress(OSError):
                each.shutdown(socket.SHUT_RDWR)

    def close(self) -> None:
        self._sockets.append(self._listener)
        self.cut()
        for each in self._sockets:
            each.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                client, server = self._listener.accept()[0], socket.socket()
                self._sockets += [client, server]
                server.connect_ex(("127.0.0.1", self._port))
                for source, target in ((client, server), (server, client)):
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    threading.Thread(target=self._carry, args=(source, target, source is client), daemon=True).start()

    def _carry(self, source: socket.socket, target: socket.socket, is_client: bool) -> None:
        with suppress(OSError):
            while data := source.recv(2**20):
                target.sendall(data)
                if is_client and data.endswith(b"\0\0"):  # The end of a Bolt message.
                    self.requests += 1
                    self._on_request(self.requests)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)


@dataclass(frozen=True)
class Ended:
    code: int
    messages: str
    requests: int
    seconds: float


@dataclass(frozen=True)
class Undisturbed:
    before: Decisions
    after: Decisions
    census: dict[str, int]
    run: Ended


class Rig:
    """Trials against the managed server of SEMGRAPH_HOME. Each has a library of its own."""

    def __init__(self, folder: Path, documents: int, method: str, small_disk: Path | None = None) -> None:
        self.folder, self.method, self.small_disk = folder, method, small_disk
        self.server = ManagedServer()
        self._names = (f"crash-{number}" for number in count())
        self._undisturbed: dict[Operation, Undisturbed] = {}
        _write_inputs(folder, documents)
        with Library(next(self._names)) as library:
            library.categorize(folder / "first.jsonl", EXAMPLES / "taxonomy.yaml", method=method)
            library.correct("first-0", "Tax")
            library.export(folder / "base.gz")
            library.drop()

    def arguments(self, operation: Operation, name: str) -> list[Any]:
        taxonomy = ["--taxonomy", EXAMPLES / "taxonomy.yaml", "--method", self.method]
        words: list[Any] = {
            "create": ["categorize", self.folder / "first.jsonl", *taxonomy],
            "add": ["categorize", self.folder / "second.jsonl"],
            "learn": ["learn", self.folder / "labelled.jsonl"],
            "correct": ["correct", "first-2", "Tennis"],
            "import": ["import", self.folder / "base.gz"],
            "drop": ["drop", "--yes"],
        }[operation]
        return [*words, name] if operation == "drop" else [*words, "--library", name]

    def trial(self, operation: Operation, fault: str, rng: random.Random) -> str:
        """Raises AssertionError with what went wrong, or says what the fault did."""
        wanted = self.undisturbed(operation)
        with self._library_for(operation) as name:
            words = self.arguments(operation, name)
            if fault == "disconnect" or rng.random() < 0.7:
                ended = self.run(words, fault, rng, at_request=rng.randint(1, wanted.run.requests))
            else:
                ended = self.run(words, fault, rng, at_second=rng.uniform(0.3, 1) * wanted.run.seconds)
            _check_ending(ended, fault)
            # Half the time, it is the rerun that first meets what the fault left.
            if ended.code == 0 or rng.random() < 0.5:
                seen = _decisions(name)
                is_before = ended.code != 0 and _same(seen, wanted.before)
                assert is_before or _same(seen, wanted.after), f"read as neither before nor after: {ended}"
            again = self.run(words)
            is_done = operation in ("drop", "import") and (
                "no library" in again.messages or "already" in again.messages
            )
            assert again.code == 0 or is_done, f"the rerun failed: {again}"
            assert _same(_decisions(name), wanted.after), f"the rerun gave other decisions, after {ended}"
            assert (census := _census(name)) == wanted.census, f"the rerun left {census}, not {wanted.census}"
        return "finished" if ended.code == 0 else "stopped"

    def race(self, operations: tuple[Operation, Operation], *, one_library: bool) -> None:
        """Two commands at once give what they would one after the other, in some order."""
        with self._library_for(operations[0]) as first, self._library_for(operations[1]) as second:
            names = (first, first if one_library else second)
            for process in [self._start(self.arguments(*pair)) for pair in zip(operations, names, strict=True)]:
                messages = process.communicate(timeout=PATIENCE_SECONDS)[1]
                assert process.returncode == 0, messages
            seen = [_decisions(name) for name in names]
        if one_library:
            orders = (self._in_turn(order) for order in (operations, operations[::-1]))
            assert any(_same(seen[0], each) for each in orders), "the result is that of neither order"
        else:
            assert all(map(_same, seen, (self.undisturbed(each).after for each in operations))), "a result differs"

    def undisturbed(self, operation: Operation) -> Undisturbed:
        if operation not in self._undisturbed:
            with self._library_for(operation) as name:
                before, ended = _decisions(name), self.run(self.arguments(operation, name), at_request=0)
                assert ended.code == 0, ended.messages
                self._undisturbed[operation] = Undisturbed(before, _decisions(name), _census(name), ended)
        return self._undisturbed[operation]

    def run(
        self,
        words: list[Any],
        fault: str = "",
        rng: random.Random | None = None,
        *,
        at_request: int | None = None,
        at_second: float | None = None,
        server: ManagedServer | None = None,
    ) -> Ended:
        """With `at_request`, the command reaches the server through a relay, as it would an outside one."""
        server, relay, environment = server or self.server, None, {}
        delay = at_second or (rng.uniform(0, JITTER_SECONDS) if rng else 0)
        timer = threading.Timer(delay, lambda: self._inject(fault, process, relay, server))
        if at_request is not None:
            relay = Relay(server.start().bolt_port, lambda number: timer.start() if number == at_request else None)
            environment = {"NEO4J_URI": relay.uri, "NEO4J_PASSWORD": server.login()[1]}
        if fault == "full-disk" and self.small_disk:  # Filling all of it would take longer than the command.
            self._fill_disk(leaving=ROOM_BEFORE_FAULT)
        began, process = time.monotonic(), self._start(words, environment)
        if at_second is not None:
            timer.start()
        try:
            messages = process.communicate(timeout=PATIENCE_SECONDS)[1]
        finally:
            process.kill()
            timer.cancel()
            if timer.is_alive():
                timer.join()
            if relay:
                relay.close()
        if fault == "full-disk":
            if rng and rng.random() < 0.3:  # People try again before they free any space.
                _check_ending(self.run(["libraries"]), fault)
            (self.folder / "filler").unlink(missing_ok=True)
            # The file-size limit ends with the process, and an outside server is restarted by its owner.
            if not self.small_disk or server is not self.server:
                server.stop()
        return Ended(process.returncode, messages, relay.requests if relay else 0, time.monotonic() - began)

    def _inject(self, fault: str, process: subprocess.Popen[str], relay: Relay | None, server: ManagedServer) -> None:
        with suppress(ProcessLookupError, psutil.NoSuchProcess):
            if fault == "kill":
                process.kill()
            elif fault == "interrupt":
                os.killpg(process.pid, signal.SIGINT)  # A terminal signals the whole group.
            elif fault == "disconnect" and relay:
                relay.cut()
            elif fault == "full-disk" and self.small_disk:
                self._fill_disk(leaving=0)
            elif (state := server.running()) and fault == "full-disk":
                psutil.Process(state.pid).rlimit(psutil.RLIMIT_FSIZE, (1, 1))
            elif state:
                psutil.Process(state.pid).kill()
                while server.running():
                    time.sleep(JITTER_SECONDS)

    def _fill_disk(self, leaving: int) -> None:
        with suppress(OSError), (self.folder / "filler").open("ab", buffering=0) as filler:
            while shutil.disk_usage(self.folder).free > leaving:
                filler.write(bytes(2**20))

    def _start(self, words: list[Any], environment: dict[str, str] | None = None) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [*COMMAND, *map(str, words)],
            env=os.environ | (environment or {}),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
            # A background job would pass on that it ignores Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def _in_turn(self, operations: tuple[Operation, ...]) -> Decisions:
        with self._library_for(operations[0]) as name:
            for operation in operations:
                self.run(self.arguments(operation, name))
            return _decisions(name)

    @contextmanager
    def _library_for(self, operation: Operation) -> Iterator[str]:
        name = next(self._names)
        if operation not in ("create", "import"):
            with Library(name) as library:
                library.import_from(self.folder / "base.gz")
                library.correct("first-1", "Cooking")  # Acknowledged a moment before the fault.
        try:
            yield name
        finally:
            with suppress(NotFoundError), Library(name) as library:
                library.drop()


def load_wordnet_through_faults(rig: Rig, faults: list[str], rng: random.Random) -> None:
    """One load into an empty server, broken once for each fault and then finished."""
    (rig.folder / "empty").mkdir()
    server = ManagedServer(rig.folder / "empty", with_plugins=False)
    try:
        # A load gets over a dropped connection by itself and finishes, so that comes last.
        for fault in sorted(faults, key=lambda fault: fault == "disconnect"):
            at_request = rng.randint(1, WORDNET_REQUESTS_BEFORE_FAULT // len(faults))
            ended = rig.run(["load-wordnet"], fault, rng, at_request=at_request, server=server)
            _check_ending(ended, fault)
            print(f"load-wordnet, {fault}: {'finished' if ended.code == 0 else 'stopped'}", flush=True)
            with _open(server) as database, suppress(SemgraphError):
                Library("any", driver=database)
                assert _census("", database) == _census(""), "a part of WordNet was taken for the whole"
        ended = rig.run(["load-wordnet"], at_request=0, server=server)
        with _open(server) as database:
            assert _census("", database) == _census(""), f"WordNet differs from an undisturbed load: {ended}"
    finally:
        server.remove()


def _open(server: ManagedServer) -> Database:
    return Database(open_driver(server.start().bolt_uri, server.login()), owns_driver=True)


def _write_inputs(folder: Path, size: int) -> None:
    """Each text is a random half of the words of one category's examples."""
    rng, words = random.Random(0), dict[str, list[str]]()
    for example in map(json.loads, (EXAMPLES / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
        words.setdefault(example["labels"][0], []).extend(example["text"].split())
    for name in ("first", "second", "labelled"):
        with (folder / f"{name}.jsonl").open("w", encoding="utf-8") as file:
            for number, label in enumerate(islice(cycle(words), size)):
                record = {"id": f"{name}-{number}", "text": " ".join(rng.sample(words[label], len(words[label]) // 2))}
                print(json.dumps(record | ({"labels": [label]} if name == "labelled" else {})), file=file)


def _check_ending(ended: Ended, fault: str) -> None:
    assert "Traceback" not in ended.messages, f"a traceback: {ended.messages}"
    if ended.code and fault not in ("kill", "interrupt"):
        assert "Error: " in ended.messages, f"no message: {ended}"


def _decisions(name: str) -> Decisions:
    with suppress(NotFoundError), Library(name) as library:
        return {each.id: ((each.status, each.category, each.best_guess), each.confidence) for each in library.results()}
    return None


def _same(seen: Decisions, wanted: Decisions) -> bool:
    if seen is None or wanted is None:
        return seen is wanted
    return list(seen) == list(wanted) and all(
        seen[name][0] == place and abs(seen[name][1] - confidence) <= CONFIDENCE_SLACK
        for name, (place, confidence) in wanted.items()
    )


def _census(name: str, database: Database | None = None) -> dict[str, int]:
    """Nodes by kind and relationships by type. WordNet has the empty name."""
    with connect(database.driver if database else None) as opened:
        return {row["kind"]: row["number"] for row in opened.run_text(CENSUS, {"prefix": f"{name}|"})}


def _attempt(title: str, work: Callable[[], str | None], tally: Counter[str]) -> None:
    try:
        outcome = work() or "right"
    except (AssertionError, SemgraphError, subprocess.TimeoutExpired) as error:
        outcome = f"FAILED: {error}"
    tally[outcome.partition(":")[0]] += 1
    print(f"{title}: {outcome}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--trials", type=int, default=50)
    parser.add_argument("--loads", type=int, default=6, help="faults during one load of WordNet")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--documents", type=int, default=80)
    parser.add_argument("--method", default="hybrid")
    parser.add_argument("--faults", nargs="+", choices=FAULTS, default=FAULTS)
    parser.add_argument("--operations", nargs="+", choices=OPERATIONS, default=OPERATIONS)
    parser.add_argument("--no-races", action="store_true")
    parser.add_argument("--small-disk", type=Path, help="a small file system to fill; else a Linux file-size limit")
    args = parser.parse_args()
    if args.small_disk and shutil.disk_usage(args.small_disk).total > LARGEST_SMALL_DISK:
        parser.error("--small-disk will be filled, so it must be a file system of its own, of 4 GB at most.")

    rng, tally = random.Random(args.seed), Counter[str]()
    cases = list(product(args.operations, args.faults))
    rng.shuffle(cases)
    with tempfile.TemporaryDirectory(dir=args.small_disk) as folder:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            del os.environ[name]
        os.environ["SEMGRAPH_HOME"] = str(Path(folder) / "home")
        try:
            rig = Rig(Path(folder), args.documents, args.method, args.small_disk)
            for number, case in enumerate(islice(cycle(cases), args.trials), 1):
                trial_rng = random.Random(f"{args.seed}-{number}")
                _attempt(f"{number} {', '.join(case)}", partial(rig.trial, *case, trial_rng), tally)
            races = [(("create", "create"), True), (("add", "learn"), True), (("correct", "add"), True)]
            races += [(("create", "create"), False), (("learn", "drop"), False), (("add", "import"), False)]
            for pair, one_library in [] if args.no_races else races:
                title = f"{' and '.join(pair)} at once, on {'one library' if one_library else 'two libraries'}"
                _attempt(title, partial(rig.race, pair, one_library=one_library), tally)
            if faults := list(islice(cycle(args.faults), args.loads)):
                _attempt("load-wordnet, finished", partial(load_wordnet_through_faults, rig, faults, rng), tally)
        finally:
            ManagedServer().stop()
            if tally["FAILED"]:
                kept = shutil.copytree(ManagedServer().log.parent, Path(tempfile.mkdtemp()) / "logs")
                print(f"The server's logs are in {kept}.")
    print(dict(tally))
    sys.exit(1 if tally["FAILED"] else 0)


if __name__ == "__main__":
    main()
