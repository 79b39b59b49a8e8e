"""A study: its texts, and each method's order of them. Stored, it is the key that judges never see."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import cached_property
from pathlib import Path

from ordering.errors import InputError
from ordering.grading.file_format import FORMAT, STUDY, DamageError, check_order, convert, read_stored

KEY, PAGE, ANSWERS_FOLDER, FIGURE = "study.json", "page.html", "answers", "figure3.svg"
GRADES = ("perfect", "acceptable", "poor", "unacceptable")  # best first

Positions = tuple[int, ...]  # an order, as the true position of each sentence in turn


@dataclass(frozen=True, slots=True)
class System:
    name: str
    signature: str


@dataclass(frozen=True, slots=True)
class StudyText:
    id: str
    motion: str | None
    sentences: tuple[str, ...]  # in their true order
    shown: Positions  # the shuffle that judges start from
    orders: tuple[Positions, ...]  # one for each method; two that read alike are equal

    @property
    def to_grade(self) -> list[Positions]:
        """Each different order once, in a sequence that says nothing of the methods."""
        return sorted(set(self.orders))

    def is_restored_by(self, order: Iterable[int]) -> bool:
        """Return whether this order of the sentences as shown reads like the original."""
        return tuple(self.sentences[self.shown[index]] for index in order) == self.sentences


@dataclass(frozen=True)
class Study:
    corpus: str
    signature: str
    methods: tuple[System, ...]
    texts: tuple[StudyText, ...]

    @cached_property
    def id(self) -> str:
        """A checksum of all that gives answers their meaning. Answers carry it, so it must never change."""
        records = [(text.id, text.motion, text.sentences, text.shown, text.orders) for text in self.texts]
        return hashlib.sha256(json.dumps(records).encode()).hexdigest()[:12]


def as_json(study: Study) -> str:
    return json.dumps({"kind": STUDY, "format": FORMAT, "id": study.id, **asdict(study)}, indent=1) + "\n"


def read_study(folder: Path) -> Study:
    path = folder / KEY
    if not path.is_file():
        raise InputError(
            f"{folder} is not a folder with a {KEY}; name the one that `ordering grade new` wrote"
        )
    try:
        stored = read_stored(path, STUDY)
        study = convert(stored, Study)
        for text in study.texts:
            for order in (text.shown, *text.orders):
                check_order(order, len(text.sentences))
        if study.id != stored.get("id"):
            raise DamageError("its texts or orders have changed since it was written")
        names = {method.name for method in study.methods}
        if any(not len(text.orders) == len(names) == len(study.methods) for text in study.texts):
            raise DamageError("each method needs a name of its own, and one order of each text")
    except DamageError as error:
        raise InputError(
            f"{path} is damaged ({error}); restore it, or run the same `ordering grade new` into another folder"
        ) from error
    return study
