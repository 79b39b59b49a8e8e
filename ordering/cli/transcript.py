"""Prints answers and failures as text or JSON Lines, and counts them."""

import json
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ordering import BadRecord, InputError, Record
from ordering.batch.jobs import Answer, Entry

_LINE_BREAKS_THAT_JSON_ALLOWS = re.compile("[\x85\u2028\u2029]")

_log = logging.getLogger(__name__)


class Transcript:
    """The output of one job. It is JSON Lines unless there is an `as_text`."""

    def __init__(self, source: str, as_text: Callable[[Record, Any], str] | None) -> None:
        self.count = self.failures = 0
        self.first_error = ""
        self._source, self._as_text = source, as_text
        self._warned_of_keys = False

    def printed(self, entries: Sequence[Entry], answers: Sequence[Answer]) -> bytes:
        parts = []
        for entry, answer in zip(entries, answers, strict=True):
            self.count += 1
            if self.count == 2 and self.first_error:
                _log.error("error: %s", self.first_error)
            if isinstance(entry, BadRecord):
                parts.append(self._failure(entry))
            elif isinstance(answer, InputError):
                parts.append(self._failure(BadRecord(entry.id, entry.line, str(answer))))
            elif self._as_text:
                parts.append("\n" * (self.count - self.failures > 1) + self._as_text(entry, answer) + "\n")
            else:
                parts.append(self._as_json(entry, answer.to_dict()))
        # A lone surrogate can only have come from a JSON escape, and goes back as one.
        return "".join(parts).encode(errors="backslashreplace")

    def exit_code(self) -> int:
        """Report the failures, and return 1 if there were any."""
        if self.count == 1 and self.first_error:
            _log.error("error: %s", self.first_error)
        elif self.failures:
            _log.error("%d of %d texts failed", self.failures, self.count)
        return 1 if self.failures else 0

    def _as_json(self, record: Record, added: Mapping[str, object]) -> str:
        replaced = [f'"{key}"' for key in added if key in record.fields and key != "sentences"]
        if replaced and not self._warned_of_keys:
            self._warned_of_keys = True
            message = "%s: the output replaces the input's %s, first on line %d"
            _log.warning(message, self._source, " and ".join(replaced), record.line)
        return _json_line({**record.fields, **added})

    def _failure(self, bad: BadRecord) -> str:
        self.failures += 1
        # The first text's error waits: if there is no other text, it is the command's own error.
        if self.count == 1:
            self.first_error = f"{self._source}, {bad}"
        else:
            _log.error("error: %s, %s", self._source, bad)
        return "" if self._as_text else _json_line({"id": bad.id, "line": bad.line, "error": bad.error})


def _json_line(record: Mapping[str, object]) -> str:
    line = json.dumps(record, ensure_ascii=False)
    return _LINE_BREAKS_THAT_JSON_ALLOWS.sub(lambda found: f"\\u{ord(found[0]):04x}", line) + "\n"
