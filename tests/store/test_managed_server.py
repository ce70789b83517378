import json
import os
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from semgraph.errors import InputError, UnavailableError
from semgraph.store.connection import connect
from semgraph.store.server import ManagedServer, lifecycle, settings

# Prints its server's process id, and stays connected until its input ends.
CLIENT = """
from semgraph.store.driver_import import import_driver_without_dataframes
import_driver_without_dataframes()
from semgraph.store.connection import ManagedServer, connect
with connect() as database:
    print(ManagedServer().running().pid, flush=True)
    open(0).read()
"""
IDLE_SECONDS = 2


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("SEMGRAPH_HOME", str(tmp_path / "my données"))
    own = ManagedServer()
    yield own
    own.remove()


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_life_of_a_server(server, cli, monkeypatch):
    """One story, because each start costs seconds."""
    monkeypatch.setenv("SEMGRAPH_IDLE_MINUTES", str(IDLE_SECONDS / 60))
    assert "stopped" in cli("db", "status").stdout

    # Two first runs at once, over a stale state file whose process id and ports now belong to this test.
    with ExitStack() as held:
        taken = [held.enter_context(socket.create_server(("127.0.0.1", 0))).getsockname()[1] for _ in range(2)]
        stale = {"bolt_port": taken[0], "http_port": taken[1], "pid": os.getpid(), "ready": True}
        server.home.mkdir(mode=0o700)
        (server.home / "state.json").write_text(json.dumps(stale))
        assert server.stop() is False
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        clients = [held.enter_context(subprocess.Popen([sys.executable, "-c", CLIENT], **pipes)) for _ in range(2)]
        [pid] = {int(client.stdout.readline()) for client in clients}
        first = server.running()
        assert pid != os.getpid()
        assert not {first.bolt_port, first.http_port} & set(taken)

        # Silent clients keep it alive; without them it stops.
        time.sleep(IDLE_SECONDS + 1)
        with connect() as database:
            database.run_text("CREATE (:Note {text: 'kept'})")
        assert server.running().pid == pid
    wait_until(lambda: server.running() is None)

    # It comes back on the same ports with its data, and `db start` makes it stay.
    assert "stays until" in cli("db", "start").stdout
    second = server.running()
    assert (second.bolt_uri, second.idle_minutes) == (first.bolt_uri, None)
    # A write that fails halfway, as on a full disk, ends that server. The next command starts another.
    with connect() as database:
        log = max((server.home / "data" / "transactions" / "neo4j").glob("neostore.transaction.db.*"))
        psutil.Process(second.pid).rlimit(psutil.RLIMIT_FSIZE, (log.stat().st_size + 5000,) * 2)
        with pytest.raises(UnavailableError, match="was stopped"):
            database.run_text("UNWIND range(1, 1000) AS number CREATE (:Note {text: 'torn'})")
        assert server.running() is None
    with monkeypatch.context() as patch:
        patch.setattr(lifecycle, "RESERVE_BYTES", 2**60)
        assert "is full" in cli("libraries").stderr
        assert server.running() is None
    cli("db", "start")
    second = server.running()
    with connect() as database:
        assert database.run_text("MATCH (note:Note) RETURN collect(note.text)")[0][0] == ["kept"]

        # Uninstall asks first.
        assert cli("db", "uninstall", stdin="n\n").exit_code != 0
        assert server.running() == second
        (server.data / "mine.txt").write_text("not semgraph's")
        assert cli("db", "uninstall", stdin="y\n").exit_code == 0
        assert not server.home.exists()
        assert (server.data / "mine.txt").exists()
        with pytest.raises(UnavailableError, match="has stopped"):
            database.read("schema/marker")


def test_nothing_is_written_to_a_disk_that_is_nearly_full(database, monkeypatch):
    monkeypatch.setattr(lifecycle, "RESERVE_BYTES", 2**60)
    with pytest.raises(UnavailableError, match="is full"):
        database.write("library/set", library="never", properties={})
    assert database.read("library/state", library="never") == []


def test_server_is_private(database):
    server = ManagedServer()
    process = psutil.Process(server.running().pid)
    sockets = process.net_connections("inet")
    assert {each.laddr.ip.removeprefix("::ffff:") for each in sockets} == {"127.0.0.1"}
    assert sum(each.status == psutil.CONN_LISTEN for each in sockets) == 2
    assert server.password_file.stat().st_mode & 0o077 == server.home.stat().st_mode & 0o077 == 0
    assert server.login()[1] not in " ".join(process.cmdline())
    query = "SHOW SETTINGS 'dbms.usage_report.enabled', 'client.allow_telemetry' YIELD value"
    assert [row["value"] for row in database.run_text(query)] == ["false", "false"]


def test_memory_follows_the_machine_or_the_setting(tmp_path, monkeypatch):
    monkeypatch.delenv("SEMGRAPH_SERVER_GB", raising=False)
    monkeypatch.setattr(settings, "CONTAINER_LIMIT", tmp_path / "memory.max")
    settings.CONTAINER_LIMIT.write_text(f"{3 * 2**30}\n")
    assert sum(settings.memory_megabytes()) == pytest.approx(0.4 * 3 * 1024, abs=2)
    monkeypatch.setenv("SEMGRAPH_SERVER_GB", "10")
    assert settings.memory_megabytes() == (6144, 4096)
    monkeypatch.setenv("SEMGRAPH_SERVER_GB", "lots")
    with pytest.raises(InputError, match="SEMGRAPH_SERVER_GB"):
        settings.memory_megabytes()
