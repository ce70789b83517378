"""A user's own queries, with results as plain values."""

from collections.abc import Mapping
from typing import Any

from neo4j.graph import Entity, Path

from semgraph.store.connection import Database


def run_user_query(
    database: Database, query: str, parameters: Mapping[str, Any], *, read_only: bool = False
) -> list[dict[str, Any]]:
    return [_plain(dict(row)) for row in database.run_text(query, parameters, read_only=read_only)]


def _plain(value: Any) -> Any:
    """Nodes and relationships become their properties, a path its nodes, and dates and points text."""
    if isinstance(value, Entity | dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, Path):
        return _plain(list(value.nodes))
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value if value is None or isinstance(value, str | int | float) else str(value)
