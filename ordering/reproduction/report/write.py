"""Writes the report of a results folder."""

import re
from pathlib import Path

from ordering.reproduction.report.loading import read_folder
from ordering.reproduction.report.pages import render
from ordering.reproduction.report.plot_selection import sections
from ordering.reproduction.report.svg import as_svg
from wrappers.common.files import write_text

_PAGES = ("tables.tex", "report.md", "report.html")
_LINKED_PLOT = re.compile(rb"^!\[.*\]\(figures/(\w+-[a-z]+-\d+)\.svg\)$", re.MULTILINE)


def write_report(folder: Path) -> Path:
    """Present whichever papers' findings are in the folder, and return the path of report.html."""
    papers = read_folder(folder)
    shown = sections(papers)
    plots = {name: as_svg(name, [[panel]]) for section in shown for name, panel in section.panels.items()}
    # All is rendered before anything is written, so that a fault leaves the last report whole.
    pages = {page: render(page, papers, sections=shown, plots=plots) for page in _PAGES}
    stale = _linked_plots(folder / "report.md") - plots.keys()
    figures = folder / "figures"
    figures.mkdir(exist_ok=True)
    for name, plot in plots.items():
        write_text(figures / f"{name}.svg", plot)
    for page, text in pages.items():
        write_text(folder / page, text)
    for name in stale:
        (figures / f"{name}.svg").unlink(missing_ok=True)
    return folder / "report.html"


def _linked_plots(report: Path) -> set[str]:
    """Return the last report's plots, which are the only files in figures/ that are ours to remove."""
    linked = _LINKED_PLOT.findall(report.read_bytes()) if report.is_file() else []
    return {name.decode() for name in linked}
