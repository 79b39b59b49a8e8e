"""Numbers feature names in order of first appearance, a whole chunk at a time."""

import numpy as np

from wrappers.compat.scan import MARGIN, Positions, Text, Words

_SLOT_BITS = 20
_MOST_WORDS = MARGIN // 8
_FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(9)], dtype=np.uint64)
_MIXERS = [pow(0x9E3779B97F4A7C15, k + 1, 1 << 64) for k in range(_MOST_WORDS)]


class NameTable:
    """Maps names to `numbers`. A vectorised hash table, checked byte for byte, saves most dict look-ups."""

    def __init__(self) -> None:
        self.numbers: dict[bytes, int] = {}
        self._slots = np.zeros(1 << _SLOT_BITS, dtype=np.int32)
        self._lengths = np.full(1, -1)  # by number, as are the names' words
        self._words: list[Words] = []

    def number(self, text: Text, starts: Positions, ends: Positions) -> Positions:
        """Return the number of each name in the text, adding those that are new."""
        lengths = ends - starts
        words = []
        hashes = np.zeros(len(starts), dtype=np.uint64)
        for k in range(min(_MOST_WORDS, (int(lengths.max(initial=0)) + 7) // 8)):
            words.append(text.words(starts + 8 * k) & _FIRST_BYTES.take(lengths - 8 * k, mode="clip"))
            hashes += (words[k] ^ words[k] >> 29) * _MIXERS[k]
        self._words += [np.zeros(len(self._lengths), np.uint64) for _ in words[len(self._words) :]]
        slots = (hashes >> 64 - _SLOT_BITS).astype(np.intp)
        numbers = self._slots.take(slots).astype(np.intp)
        known = (self._lengths.take(numbers) == lengths) & (lengths <= 8 * _MOST_WORDS)
        for word, stored in zip(words, self._words, strict=False):
            known &= stored.take(numbers) == word
        if not known.all():
            missed = np.flatnonzero(~known)
            table, names = self.numbers, text.fields(starts[missed], ends[missed])
            numbers[missed] = found = np.array([table.setdefault(name, len(table)) for name in names])
            self._grow()
            self._slots[slots[missed]] = found
            self._lengths[found] = lengths[missed]
            for word, stored in zip(words, self._words, strict=False):
                stored[found] = word[missed]
        return numbers

    def _grow(self) -> None:
        if (needed := len(self.numbers)) > len(self._lengths):
            self._lengths = np.pad(self._lengths, (0, needed), constant_values=-1)
            self._words = [np.pad(stored, (0, needed)) for stored in self._words]
