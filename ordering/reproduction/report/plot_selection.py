"""Chooses what each plot shows. A table or figure that a run did not make gives no plot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ordering.evaluation.formatting import metric_title, number
from ordering.reproduction.findings import Figure, Findings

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
class Panel:
    source: str  # the line above the title
    title: str

    @property
    def description(self) -> str:
        return f"{self.source}: {self.title}"


@dataclass(frozen=True, slots=True)
class Dots(Panel):
    figures: list[Figure]  # a row for each, all of one metric


@dataclass(frozen=True, slots=True)
class Lines(Panel):
    axis: str
    steps: dict[str, str]  # each row's label on the horizontal axis
    series: dict[str, list[Figure]]  # of τ


@dataclass(frozen=True, slots=True)
class Bars(Panel):
    weights: list[tuple[str, float]]


@dataclass(frozen=True, slots=True)
class Section:
    name: str
    title: str
    guide: str
    panels: dict[str, Panel]  # by file name, which never holds stored text


def sections(papers: Sequence[Findings]) -> list[Section]:
    """Return the report's sections of plots, leaving out the empty ones."""
    found = []
    for name, title, guide, choose in _SECTIONS:
        panels = {
            f"{findings.paper}-{name}-{count}": panel
            for findings in papers
            for count, panel in enumerate(choose(findings), 1)
        }
        found.append(Section(name, title, guide, panels))
    return [section for section in found if section.panels]


def headline(findings: Findings) -> list[Dots]:
    """Return the README's plots, which have only the paper's main rows."""
    main = [each for each in findings.rows if each.paper is not None or each.row in _OTHER_READINGS]
    return list(_dots(_HEADLINE, replace(findings, rows=main)))


def _source(findings: Findings) -> str:
    # A plot can be copied out of the report, so it carries the warning itself.
    return f"SAMPLE run of {findings.citation}" if findings.sample else findings.citation


def _dots(choices: Mapping[str, Sequence[_Choice]], findings: Findings) -> Iterator[Dots]:
    for table, metric, title in choices[findings.paper]:
        if figures := findings.column(table, metric):
            yield Dots(_source(findings), title, figures)


def _tau_tables(
    findings: Findings, prefix: str
) -> Iterator[tuple[str, dict[str, str], dict[str, list[Figure]]]]:
    """Yield, for each table so named, the corpus in its title, each row's number of texts, and its columns of τ."""
    for name, table in findings.tables.items():
        figures = [figure for figure in findings.rows if figure.table == name]
        series = {
            "" if metric == "tau" else metric_title(metric): findings.column(name, metric)
            for metric in dict.fromkeys(figure.metric for figure in figures)
            if metric not in _NOT_TAU
        }
        # One point is no trend; the table still shows it.
        if name.startswith(prefix) and any(len(points) > 1 for points in series.values()):
            counts = {each.row: number(each.value, "texts") for each in findings.column(name, "texts")}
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
    for title, weights in findings.heaviest.items():
        if weights:
            yield Bars(_source(findings), title, weights)


_SECTIONS = (
    (
        "results",
        "Our figures beside theirs",
        "A dot is our figure, and its line the 95% bootstrap interval. A diamond is the paper’s figure. "
        "Kendall’s τ is 1 for the author’s order, −1 for its reverse and 0 on average for a random one.",
        partial(_dots, _RESULTS),
    ),
    (
        "ablations",
        "Ablations",
        "The model is trained again with one feature group alone, or with one removed. "
        "Where our corpus differs from the paper’s, compare the pattern and not the level.",
        partial(_dots, _ABLATIONS),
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
