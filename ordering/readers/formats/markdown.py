"""Reduce Markdown to the text that its reader sees."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ordering.errors import BadRecord, ReadError
from ordering.readers.blocks import Block, as_lines, with_whole_items
from ordering.readers.formats.plain_text import is_blank, read_lines
from ordering.readers.inline import Look, Span, joined
from ordering.readers.input_file import InputFile
from ordering.readers.omissions import FURNITURE, OmissionKind, Report
from ordering.record import Record

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+) *\n[\w-]+ *[:=].*\n(?:.*\n){0,100}?(?:\1|\.\.\.) *(?=\n|$)")
_FOOTNOTE = re.compile(r"(\[\^[^\]\s]{1,40}\])")
_LABEL = re.compile(r"\[[ xX]\] +|\[![A-Za-z]+\]\s*")  # a task box, or the label of a call-out
_TAG = re.compile(r"</?([A-Za-z][\w-]*)")
# Any other word in angle brackets is taken to be the writer's text.
_FORMATTING = """
    a abbr b big blockquote center cite code dd details div dl em font hr i img ins kbd li mark ol p q section
    small span strong sub sup tt u ul wbr
"""
_FORMATTING_TAGS = frozenset(_FORMATTING.split())
_STRUCK_TAGS = ("del", "s", "strike")
_HIDDEN = re.compile(r"(?i)\shidden[\s=>]|display\s*:\s*none")
_LOOKS: dict[str, Look] = {"sup": "raised", "sub": "lowered"}
_DEEPEST = 200  # of the parser's levels; a list inside a list takes two


def holds_only_data(file: InputFile) -> bool:
    """Return whether there is a table or a fenced block and no prose, in which case that is the input."""
    roles = {block.role for block in read_blocks(file)}
    file.omitted.clear()
    return "aside" in roles and roles.isdisjoint(("paragraph", "item"))


def read_records(file: InputFile) -> tuple[str, list[Record | BadRecord]]:
    return read_lines(as_lines(read_blocks(file), file), file)


def read_blocks(file: InputFile) -> list[Block]:
    lines = list(file.lines(keep=True, fences=True))
    source = "\n".join(line.text for line in lines)
    if front := _FRONT_MATTER.match(source):
        file.leave_out(1, FURNITURE, front[0])
        source = "\n" * front[0].count("\n") + source[front.end() :]
    # A note of one word would pass for the address of a link, and its marks for that link's text.
    tokens = _parser().parse(re.sub(r"(?m)^\[\^[^\]\s]+\]: *\S+ *$", r"\g<0> .", source))
    loose = _in_lists_with_long_items(tokens)
    blocks, end, depth = [], 0, 0
    for index, token in enumerate(tokens):
        depth += token.nesting * token.type.startswith("list_item")
        if token.map is None:
            continue
        start, following = token.map
        if token.level >= _DEEPEST - 2:  # the parser would drop what lies deeper
            raise ReadError(
                file.name, f"lists and quotations are nested about {_DEEPEST // 2} deep", start + 1
            )
        found = _block(token, tokens[max(index - 2, 0) : index], partial(file.leave_out, lines[start].number))
        if found is None:
            continue
        is_aside = found.role == "aside"
        spaced = start > end and any(is_blank(line.text.replace(">", "")) for line in lines[end:start])
        found = replace(
            found,
            text="\n".join(line.text for line in lines[start:following]) if is_aside else found.text,
            line=lines[start].number,
            apart=(spaced or is_aside) and index not in loose,
            fault=next((line.fault for line in lines[start:following] if line.fault), None),
            continues=depth > 0 and found.role in ("paragraph", "aside"),
        )
        if found.text or found.fault:
            blocks.append(found)
            end = following
    return with_whole_items(blocks)


def _in_lists_with_long_items(tokens: Sequence[Token]) -> set[int]:
    """Return the tokens of each list whose blank lines part an item's paragraphs, and so do not part texts."""
    found: set[int] = set()
    start = depth = 0
    is_long = False
    for index, token in enumerate(tokens):
        if token.type.endswith("_list_open") and not depth:
            start, is_long = index, False
        depth += token.nesting * ("_list_" in token.type)
        is_further = token.type in ("paragraph_open", "fence", "code_block", "table_open")
        is_long = is_long or (is_further and tokens[index - 1].type != "list_item_open")
        if token.type.endswith("_list_close") and not depth and is_long:
            found.update(range(start + 4, index))  # after the list's first paragraph
    return found


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST}).enable(["table", "strikethrough"])
    parser.validateLink = lambda url: True  # type: ignore[method-assign]  # no address is ever used
    return parser


def _block(token: Token, above: Sequence[Token], report: Report) -> Block | None:
    if token.type in ("fence", "code_block", "table_open"):
        return Block("", 0, "aside", kind="table" if token.type == "table_open" else "code block")
    if token.type == "html_block":
        return _html(token.content, report)
    if token.type != "inline" or above[-1].type in ("th_open", "td_open"):
        return None
    if (note := _FOOTNOTE.match(token.content)) and token.content.startswith(":", note.end()):
        for text in re.split(r"(?m)^\[\^[^\]\s]+\]:", token.content)[1:]:
            report("note", text)
        return None
    text = _visible(token, report)
    if above[-1].type == "heading_open":
        # A rule typed straight below a paragraph makes it a heading, by accident.
        accident = above[-1].markup in ("-", "=") and ("\n" in text or text.endswith("."))
        return Block(text, 0, "paragraph" if accident else "heading", level=int(above[-1].tag[1]))
    if label := _LABEL.match(text):
        text = text[label.end() :]
    return Block(text, 0, "item" if above[0].type == "list_item_open" else "paragraph")


def _html(source: str, report: Report) -> Block:
    """Return an HTML block. Only simple wrappers, such as <p> and <div>, are looked into."""
    tags = {tag.lower() for tag in _TAG.findall(source)}
    if not tags <= {*_FORMATTING_TAGS, *_STRUCK_TAGS, "br"}:
        return Block("", 0, "aside", kind="table" if "table" in tags else "code block")
    return Block(_visible(_parser().parseInline(source)[0], report), 0)


def _visible(inline: Token, report: Report) -> str:
    lines = joined(_spans(inline.children or []), report).split("\n")
    return "\n".join(text for line in lines if (text := line.strip()))


def _spans(tokens: Sequence[Token]) -> Iterator[Span]:
    look: Look = "plain"
    unseen: OmissionKind | None = None
    until = ""  # the tag whose end ends that
    for token in tokens:
        found = _TAG.match(token.content) if token.type == "html_inline" else None
        tag = found[1].lower() if found else "s" if token.type in ("s_open", "s_close") else ""
        closes = token.type == "s_close" or token.content.startswith("</")
        if tag and closes and tag == until:
            unseen, until = None, ""
        elif tag == "img" or token.type == "image":
            yield Span(token.content if token.type == "image" else "", omitted="picture")
        elif tag and not (closes or unseen) and (tag in _STRUCK_TAGS or _HIDDEN.search(token.content)):
            unseen, until = "struck-out passage" if tag in _STRUCK_TAGS else "hidden passage", tag
        elif token.type in ("softbreak", "hardbreak") or tag == "br":
            yield Span("\n")
        elif tag in _LOOKS:
            look = "plain" if closes else _LOOKS[tag]
        elif token.type == "text":
            for place, text in enumerate(_FOOTNOTE.split(token.content)):
                yield Span(text, look, "note mark" if place % 2 else unseen)
        elif token.type == "code_inline" or (tag and tag not in (*_FORMATTING_TAGS, *_STRUCK_TAGS)):
            yield Span(token.content, look, unseen)
        elif token.content.startswith("<!--"):
            yield Span(token.content, omitted="comment")
