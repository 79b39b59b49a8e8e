"""Runs batches in worker processes, and returns their answers in input order."""

import os
import signal
import sys
import threading
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TypeVar

from ordering.batch.batching import SECONDS_BETWEEN_WAKINGS, ahead
from ordering.batch.jobs import Answer, Entry, Job
from ordering.methods.toolbox import ToolChoice
from ordering.model import Model
from wrappers.common.errors import ToolFailed

T = TypeVar("T")
Work = Iterable[tuple[T, Sequence[Entry]]]  # each batch with whatever the caller needs back
Done = Generator[tuple[T, list[Answer]], None, None]

_MOST_ON_WINDOWS = 61  # the standard library refuses more


def open_for_a_worker(folder: Path, choice: ToolChoice) -> Model:
    model = Model(folder, choice)
    model._suitability.silence()  # the parent warns, once for all its workers
    return model


def in_processes(model: Model, job: Job, work: Work[T], count: int) -> Done[T]:
    import multiprocessing
    from concurrent.futures import Future, wait
    from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor

    # Each worker has a core to itself; threads of its own would only compete with the others.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    if sys.platform == "win32":
        count = min(count, _MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), initializer=_follow_parent)

    def submitted() -> Iterator[tuple[T, Future[list[Answer]]]]:
        # This runs in a thread of its own. Workers inherit its mask, so Ctrl-C cannot hit one that is starting.
        if sys.platform != "win32":
            signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        for batch, entries in work:
            yield batch, pool.submit(_answer, model.folder, model._tools.choice, job, entries)

    try:
        for batch, future in ahead(submitted(), 2 * count):
            while not future.done():
                wait([future], SECONDS_BETWEEN_WAKINGS)
            yield batch, future.result()
    except BrokenProcessPool as error:
        raise ToolFailed("a worker process died, perhaps for lack of memory; try fewer --jobs") from error
    finally:
        for worker in multiprocessing.active_children():
            worker.terminate()
        # Without waiting, the pool may close a pipe just as Python writes to it at exit, which prints a traceback.
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    import multiprocessing

    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _answer(folder: Path, choice: ToolChoice, job: Job, entries: Sequence[Entry]) -> list[Answer]:
    return job.answer(_model(folder, choice), entries)


@cache
def _model(folder: Path, choice: ToolChoice) -> Model:
    return open_for_a_worker(folder, choice)
