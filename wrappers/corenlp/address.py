"""The address of a user's own CoreNLP server."""

import ipaddress
import os
import re
from urllib.parse import urlsplit

from wrappers.common.errors import ToolNotFound


def users_server(named: str | None = None) -> str | None:
    """Return the checked address of the user's server: `named`, else ORDERING_CORENLP_URL, else None."""
    url = (named or os.environ.get("ORDERING_CORENLP_URL", "")).strip().rstrip("/")
    if url and not _is_sound(url):
        raise ToolNotFound(
            f"{without_password(url)!r} is not the URL of a CoreNLP server; write it like http://localhost:9000"
        )
    return url or None


def without_password(url: str) -> str:
    """Return the address without its user and password, for messages and signatures."""
    return re.sub(r"^(\w+://)?.*@", r"\1", url)


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_sound(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:  # the port is not a number
        return False
