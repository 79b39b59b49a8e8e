"""Chooses the plots. A table or figure that a run did not make gives none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ordering.evaluation.formatting import metric_title, number
from ordering.reproduction.findings import Figure, Findings
from ordering.reproduction.report.panels import Bars, Dots, Lines, Panel

_Choice = tuple[str, str, str]  # table, metric, title

_FIRST = ("4", "first", "First sentence found")
_DEBATE_TAU = ("5", "tau", "Kendall’s τ of the whole speech")
_NEWS_TAU = ("2", "tau", "Kendall’s τ, on another corpus than the paper’s")
_HEADLINE = {"yanase2015": [_FIRST, _DEBATE_TAU], "tan2013": [_NEWS_TAU]}
# The papers have no such rows, but verdicts rest on them.
_OTHER_READINGS = {
    "Proposed, literal P(w)",
    "Proposed, words in step 1 only",
    "Ranking with word features",
    "Probability, divided by P(b)",
}
_RESULTS = {
    "yanase2015": [
        _FIRST,
        _DEBATE_TAU,
        ("5", "spearman", "Spearman’s ρ"),
        ("5", "continuity", "Average Continuity"),
        ("6", "claim", "Where claims stand, in other texts than the paper’s"),
        ("claims", "claim_first", "The opening is the annotated claim"),
    ],
    "tan2013": [_NEWS_TAU, ("control", "tau", "Control: τ without the article’s opening")],
}
_ABLATIONS = {
    "yanase2015": [
        ("only", "first", "First sentence found with one group alone"),
        ("only", "tau", "τ with one group alone"),
        ("removed", "first", "First sentence found with one group removed"),
        ("removed", "tau", "τ with one group removed"),
    ],
    "tan2013": [
        ("3", "only", "τ with one group alone"),
        ("3", "removed", "τ with one group removed"),
        ("3", "lost_by_removing", "τ lost by removing one group"),
    ],
}
_NOT_TAU = {"texts", "gap", "optimal", "first"}


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    title: str
    guide: str
    panels: dict[str, Panel]  # by file name, which never holds stored text


def sections(papers: Sequence[Findings]) -> list[Section]:
    return [
        Section(name, title, guide, panels)
        for name, title, guide, choose in _SECTIONS
        if (
            panels := {
                f"{findings.paper}-{name}-{count}": panel
                for findings in papers
                for count, panel in enumerate(choose(findings), 1)
            }
        )
    ]


def headline(findings: Findings) -> list[Dots]:
    """The paper's main rows alone, for the README."""
    return [
        replace(panel, figures=figures)
        for panel in _dots(findings, _HEADLINE[findings.paper])
        if (
            figures := [
                each for each in panel.figures if each.paper is not None or each.row in _OTHER_READINGS
            ]
        )
    ]


def _source(findings: Findings) -> str:
    """A plot can be copied out of the report, so it carries the warning itself."""
    return f"SAMPLE run of {findings.citation}" if findings.sample else findings.citation


def _column(findings: Findings, table: str, metric: str) -> list[Figure]:
    return [figure for figure in findings.rows if (figure.table, figure.metric) == (table, metric)]


def _dots(findings: Findings, choices: Sequence[_Choice]) -> Iterator[Dots]:
    for table, metric, title in choices:
        if figures := _column(findings, table, metric):
            yield Dots(_source(findings), title, figures)


def _results(findings: Findings) -> Iterator[Panel]:
    return _dots(findings, _RESULTS[findings.paper])


def _ablations(findings: Findings) -> Iterator[Panel]:
    return _dots(findings, _ABLATIONS[findings.paper])


def _tau_tables(
    findings: Findings, prefix: str
) -> Iterator[tuple[str, dict[str, str], dict[str, list[Figure]]]]:
    """For each table so named: the corpus in its title, each row's number of texts, and its columns of τ."""
    for name, table in findings.tables.items():
        figures = [figure for figure in findings.rows if figure.table == name]
        series = {
            "" if metric == "tau" else metric_title(metric): _column(findings, name, metric)
            for metric in dict.fromkeys(figure.metric for figure in figures)
            if metric not in _NOT_TAU
        }
        # One point is no trend; the table still shows it.
        if name.startswith(prefix) and any(len(points) > 1 for points in series.values()):
            counts = {each.row: number(each.value, "texts") for each in _column(findings, name, "texts")}
            _, colon, corpus = table.title.partition(": ")
            yield colon + corpus, {figure.row: counts.get(figure.row, "") for figure in figures}, series


def _lengths(findings: Findings) -> Iterator[Panel]:
    for corpus, counts, series in _tau_tables(findings, "lengths"):
        steps = {row: f"{_band(row)}\n{count and f'({count})'}" for row, count in counts.items()}
        yield Lines(_source(findings), f"τ by text length{corpus}", "Sentences (texts)", steps, series)


def _band(row: str) -> str:
    return row.removesuffix(" sentences").replace(" to ", "–").replace(" or more", "+")


def _curves(findings: Findings) -> Iterator[Panel]:
    for corpus, counts, series in _tau_tables(findings, "curve-"):
        steps = {row: count or row for row, count in counts.items()}
        yield Lines(_source(findings), f"τ by training size{corpus}", "Training texts", steps, series)


def _features(findings: Findings) -> Iterator[Panel]:
    return (
        Bars(_source(findings), title, weights) for title, weights in findings.heaviest.items() if weights
    )


_SECTIONS = (
    (
        "results",
        "Our figures beside theirs",
        "A dot is our figure, and its line the 95% bootstrap interval. A diamond is the paper’s figure. "
        "Kendall’s τ is 1 for the author’s order, −1 for its reverse and 0 on average for a random one.",
        _results,
    ),
    (
        "ablations",
        "Ablations",
        "The model is trained again with one feature group alone, or with one removed. "
        "Where our corpus differs from the paper’s, compare the pattern and not the level.",
        _ablations,
    ),
    (
        "lengths",
        "τ by text length",
        "Test texts in bands of length, with 95% intervals. Under each band is its number of texts.",
        _lengths,
    ),
    (
        "curves",
        "Learning curves",
        "The same test texts, ordered by models trained on part of each fold’s training texts, with 95% intervals.",
        _curves,
    ),
    (
        "features",
        "The heaviest features",
        "Each weight times its feature’s standard deviation, in the first fold’s model. A positive one argues for "
        "yes. Related features share their weight, so one sign alone can mislead.",
        _features,
    ),
)
