"""Reduce Markdown to the text that its reader sees."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ordering.errors import BadRecord
from ordering.readers.blocks import Block, Role, as_lines
from ordering.readers.formats.plain_text import is_blank, read_lines
from ordering.readers.input_file import InputFile
from ordering.readers.superscripts import superscript
from ordering.record import Record

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n[\w-]+ *[:=].*\n(?:.*\n){0,100}?(?:\1|\.\.\.) *(?=\n|$)")
_FOOTNOTE = re.compile(r"\[\^[^\]\s]{1,40}\]")
_LABEL = re.compile(r"\[[ xX]\] +|\[![A-Za-z]+\]\s*")  # a task box, or the label of a call-out
_TAG = re.compile(r"</?([A-Za-z][\w-]*)")
# Any other word in angle brackets is taken to be the writer's text.
_FORMATTING = """
    a abbr b big blockquote center cite code dd details div dl em font hr i img ins kbd li mark ol p q section
    small span strong sub sup tt u ul wbr
"""
_FORMATTING_TAGS = frozenset(_FORMATTING.split())
_STRUCK_TAGS = ("del", "s", "strike")
_DEEPEST = 60  # levels of lists and quotations


def holds_only_data(file: InputFile) -> bool:
    """Return whether there is a table or a fenced block and no prose, in which case that is the input."""
    roles = {block.role for block in read_blocks(file)}
    return "aside" in roles and roles.isdisjoint(("paragraph", "item"))


def read_records(file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    return read_lines(as_lines(read_blocks(file), file.name), file)


def read_blocks(file: InputFile) -> list[Block]:
    lines = list(file.lines(keep=True, fences=True))
    source = "\n".join(line.text for line in lines)
    if front := _FRONT_MATTER.match(source):
        source = "\n" * front[0].count("\n") + source[front.end() :]
    tokens = _parser().parse(source)
    blocks = []
    end = 0
    for index, token in enumerate(tokens):
        if token.map is None or not (found := _content(token, tokens[max(index - 2, 0) : index])):
            continue
        (role, text), (start, following) = found, token.map
        apart = start > end and any(is_blank(line.text.replace(">", "")) for line in lines[end:start])
        fault = next((line.fault for line in lines[start:following] if line.fault), None)
        if text or role == "aside":
            blocks.append(Block(text, lines[start].number, role, apart, fault=fault))
            end = following
    return blocks


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # no address is ever used
    return parser


def _content(token: Token, above: Sequence[Token]) -> tuple[Role, str] | None:
    if token.type in ("fence", "code_block", "table_open"):
        return "aside", ""
    if token.type == "html_block":
        return _html(token.content)
    if token.type != "inline" or above[-1].type in ("th_open", "td_open"):
        return None
    if (note := _FOOTNOTE.match(token.content)) and token.content.startswith(":", note.end()):
        return None
    text = _visible(token)
    if above[-1].type == "heading_open":
        # A rule typed straight below a paragraph makes it a heading, by accident.
        accident = above[-1].markup in ("-", "=") and ("\n" in text or text.endswith("."))
        return "paragraph" if accident else "heading", text
    if label := _LABEL.match(text):
        text = text[label.end() :]
    return "item" if above[0].type == "list_item_open" else "paragraph", text


def _html(source: str) -> tuple[Role, str] | None:
    """Return the role and text of an HTML block. Only simple wrappers, such as <p> and <div>, are looked into."""
    if not {tag.lower() for tag in _TAG.findall(source)} <= {*_FORMATTING_TAGS, "br"}:
        return "aside", ""
    return "paragraph", _visible(_parser().parseInline(source)[0])


def _visible(inline: Token) -> str:
    lines = "".join(_pieces(inline.children or [])).split("\n")
    return "\n".join(text for line in lines if (text := line.strip()))


def _pieces(tokens: Sequence[Token]) -> Iterator[str]:
    struck = raised = False
    last = " "
    removed = False  # whether something was taken out, so that the spaces on either side of it meet
    for token in tokens:
        piece = ""
        tag = (
            found[1].lower() if token.type == "html_inline" and (found := _TAG.match(token.content)) else None
        )
        if token.type in ("s_open", "s_close") or tag in _STRUCK_TAGS:
            struck = token.type == "s_open" or (tag is not None and not token.content.startswith("</"))
        elif token.type in ("softbreak", "hardbreak") or tag == "br":
            piece = "\n"
        elif tag == "sup":
            raised = not token.content.startswith("</")
        elif token.type == "text":
            piece = superscript(token.content, last) if raised else _FOOTNOTE.sub("", token.content)
        elif token.type == "code_inline" or (tag and tag not in _FORMATTING_TAGS):
            piece = token.content
        if struck or not piece:
            removed = True
            continue
        yield piece.lstrip(" ") if removed and last.endswith(" ") else piece
        last, removed = piece, False
