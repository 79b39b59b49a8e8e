"""Warns of texts that a model was not made for."""

import logging
from collections.abc import Iterable

from ordering.readers.language import looks_english
from ordering.record import Record

_log = logging.getLogger(__name__)


class Suitability:
    """Gives each warning once."""

    def __init__(self, method: str, *, expects_motion: bool, expects_english: bool) -> None:
        self._method, self._expects_motion, self._expects_english = method, expects_motion, expects_english

    def silence(self) -> None:
        self._expects_motion = self._expects_english = False

    def check(self, records: Iterable[Record]) -> None:
        for record in records:
            if self._expects_motion and record.motion is None and len(record.sentences) > 1:
                self._expects_motion = False
                _log.warning("%s compares sentences with the motion, and a text has none", self._method)
            if self._expects_english and not looks_english(record.sentences):
                self._expects_english = False
                _log.warning(
                    "the text that has %r does not look like English, which this model was trained on; "
                    "later ones are not reported. `ordering train` makes a model for another language",
                    record.sentences[0][:40],
                )
