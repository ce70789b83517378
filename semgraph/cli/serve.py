"""`semgraph serve`."""

import sys
from contextlib import suppress
from typing import Annotated

from typer import Option, launch

from semgraph.cli.opening import open_database
from semgraph.extras import needs_extra
from semgraph.progress import note

DEFAULT_PORT = 8747


def serve(
    library: Annotated[
        str | None, Option("--library", "-l", metavar="NAME", help="The library of requests that name none.")
    ] = None,
    host: Annotated[str, Option(metavar="ADDRESS", help="Any address but loopback needs a token.")] = "127.0.0.1",
    port: Annotated[int, Option(metavar="N", min=0, max=65535, help="0 takes a free port.")] = DEFAULT_PORT,
    token: Annotated[
        str | None, Option(envvar="SEMGRAPH_TOKEN", metavar="SECRET", help="What every API request must carry.")
    ] = None,
    open_page: Annotated[
        bool | None, Option("--open/--no-open", help="Open the page in a browser. By default, if run in a terminal.")
    ] = None,
) -> None:
    """Serve the review page and the REST API, until Ctrl-C."""
    with needs_extra("web"):
        from semgraph.web.listening import address_of, http_server, listen

    with listen(host, port, token) as listener, open_database() as database:
        from semgraph.web.app import create_app
        from semgraph.web.shelf import Shelf

        shelf, address = Shelf(database, library), address_of(listener)
        note("Loading the models.")
        shelf.warm_up()
        server = http_server(create_app(shelf, token))
        print(address, flush=True)
        note(f"The review page is at that address, and the API is described at {address}/api/openapi.json.")
        note("Ctrl-C stops the server.")
        if sys.stdout.isatty() if open_page is None else open_page:
            launch(address)
        with suppress(KeyboardInterrupt):
            server.run([listener])
