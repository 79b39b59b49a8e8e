"""The results of `evaluate` as tables for the terminal, as JSON and as LaTeX."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace

from ordering.escaping import latex, one_line, with_minus
from ordering.evaluation.formatting import Grid, as_text, metric_title, number, with_interval
from ordering.evaluation.significance import Estimate
from ordering.evaluation.summary import Evaluation

_BY_LENGTH = ("tau", "perfect", "position", "first")
# The columns of the field's tables, under their usual names.
_LATEX_COLUMNS = {
    "tau": "τ",
    "perfect": "PMR",
    "pooled_position": "Acc",
    "first": "First",
    "last": "Last",
    "lcs": "LCS",
    "rouge_s": "ROUGE-S",
    "displacement": "Displ.",
    "discrimination": "Discr.",
}


def as_tables(results: Sequence[Evaluation]) -> str:
    """Return the scores, the differences from the first system, any scores by length, and the signatures."""
    first, *others = results
    tables = [_by_metric(f"{first.texts:,} texts", {each.name: each.metrics for each in results})]
    if any(each.invalid for each in results):
        counts = (f"{each.invalid:,} ({each.invalid / each.texts:.1%})" for each in results)
        tables[0].append(["Not permutations", *counts])
    if differences := {each.name: each.differences for each in others}:
        tables.append(_by_metric(f"Minus {first.name}", differences, with_p=True))
    if first.by_length:
        tables += [_by_length(results, metric) for metric in _BY_LENGTH]
    notes = [
        "Brackets hold 95% bootstrap intervals.",
        *(f"{each.name}: {each.signature}" for each in results),
    ]
    return "\n\n".join([*map(as_text, tables), "\n".join(notes)])


def _cell(found: Estimate, metric: str, with_p: bool = False) -> str:
    return with_interval(found.value, found.low, found.high, metric) + f"  p = {found.p:.4f}" * with_p


def _by_metric(corner: str, columns: Mapping[str, Mapping[str, Estimate]], with_p: bool = False) -> Grid:
    rows = [
        [metric_title(metric), *(_cell(each[metric], metric, with_p) for each in columns.values())]
        for metric in next(iter(columns.values()))
    ]
    return [[corner, *columns], *rows]


def _by_length(results: Sequence[Evaluation], metric: str) -> Grid:
    rows = [
        [band, f"{part.texts:,}", *(_cell(each.by_length[band].metrics[metric], metric) for each in results)]
        for band, part in results[0].by_length.items()
    ]
    return [[f"{metric_title(metric)} by length", "Texts", *(each.name for each in results)], *rows]


def as_json(results: Sequence[Evaluation]) -> str:
    """Return the results as JSON, without each text's scores, which have a file of their own."""

    def fields(items: list[tuple[str, object]]) -> dict[str, object]:
        return {key: value for key, value in items if key != "per_text" and (key != "by_length" or value)}

    systems = [asdict(replace(each, per_text=[]), dict_factory=fields) for each in results]
    return json.dumps({"systems": systems}, indent=1)


def as_latex(results: Sequence[Evaluation]) -> str:
    """Return a table with a row for each system, for a paper that loads booktabs."""
    first = results[0]
    metrics = [metric for metric in _LATEX_COLUMNS if metric in first.metrics]
    repaired = any(each.invalid for each in results)

    def cell(result: Evaluation, metric: str) -> str:
        figure = latex(with_minus(number(result.metrics[metric].value, metric).rstrip("%")))
        return figure + "$^*$" * (metric in result.differences and result.differences[metric].p < 0.05)

    header = ["System", *(latex(_LATEX_COLUMNS[metric]) for metric in metrics), *["Invalid"] * repaired]
    rows = [
        [latex(each.name), *(cell(each, metric) for metric in metrics), *[f"{each.invalid:,}"] * repaired]
        for each in results
    ]
    caption = (
        f"Results on {first.texts:,} texts. Shares are percentages. Acc, LCS and displacement (in positions) "
        "are pooled over sentences, and ROUGE-S over pairs."
    )
    if len(results) > 1:
        caption += rf" $^*$Differs from {latex(first.name)} at $p < 0.05$ in a paired bootstrap test."
    if repaired:
        caption += " Invalid answers were not permutations, and are scored after repair."
    lines = [
        *(f"% {one_line(each.name)}: {one_line(each.signature)}" for each in results),
        r"\begin{table}",
        r"\centering\small",
        rf"\begin{{tabular}}{{l{'r' * (len(header) - 1)}}}",
        r"\toprule",
        " & ".join(header) + r" \\",
        r"\midrule",
        *(" & ".join(row) + r" \\" for row in rows),
        r"\bottomrule",
        r"\end{tabular}",
        rf"\caption{{{caption}}}",
        r"\end{table}",
    ]
    return "\n".join(lines) + "\n"
