"""Whether a sentence can be quoted on its own."""

import re

from ordering.readers.line_breaks import NOTE_MARKS, ends_sentence
from ordering.readers.sections import split_label
from ordering.speeches.index import Quote
from ordering.speeches.sides import ASIDE, disowned

FRAGMENT = "fragment"
LEANS = "leans on a neighbour"
TOO_LONG = "too long to say"
QUESTION = "a question"
REPORTED = "reports another's view"

_FEWEST_WORDS, _MOST_WORDS = 2, 55


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


_ENDS = re.compile(r"""[.!]["'”’)\]]*$""")
_BULLET = re.compile(r"^[-•*–]\s+")  # the readers leave that of a list of one item
_CITED = r"[A-Z][\w’'&. -]{1,60}?,? (?:1[6-9]|20)\d\d[a-z]?(?:[,:] ?(?:pp?\. ?)?[\d–-]+)?"  # "Lee et al., 2019, p. 4"
# A raised figure is a note's mark only after punctuation: elsewhere it may be a power.
_MARKS = re.compile(
    rf"(?= ?[\[†‡])(?! ?\[sic)(?!(?: |(?<= ))\[[a-z]{{2}}\]| ?\[[a-z]\][a-z]){NOTE_MARKS}|(?<=[.,;:?!\"”’]){NOTE_MARKS}"
    rf"| \((?!(?:In|Since|From|By|Until|Before|After) )(?:see )?{_CITED}(?:; {_CITED})*\)"
)
_REMINDS = _pattern(
    r"""\[[ x]\]\ |\W*(?:to[ -]?do|nb|note\ to\ self|remember\ to|need\ to\ (?:check|find)
    |look\ up|double[ -]check|find\ (?:out|a\ |the\ |more|some|where)
    |(?:need|get)\ (?:a\ |the\ |more\ )?(?:\w+\ )?(?:source|stat|figure|number|quote|example|citation)s?\b
    |(?:ask|check|email|print|reread|practi[cs]e)\b(?=[^.]*$))\b"""
)
_CONTINUES = _pattern(
    r"""\W*(?:
    (?:this|these|those(?!\ who)|that|such|they|their|its|it|he|she|his|her|here|both(?!\ \w+(?:\ \w+)?\ and))
    |(?:also|and|so|thus|therefore|hence|then|further(?:more)?|moreover|additionally|consequently|accordingly|indeed
       |similarly|likewise|besides|equally|again|worse|overall|in\ (?:addition|turn|fact|short|other\ words|effect)
       |as\ (?:a\ result|a\ consequence|such)|for\ (?:example|instance)|what\ is\ more|on\ top\ of)
    )\b"""
)
_ADDS = _pattern(
    r"""(?:also|further(?:more)?|moreover|additionally|in\ addition|besides|indeed|in\ fact|finally|lastly)
    ,?\ (?=(?!to\b)\w)"""
)
_TURNS = _pattern(
    r"""\W*(?:but|yet|instead|rather|nevertheless|nonetheless|still|or|nor|conversely|otherwise|alternatively
    |meanwhile|even\ so|on\ the\ contrary|(?:by|in)\ (?:contrast|comparison))\b|.*\bhowever\b"""
)
# These need more than the sentence before them: the rest of a list, or of an argument.
_REACHES = _pattern(
    r"""\W*(?:on\ the\ one\ hand|in\ conclusion|(?:yes|no)(?=,)|another
    |(?:the\ |a\ )?(?:second|third|fourth|final|other|next)|(?:second|third|fourth|final|last|first)ly|first\ of\ all
    |(?:first|last)(?=,)|either\ way|the\ (?:same|result|reason|answer|latter|former))\b
    |.*\b(?:the\ (?:former|latter)(?!\ (?-i:[A-Z]))|on\ the\ other\ hand|aforementioned
       |(?:as\ )?(?:noted|mentioned|stated|shown|explained|outlined|discussed|described|argued|seen)
        \ (?:above|below|earlier|previously|before)
       |the\ (?:above|proposition|motion|resolution|proposal)|side\ proposition
       |(?:this|side|the)\ (?:house|opposition)(?!\ of)
       |(?:figure|table|section|chapter)\ \d+)\b"""
)
# "It" that stands for nothing: "It is wrong to ...".
_EMPTY_IT = _pattern(
    r"""\W*it(?:'s|’s|\ is|\ was|\ \w+\ be|\ seems)(?:\ not)?(?:\ \w+ly|\ very|\ well)?
    \ (?!also|therefore|thus|a\b|an\b)
    \w+(?<!used)(?<!likely)(?<!able)(?<!going)(?<!designed)(?<!meant)\ (?:to|that|for\ (?:\w+\ ){1,3}to)\b"""
)
_POINTS_BACK = _pattern(
    r"""(?:\S+\ ){0,7}?(?:this|these|such(?!\ as|\ that))\b(?!\ (?:year|century|week|month|country|days))
    |(?:[^\s,]+\ ){0,2}?(?:they|them|their|he|she|his|her)\b
    |.*\b(?:in\ this\ (?:case|way|regard|respect|instance|area|context)|(?:do|does|doing|did)\ (?:this|so)
       |this[.,;]|too\.|as\ well\.|(?:he|she)\ (?:said|says|added|told))"""
)
_REPORTS = _pattern(
    r"""\b(?:some|many|critics|opponents|proponents|supporters|advocates|sceptics|skeptics|defenders|detractors|others)
    \b[^,;.]{0,50}?\b(?:argue|claim|say|believe|contend|insist|suggest|assert|fear|think|maintain)\b
    |\b(?:it\ (?:is|may\ be|might\ be|could\ be)(?:\ often|\ sometimes)?\ (?:argued|claimed|said|suggested)
       |we\ are\ (?:often\ )?told|the\ (?:argument|claim|idea|notion|myth|assertion|suggestion)\ that)\b"""
)


def spoken(text: str) -> str:
    """Return a sentence without its bullet, label and citation marks, which point to nothing in a speech."""
    return _MARKS.sub("", split_label(_BULLET.sub("", text))[1]).strip() or text


def fault_in(quote: Quote) -> str | None:
    """Return why a sentence of a source cannot be quoted on its own, if it cannot."""
    text = spoken(quote.text)
    if reason := disowned(quote) or (_REMINDS.match(text) and ASIDE):
        return reason
    return fault_of(as_prose(text, quote))


def as_prose(text: str, quote: Quote) -> str:
    """Return a note with a capital and a full stop. The reader has already told notes from headings."""
    is_note = quote.setting.listed or not ends_sentence(text) or not quote.text.startswith(text[:9])
    if not is_note or text.endswith((":", ",")):
        return text
    return text[0].upper() + text[1:] + "." * (not ends_sentence(text))


def fault_of(text: str) -> str | None:
    text = spoken(text)
    words = len(text.split())
    if text.rstrip("\"'”’)] ").endswith("?"):
        return QUESTION
    if words < _FEWEST_WORDS or not _is_whole(text):
        return FRAGMENT
    if words > _MOST_WORDS:
        return TOO_LONG
    if _REPORTS.search(text):
        return REPORTED
    continues = _CONTINUES.match(text) and not _EMPTY_IT.match(text)
    return LEANS if continues or any(each.match(text) for each in (_TURNS, _REACHES, _POINTS_BACK)) else None


def only_adds(text: str) -> bool:
    """Return whether any sentence on its side will do before it, as for "Moreover, smoking is dear"."""
    opening = _ADDS.match(text)
    return opening is not None and fault_of(text[opening.end() :].capitalize()) is None


def can_follow_its_neighbour(text: str) -> bool:
    """Return whether the sentence before it is all that it needs."""
    return fault_of(text) == LEANS and not _REACHES.match(text)


def needs_more_than_its_neighbour(text: str) -> bool:
    return bool(_REACHES.match(text))


def _is_whole(text: str) -> bool:
    opening = text.lstrip("\"'“‘ ")
    starts = not opening[:1].islower() or any(map(str.isupper, opening.split()[0]))  # "eBay"
    quotes = text.count('"') + text.count("“") + text.count("”")
    balanced = quotes % 2 == 0 and text.count("(") == text.count(")")
    return starts and balanced and opening[:1] not in "(.,;…" and bool(_ENDS.search(text))
