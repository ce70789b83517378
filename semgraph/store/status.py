"""What `db status` reports."""

from semgraph.folders import cache_folder
from semgraph.store import schema
from semgraph.store.connection import connect, outside_uri
from semgraph.store.server import ManagedServer


def describe_server() -> dict[str, str]:
    """It starts no server, and does not count as a use of one."""
    if uri := outside_uri():
        with connect() as database:
            marker = schema.read_marker(database)
            version = database.driver.get_server_info().agent
        loaded = "loaded" if marker and marker.finished else "not loaded; run `semgraph load-wordnet`"
        return {"Server": f"outside, {version}", "Bolt": uri, "WordNet": loaded}
    server = ManagedServer()
    folders = {"Data": str(server.home), "Downloads": str(cache_folder())}
    state = server.running()
    if state is None:
        return {"Server": "stopped; it starts when a command needs it"} | folders
    until = "stays until `semgraph db stop`"
    if state.idle_minutes is not None:
        until = f"stops after {state.idle_minutes:g} minutes unused"
    return {
        "Server": f"{'running' if state.ready else 'starting'} (process {state.pid}); {until}",
        "Bolt": state.bolt_uri,
        "Browser": state.browser_url,
        "Login": f"user {server.login()[0]}, password in {server.password_file}",
    } | folders
