"""Writes an equation on one line, from Word's own markup (OMML) or from MathML."""

import re
from collections.abc import Iterator
from typing import Any

from ordering.readers.scripts import lowered, raised

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_ACCENTS = {"¯": "\u0305", "‾": "\u0305", "^": "\u0302", "~": "\u0303", "˙": "\u0307", "→": "\u20d7"}
_SIMPLE = re.compile(r"[\w.]*|\([^()]*\)")
_INVISIBLE = re.compile("[\u2061-\u2064]")  # such as the unwritten "times"


def from_omml(element: Any) -> str:
    name = _name(element)
    if name == "t":
        return element.text or ""
    if name.endswith("Pr") or name in ("del", "moveFrom"):
        return ""
    parts = [(_name(child), from_omml(child)) for child in element]
    named, members = dict(parts), [text for part, text in parts if part in ("e", "mr")]

    def part(key: str) -> str:
        return named.get(key, "")

    def sign(key: str, default: str) -> str:
        found = element.find(f"{_M}{name}Pr/{_M}{key}")
        return default if found is None else str(found.get(f"{_M}val", ""))

    match name:
        case "f" if sign("type", "bar") == "noBar":
            return f"{part('num')}; {part('den')}"
        case "f":
            return _fraction(part("num"), part("den"))
        case "sSup" | "sSub" | "sSubSup":
            return _scripted(part("e"), part("sub"), part("sup"))
        case "sPre":
            return _scripted("", part("sub"), part("sup")) + part("e")
        case "limLow" | "limUpp":
            return _scripted(part("e"), *(part("lim"), "")[:: 1 if name == "limLow" else -1])
        case "rad":
            return _root(part("e"), part("deg"))
        case "nary":
            return f"{_scripted(sign('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
        case "d":
            return sign("begChr", "(") + sign("sepChr", "|").join(members) + sign("endChr", ")")
        case "func":
            return part("fName") + (part("e") if part("e").startswith("(") else f" {part('e')}")
        case "acc" | "bar":
            return _enclosed(part("e")) + sign("chr", "\u0302" if name == "acc" else "\u0305")
        case "mr" | "m" | "eqArr":
            return (", " if name == "mr" else "; ").join(members)
    return "".join(text for _, text in parts)


def from_mathml(element: Any) -> str:
    name = _name(element)
    if name.startswith("annotation") or name == "mphantom":
        return ""
    if not len(element):
        text = _INVISIBLE.sub("", element.text or "")
        return text if name == "mtext" else text.strip()
    parts = list(_mathml_parts(element))
    one, two, three = [*parts, "", "", ""][:3]
    match name:
        case "mfrac" if re.fullmatch(r"0[a-z]*", element.get("linethickness", "")):
            return f"{one}; {two}"
        case "mfrac":
            return _fraction(one, two)
        case "mover" if two in _ACCENTS:
            return _enclosed(one) + _ACCENTS[two]
        case "msup" | "mover":
            return _scripted(one, "", two)
        case "msub" | "munder" | "msubsup" | "munderover":
            return _scripted(one, two, three)
        case "msqrt":
            return _root("".join(parts), "")
        case "mroot":
            return _root(one, two)
        case "mfenced":
            return f"{element.get('open', '(')}{','.join(parts)}{element.get('close', ')')}"
        case "mtr" | "mtable":
            return (", " if name == "mtr" else "; ").join(parts)
    return "".join(parts)


def _mathml_parts(element: Any) -> Iterator[str]:
    return (from_mathml(child) for child in element if isinstance(child.tag, str))


def _name(element: Any) -> str:
    return str(element.tag).rpartition("}")[2].rpartition(":")[2]


def _enclosed(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) or len(text) == 1 else f"({text})"


def _fraction(numerator: str, denominator: str) -> str:
    """Return it in brackets, or two and a half would read as 21/2."""
    below = denominator if denominator.isdigit() or len(denominator) == 1 else f"({denominator})"
    return f"({_enclosed(numerator)}/{below})"


def _scripted(base: str, below: str, above: str) -> str:
    return _enclosed(base) + lowered(below) + raised(above)


def _root(radicand: str, degree: str) -> str:
    return f"{raised(degree)}√{radicand if len(radicand) == 1 else f'({radicand})'}"
