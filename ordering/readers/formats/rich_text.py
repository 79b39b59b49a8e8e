"""Reads the paragraphs of an RTF file, as its reader sees them.

striprtf decodes the text, but drops its formatting: a power would land on the line, and hidden text would show. So
the file is first given marks, which come through as characters and say where the formatting changes.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from ordering.errors import ReadError
from ordering.limits import MAX_NESTING
from ordering.readers import office
from ordering.readers.blocks import Block, missing_extra, with_whole_items
from ordering.readers.inline import Look, Span, joined
from ordering.readers.input_file import InputFile
from ordering.readers.omissions import FURNITURE, OmissionKind
from ordering.readers.symbol_fonts import drawn

_TOKEN = re.compile(r"\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'..|\\.|[{}]|[^\\{}]+", re.DOTALL)
_GROUP = re.compile(r"\{\s*(?:\\\*\s*)?\\([a-zA-Z]+)")
_MARK = re.compile("\ufdd0(\\d+)\ufdd1")  # Unicode keeps these two for a program's own use
_FONT = re.compile(r"\\f(\d+)[^;]{0,200}?[ }](Symbol|W\w+dings[ \d]*)[;{]")
_STYLE = re.compile(r"\{\\s(\d+)\\[^;{}]{0,1000}? ([^;{}\\]+);")
_LOOKS: dict[str, Look] = {
    "super": "raised",
    "up": "raised",
    "sub": "lowered",
    "dn": "lowered",
    "nosupersub": "plain",
}
# Groups that are no part of the text. Those without a kind are not seen either.
_GROUPS: dict[str, OmissionKind | None] = {
    **dict.fromkeys(
        ("fldinst", "nonshppict", "listtext", "pntext", "listtable", "stylesheet", "info", "nonesttables")
    ),
    **{f"{place}{side}": FURNITURE for place in ("header", "footer") for side in ("", "l", "r", "f")},
    "footnote": "note",
    "annotation": "comment",
    "pict": "picture",
    "shppict": "picture",
    "NeXTGraphic": "picture",
    "shp": "embedded object",
    "object": "embedded object",
    "mmath": "equation",
}
_DAMAGED = "this RTF file is damaged; save it again, or as plain text"


@dataclass(frozen=True, slots=True)
class _Format:
    look: Look = "plain"
    hidden: bool = False
    struck: bool = False
    font: str | None = None  # if it is a symbol font
    style: str = ""
    listed: bool = False
    in_table: bool = False


_Event = _Format | Span | str  # a change of format, an omission, or the word that ends a paragraph


def read_blocks(file: InputFile) -> list[Block]:
    """Return every paragraph, empty ones too."""
    try:
        from striprtf.striprtf import rtf_to_text
    except ImportError as error:
        raise missing_extra(file.name, "RTF", "striprtf") from error
    source = file.data().decode("latin-1")
    events: list[_Event] = []
    marked = re.sub("[\x80-\xff]+", _escaped, "".join(_marked(source, events, file.name)))
    charset = re.match(r"\{\\rtf1?\\(mac|pca?)\b", source)
    encoding = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}[charset[1]] if charset else "cp1252"
    try:
        text = rtf_to_text(marked, file.encoding or encoding)  # type: ignore[no-untyped-call]
        text = text.encode("utf-16", "surrogatepass").decode("utf-16")  # an emoji comes in two halves
        return with_whole_items(_blocks(_MARK.split(text), events, file))
    except UnicodeError as error:
        cause = f"its text is not valid in the encoding that it declares ({error}); save it as .docx"
        raise ReadError(file.name, cause) from error
    except (ValueError, LookupError, TypeError, OverflowError) as error:
        raise ReadError(file.name, _DAMAGED) from error


def _escaped(run: re.Match[str]) -> str:
    """Spell bytes that RTF wants escaped. Scripts write UTF-8 there, whatever code page the file declares."""
    data = run[0].encode("latin-1")
    if (text := data.decode(errors="ignore")).encode() != data:
        return "".join(f"\\'{byte:x}" for byte in data)
    return r"{\uc0" + "".join(rf"\u{ord(character)}" for character in text) + " }"


def _tokens(source: str, start: int = 0) -> Iterator[re.Match[str]]:
    while token := _TOKEN.match(source, start):
        start = token.end() + (max(int(token[2] or 0), 0) if token[1] == "bin" else 0)
        yield token


def _marked(source: str, events: list[_Event], name: str) -> Iterator[str]:
    """Yield the source with a mark for each event, and without the groups that are not text."""

    def mark(event: _Event) -> str:
        events.append(event)
        return rf"{{\uc0\u64976 {len(events) - 1}\u64977 }}"

    fonts, styles = dict(_FONT.findall(source)), dict(_STYLE.findall(source))
    stack, tokens = [_Format()], _tokens(source)
    for token in tokens:
        was = stack[-1]
        group = _GROUP.match(source, token.start())
        if group and group[1] == "fonttbl":  # as it is, for it names the encodings
            yield "{" + "".join(_rest_of_group(tokens))
            continue
        if group and group[1] in _GROUPS:
            words = "".join(each for each in _rest_of_group(tokens) if each[0] not in "\\{}")
            if kind := _GROUPS[group[1]]:
                yield mark(Span(words if kind in ("note", "comment", FURNITURE) else "", omitted=kind))
            elif group[1] in ("listtext", "pntext"):
                yield mark("item")
            continue
        if token[1] in ("par", "cell", "nestcell", "sect", "page", "row", "nestrow") or token[0] in (
            "\\\n",
            "\\\r",
        ):
            yield mark(token[1] or "par")
            continue
        yield _as_places(token[0]) if was.font else token[0]
        if token[0] == "{":
            stack.append(was)
            if len(stack) > MAX_NESTING:
                raise ReadError(name, f"its groups are nested more than {MAX_NESTING} deep; save it as .docx")
        elif token[0] == "}":
            stack.pop()
            if len(stack) <= 1:
                return
        elif token[1]:
            stack[-1] = _changed(was, token[1], token[2], fonts, styles)
        if stack[-1] != was:
            yield mark(stack[-1])
    raise ReadError(name, "this RTF file is cut short; get it again")


def _rest_of_group(tokens: Iterator[re.Match[str]]) -> Iterator[str]:
    depth = 1
    while depth and (token := next(tokens, None)):
        depth += (token[0] == "{") - (token[0] == "}")
        yield token[0]


def _as_places(token: str) -> str:
    """Keep a symbol font's bytes from being decoded as letters."""
    return (
        rf"{{\uc0\u{0xF000 + int(token[2:], 16)} }}"
        if re.fullmatch(r"\\'[89a-fA-F][\da-fA-F]", token)
        else token
    )


def _changed(
    now: _Format, word: str, number: str | None, fonts: dict[str, str], styles: dict[str, str]
) -> _Format:
    on = number != "0"
    match word:
        case "plain":
            return _Format(style=now.style, listed=now.listed, in_table=now.in_table)
        case "pard":
            return replace(now, style="", listed=False, in_table=False)
        case "v":
            return replace(now, hidden=on)
        case "strike" | "striked" | "deleted":
            return replace(now, struck=on)
        case "f":
            return replace(now, font=fonts.get(number or ""))
        case "s":
            return replace(now, style=styles.get(number or "", ""))
        case "ls":
            return replace(now, listed=on)
        case "intbl":
            return replace(now, in_table=True)
    return replace(now, look=_LOOKS[word] if on else "plain") if word in _LOOKS else now


def _blocks(pieces: list[str], events: list[_Event], file: InputFile) -> Iterator[Block]:
    """Yield the paragraphs of the decoded text, in which pieces of text and the numbers of events alternate."""
    now, number, listed = _Format(), 1, False
    spans: list[Span] = []
    cells: list[list[Block]] = [[]]
    for text, event in zip(pieces[::2], [*(events[int(each)] for each in pieces[1::2]), "end"], strict=True):
        if text and (now.hidden or now.struck):
            spans.append(Span(text, omitted="hidden passage" if now.hidden else "struck-out passage"))
        elif text:
            spans += drawn(text.replace("\xad", ""), now.font, now.look)
        if isinstance(event, _Format):
            now = event
        elif isinstance(event, Span):
            spans.append(event)
        elif event == "item":
            listed = True
        elif not event.endswith("row"):
            text = joined(spans, partial(file.leave_out, number))
            seen = text.strip() or not any(span.omitted and span.text for span in spans)
            blocks = [office.styled(text, number, now.style, listed=listed or now.listed)] if seen else []
            if event.endswith("cell") or (now.in_table and event != "end"):
                cells[-1] += blocks
                cells += [[]] * event.endswith("cell")
            else:
                yield from office.table([cell for cell in cells if cell])
                yield from blocks
                cells = [[]]
            spans, number, listed = [], number + 1, False
