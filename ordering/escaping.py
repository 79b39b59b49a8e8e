"""Escapes text for a terminal, Markdown, LaTeX and plots. Jinja does it for HTML."""

import re
import unicodedata
from functools import cache

# XML forbids most of these, UTF-8 cannot hold a surrogate, and the direction overrides reorder what follows them.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
_LINE_BREAK = re.compile(r"[\r\n]")
_NEGATIVE = re.compile(r"(?<![^\s\[(])-(?=\d)")

_MARKDOWN = re.compile(
    r"""(?P<interval> \[ -?[\d.]+ ,[ ] -?[\d.]+ \] (?![(\[:]) )  # no link, and too common to clutter
    | [\\`*_\[\]$~\#] | <(?![ ]) | &(?![ ])
    | :(?=//) | (?<=www)\.  # a bare address would become a link
    | ^[>=] | ^[-+](?!\d) | (?<=^\d)[.)](?!\d) | (?<=^\d\d)[.)](?!\d)""",
    re.VERBOSE,
)
_ENTITIES = {"<": "&lt;", "&": "&amp;"}  # not every renderer takes a backslash before these

# pylatexenc escapes everything else.
_LATEX = {
    **{character: "{" + character + "}" for character in "[]*"},  # after \\ they would be its arguments
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r'\texttt{"}',
    "`": r"\`{}",
}
# Matches a decomposed character. For many others, pylatexenc gives a command that fails without further packages.
_IN_STANDARD_FONTS = re.compile("[ -~‘’“”–—…£ßτρ−±×≤≥]|[A-Za-z][\u0300-\u0303\u0308\u030a\u030c\u0327]")


def printable(text: str) -> str:
    """Replace each control character but the line feed, and each lone surrogate, with U+FFFD."""
    return _UNPRINTABLE.sub("\ufffd", text)


def one_line(text: str) -> str:
    """Return the text printable, with single spaces for all white space."""
    return printable(" ".join(text.split()))


def on_one_line(sentence: str) -> str:
    """Return the sentence with a space for each line break, since text output has one sentence a line."""
    lines = _LINE_BREAK.split(sentence)
    return sentence if len(lines) == 1 else " ".join(filter(None, (line.strip(" \t") for line in lines)))


def with_minus(text: str) -> str:
    """Return the text with a true minus sign before each negative number."""
    return _NEGATIVE.sub("−", text)


def markdown(text: str) -> str:
    """Escape text for any line of Markdown. In a table, `as_markdown` escapes the bars."""
    return _MARKDOWN.sub(
        lambda match: match["interval"] or _ENTITIES.get(match[0], "\\" + match[0]), one_line(text)
    )


def latex(text: str) -> str:
    """Escape text as ASCII for any LaTeX engine. A character that its standard fonts lack becomes a code point."""
    escaped = "".join(map(_latex_character, unicodedata.normalize("NFC", one_line(text))))
    return re.sub(r"([-'])(?=\1)", r"\1{}", escaped)  # two in a row would fuse into a dash or a quote


@cache
def _latex_character(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex

    escaped = _LATEX.get(character) or unicode_to_latex(
        character, replacement_latex_protection="braces-after-macro", unknown_char_warning=False
    )
    if escaped.isascii() and _IN_STANDARD_FONTS.fullmatch(unicodedata.normalize("NFD", character)):
        return re.sub(r"\\ensuremath\{(.*)\}", r"$\1$", escaped)
    return f"{{[}}U+{ord(character):04X}{{]}}"
