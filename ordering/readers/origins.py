"""Reads a sentence object's `source`, `position` and `date`."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import UTC, date, datetime

from ordering.record import Origin

_KEYS = ("source", "position", "date")
# As spreadsheets write them. 01/02/2024 is not among them, as it could be either of two days.
_OTHER_DATES = ("%Y/%m/%d", "%d.%m.%Y", "%d-%b-%Y", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y")
_UNKNOWN = Origin()


def origins_of(
    items: Iterable[object], warn: Callable[[str], None], *, chained: bool = False
) -> tuple[Origin, ...]:
    """Return where each sentence came from, or nothing if none says. `chained` texts need no positions.

    Users' data may have keys of these names, so a value that cannot be used only warns.
    """
    origins = tuple(_origin(item, warn) if isinstance(item, Mapping) else _UNKNOWN for item in items)
    if origins.count(_UNKNOWN) == len(origins):
        return ()
    sizes: Counter[str | None] = Counter(each.source for each in origins if each.source is not None)
    if not chained and any(each.position is None and sizes[each.source] > 1 for each in origins):
        warn('sentences of one "source" keep their order only if each has a number as its "position"')
    return origins


def _origin(item: Mapping[object, object], warn: Callable[[str], None]) -> Origin:
    given = {str(key).strip().lower(): value for key, value in item.items()}
    source, position, written = (_present(given.get(key)) for key in _KEYS)
    time = _seconds(written)
    if written is not None and time is None:
        warn('a "date" is ignored, as it is not a real date written like 2024-03-01 or 2024-03-01T09:30')
    if source is None:
        return Origin(time=time)
    return Origin(
        str(int(source) if isinstance(source, float) and source.is_integer() else source),
        _number(position),
        time,
    )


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
    for form in _OTHER_DATES:
        with suppress(ValueError):
            return datetime.strptime(text.replace(",", ""), form).replace(tzinfo=UTC).timestamp()
    return None
