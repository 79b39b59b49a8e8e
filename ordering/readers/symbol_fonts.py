"""Fonts that draw other signs in the places of the letters. Adobe's Symbol draws µ for "m"."""

import re

from ordering.readers.inline import Look, Span

_SYMBOL = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
    "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪\ufffd〉∫",
)
_FONTS = {
    "symbol": dict(enumerate(_SYMBOL[0], 0x20)) | dict(enumerate(_SYMBOL[1], 0xA0)),
    # Those that Word puts in as one types, and its usual bullets and ticks.
    "wingdings": dict(
        zip(b" JKLlno\xa7\xa8\xd8\xdf\xe0\xe7\xe8\xf3\xfb\xfc\xfd\xfe", " ☺😐☹●■□▪☐➢←→⬅➔⇔✗✓☒☑", strict=True)
    ),
}
_PRIVATE = 0xF000  # programs store such a character either at its place or this far above it
_SYMBOLIC = re.compile(r"symbol|(?:wing|web|zapf ?)ding.*|mt extra")


def drawn(text: str, font: str | None, look: Look = "plain") -> list[Span]:
    """Return what the font draws for the text. A sign that we cannot name is an omission."""
    if font is None or not _SYMBOLIC.fullmatch(_name(font)):
        return [Span(text, look)]
    signs = _FONTS.get(_name(font), {})
    spans = []
    for character in text:
        place = ord(character) - _PRIVATE * (_PRIVATE <= ord(character) <= _PRIVATE + 0xFF)
        sign = character if place > 0xFF or character in " \t\r\n" else signs.get(place)
        spans.append(Span(sign, look) if sign else Span(f"{font} {place:#x} ", omitted="symbol"))
    return spans


def _name(font: str) -> str:
    return font.partition(",")[0].strip("'\" ").lower()
