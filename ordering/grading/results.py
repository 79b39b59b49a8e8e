"""Counts the judges' grades for each method."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ordering.errors import InputError
from ordering.grading.agreement import Agreement, agreement
from ordering.grading.answers import Answers
from ordering.grading.study import GRADES, Study


@dataclass(frozen=True, slots=True)
class Comparison:
    """On how many texts the judges prefer a method to the first one, with a two-sided sign test."""

    better: int
    same: int
    worse: int
    p: float


@dataclass(frozen=True, slots=True)
class MethodResult:
    name: str
    signature: str
    counts: dict[str, int]  # by grade, best first; each judge counts once for each text that they restored
    against_first: Comparison | None


@dataclass(frozen=True, slots=True)
class Judge:
    name: str
    restored: int
    graded: int  # different orders


@dataclass(frozen=True, slots=True)
class Grade:
    judge: str
    id: str
    sentences: int
    method: str
    grade: str


@dataclass(frozen=True, slots=True)
class Results:
    study: str
    corpus: str
    signature: str
    texts: int
    graded_texts: int  # those that at least one judge restored
    mean_sentences: float  # of the graded texts
    judges: list[Judge]
    methods: list[MethodResult]
    agreement: Agreement | None
    grades: list[Grade]


def summarise(study: Study, judges: Sequence[Answers]) -> Results:
    """Count each method's grades. All are graded on the same pairs of a judge and a text, so they compare."""
    pairs = [(answers, number) for answers in judges for number in sorted(answers.restored)]
    if not pairs:
        raise InputError(
            "no judge put any text in its true order, so nothing was graded; shorter texts are easier"
        )
    grades = []
    for answers, number in pairs:
        text = study.texts[number]
        for method, order in zip(study.methods, text.orders, strict=True):
            grade = answers.grades[number, order]
            grades.append(Grade(answers.judge, text.id, len(text.sentences), method.name, grade))
    numbers = [number for _, number in pairs]
    methods, first = [], [each.grade for each in grades if each.method == study.methods[0].name]
    for place, method in enumerate(study.methods):
        own = [each.grade for each in grades if each.method == method.name]
        counts = {grade: own.count(grade) for grade in GRADES}
        comparison = _sign_test(numbers, own, first) if place else None
        methods.append(MethodResult(method.name, method.signature, counts, comparison))
    lengths = [len(study.texts[number].sentences) for number in set(numbers)]
    return Results(
        study.id,
        study.corpus,
        study.signature,
        len(study.texts),
        len(lengths),
        sum(lengths) / len(lengths),
        [Judge(answers.judge, len(answers.restored), len(answers.grades)) for answers in judges],
        methods,
        agreement(judges),
        grades,
    )


def _sign_test(numbers: Sequence[int], grades: Sequence[str], first: Sequence[str]) -> Comparison:
    """Give each text one vote, decided by its judges, since several grades of one order are not independent."""
    leads: Counter[int] = Counter()
    for number, own, other in zip(numbers, map(GRADES.index, grades), map(GRADES.index, first), strict=True):
        leads[number] += (own < other) - (own > other)
    better, worse = sum(lead > 0 for lead in leads.values()), sum(lead < 0 for lead in leads.values())
    tail = sum(math.comb(better + worse, count) for count in range(min(better, worse) + 1))
    return Comparison(better, len(leads) - better - worse, worse, min(1.0, 2 * tail / 2 ** (better + worse)))
