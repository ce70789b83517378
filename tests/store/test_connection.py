import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from semgraph.errors import DatabaseError, InputError, QueryError, UnavailableError
from semgraph.store import schema
from semgraph.store.connection import connect
from semgraph.store.server import ManagedServer

SET_FORMAT = "MATCH (store:Semgraph {key: '|store'}) SET store.format = $format"


@pytest.fixture
def as_outside(database, monkeypatch):
    """Reaches the session's server through NEO4J_URI and its companions."""
    server = ManagedServer()
    monkeypatch.setenv("NEO4J_URI", server.running().bolt_uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.login()[1])
    return monkeypatch


def test_uncommitted_transaction_sees_its_writes_and_leaves_none(database):
    def remove(run):
        run("schema/begin_removal")
        return run("schema/marker")[0]["removing"]

    assert database.transact(remove, commit=False) is True
    assert schema.read_marker(database).removing is False


def test_deadlocked_transactions_both_finish(database):
    both_hold_one = threading.Barrier(2, timeout=30)
    attempts = []

    def delete_both(keys):
        def work(run):
            attempts.append(keys)
            run("schema/delete_nodes", keys=keys[:1])
            if len(attempts) <= 2:
                both_hold_one.wait()
            return run("schema/delete_nodes", keys=keys[1:])[0]["deleted"]

        return database.transact(work, commit=False)

    keys = ["|synset|dog.n.01", "|synset|tax.n.01"]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(delete_both, [keys, keys[::-1]])) == [1, 1]
    assert len(attempts) > 2


def test_bad_queries_are_refused_with_the_servers_reason(database):
    with pytest.raises(QueryError, match="Invalid input"):
        database.run_text("RETRUN 1")
    with pytest.raises(QueryError, match="read access mode"):
        database.run_text("CREATE (:Stray)", read_only=True)


def test_notifications_stay_silent(database, caplog):
    assert database.run_text("MATCH (node:NoSuchLabel) RETURN id(node)") == []
    assert caplog.records == []


def test_callers_driver_stays_open(database):
    connect(database.driver).close()
    assert database.run_text("RETURN $n", {"n": 1})[0][0] == 1


@pytest.mark.parametrize(
    ("variable", "value", "error", "advice"),
    [
        ("NEO4J_PASSWORD", "not-the-password", UnavailableError, "Check NEO4J_USERNAME and NEO4J_PASSWORD"),
        ("NEO4J_PASSWORD", "", UnavailableError, "Check NEO4J_USERNAME and NEO4J_PASSWORD"),
        ("NEO4J_DATABASE", "nowhere", UnavailableError, 'no database "nowhere"'),
        ("NEO4J_URI", "not an address", InputError, "should look like"),
    ],
)
def test_wrong_setting_is_named(as_outside, variable, value, error, advice):
    as_outside.setenv(variable, value)
    with pytest.raises(error, match=advice):
        connect()


def test_unreachable_outside_server_is_named(monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(UnavailableError, match="Cannot reach Neo4j"):
            connect()


def test_older_server_is_refused(database, monkeypatch):
    monkeypatch.setattr("semgraph.store.connection.OLDEST_VERSION", (5, 100))
    with pytest.raises(UnavailableError, match=r"Neo4j/5\.26.* needs Neo4j 5\.100"):
        connect()


def test_newer_format_is_refused_untouched(database, cli):
    database.run_text(SET_FORMAT, {"format": schema.FORMAT + 1})
    try:
        with pytest.raises(DatabaseError, match="newer semgraph"):
            connect()
        for command in (["load-wordnet"], ["db", "uninstall", "--yes"]):
            outcome = cli(*command)
            assert outcome.exit_code != 0
            assert "newer semgraph" in outcome.stderr
    finally:
        database.run_text(SET_FORMAT, {"format": schema.FORMAT})
    assert schema.read_marker(database).finished


def test_outside_server_is_neither_started_nor_stopped(as_outside, cli, tmp_path):
    empty = {"SEMGRAPH_HOME": str(tmp_path), "SEMGRAPH_CACHE": str(tmp_path)}
    assert "outside, Neo4j/5.26" in cli("db", "status", env=empty).stdout
    assert "already loaded" in cli("load-wordnet", env=empty).stderr
    assert "Unset it first" in cli("db", "stop", env=empty).stderr
    assert list(tmp_path.iterdir()) == []


def test_quick_driver_import_leaves_pandas_out_but_importable():
    code = (
        "import importlib.util, sys; from semgraph.store.driver_import import import_driver_without_dataframes as load;"
        "load(); print('neo4j' in sys.modules, 'pandas' in sys.modules, bool(importlib.util.find_spec('pandas')))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["True", "False", "True"]
