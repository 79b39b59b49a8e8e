"""The client's connection to a Dask scheduler. Whatever goes wrong with the cluster becomes a `ToolError`."""

import asyncio
import logging
import sys
import threading
import uuid
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager, suppress
from importlib.util import find_spec
from typing import Any

from wrappers.cluster.gate import Requirement, make_gate
from wrappers.common.closable import Closable
from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound
from wrappers.common.extras import how_to_add

PATIENCE_SETTING = "DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT"

_SECONDS_BETWEEN_WAKINGS = 0.2
_SECONDS_OF_SILENCE = 5
_SECONDS_TO_TIDY_UP = 10
_SECONDS_TO_ANSWER = 120  # a busy scheduler is slow; a dead one usually closes the connection at once

_log = logging.getLogger(__name__)


class Cluster(Closable):
    """Connects at once, and checks the workers that are there. Safe to share among threads."""

    def __init__(self, address: str, requirement: Requirement) -> None:
        if find_spec("distributed") is None:
            raise ToolNotFound(
                f"a cluster needs dask.distributed, from the `cluster` extra; {how_to_add('cluster')}"
            )
        _quieten_dask()
        self.address = address
        self.used = False
        self._gate = make_gate(requirement)
        self._client = self._connect()
        try:
            self._check()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with suppress(OSError):
            self._client.close(timeout=_SECONDS_TO_TIDY_UP)

    @property
    def patience(self) -> float:
        """The seconds to wait for a scheduler, or for a worker."""
        import dask.config
        from dask.utils import parse_timedelta

        return float(parse_timedelta(dask.config.get("distributed.comm.timeouts.connect")))

    def threads(self) -> int:
        """Return the number of threads of all the workers that are there now."""
        return sum(self._ask(self._client.nthreads).values())

    def share(self, data: bytes) -> Any:
        """Send data to the workers as a task, which unlike scattered data outlives the workers that hold it."""
        self.used = True
        with self._talking():
            return self._client.submit(bytes, data, key=f"service-{uuid.uuid4().hex}")

    def submit(self, run: str, service: Any, items: bytes) -> Future[tuple[Any, str, str]]:
        """Send a batch. Its result is fetched as soon as it is ready; cancelling the future withdraws it."""
        with self._talking():
            key = (f"batch-{run}", uuid.uuid4().hex)
            task = self._client.submit(self._gate, "serve", run, service, items, key=key)

        async def fetch() -> Any:
            try:
                return await self._client.gather(task, asynchronous=True)
            finally:
                task.release()

        return asyncio.run_coroutine_threadsafe(fetch(), self._client.loop.asyncio_loop)

    def result(self, future: Future[tuple[Any, str, str]]) -> bytes | None:
        """Return a finished batch's result, or None if the scheduler gave up because its workers kept dying."""
        from distributed import KilledWorker

        try:
            with self._talking():
                outcome = future.result()
        except KilledWorker:
            return None
        data: bytes = _unless_faulty(*outcome)
        return data

    def end(self, run: str) -> None:
        """Close the run's service on all workers. Any that miss this close it after being idle for a while."""
        with suppress(ToolError):
            self._ask(
                lambda: self._client.run(self._gate, "end", run, on_error="ignore"), _SECONDS_TO_TIDY_UP
            )

    def _connect(self) -> Any:
        from distributed import Client

        still_trying = threading.Timer(
            _SECONDS_OF_SILENCE, _log.info, ["Waiting for the Dask scheduler at %s", self.address]
        )
        still_trying.start()
        try:
            client: Any = Client(self.address, set_as_default=False)  # type: ignore[no-untyped-call]
        except Exception as error:  # a bad address comes as several types
            raise ToolNotFound(
                f"the Dask scheduler at {self.address} cannot be reached ({str(error) or type(error).__name__}). "
                "Check that it is running, and write its address like tcp://HOST:8786."
            ) from error
        finally:
            still_trying.cancel()
        for topic in ("print", "warn"):  # Dask would copy what any task of any user prints into our output
            client.subscribe_topic(topic, lambda _: None)
        return client

    def _check(self) -> None:
        versions = self._ask(self._client.get_versions)
        ours = "{}.{}".format(*sys.version_info)
        workers = {f"worker {address}": found for address, found in versions["workers"].items()}
        for name, found in {f"scheduler {self.address}": versions["scheduler"], **workers}.items():
            if (theirs := ".".join(found["host"]["python"].split(".")[:2])) != ours:
                raise ToolFailed(
                    f"the Dask {name} runs Python {theirs}, and this is {ours}. "
                    "Dask needs the same version everywhere."
                )
        for outcome in self._ask(lambda: self._client.run(self._gate, "check", on_error="ignore")).values():
            _unless_faulty(*outcome)

    def _ask(self, call: Callable[[], Any], seconds: float = _SECONDS_TO_ANSWER) -> Any:
        """Return the scheduler's answer. Called directly, the client would go on trying one that it knows is dead."""

        async def asked() -> Any:
            return await asyncio.wait_for(call(), seconds)

        with self._talking():
            answer = asyncio.run_coroutine_threadsafe(asked(), self._client.loop.asyncio_loop)
            while not answer.done():
                if self._client.status != "running":
                    answer.cancel()
                wait([answer], _SECONDS_BETWEEN_WAKINGS)
            return answer.result()

    @contextmanager
    def _talking(self) -> Iterator[None]:
        lost = ToolFailed(
            f"the Dask scheduler at {self.address} has stopped or no longer answers. "
            "Start it again, then run this again."
        )
        if self._client.status != "running":
            raise lost
        try:
            yield
        except (OSError, CancelledError) as error:  # a timeout is an OSError
            raise lost from error
        except Exception as error:
            if self._client.status != "running":
                raise lost from error
            raise


def _unless_faulty(result: Any, fault: str, traceback: str) -> Any:
    if fault:
        _log.debug("%s", traceback)
        raise ToolFailed(fault)
    return result


class _ToDebugLog(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _log.debug("%s: %s", record.name, self.format(record))


def _quieten_dask() -> None:
    """Send Dask's log to our debug log. It prints tracebacks for faults that we report in a sentence."""
    import distributed  # noqa: F401 (importing it adds the handlers)

    for name in ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio"):
        logging.getLogger(name).handlers = [_ToDebugLog()]
        logging.getLogger(name).propagate = False
    warnings.filterwarnings("ignore", "Sending large graph")  # a model, once
