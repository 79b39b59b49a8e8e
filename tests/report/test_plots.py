from xml.etree import ElementTree

import matplotlib.figure
import pytest

from ordering.reproduction.findings import Figure, Table
from ordering.reproduction.report import drawing
from ordering.reproduction.report.plot_selection import Bars, Dots, headline, sections
from ordering.reproduction.report.svg import as_svg
from tests.report.fixtures import debates, figure, news


def texts(panel):
    return [text.text for text in ElementTree.fromstring(as_svg("plot", [[panel]])).findall(".//{*}text")]


def marks(panel):
    """The drawn lines' points, by marker."""
    canvas = matplotlib.figure.Figure()
    drawing.draw(canvas, panel, 0, 300)
    found = {}
    for line in canvas.axes[0].lines:
        found.setdefault(line.get_marker(), []).append(line.get_xydata().round(6).tolist())
    return found


def panels(findings, *rows):
    findings.rows = list(rows)
    findings.tables = {row.table: Table("A title: bbc") for row in rows}
    findings.heaviest = {}
    return {name: panel for section in sections([findings]) for name, panel in section.panels.items()}


def test_ours_and_the_papers_are_drawn_where_they_belong():
    panel = Dots("Source", "Title", [figure("4", "A", "first", 0.4, 0.426), figure("4", "B", "first", 0.3)])
    found = marks(panel)
    assert found["o"] == [[[0.4, -0.2]], [[0.3, 1]]]
    assert found["D"] == [[[0.426, 0.2]]]
    assert found["None"][:2] == [[[0.38, -0.2], [0.42, -0.2]], [[0.28, 1], [0.32, 1]]]
    assert {"40.0% ours", "42.6% paper", "30.0%", "0%", "A", "B"} <= set(texts(panel))


def test_the_headline_keeps_the_papers_rows_and_the_literal_reading():
    rows = [[each.row for each in panel.figures] for panel in headline(debates())]
    assert rows == [["Proposed"], ["Random", "Proposed, literal P(w)"]]


def test_table_3_is_an_ablation_in_one_paper_only():
    row = figure("3", "noun", "removed", 0.2)
    assert [panel.title for panel in panels(news(), row).values()] == ["τ with one group removed"]
    assert panels(debates(), row) == {}
    assert list(panels(debates(), figure("only", "All", "tau", 0.1))) == ["yanase2015-ablations-1"]


def test_lengths_plot_tau_alone_above_each_bands_size():
    [panel] = panels(
        news(),
        Figure("lengths-bbc", "2 to 3 sentences", "texts", 1200),
        figure("lengths-bbc", "2 to 3 sentences", "tau", 0.3),
        figure("lengths-bbc", "2 to 3 sentences", "gap", -0.001),
        Figure("lengths-bbc", "2 to 3 sentences", "optimal", 0.99),
        figure("lengths-bbc", "9 or more sentences", "tau", 0.1),
    ).values()
    assert marks(panel)["o"] == [[[0, 0.3], [1, 0.1]]]
    assert {"τ by text length: bbc", "2–3", "(1,200)", "9+", "0.300"} <= set(texts(panel))


def test_several_series_are_named_at_their_ends():
    rows = (figure("lengths", row, metric, 0.1) for row in "45" for metric in ("ranking", "proposed"))
    [panel] = panels(debates(), *rows).values()
    assert {"Ranking", "Proposed"} <= set(texts(panel))


def test_one_band_of_length_is_not_plotted():
    assert panels(news(), figure("lengths", "5 sentences", "tau", 0.2)) == {}


def test_a_curve_runs_over_the_number_of_training_texts():
    [panel] = panels(
        news(),
        Figure("curve-bbc", "Half", "texts", 800),
        figure("curve-bbc", "Half", "tau", 0.2),
        figure("curve-bbc", "Half", "first", 0.5),
        Figure("curve-bbc", "All", "texts", 1600),
        figure("curve-bbc", "All", "tau", 0.25),
    ).values()
    assert list(panel.steps.values()) == ["800", "1,600"]
    assert marks(panel)["o"] == [[[0, 0.2], [1, 0.25]]]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("panel", "label"),
    [
        (Dots("", "", [Figure("2", "zero", "tau", 0)]), "0.000"),
        (Bars("", "", [("zero", 0)]), "zero"),
        (Bars("", "", [("x" * 500, -0.25)]), "x" * 45 + "…"),
        (Bars("", "", [("a\x00\ud800\nb 中 नमस्ते", 1)]), "a\ufffd\ufffd b 中 नमस्ते"),
        (Bars("", "", [("a", -0.00123), ("b", 0.0004)]), "−0.0012"),
    ],
)
def test_odd_values_and_names_are_drawn_without_a_warning(panel, label):
    assert label in texts(panel)
