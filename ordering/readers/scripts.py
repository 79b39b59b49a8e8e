"""Superscripts and subscripts. Set on the line, they would turn a million into 106; dropped, into 10."""

import re

_RAISED = str.maketrans(
    "0123456789+-–−=()abcdefghijklmnoprstuvwxyzABDEGHIJKLMNOPRTUVWαβγδθo",
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂᵅᵝᵞᵟᶿᵒ",
)
_LOWERED = str.maketrans("0123456789+-–−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")
_ALREADY_RAISED = re.compile(r"[®™©°′″'’*∗†‡§¹²³\u2070-\u209f]+|[.,;:]")
_LONGEST = 16  # characters; anything longer is small print
_ORDINAL = re.compile(r"(?i:st|nd|rd|th|e|er|re|ème)")
_SIGNS = re.compile(r"[*∗†‡§]+|(?:\[[^\]]{1,40}\],? ?)+")
_NUMBERS = re.compile(r"\(?\d{1,3}(?: ?[,–-] ?\d{1,3})*\)?,?")
_AFTER_PROSE = re.compile(r"(?:[.,;:?!”’\"']|[^\W\d_]{3}\)|\d{4}\)|(?<![\d.,])(?:1[5-9]|20)\d\d) ?$")
_WORD = re.compile(r"(?<![^\W_])[^\W\d_]{4,}(?= ?$)")
_UNIT = re.compile(
    r"(?i)\w*met(?:re|er)s?|inch(?:es)?|feet|foot|miles?|yards?|sec(?:ond)?s?|sigma|pixels?|height|length|radius"
    r"|distance|speed|velocity|[ct]?(?:sin|cos|tan)h"
)
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])")
_LIGHT_ELEMENT = re.compile(r"(?:He?|Li|Be)(?![a-z])")
_COMMON_WORD = re.compile(r"(?:A|I|In|As|At|He|No|It|We|On|If|To|So|By|An|My) [a-z]")


def raised(text: str) -> str:
    """Return the text in raised characters or, where Unicode lacks one, after a caret."""
    return text if _ALREADY_RAISED.fullmatch(text) else _set(text, _RAISED, "^")


def lowered(text: str) -> str:
    """Return the text in lowered characters or, where Unicode lacks one, after an underscore."""
    return _set(text, _LOWERED, "_")


def in_prose(text: str, is_raised: bool, before: str) -> str:
    """Return a script as it is written in a sentence, with the spaces that were typed around it."""
    script = text.strip()
    is_small_print = len(script) > _LONGEST or (
        len(script) > 3 and script.isalpha() and not before[-1:].strip()
    )
    is_ordinal = before[-1:].isdigit() and _ORDINAL.fullmatch(script)
    if (
        not script or is_small_print or is_ordinal or (before[-1:], script) == ("L", "A")
    ):  # as in the logo of LaTeX
        return text
    return text.replace(
        script, lowered(script) if not is_raised else "™" if script == "TM" else raised(script)
    )


def is_note_mark(text: str, before: str, after: str) -> bool:
    """Return whether raised text points to a note. What could be a power or an isotope's number does not."""
    mark = text.strip()
    if _SIGNS.fullmatch(mark):
        return mark[0] == "[" or not re.search(r"(?<!\w)[^\W\d]$", before)  # but x* is a name
    if len(mark) == 1 and mark.islower():
        return bool(re.search(r"[.,;:?!”\"]$", before))
    if not _NUMBERS.fullmatch(mark):
        return False
    if not before[-1:].strip() and after[:1].isalpha():  # an isotope, or the number of a note or a verse
        element = (_ELEMENT if len(mark) > 1 else _LIGHT_ELEMENT).match(after)
        return not (mark.isdigit() and element and not _COMMON_WORD.match(after))
    word = _WORD.search(before)
    is_word = word is not None and not _UNIT.fullmatch(word[0]) and word[0][1:].islower()
    return is_word or not before.strip() or bool(_AFTER_PROSE.search(before))


def _set(text: str, table: dict[int, int], sign: str) -> str:
    if all(ord(character) in table for character in text):
        return text.translate(table)
    return sign + (text if text.isalnum() else f"({text})")
