"""Raised figures. Set on the line, they would turn a million into 106, or glue two sentences together."""

import re

_FIGURES = re.compile(r"[-–−]?\d{1,3}")
_MARKS = re.compile(r"[\d*∗†‡§,–\- ]+|\s*\[[^\]]{1,30}\]\s*")
_BASE = re.compile(r"(?:^|[\s×(/])(?:\d{1,2}|\d*[ckm]?m|ft|[b-z])$")
_RAISED = str.maketrans("0123456789-–−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")


def superscript(text: str, before: str) -> str:
    """Return raised text for the line: a power in raised figures, nothing for a note's mark, "th" as it is."""
    if _FIGURES.fullmatch(text) and _BASE.search(before[-12:]):
        return text.translate(_RAISED)
    return " " * text.endswith(" ") if _MARKS.fullmatch(text) else text
