"""The owner's secret, and the cookies by which a browser is known again."""

import hashlib
import ipaddress
import os
import secrets
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tattr.runtime import places
from tattr.runtime.files import write_atomically

BROWSER_COOKIE = "tattr-browser"
SECRET_PARAMETER = "token"

_OWNER_COOKIE_SECONDS = 365 * 24 * 3600
_PROXY_HEADERS = ("forwarded", "x-forwarded-", "x-real-ip", "x-original-", "via", "cf-", "true-client-ip")


@cache
def secret() -> str:
    """It is kept in the home folder, so that a browser stays the owner's when Tattr is restarted."""
    if chosen := os.environ.get("TATTR_TOKEN"):
        return chosen
    path = places.home() / "token"
    with suppress(OSError, UnicodeError):
        if saved := path.read_text(encoding="ascii").strip():
            return saved
    new = secrets.token_hex(24)
    with suppress(OSError):  # then it lasts for this run
        write_atomically(path, new.encode())
    return new


def owner_cookie() -> str:
    """Its name. A browser shares cookies among ports, so each home folder needs its own."""
    return f"tattr-owner-{hashlib.sha256(secret().encode()).hexdigest()[:8]}"


def is_secret(offered: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), secret().encode())


def is_local(listening_on: str | None, client: str | None, headers: Mapping[str, str]) -> bool:
    """Whether only this machine can reach the server, and the request came straight from Tattr's own page."""
    headers = {name.lower(): value for name, value in headers.items()}
    if not is_loopback(listening_on) or any(name.startswith(_PROXY_HEADERS) for name in headers):
        return False
    try:
        host = urlsplit(f"//{headers.get('host', '')}")
        origin = urlsplit(headers["origin"]) if "origin" in headers else host
    except ValueError:
        return False
    return origin.netloc == host.netloc and is_loopback(host.hostname) and is_loopback(client or "localhost")


def is_loopback(host: str | None) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host or "").is_loopback
    except ValueError:
        return False


class Cookies:
    """Middleware that moves the secret from the address to a cookie, and gives each browser a random name."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = HTTPConnection(scope)
        if SECRET_PARAMETER in request.query_params:
            return await _without_secret(request)(scope, receive, send)
        # Only a page names the browser: a proxy may give one cached script to a whole class.
        if BROWSER_COOKIE in request.cookies or "text/html" not in request.headers.get("accept", ""):
            return await self.app(scope, receive, send)

        async def send_with_name(message: Message) -> None:
            if message["type"] == "http.response.start":
                naming = Response()
                _set_cookie(naming, request, BROWSER_COOKIE, secrets.token_hex(24))
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", naming.headers["set-cookie"])
                headers["cache-control"] = "no-store"
            await send(message)

        return await self.app(scope, receive, send_with_name)


def _without_secret(request: HTTPConnection) -> Response:
    rest = request.url.remove_query_params(SECRET_PARAMETER)
    path = "/" + rest.path.lstrip("/\\")  # two slashes would lead to another site
    response = RedirectResponse(f"{path}?{rest.query}".rstrip("?"), 303, {"cache-control": "no-store"})
    if is_secret(request.query_params[SECRET_PARAMETER]):
        _set_cookie(response, request, owner_cookie(), secret(), _OWNER_COOKIE_SECONDS)
    return response


def _set_cookie(
    response: Response, request: HTTPConnection, name: str, value: str, seconds: int | None = None
) -> None:
    """Without `seconds`, it lasts until the browser is closed."""
    is_https = request.headers.get("x-forwarded-proto", request.url.scheme) == "https"
    response.set_cookie(name, value, max_age=seconds, secure=is_https, httponly=True, samesite="lax")
