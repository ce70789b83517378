"""Starts, finds and stops the server of one data folder."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import psutil
from filelock import FileLock, Timeout

from semgraph.errors import UnavailableError
from semgraph.folders import data_folder
from semgraph.progress import note
from semgraph.store.server import settings

MAIN_CLASS = "org.neo4j.server.CommunityEntryPoint"
IDLE_MINUTES = 30.0
# Recovery after a crash replays the transaction log, and a stop writes out the page cache.
START_SECONDS = 600.0
STOP_SECONDS = 120.0
POLL_SECONDS = 0.05
# Another program can take a free port in the seconds before Neo4j binds it.
PORT_ATTEMPTS = 3
# With less than this left, nothing is written: a write that fails stops the whole server.
RESERVE_BYTES = 32 * 2**20


@dataclass(frozen=True)
class Address:
    bolt_port: int = 0
    http_port: int = 0

    @property
    def bolt_uri(self) -> str:
        return f"bolt://{settings.HOST}:{self.bolt_port}"

    @property
    def browser_url(self) -> str:
        return f"http://{settings.HOST}:{self.http_port}/browser/"


@dataclass(frozen=True)
class State(Address):
    """What the last start recorded. The process may have ended since."""

    pid: int = 0
    ready: bool = False
    #: None if it stays until it is stopped.
    idle_minutes: float | None = None


class ManagedServer:
    """Every change happens under one file lock, so commands may race to start or stop it."""

    def __init__(self, data: Path | None = None, *, with_plugins: bool = True) -> None:
        self.data = data or data_folder()
        self.home = self.data / "managed-neo4j"
        self.log = self.home / "logs" / "console.log"
        self.password_file = self.home / "password"
        self.watcher_lock = FileLock(self.data / "managed-neo4j.watcher.lock")
        self._state_file = self.home / "state.json"
        self._home_argument = f"--home-dir={self.home}"
        self._with_plugins = with_plugins

    def start(self, *, stay: bool = False, first_store: Callable[[], Path] | None = None) -> State:
        """Returns once it takes queries. Unless it is to `stay`, it stops by itself when unused.

        A new server begins with a copy of the store in the folder that `first_store` returns.
        """
        with self._locked():
            state = self.running()
            if state is None or not (state.ready or self._await_ready(state)):
                state = self._launch(first_store)
            state = replace(state, ready=True, idle_minutes=None if stay else state.idle_minutes)
            # Saving also records this use, as the file's time.
            self._save(state)
            if state.idle_minutes is not None:
                self._ensure_watcher()
            return state

    def stop(self) -> bool:
        """Whether there was a server to stop."""
        with self._locked():
            return self._stop()

    def stop_if_broken(self) -> bool:
        """After a failed write, Neo4j takes no more until it is restarted. Returns whether that was so."""
        with self._locked():
            return not self._answers() and self._stop()

    def stop_if_idle(self) -> None:
        """A connection, of a program or of Browser, counts as use for as long as it is open."""
        with self._locked():
            state = self.running()
            if state is None or state.idle_minutes is None:
                return
            sockets = psutil.Process(state.pid).net_connections("tcp")
            if any(each.status == psutil.CONN_ESTABLISHED for each in sockets):
                self._state_file.touch()
            elif time.time() - self._state_file.stat().st_mtime > 60 * state.idle_minutes:
                self._stop()

    def running(self) -> State | None:
        """A recorded process id counts only while that process is this folder's server."""
        state = self._load()
        with suppress(psutil.Error):
            if state.pid and self._is_ours(psutil.Process(state.pid).cmdline()):
                return state
        return None

    def login(self) -> tuple[str, str]:
        try:
            return settings.USER, self.password_file.read_text().strip()
        except OSError as error:
            raise UnavailableError(f"Cannot read {self.password_file}: {error.strerror}. Restore it.") from error

    def remove(self) -> None:
        """Stops the server and deletes every library, and what other parts derived from them on disk."""
        with self._locked():
            self._stop()
            for folder in filter(Path.exists, (self.home, self.data / "derived")):
                shutil.rmtree(folder)

    def check_disk(self) -> None:
        if shortage := self.disk_shortage():
            raise UnavailableError(shortage)

    def disk_shortage(self) -> str | None:
        if shutil.disk_usage(self.data).free >= RESERVE_BYTES:
            return None
        return f"The disk that holds {self.data} is full. Free some space and run this again; finished work is kept."

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            with FileLock(self.data / "managed-neo4j.lock"):
                yield
        except OSError as error:
            raise UnavailableError(
                self.disk_shortage() or f"Cannot manage the server in {self.data}: {error}."
            ) from error

    def _launch(self, first_store: Callable[[], Path] | None) -> State:
        from semgraph.store.server import installation

        idle_minutes = settings.number_from_environment("SEMGRAPH_IDLE_MINUTES", IDLE_MINUTES)
        heap = settings.memory_megabytes()[0]
        self._stop()
        self.check_disk()
        installation.install()
        self._prepare_home(first_store)
        command = installation.java_command(MAIN_CLASS, f"-Xmx{heap}m", f"-Xms{heap // 3}m")
        command += [self._home_argument, f"--config-dir={self.home / 'conf'}", "--console-mode"]
        plugins = installation.installation_folder() / "plugins" if self._with_plugins else self.home / "plugins"
        note("Starting Neo4j.")
        for _ in range(PORT_ATTEMPTS):
            address = _free_ports(preferred=self._load())
            settings.write_configuration(self.home, plugins, address.bolt_port, address.http_port)
            pid = _spawn(command, self.log, installation.java_environment(self.home))
            state = State(address.bolt_port, address.http_port, pid, idle_minutes=idle_minutes)
            self._save(state)
            # Now, so that a server whose starter is interrupted still stops.
            self._ensure_watcher()
            if self._await_ready(state):
                return state
            if "already in use" not in self._log_text():
                break
        cause = installation.failure_cause(self._log_text())
        raise UnavailableError(self.disk_shortage() or f"Neo4j did not start. {cause}\nIts log is {self.log}.")

    def _prepare_home(self, first_store: Callable[[], Path] | None) -> None:
        self.home.mkdir(mode=0o700, exist_ok=True)
        data = self.home / "data"
        if first_store and not data.exists():
            scratch = data.with_suffix(".part")
            shutil.copytree(first_store(), scratch, dirs_exist_ok=True)
            scratch.replace(data)
        if not (data / "databases" / "system").exists():
            password = secrets.token_hex(16)
            settings.write_first_password(self.home, password)
            _write_private(self.password_file, password)

    def _await_ready(self, state: State) -> bool:
        """Reads the server's own log: whatever answers on the port might be another program."""
        deadline = time.monotonic() + START_SECONDS
        while _is_alive(state.pid):
            if "INFO  Started." in self._log_text():
                return True
            if self.disk_shortage():  # It could not even log that it has started.
                self._stop()
            if time.monotonic() > deadline:
                raise UnavailableError(f"Neo4j is still starting. Try again later, or read {self.log}.")
            time.sleep(POLL_SECONDS)
        return False

    def _stop(self) -> bool:
        """Goes by the command line, so it also finds a server whose state file is lost."""
        found = [each for each in psutil.process_iter(["cmdline"]) if self._is_ours(each.info["cmdline"] or [])]
        deadline = time.monotonic() + STOP_SECONDS
        for process in found:
            with suppress(psutil.NoSuchProcess):
                # After a failed write, an orderly stop would write the same bytes again behind the torn ones, and
                # leave a log that cannot be read. A log that is only cut short is recovered.
                if self._answers():
                    process.terminate()
                else:
                    process.kill()
                while _is_alive(process.pid):
                    if time.monotonic() > deadline:
                        process.kill()
                    time.sleep(POLL_SECONDS)
        return bool(found)

    def _answers(self) -> bool:
        """False after a failed write. Its log cannot tell, since the disk may have been too full for that too."""
        import requests

        url = f"http://{settings.HOST}:{self._load().http_port}/db/neo4j/tx/commit"
        with suppress(OSError, ValueError, KeyError, UnavailableError), requests.Session() as session:
            session.trust_env = False
            query = {"statements": [{"statement": "MATCH (node) RETURN 1 LIMIT 1"}]}
            if self.running():
                return not session.post(url, json=query, auth=self.login(), timeout=STOP_SECONDS).json()["errors"]
        return False

    def _is_ours(self, command: list[str]) -> bool:
        return MAIN_CLASS in command and self._home_argument in command

    def _ensure_watcher(self) -> None:
        with suppress(Timeout):
            with self.watcher_lock.acquire(blocking=False):
                pass
            command = [sys.executable, "-P", "-m", "semgraph.store.server.watcher", str(self.data)]
            _spawn(command, self.log.with_name("watcher.log"), dict(os.environ))

    def _log_text(self) -> str:
        return self.log.read_text(encoding="utf-8", errors="replace")

    def _load(self) -> State:
        try:
            return State(**json.loads(self._state_file.read_text()))
        except (OSError, ValueError, TypeError):
            return State()

    def _save(self, state: State) -> None:
        if state == self._load():
            self._state_file.touch()
        else:
            _write_private(self._state_file, json.dumps(asdict(state)))


def _write_private(file: Path, text: str) -> None:
    scratch = file.with_suffix(".part")
    scratch.touch(mode=0o600)
    scratch.write_text(text)
    scratch.replace(file)


def _free_ports(preferred: Address) -> Address:
    """Keeps the last ports if it can, so that bookmarks and running programs outlast a restart."""
    ports = []
    with ExitStack() as held:
        for port in (preferred.bolt_port, preferred.http_port):
            try:
                listener = socket.create_server((settings.HOST, port))
            except OSError:
                listener = socket.create_server((settings.HOST, 0))
            ports.append(held.enter_context(listener).getsockname()[1])
    return Address(*ports)


def _spawn(command: list[str], log: Path, environment: dict[str, str]) -> int:
    """Starts a process that outlives this one and ignores its Ctrl-C."""
    detached = getattr(subprocess, "CREATE_NO_WINDOW", 0) | getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    with log.open("wb") as output:
        process = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.parent,
            env=environment,
            start_new_session=True,
            creationflags=detached,
        )
    # Collects its exit status, should it end before this process does.
    threading.Thread(target=process.wait, daemon=True).start()
    return process.pid


def _is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
