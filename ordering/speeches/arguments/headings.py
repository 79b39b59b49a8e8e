"""Names a paragraph: by its source's own heading, by a value, or by a phrase of its own."""

import re
from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from ordering.features.values import ValueDictionary
from ordering.speeches.case import Quoted
from ordering.speeches.encoders import Encoders, unit
from ordering.speeches.motion import Motion
from ordering.speeches.paper.marking import Marker
from ordering.speeches.words import content_of, tokens_of

_LONGEST = 5  # words
_NUMBER = re.compile(r"^\W*(?:\d+(?:\.\d+)*\.?|[A-Za-z][.)]) +")
_NO_TOPIC = frozenset(
    content_of(
        "introduction summary overview conclusion evidence findings results recommendations options misc "
        "miscellaneous other notes general key points main issues current position details information extra"
    )
)
# Added to a cosine: the writer knew best, and a term of the dictionary is surer than an embedding.
_WRITERS_OWN, _FOR_EACH_TERM = 0.15, 0.06
_MOST_TERMS = 3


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
    terms = Counter(Marker(motion, values, lambda word: 0).mark(tokens_of(text)).values)
    names = [value.name for value in values.values]
    glosses = [
        f"{value.name}: {', '.join(value.promotes[:6] + value.suppresses[:6])}" for value in values.values
    ]
    cosines = (encoders.embed(names) + encoders.embed(glosses)) @ point / 2
    scores = {
        name: cosine + _FOR_EACH_TERM * min(terms[name], _MOST_TERMS)
        for name, cosine in zip(names, cosines, strict=True)
    }
    value = max(scores, key=scores.__getitem__)
    written = Counter(filter(None, (_topic(each.quote.setting.heading, motion) for each in paragraph)))
    for heading, vector in zip(written, encoders.embed(list(written)), strict=True):
        scores[heading] = np.dot(vector, point) + _WRITERS_OWN * 2 * written[heading] / len(paragraph)
    free = [name for name in scores if name.lower() not in map(str.lower, taken)]
    return value, max(free, key=scores.__getitem__, default=value)


def _topic(heading: str | None, motion: Motion) -> str | None:
    """Return a source's heading if it names a topic, and more than the motion's."""
    words = _NUMBER.sub("", heading or "").strip(" :*_=-")
    telling = content_of(words) - _NO_TOPIC - {keyword.stem for keyword in motion.keywords}
    if not telling or len(words.split()) > _LONGEST or words.endswith("?"):
        return None
    return words.lower() if words.isupper() and len(words) > 4 else words
