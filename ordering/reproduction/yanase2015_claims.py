"""The claims of Yanase et al. 2015, as conditions on our figures."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ordering.evaluation.formatting import metric_title
from ordering.reproduction.findings import Claim, Figure, Findings
from ordering.reproduction.layout import cell
from ordering.reproduction.verdicts import (
    Condition,
    above,
    below,
    interval,
    judge,
    not_significant,
    reaches,
    significant,
)
from ordering.reproduction.yanase2015_readings import ALL, DEFAULT, LITERAL, Reading

_READINGS = {reading.name: reading for reading in ALL}
_FIRST_STEPS = {"with a feature for each word": DEFAULT.row, LITERAL.name: LITERAL.row}
_MICROTEXTS = {
    "on the microtexts, which are shorter than their items": "",
    "on part 1 of them": "_part_1",
    "on part 2": "_part_2",
}


def claims(findings: Findings) -> list[Claim]:
    return [*_ordering(findings), *_corpora(findings), *_first_step(findings)]


def _ordering(findings: Findings) -> Iterator[Claim]:
    """Judge the claims of section 5.1 about the methods' scores."""

    def headline(reading: Reading) -> Iterator[Condition]:
        yield reaches("first sentence", findings.figure(reading.table or "4", reading.row, "first"), 0.426)
        yield reaches("τ", findings.figure(reading.table or "5", reading.row, "tau"), 0.117)

    def lead(reading: Reading, metric: str, over: str | None = None) -> tuple[str, Figure]:
        row = f"{reading.row} − {over or reading.baseline_row}"
        name = "lead" if metric == "first" else f"lead in {metric_title(metric)}"
        return name, findings.figure(reading.differences, row, metric)

    yield from judge("The two-step method finds 42.6% of first sentences, with τ 0.117", _READINGS, headline)
    yield from judge(
        "Two steps pick the first sentence better than Ranking does",
        _READINGS,
        lambda reading: [above(*lead(reading, "first"))],
    )
    yield from judge(
        "Two steps order the whole speech better than Ranking does, with p < 0.01",
        _READINGS,
        lambda reading: [significant(*lead(reading, metric)) for metric in ("tau", "spearman")],
    )
    yield from judge(
        "Two steps beat random orders on all three metrics, with p < 0.01",
        _READINGS,
        lambda reading: [
            significant(*lead(reading, metric, "Random")) for metric in ("tau", "spearman", "continuity")
        ],
    )
    yield from judge(
        "On Average Continuity, two steps do not differ significantly from Ranking",
        _READINGS,
        lambda reading: [not_significant(*lead(reading, "continuity"))],
    )


def _corpora(findings: Findings) -> Iterator[Claim]:
    """Judge the claims of sections 3 and 6.1 about debate texts."""

    def less_than_news(table: str) -> Iterator[Condition]:
        for debate in findings.column(table, "debate"):
            news = findings.figure(table, debate.row, "news")
            lower = below(debate.row.lower(), debate, interval(news)[0])
            yield replace(lower, evidence=f"{lower.evidence} against {cell(news)}")

    def opening(column: str) -> Figure:
        return findings.figure("6", "Position 1", column)

    yield from judge(
        "Debate texts have less word overlap and fewer named entities than news",
        {"with BBC articles as the news": "1"},
        less_than_news,
    )
    yield from judge(
        "About two thirds of claims (62.5%) open their speech",
        _MICROTEXTS,
        lambda part: [reaches("claims that come first", opening(f"claim{part}"), 0.625)],
    )
    yield from judge(
        "More than 90% of supporting sentences come second or later",
        _MICROTEXTS,
        lambda part: [below("support that comes first", opening(f"support{part}"), 0.1)],
    )


def _first_step(findings: Findings) -> Iterator[Claim]:
    """Judge the claims of sections 5.1 and 5.2 about step 1. Readings of step 2 cannot change these figures."""
    figure = findings.figure

    def judge_step(claim: str, condition: Callable[[str], Condition]) -> list[Claim]:
        return judge(claim, _FIRST_STEPS, lambda row: [condition(row)])

    errors = "the final sentence’s share of its errors, over chance,"
    yield from judge_step(
        "Step 1 mistakes conclusions for the opening",
        lambda row: above(errors, figure("conclusions", row, "over_chance")),
    )
    yield from judge_step(
        "Step 1 tends to class a first sentence as −1",
        lambda row: below("first sentences classed +1", figure("weights", row, "first_positive"), 0.5),
    )
    balanced = "first sentences classed +1 with balanced classes"
    yield from judge_step(
        "That is mainly because the classes are unbalanced",
        lambda row: above(balanced, figure("weights", f"{row}, classes balanced", "first_positive"), 0.5),
    )
    yield from judge_step(
        "Addressing the imbalance would improve step 1",
        lambda row: above("gain from balancing by weight", figure("weights", f"{row}: the change", "first")),
    )
    yield from judge_step(
        "Step 1 selects the claim",
        lambda row: above("lead over chance in opening with the claim", figure("claims", row, "over_chance")),
    )
