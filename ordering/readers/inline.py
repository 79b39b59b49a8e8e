"""Joins a paragraph's spans of formatted text into the plain text that its reader sees."""

from collections.abc import Iterable
from itertools import groupby
from typing import Literal, NamedTuple

from ordering.readers.omissions import OmissionKind, Report
from ordering.readers.scripts import in_prose, is_note_mark

Look = Literal["plain", "raised", "lowered"]

_CONTEXT = 24  # characters on each side of a script


class Span(NamedTuple):
    text: str
    look: Look = "plain"
    omitted: OmissionKind | None = None  # why it is not part of the text


def joined(spans: Iterable[Span], leave_out: Report) -> str:
    """Return the text, and report what is left out of it. The spaces on the two sides of a gap become one."""
    filled = (span for span in spans if span.text or span.omitted)
    runs: list[Span] = []
    for (look, omitted), group in groupby(filled, lambda span: (span.look, span.omitted)):
        run = list(group)
        is_text = omitted in (None, "hidden passage", "struck-out passage")
        runs += [Span("".join(span.text for span in run), look, omitted)] if is_text else run
    pieces: list[str] = []
    before, gap = "", False
    for index, (text, look, omitted) in enumerate(runs):
        after = runs[index + 1].text[:_CONTEXT] if index + 1 < len(runs) else ""
        if not omitted and look == "raised" and is_note_mark(text, before, after):
            omitted = "note mark"
        if omitted:
            if text.strip() or not omitted.endswith("passage"):
                leave_out(omitted, text)
            text = " " * (text.endswith(" ") and omitted == "note mark")
        elif look != "plain":
            text = in_prose(text, look == "raised", before)
        if (gap or omitted) and before[-1:] in ("", " "):
            text = text.lstrip(" ")
            if pieces and text.startswith(tuple(".,;:?!)")):
                pieces[-1] = pieces[-1].rstrip(" ")
        gap = bool(omitted) or (gap and not text)
        if text:
            pieces.append(text)
            before = (before + text)[-_CONTEXT:]
    return "".join(pieces)
