"""Keeps other sites and other machines out, and puts the security headers on every answer."""

import ipaddress
import secrets
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import Request, Response
from fastapi.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ordering.server.errors import Refusal
from ordering.server.messages import refusal_response

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cache-control", b"no-store"),
]
_COOKIE = "ordering-token"


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        """Without a token, only requests that name a loopback host are let in."""
        self._app, self._token = app, token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        intercepted = self._intercept(Request(scope)) if scope["type"] == "http" else None
        await (intercepted or self._app)(scope, receive, send_guarded)

    def _intercept(self, request: Request) -> Response | None:
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        # A site can point its own name at this machine, and the browser then treats our answers as that site's.
        if not self._token and not is_loopback(_name_in(host)):
            return refusal_response(Refusal(403, "this server answers only as localhost", "Host"))
        if origin is not None and origin.lower() not in (
            f"{each}://{host.lower()}" for each in ("http", "https")
        ):
            return refusal_response(Refusal(403, "pages of other sites may not call this server", "Origin"))
        if not self._token or request.scope["path"] == "/healthz":
            return None
        if request.scope["path"] == "/" and self._is_token(request.query_params.get("token")):
            response = RedirectResponse("./", 303)  # which takes the token out of the address bar
            response.set_cookie(_COOKIE, self._token, httponly=True, samesite="strict")
            return response
        bearer = request.headers.get("authorization", "").partition(" ")[2]
        if self._is_token(bearer) or self._is_token(request.cookies.get(_COOKIE)):
            return None
        advice = (
            "open the address that the server printed, or send its token as `Authorization: Bearer TOKEN`"
        )
        refused = refusal_response(Refusal(401, advice, "Authorization"))
        refused.headers["WWW-Authenticate"] = "Bearer"
        return refused

    def _is_token(self, given: str | None) -> bool:
        return bool(given and self._token and secrets.compare_digest(given.encode(), self._token.encode()))


def _name_in(host: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(f"//{host}")
        return "" if parts.username is not None or parts.netloc != host else parts.hostname or ""
    return ""
