"""Draws panels with matplotlib. Lengths are in points, and one panel is as wide as a phone."""

import textwrap
from collections.abc import Sequence
from itertools import cycle
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import Affine2D

from ordering.escaping import one_line, with_minus
from ordering.evaluation.formatting import SHARES, number
from ordering.reproduction.findings import Figure
from ordering.reproduction.report.plot_selection import Bars, Dots, Lines, Panel

WIDTH = 330
INK, GREY = "#1f2328", "#59636e"

# Okabe and Ito's hues, darkened to be read as text. Shapes and labels repeat what they say.
_BLUE, _ORANGE, _GREEN = "#0072b2", "#b85000", "#00795a"
_SERIES = ((GREY, "s"), (_BLUE, "o"), (_GREEN, "^"))
_RULE, _BAND = "#d1d9e0", "#f3f5f7"
_HEAD, _FOOT = 42, 22
_DOT_ROW, _BAR_ROW, _LINES_HEIGHT = 28, 16, 180
_SMALL, _NORMAL, _LARGE = 9, 10, 12
_NAMES = 112  # the room for a row's name beside its dots


def height(panel: Panel) -> float:
    if isinstance(panel, Dots):
        return _HEAD + _DOT_ROW * len(panel.figures) + _FOOT
    if isinstance(panel, Bars):
        return _HEAD + _BAR_ROW * len(panel.weights) + _FOOT
    return _HEAD + _LINES_HEIGHT + _FOOT


def draw(canvas: Canvas, panel: Panel, left: float, top: float) -> None:
    """Draw a panel whose upper left corner is at (left, top), measured from the canvas's lower left."""
    points = Affine2D().scale(1 / 72) + canvas.dpi_scale_trans
    canvas.text(left, top - 13, _wrapped(panel.source, 60, 1), color=GREY, size=_SMALL, transform=points)
    canvas.text(left, top - 29, _wrapped(panel.title, 54, 1), weight="bold", size=_LARGE, transform=points)

    def axes(indent: float, right: float, foot: float) -> Axes:
        wide, high = canvas.get_size_inches() * 72
        bottom = top - height(panel) + foot
        box = (WIDTH - indent - right) / wide, (top - _HEAD - bottom) / high
        made = canvas.add_axes(((left + indent) / wide, bottom / high, *box), frame_on=False)
        made.tick_params(length=0, pad=4, labelsize=_SMALL, labelcolor=GREY)
        return made

    if isinstance(panel, Dots):
        _dots(axes(_NAMES, 0, _FOOT), panel.figures)
    elif isinstance(panel, Bars):
        indent = min(205, max(100, 12 + 4.7 * max(len(name) for name, _ in panel.weights)))  # for the names
        _bars(axes(indent, 44, _FOOT), panel.weights, indent)
    elif isinstance(panel, Lines):
        _lines(axes(32, 72 if any(panel.series) else 4, _FOOT + 22), panel)


def _wrapped(text: str, width: int, lines: int) -> str:
    text = one_line(text)
    if lines == 1:
        return text if len(text) <= width else text[: width - 1] + "…"
    return "\n".join(textwrap.wrap(text, width, max_lines=lines, placeholder="…"))


def _label(axes: Axes, text: str, at: tuple[float, float], shift: float, **style: Any) -> None:
    axes.annotate(
        text, at, (shift, 0), textcoords="offset points", va="center_baseline", annotation_clip=False, **style
    )


def _row_names(axes: Axes, names: Sequence[str], indent: float, size: float) -> None:
    """Draw the rows' names downwards, on alternating bands that lead the eye from a name to its marks."""
    axes.set(ylim=(len(names) - 0.5, -0.5), yticks=[])
    across = axes.get_yaxis_transform()
    width = axes.bbox.width * 72 / axes.figure.dpi
    for row, name in enumerate(names):
        lines = name.split("\n")
        for count, line in enumerate(lines):
            at = 0, row + 0.41 * (count - (len(lines) - 1) / 2)
            _label(axes, line, at, 4 - indent, xycoords=across, size=size)
        if row % 2 == 0:
            band = Rectangle((-indent / width, row - 0.5), WIDTH / width, 1, transform=across, clip_on=False)
            axes.add_artist(band).set(facecolor=_BAND, zorder=0)


def _bounds(figure: Figure) -> tuple[float, float]:
    if figure.low is None or figure.high is None:
        return figure.value, figure.value
    return figure.low, figure.high


def _extent(values: Sequence[float]) -> tuple[float, float, float]:
    """Return the least, the greatest and the distance between them, with zero always in view."""
    low, high = min(0, *values), max(0, *values)
    return low, high, high - low or 1


def _scale(axis: Any, share: bool) -> None:
    axis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda value, _: with_minus(f"{100 * value:g}%" if share else f"{value:g}"))
    axis.grid(color=_RULE, linewidth=0.5)


def _dots(axes: Axes, figures: Sequence[Figure]) -> None:
    _row_names(axes, [_wrapped(figure.row, 22, 2) for figure in figures], _NAMES, _NORMAL)
    paired = [figure for figure in figures if figure.paper is not None]
    # The pair that ends furthest left has the most room for the words that stand in for a legend.
    named = min(paired, key=lambda figure: max(_bounds(figure)[1], figure.paper or 0), default=None)
    values = []
    for row, figure in enumerate(figures):
        low, high = _bounds(figure)
        level = row if figure.paper is None else row - 0.2
        axes.plot([low, high], [level, level], color=_BLUE, linewidth=1.4)
        axes.plot(figure.value, level, "o", color=_BLUE, markersize=4)
        ours = with_minus(number(figure.value, figure.metric)) + (" MISS" if figure.status == "miss" else "")
        _label(axes, ours + " ours" * (figure is named), (high, level), 5, color=_BLUE, size=_NORMAL)
        values += [low, high, figure.value]
        if figure.paper is not None:
            at = figure.paper, row + 0.2
            axes.plot(*at, "D", color=_ORANGE, markerfacecolor="white", markersize=4)
            theirs = with_minus(number(figure.paper, figure.metric))
            _label(axes, theirs + " paper" * (figure is named), at, 6, color=_ORANGE, size=_NORMAL)
            values.append(figure.paper)
    low, high, span = _extent(values)
    room = 0.5 if any(figure.status == "miss" for figure in figures) else 0.25
    if named is not None:
        room = max(room, (max(_bounds(named)[1], named.paper or 0) - high) / span + 0.54)
    axes.set_xlim(low - 0.05 * span, high + room * span)
    _scale(axes.xaxis, figures[0].metric in SHARES)
    axes.set_xticks([tick for tick in axes.get_xticks() if low - 0.05 * span <= tick <= high + 0.12 * span])
    axes.axvline(0, color=GREY, linewidth=0.7, zorder=1.6)


def _bars(axes: Axes, weights: Sequence[tuple[str, float]], indent: float) -> None:
    _row_names(axes, [_wrapped(name, 46, 1) for name, _ in weights], indent, _SMALL)
    values = [weight for _, weight in weights]
    axes.barh(range(len(values)), values, 0.6, color=[_BLUE if value > 0 else GREY for value in values])
    decimals = 3 if max(map(abs, values)) >= 0.03 else 4
    for row, value in enumerate(values):
        text = with_minus(f"{value:+.2g}" if abs(value) < 1e-4 else f"{value:+.{decimals}f}")
        _label(axes, text, (1, row), 40, xycoords=axes.get_yaxis_transform(), ha="right", size=_SMALL)
    low, high, span = _extent(values)
    axes.set(xlim=(low - 0.03 * span, high + 0.03 * span), xticks=[])
    axes.axvline(0, color=GREY, linewidth=0.7)


def _lines(axes: Axes, panel: Lines) -> None:
    places = {row: place for place, row in enumerate(panel.steps)}
    low, high, span = _extent(
        [end for each in panel.series.values() for point in each for end in _bounds(point)]
    )
    styles = cycle(_SERIES if len(panel.series) > 1 else _SERIES[1:])
    ends = []
    for count, (name, figures) in enumerate(panel.series.items()):
        colour, marker = next(styles)
        figures = sorted(figures, key=lambda figure: places[figure.row])
        aside = 0.1 * (count - (len(panel.series) - 1) / 2)  # so that intervals do not hide one another
        steps = [places[figure.row] + aside for figure in figures]
        values = [figure.value for figure in figures]
        axes.vlines(steps, *zip(*map(_bounds, figures), strict=True), color=colour, linewidth=0.9)
        axes.plot(steps, values, marker=marker, color=colour, markersize=4, linewidth=1.4)
        ends.append((values[-1], name, colour))
        if len(panel.series) == 1:
            for step, figure in zip(steps, figures, strict=True):
                at = step, _bounds(figure)[1] + 0.06 * span
                text = with_minus(number(figure.value, "tau"))
                _label(axes, text, at, 0, ha="center", color=colour, size=_SMALL)
    _name_series(axes, ends, 0.085 * span)
    labels = ["\n".join(_wrapped(line, 12, 1) for line in step.split("\n")) for step in panel.steps.values()]
    axes.set_xticks(range(len(labels)), labels)
    axes.set(xlim=(-0.5, len(labels) - 0.5), ylim=(low - 0.03 * span, high + 0.12 * span))
    axes.set_xlabel(panel.axis, color=GREY, size=_SMALL)
    _scale(axes.yaxis, share=False)
    axes.axhline(0, color=GREY, linewidth=0.7, zorder=1.6)


def _name_series(axes: Axes, ends: Sequence[tuple[float, str, str]], line_height: float) -> None:
    """Draw each name at the end of its line, pushed up if the one below is in the way."""
    level = -float("inf")
    for value, name, colour in sorted(ends):
        level = max(level, value)
        for line in reversed(_wrapped(name, 14, 2).splitlines()):
            _label(axes, line, (1, level), 0, xycoords=axes.get_yaxis_transform(), color=colour, size=_SMALL)
            level += line_height
        level += 0.2 * line_height
