"""Finds the marks by which a sentence states its place in a sequence: a step number, an ordinal or a time."""

import math
import re
from typing import NamedTuple

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_MONTHS = "January February March April May June July August September October November December"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_VALUES = {word: at for words in (_NUMBERS, _ORDINALS) for at, word in enumerate(words.split(), 1)}
_MONTH_VALUES = {name[:3].lower(): at for at, name in enumerate(_MONTHS.split(), 1)}
_NUMBER, _ORDINAL = _NUMBERS.replace(" ", "|"), _ORDINALS.replace(" ", "|") + r"|\d\d?(?:st|nd|rd|th)"

_START = r"^\W*(?:(?:and|but|then|so),? )?"
_UNITS = "step|stage|phase|part|round|day|week|month|year|chapter|lesson|rule|tip|point|reason|level|task|act"
_COUNTED = re.compile(
    rf"(?:{_START}(?:(?:in|on|at|for|by|during) )?(?P<unit>{_UNITS})|\b(?:on|in) (?P<inner>day|week|step))"
    rf" (?:#|no\. ?|number )?(?P<value>\d{{1,3}}|{_NUMBER})\b(?![.,]\d)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"^\s*\(?(?P<value>\d{1,3})[.)] ")
_RANKED = re.compile(
    rf"{_START}(?:(?P<bare>{_ORDINAL}|last|final)"
    r"(?:ly\b|(?= ?[,:]| of all| off| but not least| (?:the|we|you|I|it|they)\b))"
    r"|(?:(?:in|on|at|for|as|during) )?(?:the|a|my|our|his|her|their|its) "
    rf"(?P<adjective>{_ORDINAL}|last|final) )",
    re.IGNORECASE,
)

_MONTH = _MONTHS.replace(" ", "|") + r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_DATES = [
    re.compile(r"\b(?P<year>\d{4})[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)(?!\d)"),
    re.compile(rf"\b{_DAY} (?:of )?(?P<month>{_MONTH})(?![a-z])(?:,? (?P<year>\d{{4}})\b)?"),
    re.compile(rf"\b(?P<month>{_MONTH}) (?:the )?{_DAY}(?!:)(?:,? (?P<year>\d{{4}})\b)?"),
    re.compile(rf"\b(?P<month>{_MONTH}),? (?:of )?(?P<year>\d{{4}})\b"),
    # Without a word before it, May or April could be a verb or a person.
    re.compile(
        rf"\b(?i:in|by|during|until|early|late|mid|of|that|through|from|come)[ -](?P<month>{_MONTH})(?![a-z'’])"
    ),
]
_FIGURES = re.compile(r"\b(\d\d?)([/.-])(\d\d?)\2(\d{4})\b")
_YEAR = re.compile(
    r"\b(?P<before>\d{1,4}) ?B\.?C\b|\b(?P<before_era>\d{1,4}) ?BCE\b|\bA\.?D\.? ?(?P<after>\d{1,4})\b"
    r"|\b(?P<after_era>\d{1,4}) ?(?:A\.?D|CE)\b"
    r"|(?:^|\b(?i:in|by|of|from|until|till|since|around|about|during|the|year|early|late|mid|before|after|spring|summer"
    r"|autumn|fall|winter)[ -])(?P<plain>1\d{3}|20\d\d)(?=s?\b(?![.,]\d| ?%))"
)
_WEEKDAY = re.compile(rf"\b({_WEEKDAYS.replace(' ', '|')})\b", re.IGNORECASE)
_HALF = r"(?P<half>[ap])\.?m\b"
_CLOCKS = [
    re.compile(rf"\b(?P<hour>\d\d?|{_NUMBER})(?:[:.](?P<minute>[0-5]\d))? ?{_HALF}", re.IGNORECASE),
    re.compile(r"(?<![\d:.])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?!\d)"),
    re.compile(r"\b(?:at|by) (?P<hour>[01]?\d|2[0-3])[.h](?P<minute>[0-5]\d)(?![\d%])", re.IGNORECASE),
    re.compile(rf"\b(?P<past>half|quarter) past (?P<hour>\d\d?|{_NUMBER})\b", re.IGNORECASE),
    re.compile(
        rf"\b(?P<hour>\d\d?|{_NUMBER})(?= o['’]clock| in the (?:morning|afternoon|evening))", re.IGNORECASE
    ),
    re.compile(rf"^(?:at|by) (?P<hour>\d\d?|{_NUMBER})(?=,| the | we | I )", re.IGNORECASE),
]
_NAMED_HOUR = re.compile(r"\b(?:(noon|midday)|midnight)\b", re.IGNORECASE)
_PART_OF_DAY = re.compile(r".{0,9} (?:in the (?:(morning)|afternoon|evening)|at night)")


class Marks(NamedTuple):
    """What one sentence states. Each is None if it does not."""

    step: tuple[str, float] | None  # what is counted, and the count; infinite for "finally"
    year: int | None
    month: int | None
    day: int | None
    weekday: int | None
    minute: int | None  # since midnight
    dial: (
        int | None
    )  # 12 if the time could be in either half of the day; 24 if it is written like 16:00 or 07:30


def marks_of(sentence: str, month_first: bool | None = None) -> Marks:
    """`month_first` says how to read a date in figures, such as 03/04/2021. If None, only its year counts."""
    text = " ".join(sentence.split())
    weekday = _WEEKDAY.search(text)
    day_number = _WEEKDAYS.split().index(weekday[1].casefold()) if weekday and weekday[1].isascii() else None
    return Marks(_step(text), *_date(text, month_first), day_number, *_clock(text))


def months_come_first(sentences: list[str]) -> bool | None:
    """Return how the text writes dates in figures, or None if no day above 12 shows it."""
    found = [match for sentence in sentences for match in _FIGURES.finditer(sentence)]
    if any(int(match[3]) > 12 for match in found):
        return True
    return False if any(int(match[1]) > 12 for match in found) else None


def _value(written: str) -> int:
    return int(written.rstrip("stndrhSTNDRH")) if written[0].isdecimal() else _VALUES.get(written.lower(), 0)


def _step(text: str) -> tuple[str, float] | None:
    if found := _COUNTED.search(text):
        return (found["unit"] or found["inner"]).lower(), _value(found["value"])
    if found := _NUMBERED.match(text):
        return "item", int(found["value"])
    if found := _RANKED.match(text):
        word = (found["bare"] or found["adjective"]).lower()
        return "ordinal", math.inf if word in ("last", "final") else _value(word)
    return None


def _date(text: str, month_first: bool | None) -> tuple[int | None, int | None, int | None]:
    if found := _FIGURES.search(text):
        day, month = (int(found[3]), int(found[1])) if month_first else (int(found[1]), int(found[3]))
        return (int(found[4]), None, None) if month_first is None else (int(found[4]), month, day)
    year = None
    if found := _YEAR.search(text):
        year = int(found[found.lastindex or 0]) * (-1 if found["before"] or found["before_era"] else 1)
    if not (found := next(filter(None, (pattern.search(text) for pattern in _DATES)), None)):
        return year, None, None
    parts = found.groupdict()
    return (
        int(parts["year"]) if parts.get("year") else year,
        _MONTH_VALUES.get(parts["month"][:3].lower()) or int(parts["month"]),
        int(parts["day"]) if parts.get("day") else None,
    )


def _clock(text: str) -> tuple[int | None, int | None]:
    if not (found := next(filter(None, (pattern.search(text) for pattern in _CLOCKS)), None)):
        named = _NAMED_HOUR.search(text)
        return (None if named is None else 12 * 60 if named[1] else 24 * 60 - 1), None
    parts = found.groupdict()
    hour, half = _value(parts["hour"]), (parts.get("half") or "").lower()
    minute = int(parts.get("minute") or {"half": 30, "quarter": 15}.get((parts.get("past") or "").lower(), 0))
    if not half and (part := _PART_OF_DAY.match(text, found.end())):
        half = "a" if part[1] else "p"
    if half:
        return 60 * (hour % 12 + 12 * (half == "p")) + minute, None
    return 60 * hour + minute, 24 if hour > 12 or parts["hour"].startswith("0") else 12
