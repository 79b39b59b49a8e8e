"""Tells a page's prose from its menus, banners, notes and pictures."""

import re
from typing import Any

from ordering.readers.blocks import LONGEST_CELL
from ordering.readers.omissions import FURNITURE, OmissionKind

MOSTLY = 0.8

_BY_TAG: dict[str, OmissionKind] = {
    **dict.fromkeys(
        ("address", "button", "dialog", "footer", "label", "menu", "select", "textarea"), FURNITURE
    ),
    **dict.fromkeys(("canvas", "img", "svg"), "picture"),
    **dict.fromkeys(("audio", "embed", "iframe", "object", "video"), "embedded object"),
    "rt": "note",
}
_ROLES = "alertdialog banner complementary contentinfo dialog menu menubar navigation search toolbar"
_BY_ROLE: dict[str, OmissionKind] = {
    **dict.fromkeys(_ROLES.split(), FURNITURE),
    **dict.fromkeys(("doc-bibliography", "doc-endnotes", "doc-footnote"), "note"),
    "doc-noteref": "note mark",
}
# A word in a class or an id only raises a suspicion, which the element's content has to bear out.
_NAMES = """
    advert advertisement breadcrumb breadcrumbs byline editsection footer masthead menu nav navbar navbox navigation
    newsletter pagination share sidebar toc
"""
_SUSPECT = frozenset(_NAMES.split())
_NOTICES = {
    ("consent", "cookie", "cookies"): re.compile(
        r"(?i)\b(?:we|site|website|partners) uses? [^.]{0,60}cookies"
    ),
    ("byline",): re.compile(r"(?i)^\s*(?:(?:posted|written) )?by\s[^.]{0,80}(?:\.[^.]{0,20})?$"),
    ("copyright", "footer"): re.compile(r"(?i)©|copyright \d|rights (?:are )?reserved"),
}
_SENTENCE = re.compile(r"[^\W\d_]{2}[\"”’)]?[.?!。]|\d\.(?!\d)")


def text_of(element: Any) -> str:
    return "".join(element.xpath(".//text()[not(parent::script or parent::style)]"))


def prose_length(element: Any) -> int:
    return sum(len(text_of(paragraph)) for paragraph in element.iter("p"))


def omission_of(element: Any, page_prose: int, *, is_block: bool) -> OmissionKind | None:
    """Return why the element is no part of the prose, if it is not."""
    tag = element.tag
    if tag in ("nav", "aside"):  # one that was never closed holds the whole page
        return None if _has(element, ".//main") or 0 < page_prose == prose_length(element) else FURNITURE
    if tag == "header" and not _has(element, "ancestor::article | ancestor::main | ancestor::section"):
        return None if _has(element, ".//main") or prose_length(element) > MOSTLY * page_prose else FURNITURE
    if tag == "code" and element.getparent().tag != "p" and "\n" in text_of(element).strip():
        return "code block"
    if kind := _BY_TAG.get(tag) or _BY_ROLE.get(element.get("role")):
        return kind
    words = {
        word.lower()
        for word in re.findall("[A-Z]?[a-z]+", f"{element.get('class', '')} {element.get('id', '')}")
    }
    if not is_block or tag == "body":  # a link to the "references" is still a word of its sentence
        return FURNITURE if "editsection" in words else None
    return _by_name(element, words)


def _by_name(element: Any, words: set[str]) -> OmissionKind | None:
    if words & {"footnotes", "references", "reflist"} and _has(element, ".//li[@id]"):
        return "note"
    if "caption" in words and _has(element, "preceding-sibling::*/descendant-or-self::img"):
        return "caption"
    if "comments" in words and _has(element, ".//textarea | .//*[contains(@class, 'comment')]"):
        return None if _has(element, ".//h1 | .//main") else "comment"
    notices = [pattern for names, pattern in _NOTICES.items() if words.intersection(names)]
    if not notices and not words & _SUSPECT:
        return None
    text = text_of(element)
    if len(text) < 2 * LONGEST_CELL and any(pattern.search(text) for pattern in notices):
        return FURNITURE
    has_controls = _has(element, ".//a[@href] | .//button | .//input")
    return FURNITURE if words & _SUSPECT and has_controls and not _SENTENCE.search(text) else None


def holds_data(table: Any) -> bool:
    """Return whether a table holds data. Old pages and e-mails lay their prose out in tables."""
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    if _has(table, ".//th | caption"):
        return True
    cells = table.findall(".//td")
    return len(cells) > 1 and not any(
        len(text_of(cell)) > LONGEST_CELL or _has(cell, ".//h1 | .//h2 | .//h3 | .//p[2]") for cell in cells
    )


def _has(element: Any, path: str) -> bool:
    return bool(element.xpath(f"boolean({path})"))
