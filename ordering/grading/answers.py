"""Reads the files that judges save, and checks each against the study's key."""

import logging
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from msgspec import Struct

from ordering.errors import InputError
from ordering.evaluation.formatting import count_of
from ordering.grading.file_format import ANSWERS, DamageError, check_order, convert, read_stored
from ordering.grading.study import GRADES, Positions, Study

_log = logging.getLogger(__name__)

Item = tuple[int, Positions]  # a text's index in the study, and one order of it


@dataclass(frozen=True, slots=True)
class Answers:
    judge: str
    restored: frozenset[int]  # the texts that this judge put in their true order
    grades: Mapping[Item, str]  # for every order of those texts


class _Ordered(Struct):
    text: int
    order: list[int]  # of the sentences as shown


class _Graded(Struct):
    text: int
    positions: Positions
    grade: str | None


class _SavedFile(Struct):
    study: str
    judge: str
    orders: list[_Ordered]
    grades: list[_Graded] | None  # None until every text is ordered


def read_all(sources: Iterable[Path], study: Study) -> list[Answers]:
    """Read files and folders of answers. One error names every file that cannot be counted."""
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
            faults.append(_repeated(*judges[name], path, answers))
        judges.setdefault(name, (path, answers))
    if faults:
        raise InputError("\n".join(faults))
    return [judges[name][1] for name in sorted(judges)]


def read_answers(path: Path, study: Study) -> Answers:
    try:
        saved = convert(read_stored(path, ANSWERS), _SavedFile)
        if saved.study != study.id:
            raise InputError(f"{path} answers another study, {saved.study!r}; this one is {study.id!r}")
        if not saved.judge.strip():
            raise DamageError('"judge" is blank')
        restored = _restored(saved.orders, study)
        if saved.grades is None:
            raise _unfinished(path, saved.judge, "is still ordering texts")
        grades = _grades(saved.grades, restored, study)
    except DamageError as error:
        raise InputError(f"{path} is damaged ({error}); ask the judge to save it again") from error
    given = {item: grade for item, grade in grades.items() if grade is not None}
    if len(given) < len(grades):
        raise _unfinished(path, saved.judge, f"has graded {len(given)} of {len(grades)} orders")
    return Answers(saved.judge, restored, given)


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


def _repeated(first_path: Path, first: Answers, path: Path, answers: Answers) -> str:
    items = first.grades.keys() | answers.grades.keys()
    if changed := sum(first.grades.get(item) != answers.grades.get(item) for item in items):
        advice = f"differ in {count_of(changed, 'grade')}; keep the one that the judge means"
    else:
        advice = "give the same grades; keep either"
    return (
        f"{first_path} and {path} are both by {answers.judge!r}, and {advice}, "
        'or change "judge" in one if they are two people'
    )


def _unfinished(path: Path, judge: str, state: str) -> InputError:
    return InputError(f"{path} is unfinished: {judge!r} {state}. They can load it into the page and go on")


def _restored(orders: list[_Ordered], study: Study) -> frozenset[int]:
    """Return the texts that the judge put right, by the key. The page's own verdict is not in the file."""
    if sorted(each.text for each in orders) != list(range(len(study.texts))):
        raise DamageError(f'"orders" must have each of the {len(study.texts)} texts once')
    for each in orders:
        check_order(each.order, len(study.texts[each.text].sentences))
    return frozenset(each.text for each in orders if study.texts[each.text].is_restored_by(each.order))


def _grades(graded: list[_Graded], restored: frozenset[int], study: Study) -> dict[Item, str | None]:
    due = {(number, order) for number in restored for order in study.texts[number].to_grade}
    grades: dict[Item, str | None] = {}
    for each in graded:
        item = each.text, each.positions
        if each.text not in restored:
            raise DamageError(f"it grades text {each.text}, which the judge did not put in its true order")
        if item not in due:
            raise DamageError(f"it grades an order of text {each.text} that no method made")
        if item in grades:
            raise DamageError(f"it grades an order of text {each.text} twice")
        if each.grade not in (*GRADES, None):
            raise DamageError(f"the grade {each.grade!r:.60} is none of {', '.join(GRADES)}")
        grades[item] = each.grade
    if missing := due - grades.keys():
        raise DamageError(f"it lacks an order of text {min(missing)[0]}")
    return grades
