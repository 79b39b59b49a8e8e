"""Draws the paper's Figure 3, a bar of grades for each method, as SVG and with no plotting library."""

import textwrap
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ordering.escaping import one_line
from ordering.evaluation.formatting import count_of
from ordering.grading.results import MethodResult, Results

_WIDTH, _MARGIN, _BAR, _LINE = 560, 20, 28, 16
_SPAN = _WIDTH - 2 * _MARGIN
_INK, _GREY = "#1f2328", "#59636e"
# Blue to orange with dark ends, for colour-blind readers. No two are equally light, for print in grey.
_FILLS = {
    "perfect": ("#005a8e", "#fff"),
    "acceptable": ("#c4e1f2", _INK),
    "poor": ("#f0a862", _INK),
    "unacceptable": ("#b85000", "#fff"),
}
_NARROWEST_LABELLED = 26


def as_figure(results: Results) -> str:
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
    root.set("font-family", "Helvetica, Arial, 'Liberation Sans', sans-serif")
    _add(root, "title", "; ".join(map(_description, results.methods)))
    _add(root, "rect", width="100%", height="100%", fill="#fff")  # or a dark page would swallow the text
    _add(root, "text", "Grades of each method’s orders", x=_MARGIN, y=30, font_size=16, font_weight="bold")
    top = _lines(root, _caption(results), 34, 76, font_size=12, fill=_GREY)
    left = _MARGIN
    for grade, (fill, _) in _FILLS.items():
        _add(root, "rect", x=left, y=top + 16, width=12, height=12, fill=fill)
        _add(root, "text", grade.capitalize(), x=left + 17, y=top + 26, font_size=12)
        left += 40 + 6 * len(grade)
    top += 30
    for method in results.methods:
        top = _lines(root, method.name, top + 10, 56, font_size=13, font_weight="bold") + 6
        _bar(root, method, top)
        top += _BAR
    _axis(root, top + 8)
    height = top + 40
    root.attrib |= {"width": str(_WIDTH), "height": str(height), "viewBox": f"0 0 {_WIDTH} {height}"}
    root.set("fill", _INK)
    indent(root, " ")
    return tostring(root, encoding="unicode") + "\n"


def _caption(results: Results) -> str:
    grades = sum(results.methods[0].counts.values())
    return (
        f"{count_of(results.graded_texts, 'text')} of {results.corpus}, "
        f"{count_of(len(results.judges), 'judge')}, {count_of(grades, 'grade')} for each method"
    )


def _description(method: MethodResult) -> str:
    counts = ", ".join(f"{count} {grade}" for grade, count in method.counts.items())
    return f"{one_line(method.name)}: {counts}"


def _add(parent: Element, tag: str, text: str | None = None, **attributes: float | str) -> Element:
    element = SubElement(parent, tag)
    for name, value in attributes.items():
        element.set(name.replace("_", "-"), value if isinstance(value, str) else f"{round(value, 2):g}")
    element.text = text
    return element


def _lines(root: Element, text: str, top: int, letters: int, **style: float | str) -> int:
    """Add wrapped text, and return its last baseline. It cannot be measured, so lines leave room for wide letters."""
    for line in textwrap.wrap(one_line(text), letters if text.isascii() else 38):
        top += _LINE
        _add(root, "text", line, x=_MARGIN, y=top, **style)
    return top


def _bar(root: Element, method: MethodResult, top: int) -> None:
    left, total = float(_MARGIN), sum(method.counts.values())
    for grade, count in method.counts.items():
        if not count:
            continue
        (fill, ink), width = _FILLS[grade], _SPAN * count / total
        part = _add(root, "rect", x=left, y=top, width=width, height=_BAR, fill=fill, stroke="#fff")
        _add(part, "title", f"{grade.capitalize()}: {count} of {total}")
        if width >= _NARROWEST_LABELLED:
            share, middle = f"{count / total:.0%}", left + width / 2
            _add(root, "text", share, x=middle, y=top + 18, fill=ink, font_size=12, text_anchor="middle")
        left += width


def _axis(root: Element, top: int) -> None:
    _add(root, "path", d=f"M{_MARGIN} {top}h{_SPAN}", stroke=_GREY)
    for percent in range(0, 101, 20):
        left = _MARGIN + _SPAN * percent // 100
        _add(root, "path", d=f"M{left} {top}v4", stroke=_GREY)
        _add(root, "text", f"{percent}%", x=left, y=top + 17, fill=_GREY, font_size=11, text_anchor="middle")
