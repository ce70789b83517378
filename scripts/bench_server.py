"""Times the managed server's start and connection, and WordNet's load over Bolt. Downloads are not counted."""

import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from semgraph.store import wordnet_import
from semgraph.store.connection import Database, connect, open_driver
from semgraph.store.server import ManagedServer, installation
from semgraph.store.uninstall import uninstall
from semgraph.store.wordnet import load_wordnet


@contextmanager
def timing(label: str) -> Iterator[None]:
    start = time.perf_counter()
    yield
    print(f"{label}: {time.perf_counter() - start:.3f} s", flush=True)


def main() -> None:
    os.environ.pop("NEO4J_URI", None)
    installation.install()
    wordnet_import.imported_store()
    with tempfile.TemporaryDirectory() as first, tempfile.TemporaryDirectory() as second:
        os.environ["SEMGRAPH_HOME"] = first
        managed, outside = ManagedServer(), ManagedServer(Path(second), with_plugins=False)
        try:
            with timing("New data folder, with WordNet"), connect() as database:
                load_wordnet(database)
            for _ in range(3):
                with timing("Warm connection"):
                    connect().close()
            with timing("Stop"):
                managed.stop()
            with Database(open_driver(outside.start().bolt_uri, outside.login()), owns_driver=True) as database:
                with timing("WordNet over Bolt"):
                    load_wordnet(database)
                with timing("Uninstall over Bolt"):
                    uninstall(database)
        finally:
            managed.stop()
            outside.stop()


if __name__ == "__main__":
    main()
