"""Finds the ordinary ends of sentences. The corpora are split by these alone, so the recorded figures rest on them.

sentencex knows which full stops belong to abbreviations. It pairs quotation marks badly (two apostrophes
can hide a sentence end, and an opening mark can stick to the sentence before), so it is shown the text
without them, and quotations and brackets are handled here.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

_CLOSERS = "\"”’'»)]*_"
_OPENERS = "\"“‘'`«([*_¿¡"
_LONGEST_ENCLOSURE = 400  # characters; beyond this a pair of marks is more likely two strays

_STOP = re.compile(
    rf"(?<![.?!…])(?P<stop>[.?!…]+)(?P<closers>(?: ?[”»)\]]|[{re.escape(_CLOSERS)}])*)"
    rf"(?:\[\d+(?:[,–-] ?\d+)*\])*\s+(?=[{re.escape(_OPENERS)}]*(?P<next>[^\s.,;:?!]\S?))"
    r"|[。！？]+[」』”）]*"
)
_NEVER_ENDS = re.compile(
    r"(?<![\w.])(?:Mrs?|Ms|Dr|Prof|Rev|Sens?|Reps?|Wm|Gov|Gen|Lt|Col|Sgt|Capt|vs?|[Ee]\.g|[Ii]\.e|[Cc]f|[Vv]iz)\.$"
)
# sentencex takes these for abbreviations, but before a capital they nearly always end a sentence.
_OFTEN_ENDS = re.compile(
    r"(?<![\w.])(?:etc|art|con|[Ff]ed|ill|[Mm]ay|me|miss|[Nn]o|ID|OK|ok|SEC|Ken|Yahoo)\.$"
)
_ITEM_NUMBER = re.compile(r"\s*(?:\d{1,2}|[a-z]|[ivx]{2,4})\.")
_INNER_APOSTROPHE = re.compile(r"(?<=\w)['’](?=\w)")
_HIDDEN = re.compile(r"[\"“”„‘’'`«»‹›()\[\]{}<>*_\s\ud800-\udfff]")
_BRACKETS = re.compile(rf"\([^()]{{1,{_LONGEST_ENCLOSURE}}}\)|\[[^\[\]]{{1,{_LONGEST_ENCLOSURE}}}\]")
_QUOTATION = re.compile(
    rf"(?<!\w)[\"“](?=\S)[^\"“”]{{1,{_LONGEST_ENCLOSURE}}}(?<=\S)[\"”](?!\w)"
    rf"|(?<!\w)‘(?:[^‘’]|’(?=\w)){{1,{_LONGEST_ENCLOSURE}}}’(?!\w)"
)


def split_corpus_text(paragraph: str) -> list[str]:
    """Return the sentences of a paragraph. Quotations are split too, as the papers' tools do."""
    return slices(paragraph, ordinary_ends(paragraph, inside_quotations=True))


def ordinary_ends(paragraph: str, *, inside_quotations: bool = False) -> Iterator[int]:
    """Yield where each sentence but the first starts."""
    inside = enclosed(paragraph, quotations=not inside_quotations)
    proposed = _proposed_ends(paragraph)
    start = 0
    for stop in _STOP.finditer(paragraph):
        if stop.end() not in inside and _ends_sentence(stop, start, proposed):
            yield (start := stop.end())


def slices(paragraph: str, ends: Iterable[int]) -> list[str]:
    pairs = pairwise([0, *ends, len(paragraph)])
    return [sentence for start, end in pairs if (sentence := paragraph[start:end].strip())]


def _proposed_ends(paragraph: str) -> list[int]:
    import sentencex

    masked = _HIDDEN.sub(" ", _INNER_APOSTROPHE.sub("e", paragraph))
    boundaries = sentencex.get_sentence_boundaries("en", masked)
    return [boundary["start_index"] + len(boundary["text"].rstrip()) for boundary in boundaries]


def enclosed(paragraph: str, *, quotations: bool = True) -> set[int]:
    """Return the positions between a pair of marks, unless the pair holds the whole paragraph."""
    patterns = [_BRACKETS, _QUOTATION] if quotations else [_BRACKETS]
    whole = len(paragraph.strip())
    pairs = (pair for pattern in patterns for pair in pattern.finditer(paragraph) if len(pair[0]) < whole)
    return {position for pair in pairs for position in range(pair.start() + 1, pair.end())}


def _ends_sentence(stop: re.Match[str], start: int, proposed: list[int]) -> bool:
    if stop["stop"] is None:  # a Chinese or Japanese full stop
        return True
    text, end = stop.string, stop.end("stop")
    if _NEVER_ENDS.search(text, max(start, end - 6), end) or _ITEM_NUMBER.fullmatch(text, start, end):
        return False
    # A lower-case word continues the sentence, unless it is a name like eBay or the writer uses no capitals.
    if stop["next"][0].islower() and stop["next"].islower():
        uncapitalised = text[start : start + 20].lstrip()[:2].islower()
        if not uncapitalised or stop["closers"] or len(stop["stop"]) > 1:
            return False
    if stop["next"][0].isupper() and _OFTEN_ENDS.search(text, max(start, end - 8), end):
        return True
    following = bisect_right(proposed, stop.start())
    return following < len(proposed) and proposed[following] <= stop.end()
