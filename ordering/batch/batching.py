"""Groups a stream into batches without ever waiting for one to fill."""

import queue
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

SECONDS_BETWEEN_WAKINGS = 0.5  # on Windows, an endless wait would not notice Ctrl-C

_LINGER_SECONDS = 0.02


@dataclass(frozen=True, slots=True)
class _End:
    error: Exception | None = None

    def finish(self) -> None:
        if self.error:
            raise self.error


def batches(items: Iterable[T], size: int, weight: Callable[[T], float] = lambda _: 1) -> Iterator[list[T]]:
    """Yield batches whose items, each weighing at least 1, weigh up to `size`. It reads `size` items ahead.

    What was read before an error is yielded before it is raised.
    """
    waiting = _read_in_a_thread(items, size)
    while not isinstance(item := _next_from(waiting), _End):
        # One deadline for the whole batch, or a steady trickle would hold its first item back.
        batch, load, deadline = [item], max(weight(item), 1), time.monotonic() + _LINGER_SECONDS
        with suppress(queue.Empty):
            while load < size:
                if isinstance(item := waiting.get(timeout=max(deadline - time.monotonic(), 0)), _End):
                    break
                batch.append(item)
                load += max(weight(item), 1)
        yield batch
        if isinstance(item, _End):
            break
    item.finish()


def ahead(items: Iterable[T], count: int) -> Iterator[T]:
    """Yield the items, drawing up to `count` early, so that waiting for the next holds back none that is ready."""
    waiting = _read_in_a_thread(items, count)
    while not isinstance(item := _next_from(waiting), _End):
        yield item
    item.finish()


def _next_from(waiting: queue.Queue[T]) -> T:
    while True:
        with suppress(queue.Empty):
            return waiting.get(timeout=SECONDS_BETWEEN_WAKINGS)


def _read_in_a_thread(items: Iterable[T], room: int) -> queue.Queue[T | _End]:
    waiting: queue.Queue[T | _End] = queue.Queue(room)

    def read() -> None:
        try:
            for item in items:
                waiting.put(item)
        except Exception as error:
            waiting.put(_End(error))
        else:
            waiting.put(_End())

    threading.Thread(target=read, daemon=True).start()
    return waiting
