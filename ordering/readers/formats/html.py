"""Find the prose in an HTML page, without its menus, scripts, tables and other furniture."""

import codecs
import logging
import re
from contextlib import suppress
from typing import Any

from ordering.errors import ReadError
from ordering.readers.blocks import LONGEST_CELL, Block, Role, missing_extra
from ordering.readers.decoding import decode
from ordering.readers.input_file import InputFile
from ordering.readers.superscripts import superscript


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HEADINGS = _words("h1 h2 h3 h4 h5 h6 dt summary legend")
_BLOCKS = _HEADINGS | _words(
    """address article aside blockquote body center dd details dialog div dl fieldset figcaption figure footer
    form header hgroup hr li main menu nav ol p pre section table td th tr ul"""
)
_ASIDES = _words("pre figcaption xmp")
_UNREAD = _words(
    """address annotation aside audio button canvas datalist del dialog footer iframe label menu nav noembed
    noframes noscript object rp rt s script select strike style svg template textarea title video"""
)
_UNREAD_ROLES = _words(
    """alertdialog banner complementary contentinfo dialog doc-bibliography doc-endnotes doc-footnote
    doc-noteref menu menubar navigation search toolbar"""
)
# Words in a class or an id, by which pages mark their furniture when they do not use the tags for it.
_FURNITURE = _words(
    """advert advertisement breadcrumb breadcrumbs byline caption comments consent cookie cookies copyright
    editsection footer footnotes masthead menu nav navbar navbox navigation newsletter pagination references
    reflist share sidebar toc"""
)
_HIDDEN_CLASSES = _words("sr-only visually-hidden screen-reader-text")
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_CHARSET = re.compile(rb"(?:charset|<\?xml[^>]{0,40}encoding)\s*=\s*[\"']?([\w-]{1,30})", re.IGNORECASE)
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BLANK_LINE = re.compile(r"\n\s*\n")
_MOSTLY = 0.8

_log = logging.getLogger(__name__)


def read_blocks(file: InputFile) -> list[Block]:
    data, name = file.data(), file.name
    text = decode(data, name, file.encoding or _declared_encoding(data, name))
    try:
        from lxml import etree
    except ImportError as error:
        raise missing_extra(name, "HTML", "lxml") from error
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    try:
        # The parser drops whatever follows these end tags, though browsers show it.
        root = etree.fromstring(re.sub(r"(?i)</(?:html|body)\s*>", "", text).encode(), parser)
    except etree.LxmlError as error:
        raise ReadError(name, f"this HTML cannot be parsed ({error}); save the page as plain text") from error
    if fatal := parser.error_log.filter_from_fatals():
        cause = f"this HTML cannot be parsed ({fatal[0].message.strip()}); save the page as plain text"
        raise ReadError(name, cause, fatal[0].line or None)
    if root is None:
        return []
    mains = root.xpath("(//main | //*[@role='main'])[not(@hidden)]")
    if len(mains) == 1 and (blocks := _Page(mains[0]).read()):
        return blocks
    return _Page(root).read()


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
    def __init__(self, root: Any) -> None:
        self._root = root
        self._prose = _prose_length(root)
        self._blocks: list[Block] = []
        self._pieces: list[str] = []
        self._linked = 0  # characters of the pieces that are inside links
        self._line = 1

    def read(self) -> list[Block]:
        # A stack, since tags that are never closed can nest deeper than Python recurses.
        stack: list[tuple[Any, Role, bool, bool]] = [(self._root, "paragraph", False, True)]
        while stack:
            element, outer, in_link, opening = stack.pop()
            tag = element.tag
            role: Role = "heading" if tag in _HEADINGS else "item" if tag == "li" else outer
            if not opening:
                self._close(element, role)
                self._add(element.tail if stack else None, element, in_link)
                continue
            if tag in _BLOCKS:
                self._flush(outer)
            stack.append((element, outer, in_link, False))
            if tag in _ASIDES or (tag == "table" and _holds_data(element)):
                self._blocks.append(Block("", element.sourceline or 1, "aside"))
            elif tag == "sup":
                if not element.xpath("boolean(.//a[starts-with(@href, '#')])"):  # else it leads to a note
                    self._add(superscript(_text(element), "".join(self._pieces[-2:])), element, in_link)
            elif element is self._root or not self._is_furniture(element):
                in_link = in_link or (tag == "a" and element.get("href") is not None)
                self._add("“" if tag == "q" else None, element, in_link)
                self._add(element.text, element, in_link)
                stack += [(child, role, in_link, True) for child in reversed(element)]
        self._flush("paragraph")
        return self._blocks

    def _close(self, element: Any, role: Role) -> None:
        if element.tag in _BLOCKS:
            self._flush(role)
        elif element.tag == "br":
            self._pieces.append("\n")
        elif element.tag == "q" and not self._is_furniture(element):
            self._pieces.append("”")

    def _add(self, text: str | None, element: Any, in_link: bool) -> None:
        if text:
            if not self._pieces:
                self._line = element.sourceline or 1
            self._pieces.append(_SPACES.sub(" ", text).replace("\xad", ""))
            self._linked += len(self._pieces[-1].strip()) if in_link else 0

    def _flush(self, role: Role) -> None:
        text = _SPACES.sub(lambda gap: "\n" * gap[0].count("\n") or " ", "".join(self._pieces)).strip()
        is_menu = role != "heading" and self._linked > _MOSTLY * len(text) and not text.endswith(".")
        self._pieces, self._linked = [], 0
        if text and not is_menu:
            for part in _BLANK_LINE.split(text):
                listed = role == "item" and bool(self._blocks) and self._blocks[-1].role == "item"
                self._blocks.append(Block(part, self._line, role, apart=not listed))

    def _is_furniture(self, element: Any) -> bool:
        tag, classes = element.tag, element.get("class", "")
        if (
            element.get("hidden") is not None
            or _HIDDEN_STYLE.search(element.get("style", ""))
            or _HIDDEN_CLASSES.intersection(classes.split())
        ):
            return tag not in ("html", "body")  # a script shows the page once it has loaded
        if tag == "code" and element.getparent().tag != "p":  # a listing, not a word in a sentence
            return "\n" in _text(element).strip()
        if tag in _UNREAD or element.get("role") in _UNREAD_ROLES:
            return tag not in ("nav", "aside") or not self._holds_the_article(element)  # it was never closed
        if tag == "header":
            named = next(element.iterancestors("article", "main"), None) is None
            return named and not self._holds_the_article(element)
        words = re.findall("[A-Z]?[a-z]+", f"{classes} {element.get('id', '')}")
        if tag not in _BLOCKS or tag == "body":  # a link to the "references" is still a word of its sentence
            return "editsection" in words
        return not _FURNITURE.isdisjoint(map(str.lower, words)) and not self._holds_the_article(element)

    def _holds_the_article(self, element: Any) -> bool:
        """Return whether it holds most of the prose, as the page's wrapper with a class like "with-sidebar" does."""
        if element.tag in ("nav", "aside"):
            return element.find(".//main") is not None or 0 < self._prose == _prose_length(element)
        return element.find(".//main") is not None or _prose_length(element) > _MOSTLY * self._prose


def _holds_data(table: Any) -> bool:
    """Return whether a table holds data. Old pages and e-mails lay their prose out in tables."""
    if table.get("role") == "presentation" or table.find(".//table") is not None:
        return False
    if table.xpath("boolean(.//th | caption)"):
        return True
    cells = table.findall(".//td")
    return len(cells) > 1 and not any(
        len(_text(cell)) > LONGEST_CELL or cell.xpath("boolean(.//h1 | .//h2 | .//h3 | .//p[2])")
        for cell in cells
    )


def _prose_length(element: Any) -> int:
    return sum(len(_text(paragraph)) for paragraph in element.iter("p"))


def _text(element: Any) -> str:
    return "".join(element.itertext())
