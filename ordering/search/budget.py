"""How long a search goes on."""

import time
from collections.abc import Iterator

from wrappers.common.progress import progress


def rounds(count: int, seconds: float | None) -> Iterator[float]:
    """Yield the share of the budget spent: `count` times, or for `seconds` if that is given."""
    if seconds is None:
        yield from (done / count for done in range(count))
        return
    started = time.monotonic()
    shown = 0
    with progress("searching", total=int(seconds) + 1, unit="s") as advance:
        while (elapsed := time.monotonic() - started) < seconds:
            if int(elapsed) > shown:
                advance(int(elapsed) - shown)
                shown = int(elapsed)
            yield elapsed / seconds
