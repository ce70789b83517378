"""semgraph's own Neo4j Community server: fetched, configured, started on demand and stopped when idle."""

from semgraph.store.server.lifecycle import Address, ManagedServer

__all__ = ["Address", "ManagedServer"]
