"""Progress on stderr. It is off until the command line turns it on, because the library never prints."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_SECONDS_BETWEEN_LOG_LINES = 20
shown = threading.Event()


def show_progress() -> None:
    shown.set()


@contextmanager
def progress(description: str, total: int, unit: str = "it") -> Iterator[Callable[[int], object]]:
    """Yield a thread-safe function that takes the number of units just finished."""
    if not shown.is_set():
        yield lambda _: None
        return
    from tqdm import tqdm

    lock = threading.Lock()
    if sys.stderr.isatty():
        with tqdm(
            desc=description, total=total, unit=unit, unit_scale=unit == "B", delay=1, leave=False
        ) as bar:

            def advance_bar(count: int) -> None:
                with lock:
                    bar.update(count)

            yield advance_bar
        return

    started = last_line = time.monotonic()
    done = 0

    def advance_log(count: int) -> None:
        nonlocal done, last_line
        with lock:
            done += count
            now = time.monotonic()
            if now - last_line >= _SECONDS_BETWEEN_LOG_LINES and 0 < done < total:
                last_line = now
                left = tqdm.format_interval((now - started) * (total - done) / done)
                print(f"{description}: {done:,} of {total:,}, about {left} left", file=sys.stderr, flush=True)

    yield advance_log
