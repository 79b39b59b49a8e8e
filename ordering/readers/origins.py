"""Reads a sentence object's `source`, `position` and `date`."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime

from ordering.record import Origin

_KEYS = ("source", "position", "date")
_UNKNOWN = Origin()


def origin_of(item: object, warn: Callable[[str], None]) -> Origin:
    """Return where the sentence came from. Users' data may have keys of these names, so a bad value only warns."""
    if not isinstance(item, Mapping):
        return _UNKNOWN
    given = {str(key).strip().lower(): value for key, value in item.items()}
    source, position, written = (_present(given.get(key)) for key in _KEYS)
    place, time = _number(position), _seconds(written)
    if source is not None and place is None:
        warn('sentences of one "source" keep their order only if each has a number as its "position"')
    if written is not None and time is None:
        warn('a "date" is ignored, as it is not written like 2024-03-01 or 2024-03-01T09:30')
    if source is None or place is None:
        return Origin(time=time)
    return Origin(str(_number(source) if isinstance(source, int | float) else source), place, time)


def _present(value: object) -> object:
    return None if str(value).strip() in ("", "nan", "NaT", "<NA>") else value  # as data frames write a gap


def _number(value: object) -> float | None:
    with suppress(ValueError):
        if math.isfinite(number := float(str(value))):
            return number
    return None


def _seconds(value: object) -> float | None:
    """Return the seconds since 1970. A year or a month stands for its start, and a time without a zone is UTC."""
    text = value.isoformat() if isinstance(value, date) else str(value).strip()
    with suppress(ValueError):
        time = datetime.fromisoformat(text + {4: "-01-01", 7: "-01"}.get(len(text), ""))
        return time.replace(tzinfo=time.tzinfo or UTC).timestamp()
    return None
