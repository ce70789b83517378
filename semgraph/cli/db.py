"""`semgraph db ...` and `semgraph load-wordnet`."""

from typing import TYPE_CHECKING, Annotated

import typer

from semgraph.errors import InputError
from semgraph.progress import note

if TYPE_CHECKING:
    from semgraph.store.server import ManagedServer

app = typer.Typer(help="Start, stop, inspect or remove the Neo4j server.", no_args_is_help=True)


def load_wordnet() -> None:
    """Load WordNet into the database. On semgraph's own server this also happens by itself."""
    from semgraph.store import wordnet
    from semgraph.store.connection import connect

    with connect() as database:
        note("WordNet is loaded." if wordnet.load_wordnet(database) else "WordNet was already loaded.")


@app.command()
def start() -> None:
    """Start semgraph's own server, and keep it running until `db stop`."""
    from semgraph.store.connection import connect

    server = _managed_server("start")
    with connect():
        server.start(stay=True)
    status()


@app.command()
def stop() -> None:
    """Stop semgraph's own server. Its data stays."""
    note("Neo4j has stopped." if _managed_server("stop").stop() else "Neo4j was not running.")


@app.command()
def status() -> None:
    """Say which server is in use, whether it runs, and where its data is. It starts nothing."""
    from semgraph.store.status import describe_server

    for name, value in describe_server().items():
        typer.echo(f"{name + ':':<11}{value}")


@app.command()
def uninstall(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Delete every library and WordNet. On an outside server, only what semgraph stored is removed."""
    from semgraph.folders import cache_folder
    from semgraph.store import schema
    from semgraph.store.connection import connect, outside_uri
    from semgraph.store.server import ManagedServer

    def confirm(what: str) -> None:
        if not yes:
            typer.confirm(
                f"Delete {what}, with every library and correction? This cannot be undone.", abort=True, err=True
            )

    if uri := outside_uri():
        with connect() as database:
            confirm(f"all that semgraph stored at {uri}")
            note(f"Removed {schema.uninstall(database):,} nodes labelled Semgraph, and their constraint.")
    else:
        server = ManagedServer()
        confirm(str(server.home))
        if server.home.exists():
            # Only a running server can tell whether its data is of a newer format, which is never touched.
            connect().close()
        server.remove()
        note(f"Removed {server.home}.")
    note(f"Downloads are kept in {cache_folder()}. They hold none of your data, and are safe to delete.")


def _managed_server(verb: str) -> "ManagedServer":
    from semgraph.store.connection import outside_uri
    from semgraph.store.server import ManagedServer

    if outside_uri():
        raise InputError(f"NEO4J_URI selects an outside server, which semgraph does not {verb}. Unset it first.")
    return ManagedServer()
