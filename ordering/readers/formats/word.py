"""Reads the paragraphs of a Word document, as its reader sees them."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from ordering.readers import archives, office
from ordering.readers.blocks import Block, missing_extra, with_whole_items
from ordering.readers.equations import from_omml
from ordering.readers.inline import Look, Span, joined
from ordering.readers.input_file import InputFile
from ordering.readers.omissions import FURNITURE, OmissionKind
from ordering.readers.symbol_fonts import drawn

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_EQUATION = "{http://schemas.openxmlformats.org/officeDocument/2006/math}oMath"
_FALLBACK = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"  # a second copy of a text box
)
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_OBJECTS: dict[str, OmissionKind] = {
    "drawing": "picture",
    "pict": "picture",
    "object": "embedded object",
    "altChunk": "embedded object",
    "rt": "note",  # a reading, set above a word
}
# The other parts of the file that hold text, by the element of each entry.
_PARTS: dict[str, OmissionKind] = {
    "footnote": "note",
    "endnote": "note",
    "comment": "comment",
    "hdr": FURNITURE,
    "ftr": FURNITURE,
}
_OFF = ("0", "false", "off")
_SMALL = 19  # half points
_LEAST_SHIFT = 5  # half points, for text that was raised or lowered by hand and keeps its size

Properties = dict[str, Any]  # a run's elements, by name


def read_blocks(file: InputFile) -> list[Block]:
    """Return every paragraph, empty ones too."""
    try:
        import docx
    except ImportError as error:
        raise missing_extra(file.name, "Word files", "python-docx") from error
    with archives.parsing(file.name):
        document = docx.Document(archives.unpacked(file.data(), file.name))
        reader = _Reader(document, file)
        blocks = with_whole_items(reader.blocks(document.element.body))
        reader.leave_out_other_parts()
        return blocks


class _Reader:
    def __init__(self, document: Any, file: InputFile) -> None:
        self._document, self._file = document, file
        self._styles = {each.get(f"{_W}styleId"): each for each in document.styles.element.iter(f"{_W}style")}
        self._inherited: dict[tuple[str | None, str], Properties] = {}
        self._number = 0
        self._initial = ""  # Word keeps a drop cap in a paragraph of its own
        self._cited: dict[tuple[str, str], int] = {}  # the paragraph of each note and comment

    def blocks(self, parent: Any) -> Iterator[Block]:
        for child in parent:
            if child.tag == f"{_W}p":
                yield from self._paragraph(child)
            elif child.tag == f"{_W}tbl":
                cells = (
                    cell for cell in child.iter(f"{_W}tc") if next(cell.iterancestors(child.tag)) is child
                )
                yield from office.table([list(self.blocks(cell)) for cell in cells])
            elif child.tag == f"{_W}altChunk":
                self._file.leave_out(self._number + 1, "embedded object")
            elif child.tag != _FALLBACK:
                yield from self.blocks(child)

    def leave_out_other_parts(self) -> None:
        from docx.oxml import parse_xml

        for relation in self._document.part.rels.values():
            if (
                relation.reltype.endswith(("notes", "/comments", "/header", "/footer"))
                and not relation.is_external
            ):
                for entry in parse_xml(relation.target_part.blob).iter(*(_W + name for name in _PARTS)):
                    lines = (
                        "".join(each.text or "" for each in p.iter(f"{_W}t")) for p in entry.iter(f"{_W}p")
                    )
                    if text := " ".join(lines).strip():
                        number = self._cited.get((_name(entry), entry.get(f"{_W}id")), 1)
                        self._file.leave_out(number, _PARTS[_name(entry)], text)

    def _paragraph(self, element: Any) -> Iterator[Block]:
        if _value(element.find(f"{_W}pPr/{_W}framePr"), "dropCap") in ("drop", "margin"):
            self._initial = "".join(each.text or "" for each in element.iter(f"{_W}t"))
            return
        self._number += 1
        style = _value(element.find(f"{_W}pPr/{_W}pStyle"))
        boxes: list[Any] = []
        spans = [Span(self._initial), *self._spans(element, self._of_style(style, "rPr"), boxes)]
        self._initial = ""
        text = joined(spans, partial(self._file.leave_out, self._number))
        # One that is hidden or struck out must not pass for an empty one, which would separate texts.
        if text.strip() or not any(span.omitted and span.text for span in spans):
            layout = self._of_style(style, "pPr") | _properties(element.find(f"{_W}pPr"))
            listed = "numPr" in layout and _value(layout["numPr"].find(f"{_W}numId")) not in (None, "0")
            name = _value(self._styles[style].find(f"{_W}name")) if style in self._styles else None
            yield office.styled(text, self._number, name or "", listed=listed)
        for box in boxes:
            yield from self.blocks(box)

    def _spans(self, element: Any, properties: Properties, boxes: list[Any]) -> Iterator[Span]:
        """Yield the text below an element. The library's own `text` loses tracked insertions."""
        if element.tag == f"{_W}r":
            own = _properties(element.find(f"{_W}rPr"))
            properties = properties | self._of_style(_value(own.get("rStyle")), "rPr") | own
        for child in element:
            name = _name(child)
            if name in ("t", "delText", "sym") or name in _CHARACTERS:
                yield from _characters(child, properties)
            elif child.tag == _EQUATION:
                yield Span(from_omml(child))
            elif name in ("del", "moveFrom"):
                text = "".join(span.text for span in self._spans(child, properties, []))
                yield Span(text or " ", omitted="struck-out passage")
            elif name.endswith("Reference"):
                self._cited[name.removesuffix("Reference"), child.get(f"{_W}id")] = self._number
            elif name in _OBJECTS:
                inside = [box for box in child.iter(f"{_W}txbxContent") if _is_outermost(box, child)]
                boxes += inside
                if not inside:
                    yield Span("", omitted=_OBJECTS[name])
            elif not name.endswith("Pr") and child.tag != _FALLBACK:
                yield from self._spans(child, properties, boxes)

    def _of_style(self, style: str | None, group: str) -> Properties:
        """Return the properties that a style gives, with those of the styles that it is based on."""
        if (style, group) not in self._inherited:
            self._inherited[style, group] = {}  # in case it is based on itself
            if (element := self._styles.get(style)) is not None:
                base = self._of_style(_value(element.find(f"{_W}basedOn")), group)
                self._inherited[style, group] = base | _properties(element.find(_W + group))
        return self._inherited[style, group]


def _characters(element: Any, properties: Properties) -> list[Span]:
    name = _name(element)
    if name == "sym":
        text, font = chr(int(element.get(f"{_W}char", "FFFD"), 16)), element.get(f"{_W}font")
    else:
        text = _CHARACTERS.get(name) or element.text or ""
        font = properties["rFonts"].get(f"{_W}ascii") if "rFonts" in properties else None
    on = {
        key
        for key in ("vanish", "strike", "dstrike")
        if key in properties and _value(properties[key]) not in _OFF
    }
    if on:
        return (
            [Span(text, omitted="hidden passage" if "vanish" in on else "struck-out passage")] if text else []
        )
    return drawn(text, font, _look(properties))


def _look(properties: Properties) -> Look:
    alignment, position = _value(properties.get("vertAlign")), _value(properties.get("position")) or ""
    shift = int(position) if position.removeprefix("-").isdecimal() else 0
    size = _value(properties.get("sz")) or ""
    least = 1 if size.isdecimal() and int(size) <= _SMALL else _LEAST_SHIFT
    if alignment == "superscript" or shift >= least:
        return "raised"
    return "lowered" if alignment == "subscript" or shift <= -least else "plain"


def _is_outermost(box: Any, drawing: Any) -> bool:
    return next(box.iterancestors(drawing.tag, box.tag, _FALLBACK)) is drawing


def _properties(element: Any) -> Properties:
    return {} if element is None else {_name(child): child for child in element}


def _name(element: Any) -> str:
    return str(element.tag).removeprefix(_W)


def _value(element: Any, name: str = "val") -> str | None:
    return None if element is None else element.get(_W + name)
