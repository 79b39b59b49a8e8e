"""Removes the reference lists and footnotes from Debatabase's points."""

import re
from itertools import zip_longest

from ordering.corpora.cleaning import is_finished

_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_URL = r"https?:\S*|\bwww\.\S+"
_LABEL = r"(?:\[ ?(?:\d+|[ivxlc]+) ?\]|\(\d{1,2}\)|\d{1,2}(?!\d)[.):]?)"
_TITLE_FOLLOWS = r"(?= ?(?:[A-Z\"“‘']|http))"

_HEADING = re.compile(r"(?:references?|sources?|bibliography|notes|footnotes)\W*$", re.IGNORECASE)
_SURE_LABEL = re.compile(rf"\W{{0,2}}\[ ?(?:\d+|[ivxlcI]+) ?\]|\d{{1,2}}\]|1:?(?! {_MONTH} ){_TITLE_FOLLOWS}")
_ANY_LABEL = re.compile(rf"{_LABEL}{_TITLE_FOLLOWS}")
_LABEL_IN_LINE = re.compile(rf"(?:(?<=[.?!\"”’')\]]) {_LABEL}| 1:?(?: 1\d\))?(?! {_MONTH} )){_TITLE_FOLLOWS}")
# Forms that prose does not take.
_SURE_SIGN = re.compile(
    rf"{_URL}|\b(?:[Rr]etrieved|[Aa]ccessed|[Vv]iewed):? (?:on |from )?(?:{_MONTH}|\d)|\b[Ii]bid\b"
    rf"|\bop\.? cit|\(\d{{4}}, {_MONTH}|\(n\.d\.\)|[A-Z]\.,? \(\d{{4}}\)|\b[Aa]vailable (?:at|from):"
)
_WEAK_SIGN = re.compile(r"\b(?:1[6-9]|20)\d\d\b|[\"“‘]|\s'|\.(?:com|org|gov|net|edu|co)\b|\bpp?\. ?\d")
_TITLE = re.compile(rf"[\"“][^\"“”]{{1,160}}[\"”]|(?<!\w)[‘'].{{1,160}}?[’'](?!\w)|{_URL}")
_AUTHOR = re.compile(r"[A-Z][\w’'-]+(?: ?, [A-Z]\.| [A-Z]\.,| ?, [A-Z][\w-]+(?: [A-Z]\.?)?[.,] [\"“‘'(\d])")
_BYLINE = re.compile(r"[A-Z]\w+ [A-Z]\w+, [A-Z\d]|[‘“\"]")
_FIRST_ENTRY = re.compile(rf"1 (?!{_MONTH} )[1A-Z]")
_REPORTED_SPEECH = re.compile(r"\b(?:said|says|states|stated|argued|argues|noted|notes|wrote|writes)\b")


def without_references(lines: list[str]) -> list[str]:
    """Return the lines of prose. A reference list may have lines of its own, or run on from the last sentence."""
    prose: list[str] = []
    in_list = False
    for line in lines:
        is_footnote = line.startswith("*") and any(re.search(r"\S\*", earlier) for earlier in prose)
        if is_footnote or _is_reference(line, in_list):
            in_list = True
        else:
            prose.append(_before_list(line))
            in_list = prose[-1] != line
    return prose


def cites(sentence: str) -> bool:
    """Return whether a sentence is certainly part of a reference."""
    return bool(_SURE_SIGN.search(sentence) or _FIRST_ENTRY.match(sentence))


def _is_reference(line: str, in_list: bool) -> bool:
    if _HEADING.match(line) or _SURE_LABEL.match(line):
        return True
    if label := _ANY_LABEL.match(line):
        return in_list or _opens_reference(line[label.end() :].lstrip(), labelled=True)
    if in_list and len(line) < 200:
        return _plain_share(line) < 0.8 or not is_finished(line) or bool(_WEAK_SIGN.search(line))
    # The crawl dropped links, which leaves some entries without an end.
    if len(line) < 150 and _BYLINE.match(line) and not is_finished(line) and _plain_share(line) < 0.55:
        return True
    start = _before_list(line)
    starts_as_prose = start != line and is_finished(start) and _plain_share(start) >= 0.6
    return not starts_as_prose and _opens_reference(line, labelled=False)


def _before_list(line: str) -> str:
    """Return the line up to the first number that a reference follows, which starts the list."""
    labels = list(_LABEL_IN_LINE.finditer(line))
    for label, following in zip_longest(labels, labels[1:]):
        entry = line[label.end() : following.start() if following else None].lstrip()
        if _opens_reference(entry, labelled=True) and _plain_share(line[label.end() :]) < 0.62:
            return line[: label.start()]
    return line


def _opens_reference(text: str, labelled: bool) -> bool:
    opening = text[:250]
    share = _plain_share(opening)
    if _SURE_SIGN.search(opening) or _AUTHOR.match(opening):
        return share < (0.75 if labelled else 0.6)
    if _REPORTED_SPEECH.search(opening):
        return False
    if labelled:
        return share < 0.55 or (share < 0.62 and not is_finished(text))
    return share < 0.35 and bool(_WEAK_SIGN.search(opening)) and _plain_share(text) < 0.35


def _plain_share(text: str) -> float:
    """Return the share of lower-case words outside quotation marks: about 0.85 in prose, 0.2 in references."""
    words = re.findall(r"\w[\w.’'/-]*", _TITLE.sub(" Title ", text))
    return sum(word.islower() and word[0].isalpha() for word in words) / max(len(words), 1)
