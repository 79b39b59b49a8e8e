"""Names a paragraph: by its source's own heading, by a value, or by a phrase of its own."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ordering.features.values import ValueDictionary
from ordering.speeches.case import Quoted
from ordering.speeches.encoders import Encoders, unit
from ordering.speeches.motion import Motion
from ordering.speeches.paper.marking import Marker
from ordering.speeches.words import (
    FUNCTION_WORDS,
    NEGATIONS,
    PROMOTE,
    SUPPRESS,
    VAGUE,
    base_of,
    content_of,
    tokens_of,
)

_LONGEST = 5  # words
_NUMBER = re.compile(r"^\W*(?:\d+(?:\.\d+)*\.?|[A-Za-z][.)]) +")
_DATE = re.compile(r"\d{4}|^\d\d?(?:st|nd|rd|th)? (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)|^By ")
# A label for the kind of piece. The same words inside a phrase name a topic, as in "Public opinion".
_BYLINE = re.compile(
    r"(?:\b(?:column|blog|editorial)|(?:^|[:|–—-] *|\b(?:my|our|guest) )opinion)(?: post| piece)?(?:$| *[:|–—-]| by )",
    re.IGNORECASE,
)
_NO_TOPIC = content_of(
    "introduction summary overview conclusion evidence findings results recommendations options misc effects "
    "miscellaneous other notes general key points main issues current position details information extra considerations"
)
# Two or three words that follow an article or a preposition, and end a phrase.
_PHRASE = re.compile(
    r"\b(?:the|an?|of|in|for|on|from|with|their|its|our)\b(?= ([a-z][a-z-]+(?: [a-z][a-z-]+){1,2}?)"
    rf"(?:[.,;:)]|$| (?:{'|'.join(sorted(FUNCTION_WORDS))})\b))",
    re.IGNORECASE,
)
# Added to a cosine. The writer knew best; a phrase has its paragraph's own words, and so always seems close.
_WRITERS_OWN, _FOR_EACH_TERM, _OWN_PHRASE = 0.25, 0.06, -0.2
_MOST_TERMS = 3
_FITS = 0.12  # the least cosine of a source's heading


def name_paragraph(
    paragraph: Sequence[Quoted],
    motion: Motion,
    values: ValueDictionary,
    encoders: Encoders,
    taken: Collection[str],
) -> tuple[str, str]:
    """Return the paragraph's value and its heading, which is none of those `taken`."""
    text = " ".join(each.text for each in paragraph)
    query, whole, claim = encoders.embed([motion.statement, text, paragraph[0].text])
    point = unit(whole + 0.5 * claim)
    point = unit(point - 0.8 * (point @ query) * query)

    def cosines(texts: Sequence[str]) -> dict[str, float]:
        return {
            each: float(vector @ point) for each, vector in zip(texts, encoders.embed(texts), strict=True)
        }

    terms = Counter(Marker(motion, values, lambda word: 0).mark(tokens_of(text)).values)
    glosses = {
        each.name: f"{each.name}: {', '.join(each.promotes[:6] + each.suppresses[:6])}"
        for each in values.values
    }
    fits = cosines([*glosses, *glosses.values()])
    scores = {
        name: (fits[name] + fits[gloss]) / 2 + _FOR_EACH_TERM * min(terms[name], _MOST_TERMS)
        for name, gloss in glosses.items()
    }
    value = max(scores, key=scores.__getitem__)
    phrases = sorted({phrase for each in paragraph for phrase in _phrases(each.text, motion)})
    scores = {phrase: fit + _OWN_PHRASE for phrase, fit in cosines(phrases).items()} | scores
    written = Counter(filter(None, (_topic(each.quote.setting.heading, motion) for each in paragraph)))
    for heading, fit in cosines(list(written)).items():
        if fit >= _FITS:
            scores[heading] = fit + _WRITERS_OWN * written[heading] / len(paragraph)
    free = [name for name in scores if name.lower() not in map(str.lower, taken)]
    return value, max(free, key=scores.__getitem__, default=value)


def _phrases(sentence: str, motion: Motion) -> Iterator[str]:
    """Yield what are probably noun phrases, and say more than the motion."""
    for phrase in _PHRASE.findall(sentence):
        words = phrase.lower().split()
        has_verb = any(base_of(word) in PROMOTE | SUPPRESS for word in words[1:]) or words[-1].endswith(
            ("ed", "ly", "ing")
        )
        is_plain = not (has_verb or (FUNCTION_WORDS | NEGATIONS) & set(words) or base_of(words[-1]) in VAGUE)
        if is_plain and len(_beyond(motion, phrase)) >= len(words) - 1 and _beyond(motion, words[-1]):
            yield phrase


def _topic(heading: str | None, motion: Motion) -> str | None:
    """Return a source's heading if it names a topic, and more than the motion's."""
    words = _NUMBER.sub("", heading or "").strip(" :*_=-")
    is_masthead = bool(_DATE.search(heading or "") or _BYLINE.search(words))
    if (
        not _beyond(motion, words) - _NO_TOPIC
        or len(words.split()) > _LONGEST
        or words.endswith("?")
        or is_masthead
    ):
        return None
    return words.lower() if words.isupper() and len(words) > 4 else words


def _beyond(motion: Motion, text: str) -> frozenset[str]:
    return content_of(text) - {keyword.stem for keyword in motion.keywords}
