"""One CoreNLP pipeline, served by a JVM that we start when first needed or by the user's own server."""

import logging
import os
import re
import threading
from collections.abc import Generator, Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from multiprocessing.pool import ThreadPool

from wrappers.common.closable import Closable
from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound, ToolTimeout
from wrappers.corenlp.address import users_server, without_password
from wrappers.corenlp.client import Client, Disconnected, Document, Refused
from wrappers.corenlp.jars import corenlp_version, install_jars
from wrappers.corenlp.java import find_java
from wrappers.corenlp.server import Server
from wrappers.corenlp.stanza_package import client_module, require_libraries

_log = logging.getLogger(__name__)
_MOST_THREADS = 8
_WARM_UP = (
    "Anna opened the window in Oslo."  # a server that lacks a model starts, and fails only on a request
)


@dataclass(frozen=True)
class Pipeline:
    annotators: tuple[str, ...]
    properties: Mapping[str, str] = field(default_factory=dict)
    tuning: Mapping[str, str] = field(default_factory=dict)  # properties that change only the speed
    heap: str = "1g"  # ORDERING_CORENLP_HEAP overrides it
    timeout: float = 120  # seconds for one request

    def __post_init__(self) -> None:
        for name, value in {**self.properties, **self.tuning}.items():
            if "+" in value or "%" in value:
                raise ValueError(f"CoreNLP URL-decodes properties twice, so {name} cannot hold + or %")

    def settings(self) -> dict[str, str]:
        """Return all that can change an annotation. Offsets are also given in code points, as Python counts."""
        properties = {"tokenize.codepoint": "true", **self.properties}
        return {"annotators": ",".join(self.annotators), **dict(sorted(properties.items()))}


@dataclass(frozen=True, slots=True)
class _Link:
    client: Client
    server: Server | None  # None for the user's own
    owner: int = field(default_factory=os.getpid)

    def annotate(self, text: str) -> tuple[str, Document]:
        return text, self.client.annotate(text)

    def close(self) -> None:
        self.client.close()
        if self.server:
            self.server.stop()


class CoreNLP(Closable):
    """Safe to share among threads. `server` is the user's own server's URL, else ORDERING_CORENLP_URL."""

    def __init__(self, pipeline: Pipeline, *, server: str | None = None) -> None:
        self._pipeline = pipeline
        self._url = users_server(server)
        self._threads = min(_usable_cores(), _MOST_THREADS)
        self._link: _Link | None = None
        self._lock = threading.Lock()
        self._closings = 0

    def identity(self) -> str:
        """Return the version and the settings, for signatures and cache keys. It starts nothing."""
        source = f"own server {without_password(self._url)}" if self._url else corenlp_version()
        settings = " ".join(f"{name}={value}" for name, value in self._pipeline.settings().items())
        return f"CoreNLP {source} {settings}"

    @property
    def pid(self) -> int | None:
        """Of our JVM, while there is one."""
        link = self._link
        return link.server.pid if link and link.server else None

    def start(self) -> None:
        """Fetch and start whatever is needed now, not at the first request."""
        self._connect(self._closings)

    def document(self, text: str) -> Document:
        """Return the annotation of one request."""
        [(_, document)] = self.documents([text])
        return document

    def documents(self, texts: Iterable[str]) -> Generator[tuple[str, Document], None, None]:
        """Yield each distinct text with its annotation, as they finish. Each text is a request of its own.

        If the server dies, it is restarted once in each call.
        """
        pending = dict.fromkeys(texts)
        closings = self._closings
        may_retry = True
        while pending:
            link = self._connect(closings)
            try:
                # One thread more than the server has, so that it never waits for us. Unlike those of
                # concurrent.futures, these threads do not hold up Ctrl-C.
                with ThreadPool(min(self._threads + 1, len(pending))) as pool:
                    for text, document in pool.imap_unordered(link.annotate, list(pending)):
                        del pending[text]
                        yield text, document
            except Disconnected as error:
                self._recover(link, error, may_retry=may_retry)
                may_retry = False
            except ToolTimeout as error:
                self._drop(link)  # a JVM goes on working at a request that it has given up
                raise self._explain(link, error) from error
            except Refused as error:
                raise self._explain(link, error) from error

    def close(self) -> None:
        """Stop our JVM. A later request starts another."""
        self._closings += 1
        with self._lock:
            link, self._link = self._link, None
        if link:
            link.close()

    def _connect(self, closings: int) -> _Link:
        with self._lock:
            if closings != self._closings:
                raise ToolFailed("CoreNLP was closed while it was annotating")
            if self._link is None or self._link.owner != os.getpid():  # forked copies share its sockets
                self._link = self._open()
            return self._link

    def _open(self) -> _Link:
        settings = {**self._pipeline.settings(), **self._pipeline.tuning}
        timeout = self._pipeline.timeout
        if self._url:
            return _Link(Client(self._url, settings, timeout=timeout), None)
        heap = _checked_heap(os.environ.get("ORDERING_CORENLP_HEAP") or self._pipeline.heap)
        require_libraries()
        java = find_java()
        client_module()  # the quick checks come before the long download
        jars = install_jars(verify=False)
        _log.info("Starting CoreNLP %s", corenlp_version())
        server = Server(java.path, jars, heap=heap, threads=self._threads)
        link = _Link(Client(server.url, settings, timeout=timeout), server)
        try:
            link.client.annotate(_WARM_UP)
        except BaseException as error:
            with closing(link):
                if isinstance(error, ToolError):
                    raise self._explain(link, error) from error
                raise
        return link

    def _recover(self, link: _Link, error: Disconnected, *, may_retry: bool) -> None:
        """Make ready for another try, or raise the error to report."""
        failure = self._explain(link, error)
        died = link.server is not None and link.server.has_ended()
        was_ours_to_drop = died and self._drop(link)
        if not may_retry or (link.server and link.server.ran_out_of_memory()):
            raise failure from error
        if was_ours_to_drop:
            _log.warning("CoreNLP stopped unexpectedly; starting it again")

    def _drop(self, link: _Link) -> bool:
        """Close a link, and return whether it was still in use: another thread may have replaced it already."""
        with self._lock:
            if self._link is not link:
                return False
            self._link = None
        link.close()
        return True

    def _explain(self, link: _Link, error: ToolError) -> ToolError:
        if link.server is None:
            kind = ToolTimeout if isinstance(error, ToolTimeout) else ToolFailed
            return kind(
                f"the CoreNLP server at {without_password(self._url or '')} is not working: {error}. "
                "Check the server and its address, or name no server to have one started for you."
            )
        if isinstance(error, ToolTimeout):
            return ToolTimeout(
                f"CoreNLP was stopped because {error}. Split that text, or free the processor."
            )
        if isinstance(error, Disconnected) and link.server.has_ended(within=2):
            return link.server.failure("stopped unexpectedly")
        return link.server.failure(f"failed: {error}")


def _checked_heap(heap: str) -> str:
    if not re.fullmatch(r"[1-9]\d*[mg]", heap, re.IGNORECASE):
        raise ToolNotFound(
            f"CoreNLP cannot start with a heap of {heap!r}; set ORDERING_CORENLP_HEAP like 2g or 1500m"
        )
    return heap


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
