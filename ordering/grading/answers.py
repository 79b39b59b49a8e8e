"""Reads the files that judges save, and checks each against the study's key."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ordering.errors import InputError
from ordering.grading.file_format import ANSWERS, Damaged, field, permutation, read_stored
from ordering.grading.study import GRADES, Positions, Study

_log = logging.getLogger(__name__)

Item = tuple[int, Positions]  # a text's index in the study, and one order of it


@dataclass(frozen=True, slots=True)
class Answers:
    judge: str
    restored: frozenset[int]  # the texts that this judge put in their true order
    grades: Mapping[Item, str]  # for every order of those texts


def read_all(sources: Iterable[Path], study: Study) -> list[Answers]:
    """Each source is a file or a folder of them. One error names every file that cannot be counted."""
    judges: dict[str, tuple[Path, Answers]] = {}
    faults = []
    for path in (path for source in sources for path in _files(source)):
        try:
            answers = read_answers(path, study)
        except InputError as error:
            faults.append(str(error))
            continue
        name = " ".join(unicodedata.normalize("NFKC", answers.judge).casefold().split())
        if name in judges:
            faults.append(
                f"{judges[name][0]} and {path} are both by {answers.judge!r}; keep one, "
                'or change "judge" in one if they are two people'
            )
        judges.setdefault(name, (path, answers))
    if faults:
        raise InputError("\n".join(faults))
    return [judges[name][1] for name in sorted(judges)]


def read_answers(path: Path, study: Study) -> Answers:
    try:
        stored = read_stored(path, ANSWERS)
        if (named := field(stored, "study", str)) != study.id:
            raise InputError(f"{path} answers another study, {named!r}; this one is {study.id!r}")
        judge = field(stored, "judge", str)
        if not judge.strip():
            raise Damaged('"judge" is blank')
        restored = _restored(field(stored, "orders", list), study)
        if stored.get("grades", []) is None:
            raise _unfinished(path, judge, "is still ordering texts")
        grades = _grades(field(stored, "grades", list), restored, study)
    except Damaged as error:
        raise InputError(f"{path} is damaged ({error}); ask the judge to save it again") from error
    given = {item: grade for item, grade in grades.items() if grade is not None}
    if len(given) < len(grades):
        raise _unfinished(path, judge, f"has graded {len(given)} of {len(grades)} orders")
    return Answers(judge, restored, given)


def _files(source: Path) -> Iterator[Path]:
    if not source.is_dir():
        yield source
        return
    visible = sorted(path for path in source.iterdir() if not path.name.startswith("."))
    if not any(path.suffix.lower() == ".json" for path in visible):
        raise InputError(f"{source} holds no .json file; put the judges' answers there, or name their files")
    for path in visible:
        if path.suffix.lower() == ".json":
            yield path
        else:
            _log.warning("skipped %s, which is not a .json file", path)


def _unfinished(path: Path, judge: str, state: str) -> InputError:
    return InputError(f"{path} is unfinished: {judge!r} {state}. They can load it into the page and go on")


def _text_number(record: object, study: Study) -> int:
    number = field(record, "text", int)
    if number not in range(len(study.texts)):
        raise Damaged(f"the study has no text {number}")
    return number


def _restored(records: list[Any], study: Study) -> frozenset[int]:
    """Decided here from the key; the page's own verdict is not in the file."""
    numbers = [_text_number(record, study) for record in records]
    if sorted(numbers) != list(range(len(study.texts))):
        raise Damaged(f'"orders" must have each of the {len(study.texts)} texts once')
    texts = (study.texts[number] for number in numbers)
    return frozenset(
        number
        for number, text, record in zip(numbers, texts, records, strict=True)
        if text.is_restored_by(permutation(record.get("order"), len(text.sentences)))
    )


def _grades(records: list[Any], restored: frozenset[int], study: Study) -> dict[Item, str | None]:
    due = {(number, order) for number in restored for order in study.texts[number].to_grade}
    grades: dict[Item, str | None] = {}
    for record in records:
        number = _text_number(record, study)
        item = number, permutation(record.get("positions"), len(study.texts[number].sentences))
        if number not in restored:
            raise Damaged(f"it grades text {number}, which the judge did not put in its true order")
        if item not in due:
            raise Damaged(f"it grades an order of text {number} that no method made")
        if item in grades:
            raise Damaged(f"it grades an order of text {number} twice")
        grades[item] = record.get("grade", "")
        if grades[item] not in (*GRADES, None):
            raise Damaged(f"the grade {grades[item]!r:.60} is none of {', '.join(GRADES)}")
    if missing := due - grades.keys():
        raise Damaged(f"it lacks an order of text {min(missing)[0]}")
    return grades
