"""What CoreNLP needs on this machine: whether it is there, and fetching it."""

from collections.abc import Callable
from dataclasses import dataclass

from wrappers.common.errors import ToolNotFound
from wrappers.corenlp.address import users_server, without_password
from wrappers.corenlp.jars import corenlp_version, find_jars, install_jars, jar_folder
from wrappers.corenlp.java import find_java
from wrappers.corenlp.stanza_package import find_stanza, install_stanza, require_libraries


@dataclass(frozen=True, slots=True)
class Part:
    """One row of `ordering tools`."""

    name: str
    found: bool
    detail: str  # where it is, or how to get it


def install() -> None:
    """Fetch the jars and stanza's client, and replace any damaged jar. Several runs may call it at once."""
    require_libraries()
    find_java()  # before half a gigabyte is fetched for nothing
    install_stanza()
    install_jars(verify=True)


def is_installed() -> bool:
    """Return whether a server can start without fetching anything."""
    return all(part.found for part in _local_parts())


def describe() -> list[Part]:
    """Return a row each for Java, the jars, the client and any server of the user's. Nothing is fetched."""
    server = _part("CoreNLP server", _server)
    return _local_parts() + ([server] if server.detail else [])


def _local_parts() -> list[Part]:
    return [_part("Java", _java), _part("CoreNLP", _jars), _part("stanza's client", _client)]


def _part(name: str, locate: Callable[[], str]) -> Part:
    try:
        return Part(name, True, locate())
    except ToolNotFound as error:
        return Part(name, False, str(error))


def _java() -> str:
    java = find_java()
    return f"{java.version} at {java.path}"


def _jars() -> str:
    find_jars()
    return f"{corenlp_version()} in {jar_folder()}"


def _server() -> str:
    url = users_server()
    return f"{without_password(url)}, used in place of Java and the jars" if url else ""


def _client() -> str:
    require_libraries()
    return f"in {find_stanza()}"
