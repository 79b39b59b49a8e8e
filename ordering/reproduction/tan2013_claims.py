"""The claims of Tan et al. 2013, as conditions on our figures over all five folds."""

from collections.abc import Iterator
from typing import NamedTuple

from ordering.reproduction.findings import Claim, Figure, Findings
from ordering.reproduction.verdicts import Condition, above, below, judge, reaches

_LEARNT = ("Ranking", "Classification")
_SEARCHES = ("exhaustive", "genetic", "greedy")
_BEST = "Ranking, exhaustive"
_LAPATA = {"Probability": "as written", "Probability, divided by P(b)": "divided by P(b)"}


class _Reading(NamedTuple):
    """Where its figures are: the table and row of its τ, and the table and column of its paired differences."""

    table: str
    row: str
    differences: str
    column: str


_LEADS = "on BBC’s first five sentences"
_READINGS = {
    _LEADS: _Reading("2", _BEST, "differences", "tau"),
    "on its sentences 2 to 6": _Reading("control", _BEST, "differences", "control"),
    "on its paragraphs": _Reading("bbc-paragraphs", _BEST, "differences-full", "bbc_paragraphs"),
    "on Reuters": _Reading("reuters", _BEST, "differences-full", "reuters"),
    "with transitions not divided by P(b)": _Reading(
        "readings", "Transitions not divided by P(b)", "differences-full", "conditional"
    ),
    "with texts weighted equally": _Reading(
        "readings", "Texts weighted equally (-l 2)", "differences-full", "loss_2"
    ),
}


def claims(findings: Findings) -> list[Claim]:
    return [*_table_2(findings), *_tables_3_and_4(findings)]


def _table_2(findings: Findings) -> Iterator[Claim]:
    def lead(reading: _Reading, row: str, other: str) -> Figure:
        return findings.figure(reading.differences, f"{row} − {other}", reading.column)

    def ranking_wins(reading: _Reading) -> Iterator[Condition]:
        for search in _SEARCHES:
            figure = lead(reading, f"Ranking, {search}", f"Classification, {search}")
            yield above(f"lead with {search} search", figure)

    def both_beat_lapata(reading: _Reading) -> Iterator[Condition]:
        for method in _LEARNT:
            for baseline, name in _LAPATA.items():
                figure = lead(reading, f"{method}, exhaustive", baseline)
                yield above(f"{method.lower()}’s lead over her model {name}", figure)

    def searches(reading: _Reading) -> Iterator[Condition]:
        for method in _LEARNT:
            exhaustive, genetic, greedy = (f"{method}, {search}" for search in _SEARCHES)
            yield reaches(f"{exhaustive.lower()} minus genetic", lead(reading, exhaustive, genetic), 0)
            yield above(f"{genetic.lower()} minus greedy", lead(reading, genetic, greedy))

    yield from judge(
        "Ranking with exhaustive search reaches τ 0.577",
        _READINGS,
        lambda reading: [reaches("τ", findings.figure(reading.table, reading.row, "tau"), 0.5768)],
    )
    yield from judge("Ranking beats classification, with any search", _READINGS, ranking_wins)
    yield from judge("Ranking and classification both beat Lapata's model", _READINGS, both_beat_lapata)
    yield from judge("Exhaustive search ≥ genetic > greedy", _READINGS, searches)


def _tables_3_and_4(findings: Findings) -> Iterator[Claim]:
    losses, spans = findings.column("3", "lost_by_removing"), findings.column("4", "range")
    yield from judge(
        "Every feature helps",
        {_LEADS: losses},
        lambda figures: [above(f"τ lost without {loss.row}", loss) for loss in figures],
    )
    yield from judge(
        "The genetic search is insensitive to its settings: τ varies no more than in their Table 4",
        {_LEADS: spans},
        lambda figures: [below(f"best minus worst {span.row}", span, span.paper or 0) for span in figures],
    )
