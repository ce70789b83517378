"""The connection to Neo4j: which server, retried transactions, and its errors in plain words."""

import asyncio
import logging
import os
import random
import re
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Protocol, Self, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ClientError, DriverError, Neo4jError, ServiceUnavailable, SessionExpired

from semgraph.errors import DatabaseError, InputError, QueryError, SemgraphError, UnavailableError
from semgraph.store import schema
from semgraph.store.queries import query_text
from semgraph.store.server import ManagedServer

OLDEST_VERSION = (5, 26)
CONNECT_SECONDS = 10.0
# Parallel writers deadlock routinely and succeed at once on a retry; a server that is gone stays gone.
DEADLOCK_ATTEMPTS = 40
OTHER_ATTEMPTS = 4
FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 1.0
DEADLOCK = "Neo.TransientError.Transaction.DeadlockDetected"

# Without a handler, Python prints the driver's log of errors that we report ourselves.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

Outcome = TypeVar("Outcome")


class BrokenServerError(UnavailableError):
    """The managed server had failed for good, and has been stopped."""


class Run(Protocol):
    """Runs a named query and returns its rows."""

    def __call__(self, name: str, /, **params: Any) -> list[neo4j.Record]: ...


class Database:
    """One database on one server. Threads may share it."""

    def __init__(
        self,
        driver: neo4j.Driver,
        name: str | None = None,
        *,
        managed: ManagedServer | None = None,
        owns_driver: bool = False,
    ) -> None:
        self.driver = driver
        self.name = name
        self.managed = managed
        self._owns_driver = owns_driver

    def read(self, name: str, /, **params: Any) -> list[neo4j.Record]:
        return self._retry(lambda: self._run_alone(query_text(name), params, neo4j.READ_ACCESS))

    def write(self, name: str, /, **params: Any) -> list[neo4j.Record]:
        return self.transact(lambda run: run(name, **params))

    def transact(self, work: Callable[[Run], Outcome], *, commit: bool = True) -> Outcome:
        """Runs `work(run)` in one write transaction. After a deadlock it runs again from the start."""

        def attempt() -> Outcome:
            if self.managed and commit:
                self.managed.check_disk()
            with self._session(neo4j.WRITE_ACCESS) as session:
                transaction = session.begin_transaction()
                outcome = work(lambda name, /, **params: list(transaction.run(query_text(name), params)))
                if commit:  # Otherwise the session rolls it back as it closes.
                    transaction.commit()
                return outcome

        return self._retry(attempt)

    def run_text(
        self, cypher: str, params: Mapping[str, Any] | None = None, *, read_only: bool = False
    ) -> list[neo4j.Record]:
        """Runs a user's own query once: it may not be safe to repeat."""
        if not cypher.strip():
            raise QueryError("The query is empty.")
        with self._plain_errors():
            return self._run_alone(cypher, dict(params or {}), neo4j.READ_ACCESS if read_only else neo4j.WRITE_ACCESS)

    def check_version(self) -> None:
        with self._plain_errors():
            agent = self.driver.get_server_info().agent
        if tuple(map(int, re.findall(r"\d+", agent.partition("/")[2])[:2])) < OLDEST_VERSION:
            oldest = ".".join(map(str, OLDEST_VERSION))
            raise UnavailableError(
                f"The server is {agent}, and semgraph needs Neo4j {oldest} or later. "
                "Upgrade it, or unset NEO4J_URI to use semgraph's own server."
            )

    def close(self) -> None:
        if self._owns_driver:
            self.driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        session = self.driver.session(
            database=self.name,
            default_access_mode=access,
            fetch_size=-1,
            notifications_min_severity="OFF",
            # In a cluster, this makes each read see the writes before it.
            bookmark_manager=self.driver.execute_query_bookmark_manager,
        )
        try:
            yield session
        except KeyboardInterrupt:
            # It may have come in mid-message. Only a cancellation makes the driver drop the connection unread.
            session.__exit__(asyncio.CancelledError, None, None)
            raise
        finally:
            session.close()

    def _run_alone(self, cypher: str, params: dict[str, Any], access: str) -> list[neo4j.Record]:
        with self._session(access) as session:
            return list(session.run(cypher, params))

    def _retry(self, attempt: Callable[[], Outcome]) -> Outcome:
        # The driver's own retries wait a second after a deadlock, and half a minute for a dead server.
        failures = 0
        with self._plain_errors():
            while True:
                try:
                    return attempt()
                except (Neo4jError, DriverError) as error:
                    failures += 1
                    allowed = DEADLOCK_ATTEMPTS if getattr(error, "code", None) == DEADLOCK else OTHER_ATTEMPTS
                    if not error.is_retryable() or failures >= allowed:
                        raise
                time.sleep(random.uniform(0, min(FIRST_RETRY_SECONDS * 2**failures, LONGEST_RETRY_SECONDS)))

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except (Neo4jError, DriverError) as error:
            raise self._explain(error) from error

    def _explain(self, error: Neo4jError | DriverError) -> SemgraphError:
        code, message = getattr(error, "code", None) or "", getattr(error, "message", None) or str(error)
        if self.managed and not isinstance(error, ClientError):
            # At once, before anything else can give it the orderly stop that would spoil its log.
            is_broken = isinstance(error, Neo4jError) and self.managed.stop_if_broken()
            if shortage := self.managed.disk_shortage():
                return UnavailableError(shortage)
            if is_broken:
                return BrokenServerError(
                    f"Neo4j failed, and was stopped: {message.partition(':')[0]:.200}. Run the command again to "
                    f"restart it; finished work is kept. Its logs are in {self.managed.log.parent}."
                )
        if isinstance(error, ServiceUnavailable | SessionExpired | neo4j.exceptions.IncompleteCommit):
            if self.managed:
                return UnavailableError(
                    "semgraph's Neo4j server has stopped. Run the command again to restart it; "
                    f"finished work is kept. Its log is {self.managed.log}."
                )
            return UnavailableError(
                f"Cannot reach Neo4j: {message.splitlines()[0].rstrip(':.')}. "
                "Check NEO4J_URI and that the server is running, or unset it to use semgraph's own server."
            )
        if isinstance(error, AuthError) or code.endswith("AuthenticationRateLimit"):
            if self.managed:
                file = self.managed.password_file
                return UnavailableError(
                    f"Neo4j refused the password in {file}. If you changed it, put the new one there."
                )
            return UnavailableError("Neo4j refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.")
        if code.endswith("DatabaseNotFound"):
            return UnavailableError(f'The server has no database "{self.name}". Check NEO4J_DATABASE.')
        if "No space left on device" in message:
            return UnavailableError("The Neo4j server's disk is full. Free some space, restart it and run this again.")
        if "OutOfMemory" in code:
            setting = "SEMGRAPH_SERVER_GB and run `semgraph db stop`" if self.managed else "its heap size"
            return UnavailableError(f"Neo4j ran out of memory, and undid the unfinished step. Raise {setting}.")
        if isinstance(error, ClientError):
            return QueryError(f"Neo4j refused the query: {message}")
        return DatabaseError(f"Neo4j failed: {message}")


def outside_uri() -> str | None:
    """The address of the outside server that the environment selects, if any."""
    return os.environ.get("NEO4J_URI") or None


def connect(driver: neo4j.Driver | None = None, database: str | None = None) -> Database:
    """Uses the caller's driver, or else NEO4J_URI and its companions, or else the managed server."""
    if driver is not None:
        return _checked(Database(driver, database))
    if uri := outside_uri():
        password = os.environ.get("NEO4J_PASSWORD")
        login = (os.environ.get("NEO4J_USERNAME") or "neo4j", password) if password else None
        name = database or os.environ.get("NEO4J_DATABASE") or None
        return _checked(Database(open_driver(uri, login), name, owns_driver=True))
    with suppress(BrokenServerError):  # It failed earlier, and the second try restarts it.
        return _connect_managed(database)
    return _connect_managed(database)


def _connect_managed(database: str | None) -> Database:
    server = ManagedServer()
    driver = open_driver(server.start(first_store=_imported_wordnet).bolt_uri, server.login())
    return _checked(Database(driver, database or "neo4j", managed=server, owns_driver=True))


def _checked(opened: Database) -> Database:
    try:
        opened.check_version()
        schema.read_marker(opened)
    except BaseException:
        opened.close()
        raise
    return opened


def _imported_wordnet() -> Path:
    from semgraph.store.wordnet_import import imported_store

    return imported_store()


def open_driver(uri: str, login: tuple[str, str] | None) -> neo4j.Driver:
    try:
        return neo4j.GraphDatabase.driver(uri, auth=login, connection_timeout=CONNECT_SECONDS, telemetry_disabled=True)
    except (DriverError, ValueError) as error:
        raise InputError(
            "NEO4J_URI is not a Neo4j address. It should look like bolt://localhost:7687 or neo4j+s://HOST, "
            "with the login in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
