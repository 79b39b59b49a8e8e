"""Tells a person at a terminal, once, that there is a better model than the default."""

import logging
import sys
from contextlib import suppress

from wrappers.common.files import cache_home

_log = logging.getLogger(__name__)


def mention_accurate() -> None:
    if not sys.stderr.isatty():
        return
    with suppress(OSError):  # it was mentioned before, or the cache cannot remember that it was
        cache_home().mkdir(parents=True, exist_ok=True)
        (cache_home() / "accurate-mentioned").touch(exist_ok=False)
        _log.info(
            "This was the default model, lite. `--model accurate` gives much better orders; "
            "it needs the neural extra and a 50 MB download."
        )
