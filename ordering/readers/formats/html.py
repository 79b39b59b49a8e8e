"""Finds the prose in an HTML page, as its reader sees it."""

import codecs
import logging
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from ordering.errors import ReadError
from ordering.readers.blocks import Block, Role, missing_extra, with_whole_items
from ordering.readers.decoding import decode
from ordering.readers.equations import from_mathml
from ordering.readers.formats.html_furniture import MOSTLY, holds_data, omission_of, prose_length, text_of
from ordering.readers.formats.html_styles import Style, Styles
from ordering.readers.inline import Look, Span, joined
from ordering.readers.input_file import InputFile
from ordering.readers.omissions import FURNITURE, OmissionKind
from ordering.readers.symbol_fonts import drawn


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HEADINGS = _words("h1 h2 h3 h4 h5 h6 dt summary legend")
_BLOCKS = _HEADINGS | _words(
    """address article aside blockquote body center dd details dialog div dl fieldset figcaption figure footer
    form header hgroup hr li main menu nav ol p pre section table td th tr ul"""
)
_ASIDES: dict[str, OmissionKind] = {"pre": "code block", "xmp": "code block", "figcaption": "caption"}
_NEVER_SHOWN = _words("datalist noembed noframes noscript rp script style template title")
_HIDDEN_CLASSES = _words("katex-mathml sr-only visually-hidden screen-reader-text")
_LOOKS: dict[str | None, Look] = {"super": "raised", "sub": "lowered"}
_NOTE_LINK = "boolean((descendant-or-self::a | parent::a)[contains(@href, '#')])"
_SIGN = re.compile(r"(?P<number>\d{1,3})|\[\d{1,3}\]|[↩^¶#]\ufe0e?")
_CHARSET = re.compile(rb"(?:charset|<\?xml[^>]{0,40}encoding)\s*=\s*[\"']?([\w-]{1,30})", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BLANK_LINE = re.compile(r"\n\s*\n")
_TOO_DEEP = "its markup is nested too deeply; save the page as plain text"

_log = logging.getLogger(__name__)


class _Context(NamedTuple):
    """What an element passes on to those inside it."""

    role: Role = "paragraph"
    look: Look = "plain"
    font: str | None = None
    in_link: bool = False
    item: Any = None  # the list item that it is in
    level: int = 1  # of the heading that it is in


def read_blocks(file: InputFile) -> list[Block]:
    data, name = file.data(), file.name
    text = decode(data, name, file.encoding or _declared_encoding(data, name))
    try:
        root = _parsed(text, name)
        if root is None:
            return []
        styles = Styles(root)
        mains = root.xpath("(//main | //*[@role='main'])[not(@hidden)]")
        main = mains[0] if len(mains) == 1 and text_of(mains[0]).strip() else root
        for line, outside in _outside(main):
            file.leave_out(line, FURNITURE, outside)
        return with_whole_items(_Page(main, styles, file).read())
    except ImportError as error:
        raise missing_extra(name, "HTML", error.name or "lxml") from error
    except RecursionError as error:
        raise ReadError(name, _TOO_DEEP) from error


def _parsed(text: str, name: str) -> Any:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = None
    with suppress(etree.LxmlError):  # the log has the cause
        # The parser drops whatever follows these end tags, though browsers show it.
        root = etree.fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", text).encode(), parser)
    if fatal := parser.error_log.filter_from_fatals():
        if fatal[0].type == etree.ErrorTypes.ERR_NO_MEMORY:
            raise MemoryError
        cause = f"this HTML cannot be parsed ({fatal[0].message.strip()}); save the page as plain text"
        raise ReadError(name, _TOO_DEEP if "depth" in cause else cause, fatal[0].line or None)
    return root


def _outside(main: Any) -> Iterator[tuple[int, str]]:
    """Yield the line and the text of each part of the body that is not in its main element."""
    for inner in (main, *main.iterancestors()):
        if (outer := inner.getparent()) is not None and outer.tag != "html":
            beside = [(each, text_of(each)) for each in outer if each is not inner]
            loose = [(outer, outer.text), *((each, each.tail) for each in outer)]
            yield from (
                (each.sourceline or 1, text) for each, text in beside + loose if text and text.strip()
            )


def _declared_encoding(data: bytes, name: str) -> str | None:
    """Return the page's own label, unless it is UTF-8: a page saved again as that often keeps its old label."""
    with suppress(UnicodeDecodeError):
        data.decode()
        return None
    if label := _CHARSET.search(data, 0, 4096):
        with suppress(LookupError, ValueError):
            encoding = codecs.lookup(label[1].decode()).name
            encoding = "cp1252" if encoding in ("iso8859-1", "ascii") else encoding  # as in browsers
            if not encoding.startswith("utf") and data.decode(encoding):
                _log.info("%s: read as %s, which the page declares; --encoding names another", name, encoding)
                return encoding
    return None


class _Page:
    def __init__(self, root: Any, styles: Styles, file: InputFile) -> None:
        self._root, self._styles, self._file = root, styles, file
        self._prose = prose_length(root)
        self._blocks: list[Block] = []
        self._spans: list[Span] = []
        self._linked = 0  # characters of the spans that are inside links
        self._line = 1
        self._latest_item = None

    def read(self) -> list[Block]:
        # A stack, since tags that are never closed can nest deeper than Python recurses.
        stack: list[tuple[Any, _Context, _Context | None]] = [(self._root, _Context(), None)]
        while stack:
            element, outer, inner = stack.pop()
            if inner is None:
                if element.tag in _BLOCKS:
                    self._flush(outer)
                if inner := self._enter(element, outer):
                    stack.append((element, outer, inner))
                    stack += [(child, inner, None) for child in reversed(element)]
                    continue
            elif element.tag in ("br", "q"):
                self._spans.append(Span("\n" if element.tag == "br" else "”"))
            if element.tag in _BLOCKS:
                self._flush(inner or outer)
            self._add(element.tail if stack else None, element, outer)
        self._flush(_Context())
        return self._blocks

    def _enter(self, element: Any, outer: _Context) -> _Context | None:
        """Read the start of an element. Return the context of its children, or None if they are not to be read."""
        tag, style = element.tag, self._styles.of(element)
        if tag in _NEVER_SHOWN:
            return None
        # Pages hide an equation's MathML, and show a drawing of it next to that.
        if tag == "math" or (len(element) == 1 and element[0].tag == "math" and _is_hidden(element, style)):
            self._add(from_mathml(element), element, outer)
            return None
        if element.get("aria-hidden") == "true" and element.xpath("boolean(preceding-sibling::*[1]/math)"):
            return None
        if kind := None if element is self._root else self._omission(element, style):
            self._start(element)
            self._spans.append(Span((element.get("alt") or text_of(element)).strip(), omitted=kind))
            return None
        if tag in _ASIDES or (tag == "table" and holds_data(element)):
            line, kind, listed = element.sourceline or 1, _ASIDES.get(tag, "table"), outer.item is not None
            self._blocks.append(
                Block(" ".join(element.itertext()), line, "aside", kind=kind, continues=listed)
            )
            return None
        inner = _Context(
            "heading" if tag in _HEADINGS else "item" if tag == "li" else outer.role,
            _LOOKS.get(style.get("vertical-align"), outer.look) if tag not in _BLOCKS else "plain",
            style.get("font-family", outer.font),
            outer.in_link or (tag == "a" and element.get("href") is not None),
            element if tag == "li" else outer.item,
            (int(tag[1]) if tag[1].isdecimal() else 7) if tag in _HEADINGS else outer.level,
        )
        self._add("“" if tag == "q" else None, element, inner)
        self._add(element.text, element, inner)
        return inner

    def _omission(self, element: Any, style: Style) -> OmissionKind | None:
        kind = omission_of(element, self._prose, is_block=element.tag in _BLOCKS)
        if not kind and element.tag not in ("html", "body") and _is_hidden(element, style):
            return "hidden passage"  # but a script shows the whole page once it has loaded
        if "line-through" in style.get("text-decoration", ""):
            return "struck-out passage"
        is_mark = style.get("vertical-align") == "super"
        if element.tag == "a" and (sign := _SIGN.fullmatch(text_of(element).strip())):
            is_mark = is_mark or not (
                sign["number"] and self._spans
            )  # a note starts with a link back to its mark
        return "note mark" if is_mark and element.xpath(_NOTE_LINK) else kind

    def _start(self, element: Any) -> None:
        if not self._spans:
            self._line = element.sourceline or 1

    def _add(self, text: str | None, element: Any, context: _Context) -> None:
        if text and (self._spans or not text.isspace()):
            self._start(element)
            text = _SPACES.sub(" ", text).replace("\xad", "")
            self._spans += drawn(text, context.font, context.look)
            self._linked += len(text.strip()) if context.in_link else 0

    def _flush(self, context: _Context) -> None:
        text = joined(self._spans, partial(self._file.leave_out, self._line))
        text = _SPACES.sub(lambda gap: "\n" * gap[0].count("\n") or " ", text).strip()
        role, linked = context.role, self._linked
        self._spans, self._linked = [], 0
        if text and role != "heading" and linked > MOSTLY * len(text) and not text.endswith("."):
            self._file.leave_out(self._line, FURNITURE, text)
        elif text:
            for part in _BLANK_LINE.split(text):
                listed = role == "item" and self._latest_item is not None
                continues = listed and context.item is self._latest_item
                self._blocks.append(
                    Block(part, self._line, role, apart=not listed, continues=continues, level=context.level)
                )
                self._latest_item = context.item if role == "item" else None


def _is_hidden(element: Any, style: Style) -> bool:
    return (
        element.get("hidden") is not None
        or style.get("display") == "none"
        or style.get("visibility") == "hidden"
        or not _HIDDEN_CLASSES.isdisjoint(element.get("class", "").split())
    )
