"""The workers' side: each opens a service at its first batch, and holds it until the run ends."""

import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Protocol, TypeVar

Item_contra = TypeVar("Item_contra", contravariant=True)
Result_co = TypeVar("Result_co", covariant=True)

_IDLE_SECONDS = 120.0  # a client that is killed cannot say that its run has ended

_lock = threading.Lock()
_held: dict[str, "_Held"] = {}
_ended: set[str] = set()  # a cancelled batch may still start after its run has ended


class Service(Protocol[Item_contra, Result_co]):
    """Travels to each worker, with all that it holds."""

    def open(
        self, folder: Path
    ) -> AbstractContextManager[Callable[[Sequence[Item_contra]], Sequence[Result_co]]]:
        """Provide a thread-safe function with a result for each item. `folder` is empty, and removed afterwards."""


class _Held:
    def __init__(self) -> None:
        self.users = 0
        self.timer: threading.Timer | None = None
        self.resources = ExitStack()
        self._opening = threading.Lock()
        self._function: Callable[[Sequence[Any]], Sequence[Any]] | None = None

    def function(self, service: bytes, parent: str) -> Callable[[Sequence[Any]], Sequence[Any]]:
        with self._opening:
            if self._function is None:
                scratch = TemporaryDirectory(prefix="ordering-", dir=parent, ignore_cleanup_errors=True)
                folder = Path(self.resources.enter_context(scratch))
                self._function = self.resources.enter_context(unpacked(service).open(folder))
            return self._function


def serve(run: str, service: bytes, items: bytes, local_directory: str) -> bytes:
    with _lock:
        held = _held.setdefault(run, _Held())
        held.users += 1
    try:
        return packed(list(held.function(service, local_directory)(unpacked(items))))
    finally:
        with _lock:
            held.users -= 1
            if held.timer:
                held.timer.cancel()
            held.timer = threading.Timer(0 if run in _ended else _IDLE_SECONDS, _close_if_idle, [run])
            held.timer.daemon = True
            held.timer.start()


def end(run: str) -> None:
    """Close the run's service now, or as soon as its last batch here is done."""
    with _lock:
        _ended.add(run)
    _close_if_idle(run)


def packed(value: object) -> bytes:
    """Serialise in Dask's wire format. As bytes, our objects pass through a scheduler that lacks our package."""
    from distributed.protocol.pickle import dumps

    return dumps(value)  # type: ignore[no-untyped-call, no-any-return]


def unpacked(data: bytes) -> Any:
    from distributed.protocol.pickle import loads

    return loads(data)  # type: ignore[no-untyped-call]


def _close_if_idle(run: str) -> None:
    with _lock:
        held = _held.get(run)
        if held is None or held.users:
            return
        del _held[run]
    if held.timer:
        held.timer.cancel()
    held.resources.close()
