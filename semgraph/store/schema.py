"""The one constraint, and the marker node with the format's version."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from semgraph.errors import DatabaseError

if TYPE_CHECKING:
    from semgraph.store.connection import Database

#: Raised whenever an older semgraph would misread what this one stores, and whenever WordNet's rows change.
FORMAT = 1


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
