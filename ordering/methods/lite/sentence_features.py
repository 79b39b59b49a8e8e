"""The tokens and surface features of a single sentence."""

import math
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ordering.methods.lite.cues import CUES, DEMONSTRATIVES, FUNCTION_WORDS, OPENERS, TITLES

# The ways in which a sentence can mention a word, as bits.
MENTIONS = ("any", "early", "late", "definite", "pointed", "indefinite", "name", "full name", "short name")
_ANY, _EARLY, _LATE, _DEFINITE, _POINTED, _INDEFINITE, _NAME, _FULL_NAME, _SHORT_NAME = (
    1 << bit for bit in range(len(MENTIONS))
)
_DETERMINED = {"the": _DEFINITE, "a": _INDEFINITE, "an": _INDEFINITE} | dict.fromkeys(
    DEMONSTRATIVES, _POINTED
)

MEASURES = (
    *(f"opens:{name}" for name in OPENERS),
    *(f"has:{name}" for name in CUES),
    *("length", "word length", "names", "numbers", "year", "past forms"),
    *("opens:name", "opens:quotation", "open quotation", "first pronoun", "first pointer"),
)

# Reference marks count upwards through a text, so they would give its order away.
_REFERENCE = re.compile(r"\[[^\[\]]{0,12}\]|\(\s*\d{1,2}\s*\)|(?<=[a-z]{2}[.,])\d{1,2}\b|[¹²³⁰⁴-⁹]")
_HOUSE = re.compile(r"^\s*this\s+house\b", re.IGNORECASE)
_QUOTES = re.compile(r"[“”„«»]|``|''")
_NEGATION = re.compile(r"n\s*'\s*t\b", re.IGNORECASE)
_BEFORE_NOT = {"ca": "can", "wo": "will"}
_TOKEN = re.compile(r"""[eE]\.g\.|\d+(?:[.,]\d+)*|[^\W\d_]+|'(?:s|re|ve|ll|d|m)\b|["(),:;?!%$£€]""")
_SUFFIX = re.compile(r"(?<=...)(?:ations?|ments?|ings?|ions?|ies|ied|ers?|ed|es|ly|al|(?<!s)s|e|y)$")
_ENDING = re.compile(r"(?<=...)(?:ing|ed|ly|(?<!s)s)$")
_STEM_LETTERS = 6
_PRONOUNS = CUES["he or she"] | CUES["they"]
_OPENER_OF = {phrase: name for name, phrases in OPENERS.items() for phrase in phrases}
_PHRASE_STARTS = {phrase.split()[0] for phrases in CUES.values() for phrase in phrases if " " in phrase}
_CUES_OF = {
    phrase: [name for name in CUES if phrase in CUES[name]] for phrases in CUES.values() for phrase in phrases
}


class Token(NamedTuple):
    word: str  # in lower case; a number is only "<number>" or "<year>"
    shape: str  # a function word or mark as it is, else the kind of word
    stem: str  # empty for a function word or mark
    capital: bool


@dataclass(frozen=True, slots=True)
class ParsedSentence:
    tokens: list[Token]
    measures: list[float]  # one for each of MEASURES
    cues: dict[str, str]  # the words behind each measure that has any
    mentions: dict[str, int]  # by stem
    phrases: frozenset[tuple[str, str]]  # neighbouring stems
    year: int  # the first that it names, or 0


def read(text: str) -> ParsedSentence:
    """Tokenise a sentence and compute its features."""
    tokens = [_token(written) for written in _TOKEN.findall(_plain(text))]
    words = [token.word for token in tokens]
    found = _cues(words)
    year = next((int(token.stem) for token in tokens if token.word == "<year>"), 0)
    others = {
        "length": math.log1p(len(words)),
        "word length": sum(map(len, words)) / max(len(words), 1),
        "names": sum(token.capital for token in tokens[1:]),
        "numbers": words.count("<number>"),
        "year": year > 0,
        "past forms": sum(token.shape == "<ed>" for token in tokens),
        "opens:name": len(tokens) > 1 and tokens[0].capital and tokens[1].capital,
        "opens:quotation": words[:1] == ['"'],
        "open quotation": _open_quotation(words),
        "first pronoun": _nearness(words, _PRONOUNS),
        "first pointer": _nearness(words, DEMONSTRATIVES),
    }
    return ParsedSentence(
        tokens,
        [len(found[name]) if name in found else others.get(name, 0) for name in MEASURES],
        {name: phrases[0] for name, phrases in found.items()},
        _mentions(tokens),
        frozenset((one.stem, two.stem) for one, two in pairwise(tokens) if one.stem and two.stem),
        year,
    )


def read_motion(text: str) -> ParsedSentence:
    return read(_HOUSE.sub("", text))


def _plain(text: str) -> str:
    text = unicodedata.normalize("NFKC", _REFERENCE.sub(" ", text)).replace("’", "'")
    return _NEGATION.sub(" not", _QUOTES.sub('"', text))


@lru_cache(maxsize=1 << 16)
def _token(written: str) -> Token:
    word = _BEFORE_NOT.get(written.lower(), written.lower())
    if word[0].isdecimal():
        if len(word) == 4 and word.isdecimal() and 1500 <= int(word) < 2100:
            return Token("<year>", "<year>", word, False)
        return Token("<number>", "<number>", word if len(word) > 2 else "", False)
    if (word in FUNCTION_WORDS and written != "US") or not word.isalpha():
        return Token(word, word, "", word in TITLES and written != word)
    ending = _ENDING.search(word)
    shape = f"<{ending[0]}>" if ending else "<word>"
    return Token(word, shape, _SUFFIX.sub("", word)[:_STEM_LETTERS], written[0].isupper())


def _cues(words: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    start = int(words[:1] == ['"'])
    for length in (3, 2, 1):
        if (phrase := " ".join(words[start : start + length])) in _OPENER_OF:
            found[f"opens:{_OPENER_OF[phrase]}"] = [phrase]
            break
    longer = [
        " ".join(words[at : at + length])
        for at, word in enumerate(words)
        if word in _PHRASE_STARTS
        for length in (2, 3)
        if at + length <= len(words)
    ]
    for phrase in words + longer:
        for name in _CUES_OF.get(phrase, ()):
            found.setdefault(f"has:{name}", []).append(phrase)
    return found


def _mentions(tokens: list[Token]) -> dict[str, int]:
    """Return the ways in which each stem is first mentioned, as bits."""
    places = [at for at, token in enumerate(tokens) if token.stem]
    mentions: dict[str, int] = {}
    determined = 0
    for rank, at in enumerate(places):
        token, before = tokens[at], tokens[at - 1] if at else None
        if not (before and before.stem):  # a determiner covers the whole run of content words after it
            determined = _DETERMINED.get(before.word, 0) if before else 0
        ways = _ANY | determined | _EARLY * (rank < 3) | _LATE * (rank >= len(places) - 3)
        if token.capital:
            ways |= _NAME * (at > 0)
            if before and before.capital and before.stem:
                ways |= _FULL_NAME
            elif not (at + 1 < len(tokens) and tokens[at + 1].capital):
                ways |= _SHORT_NAME
        mentions.setdefault(token.stem, ways)
    return mentions


def _open_quotation(words: list[str]) -> int:
    """Return 1 if a quotation runs on past the sentence, -1 if one that began earlier ends with it, else 0."""
    if words.count('"') % 2 == 0:
        return 0
    return -1 if words[-1] == '"' or ', "' in " ".join(words[-7:]) else 1


def _nearness(words: list[str], wanted: frozenset[str]) -> float:
    """Return 1 / the position of the first wanted word. An early pronoun tends to refer to another sentence."""
    return next((1 / (1 + at) for at, word in enumerate(words) if word in wanted), 0.0)
