"""What a request must pass before any route sees it: Host, Origin, token and size."""

import hmac
import ipaddress
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from semgraph.web.problems import problem

API_PREFIX = "/api"
#: A thousand long posts, or one book. Larger inputs belong to the command line, which streams them.
MAX_REQUEST_BYTES = 5_000_000
TOO_LARGE = f"The request is over the limit of {MAX_REQUEST_BYTES:,} bytes. Send fewer documents at a time."

RESPONSE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
HOST = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<plain>[^:]+))(?::\d+)?")


def is_loopback(name: str) -> bool:
    try:
        return name.lower() == "localhost" or ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


class Guards:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(RESPONSE_HEADERS)
            await send(message)

        answer = self._refusal(scope["path"], Headers(scope=scope)) or self._app
        return await answer(scope, _limited(receive), send_with_headers)

    def _refusal(self, path: str, headers: Headers) -> ASGIApp | None:
        host = headers.get("host", "")
        # A site that points its own name at this machine is same-origin to the browser, but it has no token.
        if not (self._token or _names_loopback(host)):
            return problem(403, "This server answers only to localhost. To use another name, give it a token.")
        if path.startswith(f"{API_PREFIX}/"):
            if _is_from_another_site(headers, host):
                return problem(403, "Requests from other web sites are refused.")
            if self._token and not _carries(headers, self._token):
                advice = 'This server needs its token. Send the header "Authorization: Bearer TOKEN".'
                return problem(401, advice, {"WWW-Authenticate": "Bearer"})
        if int(headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return problem(413, TOO_LARGE)
        return None


def _names_loopback(host: str) -> bool:
    parts = HOST.fullmatch(host)
    return parts is not None and is_loopback(parts["bracketed"] or parts["plain"])


def _is_from_another_site(headers: Headers, host: str) -> bool:
    """Another port is another site. Images and scripts are fetched with no Origin, but with Sec-Fetch-Site."""
    origin, site = headers.get("origin"), headers.get("sec-fetch-site")
    return origin not in (None, f"http://{host}", f"https://{host}") or site not in (None, "same-origin", "none")


def _carries(headers: Headers, token: str) -> bool:
    scheme, _, given = headers.get("authorization", "").partition(" ")
    return scheme.lower() == "bearer" and hmac.compare_digest(given.encode(), token.encode())


def _limited(receive: Receive) -> Receive:
    """A chunked request does not say its length beforehand."""
    received = 0

    async def counting() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > MAX_REQUEST_BYTES:
            raise HTTPException(413, TOO_LARGE)
        return message

    return counting
