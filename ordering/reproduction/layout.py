"""Lays a table's figures out as a grid of text, for the terminal, the documentation and the report."""

from ordering.evaluation.formatting import Grid, metric_title, number, with_interval
from ordering.reproduction.findings import SIGNIFICANCE, Figure, Findings


def column_title(metric: str) -> str:
    # Here "last" is how often a text's last sentence is put first.
    return "Final sentence" if metric == "last" else metric_title(metric)


def cell(figure: Figure) -> str:
    """Return our figure with its interval, marked if it misses the record."""
    if figure.low is None or figure.high is None:
        text = number(figure.value, figure.metric)
    else:
        text = with_interval(figure.value, figure.low, figure.high, figure.metric)
    return f"{text} MISS" if figure.status == "miss" else text


def _starred(figure: Figure) -> str:
    return cell(figure) + "*" * (figure.p is not None and figure.p < SIGNIFICANCE)


def grid(findings: Findings, table: str) -> Grid:
    """Return the table with a column for each metric, followed by one for the paper's figures where it has any."""
    figures = {(each.row, each.metric): each for each in findings.rows if each.table == table}
    rows = list(dict.fromkeys(row for row, _ in figures))
    columns = [["", *rows]]
    for metric in dict.fromkeys(metric for _, metric in figures):
        column = [figures.get((row, metric)) for row in rows]
        columns.append([column_title(metric), *(_starred(each) if each else "" for each in column)])
        theirs = ["" if each is None or each.paper is None else number(each.paper, metric) for each in column]
        if any(theirs):
            columns.append(["Paper", *theirs])
    return [list(line) for line in zip(*columns, strict=True)]
