"""The styles that decide how an element's text is seen, from its attribute and from the page's own sheets."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

Style = dict[str, str]

_PROPERTIES = (
    "display",
    "visibility",
    "vertical-align",
    "text-decoration",
    "text-decoration-line",
    "font-family",
)
_MATTERS = re.compile(
    r"(?i)display|visibility|vertical-align|text-decoration|font-family\W+(?:symbol|wingdings)"
)
_OTHER_MEDIA = re.compile(r"(?i)print|speech|max-width|\bnot\b")  # the page is read as on a wide screen
_OF_TAGS: dict[str, Style] = {
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
    **{tag: {"text-decoration": "line-through"} for tag in ("del", "s", "strike")},
}


class Styles:
    def __init__(self, root: Any) -> None:
        import cssselect2
        import tinycss2

        matcher, self._of_sheets = cssselect2.Matcher(), {}
        sheets = [
            each.text or "" for each in root.iter("style") if not _OTHER_MEDIA.search(each.get("media", ""))
        ]
        rules = [
            rule
            for sheet in sheets
            if _MATTERS.search(sheet)
            for rule in _rules(tinycss2.parse_stylesheet(sheet))
        ]
        for rule in rules:
            if style := _declared(rule.content):
                with suppress(cssselect2.SelectorError):  # a browser skips such a rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, style)
        for wrapper in cssselect2.ElementWrapper.from_html_root(root).iter_subtree() if rules else ():
            if found := [style for _, _, pseudo, style in matcher.match(wrapper) if pseudo is None]:
                self._of_sheets[wrapper.etree_element] = {
                    key: value for each in found for key, value in each.items()
                }

    def of(self, element: Any) -> Style:
        own = element.get("style", "")
        face = {"font-family": element.get("face")} if element.tag == "font" and element.get("face") else {}
        of_tag = _OF_TAGS.get(element.tag, {})
        # Sheets reset <sup> to the baseline, only to raise it in another way.
        return (
            face
            | self._of_sheets.get(element, {})
            | of_tag
            | (_declared(own) if _MATTERS.search(own) else {})
        )


def _rules(nodes: list[Any]) -> Iterator[Any]:
    import tinycss2

    for node in nodes:
        if node.type == "qualified-rule":
            yield node
        is_group = node.type == "at-rule" and node.lower_at_keyword in ("media", "layer") and node.content
        if is_group and not _OTHER_MEDIA.search(tinycss2.serialize(node.prelude)):
            yield from _rules(tinycss2.parse_rule_list(node.content))


def _declared(content: Any) -> Style:
    import tinycss2

    return {
        each.lower_name.removesuffix("-line"): tinycss2.serialize(each.value).strip().lower()
        for each in tinycss2.parse_blocks_contents(content)
        if each.type == "declaration" and each.lower_name in _PROPERTIES
    }
