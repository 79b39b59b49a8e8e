"""Removes citation markers from Debatabase's prose. They count upwards, so any that is left reveals the order."""

import re

_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_YEAR = r"(?:1[6-9]|20)\d\d"
_NUMBERS = r"[1-9]\d?(?:[,/][1-9]\d?|, [1-9]\d?(?= [A-Z]|$))*"

_NEW_SENTENCE = r" (?:The|These|This|That|There|They|It|If|In|So|Yet|But|However|Moreover|Furthermore)\b"
_IN_PLACE_OF_STOP = re.compile(rf"(?:(?<=[a-z])|(?<=[a-z][\"”’])) ?\[(?:\d+|[ivx]+)\](?={_NEW_SENTENCE})")
_BRACKETED = re.compile(
    r" ?\[ ?(?:[A-Z]?\d{1,3}(?: ?[,–-] ?\d+)*|[ivxl]{2,}|`) ?\]"
    r"| \[[\divx]+-?$| ?\[[ivxl]?\](?![a-z])| ?\[/?quote[^\]]*\]"
    r"|(?<=[.\"”’])\*+|(?<=[a-z])\*+(?=[ .,]|$)"
)
_PARENTHESISED = re.compile(
    r"(?P<clause>\b(?:[Aa]rticle|[Ss]ection) \d+ ?\(\d\))| ?\((?:\d{1,2}(?: ?[,&] ?\d{1,2})*|[ivx]+)\)"
)
_ASIDE = re.compile(
    r" ?\( ?((?:[Ss]ee(?: also)?:? |source: )?[A-Z‘'\"“][^()]{0,200}|ibid[^()]*|\S+\.(?:com|uk))\)"
)
_DATED = re.compile(rf"(?<!\bin )(?<!\bof )(?<!\d){_YEAR}[a-z]?(?:[,:;.].*)? ?$")
_CITING = re.compile(rf", {_YEAR}|\bet\.? al\b|\bpp?\. ?[\d,]|^[Ii]bid|^\S+\.(?:com|uk)$|, ['‘]")

# Bare numbers, where the form alone shows that they are markers.
_BARE = (
    rf"(?<=[a-z]{{2}})(?<!\bkm)(?<!\dkm)(?<!\b[Mm]p){_NUMBERS}(?![\w%]|[.,]\d)",  # word1
    r"(?:(?<=\bU[SKN])|(?<=\bEU)|(?<=\b[A-Z]{3}))(?<!\bWW)[1-9](?=\.(?!\d)|\))",  # in the UK1.
    rf"(?:(?<=[^\d\s][.,;:?!])|(?<=\S[\"”')%])|(?<=\S’)){_NUMBERS}(?=[\s;:A-Z)]|[.,](?!\d)|$)",  # word.1
    rf"(?<=[\d,]\d{{3}}\.){_NUMBERS}(?= [A-Z]|$)",  # in 1999.1
    r"(?<=\d,\d{3})[1-9](?=[., ]|$)",  # 2,0001
    rf"(?<=[.?!])(?<!\b[Nn]o\.)(?<!\b[Aa]rt\.)(?: {_NUMBERS}\.?)+(?= ?[A-Z][a-z ]| [\"“‘]|$)",  # word. 1
    r"(?<=[\"”’])(?: [1-9])+(?=[.,;]?(?: (?!million|billion|per)|$))",  # "word" 1
)
_AFTER_YEAR = re.compile(
    rf"(\b(?:[Ii]n|[Ss]ince|by|of|and|over|year|{_MONTHS}) (?:{_YEAR}|2100))"
    r"(?:[1-9]\d?| [1-9])(?= ?[.,;](?!\d)| [A-Z]| as |$)"
)
_SPACED = re.compile(rf"(?<!\S)(?P<word>\S+) [1-9](?=(?P<stop> ?[.,;](?: (?!\d)|$)|$)|{_NEW_SENTENCE})")
_TAKES_A_NUMBER = re.compile(
    r"\(?(?:of|at|to|than|over|under|and|or|&|is|was|were|aged?|about|by|from|only|just|number|no\.?|top|\d+,?"
    r"|(?:article|argument|principle|protocol|section|clause|chapter|rule|type|stage|phase|grade|page)s?"
    rf"|war|channel|radio|formula|{_MONTHS})",
    re.IGNORECASE,
)
_ITEM_LABEL = re.compile(r"^(?:\d{1,2}[.)](?!\d)|\(?[a-h]\)|[ivx]+[.)]|[-•*·–](?![\d.])) ?")
_SPACE_BEFORE_MARK = re.compile(r" +(?=[.,;:?!](?:[\s\"”’]|$))")
_DOUBLED_MARK = re.compile(r"[,;](?=[.,;])|(?<=[^.]\.)(?:\.(?!\.)|,+$)|(?<=[.?!][\"”’])\.(?!\.)")


def without_markers(paragraph: str) -> str:
    text = _BRACKETED.sub(_gap, _IN_PLACE_OF_STOP.sub(".", paragraph))
    text = _PARENTHESISED.sub(lambda found: found["clause"] or _gap(found), text)
    text = _ASIDE.sub(lambda aside: _gap(aside) if _names_source(aside) else aside[0], text)
    text = _AFTER_YEAR.sub(r"\1", text)
    for pattern in _BARE:
        text = re.sub(pattern, _gap, text)
    text = _SPACED.sub(_without_spaced_marker, text)
    return _DOUBLED_MARK.sub("", _SPACE_BEFORE_MARK.sub("", " ".join(text.split())))


def without_item_label(sentence: str) -> str:
    """Remove a list item's number, letter or bullet, which would reveal the order."""
    return _ITEM_LABEL.sub("", sentence)


def _names_source(aside: re.Match[str]) -> bool:
    inside = aside[1]
    if re.match(rf"(?:{_MONTHS}) ", inside):
        return False
    plain_words = len(re.findall(r" (?!of |for |the |and )[a-z]", inside))
    if aside[0].startswith("(") and aside.string.endswith(".", 0, aside.start()):
        return plain_words == 0 or bool(_CITING.search(inside) or _DATED.search(inside))
    return bool(_CITING.search(inside) or (_DATED.search(inside) and plain_words < 2))


def _without_spaced_marker(found: re.Match[str]) -> str:
    if _TAKES_A_NUMBER.fullmatch(found["word"]):
        return found[0]
    took_the_stop = found["stop"] is None and found["word"][-1].isalpha()
    return found["word"] + "." * took_the_stop


def _gap(marker: re.Match[str]) -> str:
    """Return what replaces a marker: a space if a word follows it directly."""
    return " " if marker.string[marker.end() : marker.end() + 1].isalnum() else ""
