"""The judges' page: one file that holds its style, its script and the texts.

It holds no method's name and no true order. It knows a right answer by its hash, and an order to grade as true
positions, which say nothing about the shuffled sentences until the judge has put them right.
"""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from ordering.grading.file_format import ANSWERS, FORMAT
from ordering.grading.study import Study, StudyText

_PARTS = Path(__file__).parent / "data"
_SCRIPTS = ("progress.js", "sorting.js", "presses.js", "screens.js")


def as_page(study: Study) -> str:
    texts = [_blinded(text, study.id) for text in study.texts]
    data = json.dumps({"kind": ANSWERS, "format": FORMAT, "id": study.id, "texts": texts})
    script = "\n".join(['"use strict";', *map(_part, _SCRIPTS)])
    return Template(_part("page.html")).substitute(
        style=_part("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data.replace("<", r"\u003c"),  # nothing else can end a script element
    )


def _part(name: str) -> str:
    return (_PARTS / name).read_text(encoding="utf-8")


def _blinded(text: StudyText, study: str) -> dict[str, object]:
    shown = [text.sentences[place] for place in text.shown]
    answer = ",".join(str(shown.index(sentence)) for sentence in text.sentences)
    # Without a salt, texts with equal answers would show equal hashes.
    salt = hashlib.sha256(json.dumps([study, shown]).encode()).hexdigest()[:8]
    return {
        "motion": text.motion,
        "sentences": shown,
        "salt": salt,
        "check": _hash(f"{salt}:{answer}"),
        "orders": text.to_grade,
    }


def _hash(text: str) -> int:
    """Return the 32-bit FNV-1a hash, as progress.js does. Browsers offer SHA-256 only at some kinds of address."""
    value = 0x811C9DC5
    for byte in text.encode():
        value = (value ^ byte) * 0x01000193 % 2**32
    return value
