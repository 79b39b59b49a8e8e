"""Reads the paragraphs of an OpenDocument text, as its reader sees them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from ordering.readers import archives, office
from ordering.readers.blocks import Block, missing_extra, with_whole_items
from ordering.readers.equations import from_mathml
from ordering.readers.inline import Look, Span, joined
from ordering.readers.input_file import InputFile
from ordering.readers.omissions import FURNITURE, OmissionKind
from ordering.readers.symbol_fonts import drawn

_CHARACTERS = {"text:tab": "\t", "text:line-break": "\n"}
_LEFT_OUT: dict[str, OmissionKind] = {
    "text:note": "note",
    "text:ruby-text": "note",
    "text:bibliography": "note",
    "office:annotation": "comment",
    "text:deletion": "struck-out passage",
    "text:hidden-text": "hidden passage",
    "text:table-of-content": FURNITURE,
    **{f"text:{kind}-index": FURNITURE for kind in ("alphabetical", "illustration", "table")},
}
_SPACES = re.compile(r"[ \t\r\n]+")

Properties = dict[str, str]


def read_blocks(file: InputFile) -> list[Block]:
    """Return every paragraph, empty ones too."""
    try:
        import odfdo
    except ImportError as error:
        raise missing_extra(file.name, "OpenDocument files", "odfdo") from error
    with archives.parsing(file.name):
        document = odfdo.Document(archives.unpacked(file.data(), file.name))
        for margin in document.styles.get_elements("//style:master-page/*"):
            if text := _words(margin):
                file.leave_out(1, FURNITURE, text)
        return with_whole_items(_Reader(document, file).blocks(document.body))


class _Reader:
    def __init__(self, document: Any, file: InputFile) -> None:
        self._document, self._file = document, file
        parts = (document.styles, document.content)
        styles = (style for part in parts for style in part.get_elements("//style:style"))
        self._styles = {
            (each.get_attribute("style:family"), each.get_attribute("style:name")): each for each in styles
        }
        self._fonts = {
            face.get_attribute("style:name"): face.get_attribute("svg:font-family")
            for part in parts
            for face in part.get_elements("//style:font-face")
        }
        self._inherited: dict[tuple[str, str | None], Properties] = {}
        self._number = 0

    def blocks(self, parent: Any) -> Iterator[Block]:
        for child in parent.children:
            if child.tag in ("text:p", "text:h"):
                yield from self._paragraph(child)
            elif child.tag in _LEFT_OUT or _attribute(child, "text:display") == "none":
                self._file.leave_out(
                    self._number + 1, _LEFT_OUT.get(child.tag, "hidden passage"), _words(child)
                )
            elif child.tag == "table:table":
                cells = child.get_elements(
                    "table:table-row/table:table-cell | */table:table-row/table:table-cell"
                )
                yield from office.table([list(self.blocks(cell)) for cell in cells])
            elif child.tag == "text:list-item":
                for place, block in enumerate(self.blocks(child)):
                    is_own = block.role == "paragraph" and block.text
                    yield replace(block, role="item", continues=place > 0) if is_own else block
            elif child.tag == "draw:image":
                self._file.leave_out(self._number + 1, "picture")
            else:
                yield from self.blocks(child)

    def _paragraph(self, element: Any) -> Iterator[Block]:
        self._number += 1
        properties = self._of_style("paragraph", _attribute(element, "text:style-name"))
        boxes: list[Any] = []
        spans = list(self._spans(element, properties, boxes))
        text = joined(spans, partial(self._file.leave_out, self._number))
        # One that is hidden or struck out must not pass for an empty one, which would separate texts.
        if text.strip() or not any(span.omitted and span.text for span in spans):
            depth = _attribute(element, "text:outline-level") or ""
            level = (int(depth[0]) if depth.isdecimal() else 1) if element.tag == "text:h" else None
            yield office.styled(text, self._number, properties.get("name", ""), listed=False, level=level)
        for box in boxes:
            yield from self.blocks(box)

    def _spans(self, element: Any, properties: Properties, boxes: list[Any]) -> Iterator[Span]:
        if element.tag == "text:span":
            properties = properties | self._of_style("text", _attribute(element, "text:style-name"))
        yield from self._characters(_SPACES.sub(" ", element.text or ""), properties)
        for child in element.children:
            if child.tag == "text:s":
                yield from self._characters(" " * min(int(_attribute(child, "text:c") or 1), 100), properties)
            elif child.tag == "text:change":  # where a deletion was; its text is kept elsewhere
                yield Span("", omitted="struck-out passage")
            elif child.tag in _CHARACTERS:
                yield from self._characters(_CHARACTERS[child.tag], properties)
            elif child.tag in _LEFT_OUT:
                yield Span(_words(child), omitted=_LEFT_OUT[child.tag])
            elif child.tag.startswith("draw:"):
                yield self._drawing(child, boxes)
            else:
                yield from self._spans(child, properties, boxes)
            yield from self._characters(_SPACES.sub(" ", child.tail or ""), properties)

    def _characters(self, text: str, properties: Properties) -> list[Span]:
        if text and properties.get("text:display") == "none":
            return [Span(text, omitted="hidden passage")]
        if text and properties.get("style:text-line-through-style", "none") != "none":
            return [Span(text, omitted="struck-out passage")]
        position = properties.get("style:text-position", "0")
        look: Look = (
            "lowered" if position.startswith(("sub", "-")) else "plain" if position[0] == "0" else "raised"
        )
        font = properties.get("style:font-name")
        return drawn(text.replace("\xad", ""), self._fonts.get(font) or font, look)

    def _drawing(self, element: Any, boxes: list[Any]) -> Span:
        from lxml import etree

        if box := element.get_elements("self::*[text:p[node()]] | draw:text-box"):
            boxes += box
            return Span("")
        for embedded in element.get_elements("draw:object[@xlink:href]"):
            path = f"{_attribute(embedded, 'xlink:href')}/content.xml".removeprefix("./")
            if path in self._document.container.parts:
                root = etree.fromstring(
                    self._document.container.get_part(path), etree.XMLParser(resolve_entities=False)
                )
                if etree.QName(root).localname == "math":
                    return Span(from_mathml(root))
        return Span("", omitted="embedded object" if element.get_elements("draw:object") else "picture")

    def _of_style(self, family: str, name: str | None) -> Properties:
        """Return a style's text properties, with those that it inherits, and as "name" what the user calls it."""
        if (family, name) not in self._inherited:
            self._inherited[family, name] = {}  # in case it inherits from itself
            if (style := self._styles.get((family, name))) is not None:
                found = dict(self._of_style(family, _attribute(style, "style:parent-style-name")))
                for own in style.get_elements("style:text-properties"):
                    found |= own.attributes
                if (
                    family == "paragraph"
                    and style.parent.tag != "office:automatic-styles"
                    and found.get("name") != "Caption"
                ):
                    found["name"] = _attribute(style, "style:display-name") or name or ""
                self._inherited[family, name] = found
        return self._inherited[family, name]


def _attribute(element: Any, name: str) -> str | None:
    return element.get_attribute_string(name)  # type: ignore[no-any-return]


def _words(element: Any) -> str:
    return " ".join(
        "".join(each.xpath(".//text()")) for each in element.get_elements(".//text:p | .//text:h")
    ).strip()
