"""A py2neo `Graph` as the connection setting. The official driver then does the work."""

from typing import Any

from semgraph.errors import InputError
from semgraph.store.connection import Database, connect, open_driver


def connect_with(driver: Any, database: str | None) -> Database:
    """`driver` is a py2neo `Graph`, a `neo4j.Driver`, or None."""
    if not type(driver).__module__.startswith("py2neo"):
        return connect(driver, database)
    profile = driver.service.profile
    if profile.protocol != "bolt":
        raise InputError(f"semgraph needs a py2neo Graph that connects over Bolt, not {profile.uri}.")
    uri = profile.uri.replace("bolt", "neo4j", 1) if getattr(profile, "routing", False) else profile.uri
    own = open_driver(uri, profile.auth)
    try:
        checked = connect(own, database or driver.name)
    except BaseException:
        own.close()
        raise
    return Database(own, checked.name, owns_driver=True)
