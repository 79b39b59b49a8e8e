"""Turns panels into SVG that is the same on every run, and fit both for a file and for a page."""

import io
import re
import warnings
from collections.abc import Sequence
from typing import Any
from xml.etree import ElementTree

from ordering.escaping import one_line
from ordering.reproduction.report.plot_selection import Panel

_GUTTER = 24
_FONTS = "font-family: Helvetica, Arial, 'Liberation Sans', sans-serif"
_STYLE = {
    "svg.fonttype": "none",  # text can be searched, read aloud and shown in any script
    "text.parse_math": False,
    "axes.axisbelow": True,
    "lines.solid_capstyle": "butt",
}


def as_svg(name: str, columns: Sequence[Sequence[Panel]], margin: float = 4) -> str:
    """Draw columns of panels on opaque white, which a dark page needs. `name` keeps the SVG's ids unique."""
    from matplotlib import style
    from matplotlib.figure import Figure

    from ordering.reproduction.report import drawing

    width = len(columns) * (drawing.WIDTH + _GUTTER) - _GUTTER + 2 * margin
    height = max(sum(map(drawing.height, column)) for column in columns) + 2 * margin
    drawn = io.StringIO()
    # Starting from "default" sets the user's matplotlibrc aside.
    styles: list[Any] = ["default", _STYLE | {"text.color": drawing.INK, "svg.hashsalt": name}]
    with style.context(styles), warnings.catch_warnings():
        # The viewer's fonts draw the glyphs that matplotlib's lack.
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently")
        canvas = Figure(figsize=(width / 72, height / 72), dpi=72)
        for count, column in enumerate(columns):
            top = height - margin
            for panel in column:
                drawing.draw(canvas, panel, margin + count * (drawing.WIDTH + _GUTTER), top)
                top -= drawing.height(panel)
        canvas.savefig(drawn, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return _tidy(drawn.getvalue(), "; ".join(panel.description for column in columns for panel in column))


def _tidy(svg: str, description: str) -> str:
    """Return the SVG without a prologue, namespace prefixes or the ids that every plot would repeat."""
    root = ElementTree.fromstring(svg)
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {name.rpartition("}")[2]: " ".join(text.split()) for name, text in element.items()}
        element.tail = "\n"
        if element.tag == "g":
            element.attrib.pop("id", None)
        if element.tag == "text":
            element.set("style", re.sub("font-family:[^;]*", _FONTS, element.get("style", "")))
        elif element.tag != "style":
            element.text = None
    root.attrib |= {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "aria-label": one_line(description)}
    return ElementTree.tostring(root, encoding="unicode")
