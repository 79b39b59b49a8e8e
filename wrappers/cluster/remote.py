"""Streams batches through a service on a cluster's workers."""

import logging
import queue
import threading
import time
import uuid
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from wrappers.cluster.connection import PATIENCE_SETTING, Cluster
from wrappers.cluster.worker import Service, packed, unpacked
from wrappers.common.closable import Closable
from wrappers.common.errors import ToolFailed

T = TypeVar("T")
Item = TypeVar("Item")
Result = TypeVar("Result")

_BATCHES_FOR_A_THREAD = 3  # one running, one waiting, and one done before its turn
_SECONDS_BETWEEN_LOOKS = 1.0
_MOST_FATAL_IN_A_ROW = 3  # then the fault is not the items'

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Fatal:
    """Stands for the result of an item that, sent alone, killed every worker that tried it."""


class Remote(Closable, Generic[Item, Result]):
    """A service that each worker opens at its first batch, whenever it joins, and closes at `close`."""

    def __init__(self, cluster: Cluster, service: Service[Item, Result]) -> None:
        self._cluster = cluster
        self._run = uuid.uuid4().hex
        self._service = cluster.share(packed(service))
        self._threads = 0
        self._looked_at = -_SECONDS_BETWEEN_LOOKS
        self._deserted_at: float | None = None
        self._fatal_in_a_row = 0

    def close(self) -> None:
        self._cluster.end(self._run)
        self._service.release()

    def map(
        self, work: Iterable[tuple[T, Sequence[Item]]]
    ) -> Generator[tuple[T, list[Result | Fatal]], None, None]:
        """Yield each batch's label and results, in order. `work` is drawn only as the workers have room for it."""
        sent: deque[tuple[T, Sequence[Item], Future[Any]]] = deque()
        news = threading.Event()
        inbox = _Inbox(work, news)
        try:
            while sent or not inbox.has_ended:
                news.clear()
                self._look(waiting=bool(sent))
                if len(sent) < _BATCHES_FOR_A_THREAD * max(self._threads, 1) and (batch := inbox.take()):
                    future = self._submit(batch[1])
                    future.add_done_callback(lambda _: news.set())
                    sent.append((*batch, future))
                elif sent and sent[0][2].done():
                    label, items, future = sent.popleft()
                    if (results := self._results(future)) is None:
                        results = self._one_by_one(items, [other for _, _, other in sent])
                    yield label, results
                elif sent or not inbox.has_ended:
                    news.wait(_SECONDS_BETWEEN_LOOKS)
            inbox.raise_its_error()
        finally:
            for _, _, future in sent:
                future.cancel()

    def _submit(self, items: Sequence[Item]) -> Future[Any]:
        return self._cluster.submit(self._run, self._service, packed(items))

    def _results(self, future: Future[Any]) -> list[Result | Fatal] | None:
        if (data := self._cluster.result(future)) is None:
            return None
        self._fatal_in_a_row = 0
        return list(unpacked(data))

    def _one_by_one(self, items: Sequence[Item], others: list[Future[Any]]) -> list[Result | Fatal]:
        """Send each item alone, to find the one that kills workers: Dask blames all of a dead worker's tasks."""
        _log.warning("Dask workers keep dying on one batch, so it is sent again piece by piece")
        self._wait_for(others)
        results: list[Result | Fatal] = []
        for item in items:
            self._wait_for([future := self._submit([item])])
            if (found := self._results(future)) is None:
                self._fatal_in_a_row += 1
                if self._fatal_in_a_row == _MOST_FATAL_IN_A_ROW:
                    raise ToolFailed(
                        "the Dask workers die whatever they are sent. Their logs say why; "
                        "if memory ran out, raise their --memory-limit."
                    )
            results += found or [Fatal()]
        return results

    def _wait_for(self, futures: list[Future[Any]]) -> None:
        # A future that was cancelled from outside is done, but `wait` goes on counting it.
        while unfinished := [future for future in futures if not future.done()]:
            wait(unfinished, _SECONDS_BETWEEN_LOOKS)
            self._look(waiting=True)

    def _look(self, *, waiting: bool) -> None:
        """Count the workers, and raise if work has waited too long for one. An adaptive cluster starts with none."""
        now = time.monotonic()
        if now - self._looked_at < _SECONDS_BETWEEN_LOOKS:
            return
        self._looked_at, self._threads = now, self._cluster.threads()
        patience = self._cluster.patience
        if self._threads or not waiting:
            self._deserted_at = None
        elif self._deserted_at is None:
            self._deserted_at = now
            _log.info("Waiting up to %g s for a Dask worker", patience)
        elif now - self._deserted_at > patience:
            address = self._cluster.address
            raise ToolFailed(
                f"the Dask scheduler at {address} has had no workers for {patience:g} s. Start some with "
                f"`dask worker {address}`, or wait longer by setting {PATIENCE_SETTING}=10m."
            )


class _Inbox(Generic[T]):
    """Reads in a thread, so that waiting on a pipe holds back no result that is ready."""

    def __init__(self, items: Iterable[T], news: threading.Event) -> None:
        self._waiting: queue.Queue[T] = queue.Queue(1)
        self._all_read = False
        self._error: Exception | None = None

        def read() -> None:
            try:
                for item in items:
                    self._waiting.put(item)
                    news.set()
            except Exception as error:
                self._error = error
            self._all_read = True
            news.set()

        threading.Thread(target=read, daemon=True).start()

    @property
    def has_ended(self) -> bool:
        return self._all_read and self._waiting.empty()

    def take(self) -> T | None:
        return None if self._waiting.empty() else self._waiting.get()

    def raise_its_error(self) -> None:
        if self._error:
            raise self._error
