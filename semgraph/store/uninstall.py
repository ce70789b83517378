"""Removes all that semgraph has stored on an outside server."""

from semgraph.progress import progress
from semgraph.store.connection import Database
from semgraph.store.libraries import delete_cache, library_names, read_state
from semgraph.store.library_store import LibraryStore

# For one transaction: some tens of megabytes of the server's heap.
NODES_PER_DELETE = 5000
LINKS_PER_DELETE = 50_000


def uninstall(database: Database) -> int:
    """Deletes every node of ours and the constraint, and returns the number of nodes."""
    # The marker is changed first and deleted last, so that an interrupted removal never looks like a whole store.
    database.write("schema/begin_removal")
    for name in library_names(database):
        if state := read_state(LibraryStore(database, name)):
            delete_cache(state)
    total = database.read("schema/count_nodes")[0]["nodes"]
    with progress("Removing", total) as advance:
        while keys := [row["key"] for row in database.read("schema/some_keys", limit=NODES_PER_DELETE)]:
            while database.write("schema/delete_relationships", keys=keys, limit=LINKS_PER_DELETE)[0]["deleted"]:
                pass
            advance(database.write("schema/delete_nodes", keys=keys)[0]["deleted"])
    database.write("schema/delete_rest")
    database.write("schema/drop_constraint")
    return total
