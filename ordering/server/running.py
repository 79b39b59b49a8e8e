"""Opens the socket, and runs the server until a signal, letting the requests in hand finish."""

import os
import re
import secrets
import signal
import socket
from collections.abc import Callable
from contextlib import closing

import uvicorn

import ordering
from ordering.server.app import create_app
from ordering.server.guard import is_loopback
from ordering.server.models import Models

_TOKEN = re.compile(r"[\w.~-]{16,}", re.ASCII)


def serve(model: str, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """Serve until SIGTERM or Ctrl-C. `on_ready` is given the address, which holds the token if there is one."""
    token = os.environ.get("ORDERING_TOKEN")
    if token and not _TOKEN.fullmatch(token):
        raise ordering.InputError("ORDERING_TOKEN must be at least 16 letters, digits or the marks - . _ ~")
    with _listen(host, port) as listener, closing(Models(ordering.load(model), model)) as models:
        bound, port = listener.getsockname()[:2]
        token = token or (None if is_loopback(bound) else secrets.token_urlsafe(24))
        shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
        address = (
            f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/{f'?token={token}' if token else ''}"
        )
        config = uvicorn.Config(
            create_app(models, token), log_level="warning", lifespan="off", ws="none", proxy_headers=False
        )
        server = uvicorn.Server(config)
        # Also after uvicorn has stopped, when it raises the signal again and would so skip our own closing.
        signal.signal(signal.SIGTERM, lambda *_: setattr(server, "should_exit", True))
        on_ready(address)  # the socket already queues connections
        server.run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = min(
            socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        )  # IPv4 if it has both
        listener = socket.create_server(address[:2], family=family, backlog=2048)
    except (OSError, UnicodeError) as error:
        cause = (
            os.strerror(error.errno or 0)
            if isinstance(error, OSError) and (error.errno or 0) > 0
            else "no such host"
        )
        raise ordering.InputError(
            f"cannot listen on {host}, port {port}: {cause}. Name another --host or --port; 0 picks a free port"
        ) from error
    # Connections inherit this. Without it, each answer's body would wait 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
