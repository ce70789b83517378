"""The one constraint, the marker node with the format's version, and the removal of both."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from semgraph.errors import DatabaseError

if TYPE_CHECKING:
    from semgraph.store.connection import Database

#: Raised whenever an older semgraph would misread what this one stores, and whenever WordNet's rows change.
FORMAT = 1
# Rows for one deleting transaction: a few tens of megabytes of the server's heap.
DELETE_BATCH = 50_000


@dataclass(frozen=True)
class Marker:
    #: Set last, once all of WordNet is stored.
    finished: bool
    #: How many of WordNet's rows are stored, in the order of `wordnet_rows`.
    loaded: int
    #: An uninstall began and did not end.
    removing: bool


def read_marker(database: Database) -> Marker | None:
    """None on a database that semgraph has not written to. Data of a newer format is refused."""
    rows = database.read("schema/marker")
    if not rows:
        return None
    if rows[0]["format"] > FORMAT:
        raise DatabaseError(
            f"This database was written by a newer semgraph (format {rows[0]['format']}; this one reads {FORMAT}). "
            "Nothing was changed. Upgrade semgraph."
        )
    return Marker(**rows[0].data("finished", "loaded", "removing"))


def install(database: Database) -> None:
    database.write("schema/create_constraint")
    database.write("schema/create_marker", format=FORMAT)


def uninstall(database: Database) -> int:
    """Deletes every node of ours and the constraint, and returns the number of nodes."""
    # The marker is changed first and deleted last, so that an interrupted removal never looks like a whole store.
    database.write("schema/begin_removal")
    removed = 0
    while keys := [row["key"] for row in database.read("schema/some_keys", limit=DELETE_BATCH // 10)]:
        while database.write("schema/delete_relationships", keys=keys, limit=DELETE_BATCH)[0]["deleted"]:
            pass
        removed += database.write("schema/delete_nodes", keys=keys)[0]["deleted"]
    removed += database.write("schema/delete_rest")[0]["deleted"]
    database.write("schema/drop_constraint")
    return removed
