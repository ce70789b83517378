"""`semgraph db ...` and `semgraph load-wordnet`."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from semgraph.cli.opening import open_database
from semgraph.cli.options import Yes
from semgraph.errors import InputError, UnavailableError
from semgraph.progress import note
from semgraph.store.driver_import import import_driver_without_dataframes

if TYPE_CHECKING:
    from semgraph.store.server import ManagedServer

app = typer.Typer(help="Start, stop, inspect or remove the Neo4j server.", no_args_is_help=True)


@app.callback()
def _import_driver() -> None:
    import_driver_without_dataframes()


def load_wordnet() -> None:
    """Load WordNet into the database. On semgraph's own server this also happens by itself."""
    with open_database() as database:
        from semgraph.store import wordnet

        note("WordNet is loaded." if wordnet.load_wordnet(database) else "WordNet was already loaded.")


@app.command()
def start() -> None:
    """Start semgraph's own server, and keep it running until `db stop`."""
    server = _managed_server("start")
    with open_database():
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
def browser(
    open_: Annotated[bool, typer.Option("--open/--no-open", help="Open the address, or only print it.")] = True,
) -> None:
    """Open Neo4j Browser on semgraph's graph, with a guide to its queries."""
    import webbrowser

    from semgraph.store.connection import outside_uri
    from semgraph.store.server import ManagedServer, guide
    from semgraph.store.wordnet import require_wordnet

    if uri := outside_uri():
        note(
            f"Open your server's own Browser and connect to {uri}. Drop {guide.STYLE} on its window for semgraph's "
            "captions and colours, and the .cypher files beside it to keep them as favourites."
        )
        return
    with open_database() as database:
        require_wordnet(database)
    server = ManagedServer()
    url, (user, password) = guide.publish_guide(server.start()), server.login()
    typer.echo(url)
    # A terminal is the owner's to see; a pipe may end in a log.
    shown = password if sys.stderr.isatty() else f"in {server.password_file}"
    note(f"Log in as {user}. The password is {shown}")
    if open_:
        webbrowser.open(url)


@app.command()
def uninstall(yes: Yes = False) -> None:
    """Delete every library and WordNet. On an outside server, only what semgraph stored is removed."""
    from semgraph.folders import cache_folder
    from semgraph.store import uninstall as removal
    from semgraph.store.connection import outside_uri
    from semgraph.store.server import ManagedServer

    def confirm(what: str) -> None:
        if not yes:
            typer.confirm(
                f"Delete {what}, with every library and correction? This cannot be undone.", abort=True, err=True
            )

    if uri := outside_uri():
        with open_database() as database:
            confirm(f"all that semgraph stored at {uri}")
            note(f"Removed {removal.uninstall(database):,} nodes labelled Semgraph, and their constraint.")
    else:
        server = ManagedServer()
        confirm(str(server.home))
        if server.home.exists():
            # Only a running server can tell whether its data is of a newer format, which is never touched.
            with suppress(UnavailableError):
                open_database().close()
        server.remove()
        note(f"Removed {server.home}.")
    note(f"Downloads are kept in {cache_folder()}. They hold none of your data, and are safe to delete.")


def _managed_server(verb: str) -> "ManagedServer":
    from semgraph.store.connection import outside_uri
    from semgraph.store.server import ManagedServer

    if outside_uri():
        raise InputError(f"NEO4J_URI selects an outside server, which semgraph does not {verb}. Unset it first.")
    return ManagedServer()
