"""Loads WordNet into the database. A load that was cut short goes on from where it stopped."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import Any

from semgraph.errors import DatabaseError, UnavailableError
from semgraph.progress import progress
from semgraph.store import schema
from semgraph.store.connection import Database, Run

# One transaction's rows: they fit the smallest usual heap, and larger batches are no faster.
BATCH_ROWS = 25_000


def require_wordnet(database: Database) -> None:
    """Loads WordNet if the managed server lacks it. An outside server is written to only when the user says so."""
    marker = schema.read_marker(database)
    if marker and marker.finished:
        return
    if not database.managed:
        found = "only part of WordNet" if marker else "no semgraph data yet"
        raise UnavailableError(
            f"This outside Neo4j server holds {found}. To use it, run `semgraph load-wordnet`, which adds nodes "
            "labelled Semgraph and touches no others. To use semgraph's own server, unset NEO4J_URI."
        )
    load_wordnet(database)


def load_wordnet(database: Database) -> bool:
    """Whether there was anything left to load."""
    marker = schema.read_marker(database)
    if marker and marker.finished:
        return False
    if marker and marker.removing:
        raise DatabaseError("An uninstall was interrupted here. Run `semgraph db uninstall` again to finish it.")
    from semgraph.store.wordnet_rows import link_rows, row_count, synset_rows
    from semgraph.wordnet.network import load_network

    network = load_network()
    total, loaded = row_count(network), marker.loaded if marker else 0
    schema.install(database)
    if loaded < total:
        synsets = synset_rows(network)
        with progress("Loading WordNet", total - loaded) as advance:
            _store(database, "wordnet/create_synsets", synsets, 0, loaded, advance)
            ids = database.read("wordnet/synset_ids", keys=[row[0] for row in synsets])[0]["ids"]
            if len(ids) == len(synsets):
                _store(database, "wordnet/create_links", link_rows(network, ids), len(synsets), loaded, advance)
    if not database.write("wordnet/finish", total=total):
        raise DatabaseError("What is stored does not match this WordNet. Run `semgraph db uninstall`, then load again.")
    return True


def _store(
    database: Database, query: str, rows: Iterable[Any], first: int, loaded: int, advance: Callable[[int], None]
) -> None:
    """Stores rows that are numbered from `first`, but for those below `loaded`."""

    def store_batch(start: int, batch: list[Any], run: Run) -> None:
        if run("wordnet/claim_rows", start=start, stop=start + len(batch)):
            run(query, rows=batch)

    start = max(first, loaded)
    remaining = islice(rows, start - first, None)
    while batch := list(islice(remaining, BATCH_ROWS)):
        database.transact(partial(store_batch, start, batch))
        start += len(batch)
        advance(len(batch))
