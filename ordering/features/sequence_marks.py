"""Finds the marks by which a sentence states its place in a sequence: a step number, an ordinal or a time."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

ORDINAL, RANK = "ordinal", "rank"  # an ordinal opens its sentence; a rank is one anywhere else

_NUMBERS = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_ORDINALS = "first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth"
_ROMAN = "I|II|III|IV|V|VI|VII|VIII|IX|X"
_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_WEEKDAYS = "mon|tue|wed|thu|fri|sat|sun"
_VALUES = {
    word.lower(): at for words in (_NUMBERS, _ORDINALS, _ROMAN) for at, word in enumerate(words.split("|"), 1)
} | dict.fromkeys(("last", "final"), math.inf)
_MONTH_VALUES = {name[:3]: at for at, name in enumerate(_MONTHS.split("|"), 1)}
_HOURS = {
    "dawn": 5.5,
    "daybreak": 5.5,
    "sunrise": 6,
    "breakfast": 7.5,
    "morning": 9,
    "noon": 12,
    "midday": 12,
}
_HOURS |= {"lunch": 12.5, "lunchtime": 12.5, "afternoon": 15, "sunset": 18.5, "dusk": 19, "evening": 19.5}
_HOURS |= {"nightfall": 20, "night": 22, "bedtime": 22.5, "midnight": 23.99}


def _patterns(*sources: str) -> list[re.Pattern[str]]:
    """Letter case counts only inside (?-i:...)."""
    return [re.compile(source, re.IGNORECASE | re.ASCII) for source in sources]


_START = r"^\W*(?:(?:and|but|then|so),? )?(?:(?:in|on|at|for|as|by|during) )?"
_UNITS = (
    "step|stage|phase|part|round|day|week|month|year|chapter|lesson|rule|tip|point|reason|level|task|act|item"
)
_COUNT = rf" ?(?:#|no\. ?|number )?(?P<value>\d{{1,3}}|(?<= )(?:{_NUMBERS}|(?-i:{_ROMAN})))\b(?![.,]\d)"
_NTH = rf"{_ORDINALS}|\d\d?(?:st|nd|rd|th)"
_COUNTED = _patterns(
    rf"{_START}(?P<unit>{_UNITS}){_COUNT}",
    rf"\b(?P<unit>step|stage|phase|round|(?:(?<=on )|(?<=in )|(?<=by ))(?:day|week)){_COUNT}(?<! I)",
    r"\b(?P<unit>(?-i:Q))(?P<value>[1-4])\b",
    r"^[(\[]?(?P<unit>)(?=\d{1,3}[.):\]/]\D|#|no\. )(?:#|no\. )?(?P<value>\d{1,3})\b",
)
_ORDINAL = _patterns(
    rf"{_START}(?P<value>{_NTH}|last|final)"
    r"(?:ly\b|(?= ?[,:]| of all| off| up| but not least| (?:the|we|you|I|it|they)\b))",
    rf"{_START}(?:the|a|my|our|your|his|her|their|its) (?P<value>{_NTH}|last|final) ",
)
(_RANK,) = _patterns(rf"(?<!\bper )(?<!\bat )(?<!\ba )\b(?P<value>{_NTH}|final(?=ly\b|\b))(?:ly)?\b(?!-)")

_MONTH = rf"(?P<month>(?-i:{_MONTHS}|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b\.?))(?![a-z])"
_DAY = r"(?P<day>[0-3]?\d)(?:st|nd|rd|th)?\b"
_DATES = _patterns(
    r"\b(?P<year>\d{4})[-/](?P<month>[01]?\d)[-/](?P<day>[0-3]?\d)(?!\d)",
    rf"\b{_DAY}[ -](?:of )?{_MONTH}(?:,?[ -](?P<year>\d{{4}})\b)?",
    rf"\b{_MONTH} (?:the )?{_DAY}(?!:\d)(?:,? (?P<year>\d{{4}})\b)?",
    rf"\b{_MONTH},? (?:of )?(?P<year>\d{{4}})\b",
    rf"\b(?!^May (?:I|we|you|the)\b){_MONTH}",
    r"\b(?:on|by|until|for) the (?P<day>[0-3]?\d)(?:st|nd|rd|th)\b",
)
(_FIGURES,) = _patterns(r"\b(?P<one>\d\d?)(?:(?P<mark>[/.-])(?P<two>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d))\b")
_YEARS = _patterns(
    r"\b(?P<before>\d{1,4}) ?(?-i:B\.?C\.?E?)\b",
    r"\b(?-i:A\.?D)\.? ?(?P<year>\d{1,4})\b",
    r"\b(?P<year>\d{1,4}) ?(?-i:A\.?D|CE)\b",
    r"(?:^|\(|\b(?:in|by|of|for|from|until|till|since|around|circa|during|the|a|his|her|its|their|year|early|late|mid"
    r"|before|after|spring|summer|autumn|fall|winter)[ -])(?P<year>1\d{3}|20\d\d)(?=s?\b(?![.,]\d| ?%| h(?:ou)?rs))",
    r"(?<![\d$£€.,])\b(?P<year>1[5-9]\d\d|20\d\d)(?=[.,:;)](?!\d)|$)",
    r"\b(?P<century>\d\d?)(?:st|nd|rd|th)[ -]century",
    r"\b(?:in|around|circa) (?P<year>[1-9]\d\d)(?=[.,](?!\d)| the )",
    r"(?<= )'(?P<short>\d\d)s?\b",
)
(_WEEKDAY,) = _patterns(
    r"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|(?-i:Mon|Tues?|Weds?|Thu|Thurs?|Fri|(?:Sat|Sun)(?=[.:,]| \d))\b)"
)
_HOUR = rf"(?P<hour>\d\d?|{_NUMBERS})"
_CLOCKS = _patterns(
    rf"\b{_HOUR}(?:[:.](?P<minute>[0-5]\d)(?::\d\d)?)? ?(?P<half>[ap])\.?m\b",
    r"(?<![\d:.])(?P<hour>[01]?\d|2[0-3]):(?P<minute>[0-5]\d)(?!\d)",
    r"\b(?:at|by|until) (?P<hour>[01]?\d|2[0-3])[.h](?P<minute>[0-5]\d)(?![\d%])",
    r"\b(?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d) ?(?:hours|hrs)\b",
    r"\b(?:at|by(?= 0)) (?P<hour>[01]\d|2[0-3])(?P<minute>[0-5]\d)(?=[.,](?!\d)| (?:the|we|in|and)\b)",
    rf"\b(?P<part>half|quarter|five|ten|twenty) (?P<side>past|after|to) {_HOUR}\b",
    rf"\b{_HOUR}[ -](?P<part>fifteen|thirty|forty-five)\b",
    rf"\b{_HOUR}(?= o'clock| in the (?:morning|afternoon|evening)| at night)",
    rf"\b(?:at|by) (?:about |around )?{_HOUR}(?=[,.](?!\d)| (?:the|we|I|he|she|they|sharp)\b)",
)
_MINUTES = {"five": 5, "ten": 10, "quarter": 15, "fifteen": 15, "twenty": 20, "half": 30, "thirty": 30}
_NAMED_HOUR, _HALF_OF_DAY = _patterns(
    rf"\b({'|'.join(_HOURS)})\b", r".{0,9} (?:in the (?:(morning)|afternoon|evening)|at night)"
)
# A quick test that spares most sentences all the others.
_SUSPECT_WORDS = frozenset([*_VALUES, *_HOURS, *(f"{word}ly" for word in _VALUES)]) - {"i"}
_SUSPECT = re.compile(
    rf"\d|[a-z]{{3}}day|DAY|\b(?:{'|'.join([*_MONTH_VALUES, _WEEKDAYS.title()])}|[A-Z][a-z]+ I\b)"
)
_WORD = re.compile("[a-z]+")


class Marks(NamedTuple):
    """What one sentence states. Each is None if it does not."""

    step: tuple[str, float] | None = None  # what is counted, and the count; infinite for "finally"
    year: int | None = None
    month: int | None = None
    day: int | None = None
    weekday: int | None = None
    minute: float | None = None  # since midnight
    dial: int | None = (
        None  # 12 if the time could be in either half of the day; 24 if written like 16:00 or 07:30
    )


def marks_of(sentences: Sequence[str]) -> list[Marks]:
    texts = [" ".join(sentence.replace("’", "'").split()) for sentence in sentences]
    # Only a day above 12 shows how a text writes a date such as 03/04/2021.
    figures = [found for text in texts if (found := _FIGURES.search(text))]
    days = [name for name in ("two", "one") if any(int(found[name]) > 12 for found in figures)]
    return [
        Marks(_step(text), *_date(text, days[0] if days else None), _weekday(text), *_clock(text))
        if _SUSPECT.search(text) or not _SUSPECT_WORDS.isdisjoint(_WORD.findall(text.lower()))
        else Marks()
        for text in texts
    ]


def _first(patterns: Iterable[re.Pattern[str]], text: str) -> re.Match[str] | None:
    return next(filter(None, (pattern.search(text) for pattern in patterns)), None)


def _value(written: str) -> float:
    return _VALUES.get(written.lower()) or int(written.lower().rstrip("stndrh"))


def _step(text: str) -> tuple[str, float] | None:
    if found := _first(_COUNTED, text):
        return found["unit"].lower(), _value(found["value"])
    if (found := _first([*_ORDINAL, _RANK], text)) and not (
        found["value"][0].isdigit() and any(_date(text, None))
    ):
        return RANK if found.re is _RANK else ORDINAL, _value(found["value"])
    return None


def _full_year(written: str) -> int:
    year = int(written)
    return year if len(written) > 2 else year + (1900 if year > 35 else 2000)


def _date(text: str, day_is: str | None) -> tuple[int | None, int | None, int | None]:
    if found := _FIGURES.search(text):
        year = _full_year(found["year"])
        month = found["one" if day_is == "two" else "two"]
        return (year, int(month), int(found[day_is])) if day_is else (year, None, None)
    parts = found.groupdict() if (found := _first(_DATES, text)) else {}
    month, day = parts.get("month"), parts.get("day")
    return (
        int(parts["year"]) if parts.get("year") else _year(text),
        (_MONTH_VALUES.get(month[:3]) or int(month)) if month else None,
        int(day) if day else None,
    )


def _year(text: str) -> int | None:
    if not (found := _first(_YEARS, text)):
        return None
    if found.lastgroup == "century":
        return 100 * int(found[1]) - 50
    year = _full_year(found[1]) if found.lastgroup == "short" else int(found[1])
    return -year if found.lastgroup == "before" else year


def _weekday(text: str) -> int | None:
    found = _WEEKDAY.search(text)
    return _WEEKDAYS.split("|").index(found[0][:3].lower()) if found else None


def _clock(text: str) -> tuple[float | None, int | None]:
    if not (found := _first(_CLOCKS, text)):
        named = _NAMED_HOUR.search(text)
        return 60 * _HOURS[named[1].lower()] if named else None, None
    parts = {name: part.lower() for name, part in found.groupdict("").items()}
    hour, half = _value(parts["hour"]), parts.get("half")
    minute = _MINUTES.get(parts["part"], 45) if "part" in parts else int(parts.get("minute") or 0)
    minute *= -1 if parts.get("side") == "to" else 1
    if not half and (said := _HALF_OF_DAY.match(text, found.end())):
        half = "a" if said[1] else "p"
    if half:
        return 60 * (hour % 12 + 12 * (half == "p")) + minute, None
    return 60 * hour + minute, 24 if hour > 12 or parts["hour"].startswith("0") else 12
