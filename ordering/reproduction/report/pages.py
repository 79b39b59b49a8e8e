"""Renders the report's pages from their Jinja templates."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import get_args

from ordering.escaping import latex, markdown, printable, with_minus
from ordering.evaluation.formatting import Grid, as_markdown
from ordering.reproduction.findings import Findings, Verdict
from ordering.reproduction.layout import column_title, grid

_TEMPLATES = Path(__file__).parent / "templates"
_ESCAPES: dict[str, Callable[[str], str]] = {".md": markdown, ".tex": latex}
_TITLES = {
    "yanase2015": "Learning Sentence Ordering for Opinion Generation of Debate",
    "tan2013": "Learning to Order Natural Language Texts",
}


def render(page: str, papers: Sequence[Findings], **context: object) -> str:
    """Return a page's text. Whatever its template prints is escaped for its format, unless it is marked safe."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined
    from markupsafe import Markup

    escape = _ESCAPES.get(Path(page).suffix)

    def escaped(value: object) -> object:
        return value if escape is None or isinstance(value, Markup) else Markup(escape(str(value)))

    templates = Environment(
        loader=FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=escaped,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters |= {"minus": with_minus, "markdown_table": _markdown_table}
    templates.globals |= {
        "papers": papers,
        "titles": _TITLES,
        "banner": _banner(papers),
        "grid": grid,
        "tally": _tally,
        "check_summary": _check_summary,
        "misses": _misses,
    }
    return printable(templates.get_template(f"{page}.j2").render(context))


def _markdown_table(lines: Grid) -> str:
    return as_markdown([[markdown(text) for text in line] for line in lines])


def _banner(papers: Sequence[Findings]) -> str:
    names = " and ".join(findings.citation for findings in papers if findings.sample)
    return names and (
        f"The figures under {names} come from a small model-written corpus. "
        "They check the pipeline; neither they nor the verdicts say anything about the published results."
    )


def _tally(findings: Findings) -> str:
    counts = Counter(claim.verdict for claim in findings.claims)
    return ", ".join(f"{counts[verdict]} {verdict}" for verdict in get_args(Verdict) if counts[verdict])


def _check_summary(findings: Findings) -> str:
    unchecked = sum(figure.status == "unchecked" for figure in findings.rows)
    return findings.check_summary + f" Not checked: {unchecked}." * (0 < unchecked < len(findings.rows))


def _misses(findings: Findings, table: str) -> list[str]:
    """Return a line for each miss in the table, with more digits than the table has, since a miss can be narrow."""
    return [
        f"MISS: {figure.row}, {column_title(figure.metric)}: {figure.value:.6g}"
        + ("" if figure.expected is None else f", expected {figure.expected:.6g} ± {figure.tolerance or 0:g}")
        for figure in findings.misses
        if figure.table == table
    ]
