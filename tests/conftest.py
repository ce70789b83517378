"""Real Neo4j servers, in data folders of their own, and the command line run in this process."""

import io
import os
import shutil
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from unittest import mock

import pytest

from semgraph.store.connection import Database, connect, open_driver
from semgraph.store.server import ManagedServer
from semgraph.store.wordnet import require_wordnet

FOREIGN_DATA = """
CREATE (:Document {id: 'foreign-1', key: 'same', library: 'news', text: 'The goalkeeper saved a penalty.'})
       -[:IN_CATEGORY {confidence: 0.5}]->(:Category {id: 'Sport', key: 'same', name: 'Sport', library: 'news'}),
       (:Library {name: 'news', key: '|store'}), (:Synset {name: 'dog.n.01'})
"""
FOREIGN_SNAPSHOT = """
MATCH (node) WHERE NOT node:Semgraph
RETURN labels(node) AS labels, properties(node) AS properties,
       [(node)-[link]-(other) | [type(link), properties(link), labels(other)]] AS links
ORDER BY elementId(node)
"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.system)


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """The session's SEMGRAPH_HOME. No test sees the user's data or server; downloads are shared."""
    folder = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        patch.setenv("SEMGRAPH_HOME", str(folder))
        # On tiny inputs, Java's optimising compiler costs more time than it saves.
        patch.setenv("SEMGRAPH_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1")
        yield folder
        ManagedServer(folder).remove()


@pytest.fixture(scope="session")
def database(home):
    """The managed server, with WordNet loaded."""
    with connect() as opened:
        require_wordnet(opened)
        yield opened


@dataclass
class OutsideServer:
    database: Database
    #: The variables that select it.
    environment: dict[str, str]

    def foreign_data(self):
        return [row.data() for row in self.database.run_text(FOREIGN_SNAPSHOT)]


@pytest.fixture(scope="session")
def outside_server(home, tmp_path_factory):
    """Someone else's server: no Graph Data Science, no WordNet at first, and nodes with labels like ours."""
    server = ManagedServer(tmp_path_factory.mktemp("outside"), with_plugins=False)
    try:
        uri, login = server.start().bolt_uri, server.login()
        with Database(open_driver(uri, login), owns_driver=True) as opened:
            opened.run_text(FOREIGN_DATA)
            yield OutsideServer(opened, {"NEO4J_URI": uri, "NEO4J_USERNAME": login[0], "NEO4J_PASSWORD": login[1]})
    finally:
        server.remove()


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
    assert path, "These tests need Chromium or Chrome on the PATH."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


@dataclass
class Outcome:
    exit_code: int
    stdout: str
    stderr: str


@pytest.fixture(scope="session")
def cli(home):
    """cli("explain", "a.txt", stdin="", env={}) runs that command. An exception that escapes it fails the test."""

    def run(*args, stdin="", env=None):
        from semgraph.cli import main

        streams = [io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", write_through=True) for text in (stdin, "", "")]
        exit_code = 0
        with (
            mock.patch.dict(os.environ, env or {}),
            mock.patch.object(sys, "stdin", streams[0]),
            redirect_stdout(streams[1]),
            redirect_stderr(streams[2]),
        ):
            try:
                main([str(arg) for arg in args])
            except SystemExit as stop:
                exit_code = stop.code or 0
        return Outcome(exit_code, *(stream.buffer.getvalue().decode() for stream in streams[1:]))

    return run


class Cluster:
    """A real scheduler and two worker processes on loopback."""

    def __init__(self, folder):
        from distributed import LocalCluster

        self.scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
        self.address = self.scheduler.scheduler_address
        command = [sys.executable, "-m", "distributed.cli.dask_worker", self.address, "--host", "127.0.0.1"]
        options = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", folder]
        self.workers = [subprocess.Popen(command + options, stderr=subprocess.DEVNULL) for _ in range(2)]

    def stop(self):
        for worker in self.workers:
            worker.kill()
            worker.wait()
        self.scheduler.close()


@pytest.fixture(scope="module")
def dask_cluster(tmp_path_factory):
    cluster = Cluster(tmp_path_factory.mktemp("dask"))
    try:
        cluster.scheduler.wait_for_workers(2, timeout=60)
        yield cluster
    finally:
        cluster.stop()
