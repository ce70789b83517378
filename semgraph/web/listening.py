"""The socket, and the HTTP server on it."""

import re
import socket

import uvicorn
from starlette.types import ASGIApp

from semgraph.errors import InputError, UnavailableError
from semgraph.web.guards import is_loopback

#: Too many to guess, and all of them able to travel in a header.
TOKEN_PATTERN = re.compile(r"[!-~]{16,500}")
TOKEN_ADVICE = 'Make one with: python -c "import secrets; print(secrets.token_urlsafe())"'


def listen(host: str, port: int, token: str | None) -> socket.socket:
    if token is not None and not TOKEN_PATTERN.fullmatch(token):
        raise InputError(f"A token needs 16 to 500 ASCII characters, and no spaces. {TOKEN_ADVICE}")
    if not (token or is_loopback(host)):
        raise InputError(
            f'On "{host}", other machines could read and change every library. '
            f"Set SEMGRAPH_TOKEN to a secret that they must send. {TOKEN_ADVICE}"
        )
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise UnavailableError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Change --host, or use --port 0 for a free port."
        ) from error
    # Otherwise each answer's body waits 40 ms for the acknowledgement of its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def http_server(app: ASGIApp) -> uvicorn.Server:
    """It keeps no access log, since addresses hold document ids and search terms."""
    return uvicorn.Server(uvicorn.Config(app, log_level="warning", access_log=False, ws="none", server_header=False))
