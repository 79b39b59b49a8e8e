"""Parses Classias' command lines, which follow getopt."""

import getopt
import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wrappers.compat.failure import Refused, number_or_nan

VERSION_LINE = "Compatible with Classias 1.1.1; an independent program"
_TOKEN_SEPARATORS = {" ": ("space", "spc", "s"), "\t": ("tab", "t"), ",": ("comma", "c")}
_VALUE_SEPARATORS = {":": ("colon", "c"), "=": ("equal", "eq", "e"), "|": ("bar", "b")}


class Separators(NamedTuple):
    token: int = ord(" ")
    value: int = ord(":")


class Options:
    """A parsed command line. `flags` maps each letter to its long name, ending in = if it takes a value."""

    def __init__(self, arguments: Sequence[str], flags: Mapping[str, str], program: str) -> None:
        short = "".join(letter + ":" * name.endswith("=") for letter, name in flags.items())
        letters = {f"--{name.rstrip('=')}": letter for letter, name in flags.items()}
        try:
            found, self.files = getopt.getopt(list(arguments), short, list(flags.values()))
        except getopt.GetoptError as error:
            raise Refused(f"{error}; see {program} --help") from None
        self._found = [(letters.get(flag, flag[1]), value) for flag, value in found]

    def __contains__(self, letter: str) -> bool:
        return bool(self.all(letter))

    def all(self, letter: str) -> list[str]:
        return [value for found, value in self._found if found == letter]

    def last(self, letter: str, default: str) -> str:
        return [default, *self.all(letter)][-1]

    def separators(self) -> Separators:
        return Separators(self._separator("s", _TOKEN_SEPARATORS), self._separator("c", _VALUE_SEPARATORS))

    def _separator(self, letter: str, choices: Mapping[str, tuple[str, ...]]) -> int:
        chosen = self.last(letter, next(iter(choices)))
        for character, names in choices.items():
            if chosen in (character, *names):
                return ord(character)
        raise Refused(f"-{letter} takes {', '.join(names[0] for names in choices.values())}, not {chosen!r}")


def parse_number(name: str, text: str, least: float = -math.inf) -> float:
    value = number_or_nan(text)
    if not math.isfinite(value) or value < least:
        bound = f" of at least {least:g}" if math.isfinite(least) else ""
        raise Refused(f"{name} needs a finite number{bound}, not {text!r}")
    return value
