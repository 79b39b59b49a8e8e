"""SVM-rank's command lines: options first, each value a separate argument."""

import math
from collections.abc import Collection, Sequence

from wrappers.compat.failure import Refused, number_or_nan


class Options:
    def __init__(self, arguments: Sequence[str], letters: Collection[str], program: str) -> None:
        self._values: dict[str, str] = {}
        self.wants_help = False
        self.files = list(arguments)
        while self.files and self.files[0].startswith("-"):
            flag = self.files.pop(0)
            if flag in ("-?", "--help") or (flag == "-h" and ("h" not in letters or not self.files)):
                self.wants_help = True
                return
            if flag[1:2] not in set(letters):
                raise Refused(f"unknown option {flag}; see {program} --help")
            if len(flag) > 2:
                raise Refused(f"write {flag[:2]} {flag[2:]}, not {flag}: a value is a separate argument")
            if not self.files:
                raise Refused(f"{flag} needs a value")
            self._values[flag[1]] = self.files.pop(0)
        if late := [name for name in self.files if name.startswith("-")]:
            raise Refused(f"options come before the files, but {late[0]} follows {self.files[0]}")

    def __contains__(self, letter: str) -> bool:
        return letter in self._values

    def text(self, letter: str, default: str) -> str:
        return self._values.get(letter, default)

    def number(self, letter: str, default: float) -> float:
        value = number_or_nan(self._values.get(letter, default))
        if not math.isfinite(value):
            raise Refused(f"-{letter} needs a finite number, not {self._values[letter]!r}")
        return value
