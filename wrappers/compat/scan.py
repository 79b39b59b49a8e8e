"""Reads all the numbers in a chunk of text at once, eight bytes to a machine word.

The callers give what is not understood here to Python, one field at a time.
"""

import numpy as np
from numpy.typing import NDArray

Positions = NDArray[np.intp]
Words = NDArray[np.uint64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

MARGIN = 64  # bytes before and after the text, so that a word may be read across either end
_EVERY_BYTE = 0x0101010101010101
_DOT = ord(".") ^ ord("0")
_LAST_BYTES = np.array([(1 << 64) - (1 << 64 - 8 * n) for n in range(9)], dtype=np.uint64)
_FIRST_BYTES = np.array([(1 << 8 * n) - 1 for n in range(9)], dtype=np.uint64)
_USUAL_FORM = int.from_bytes(b"0.000000", "little")
_SAMPLED_FIELDS = 1000
_POWERS = np.array([float(10**n) for n in range(32)])
# By the number of bits below a word's dot, which is 64 when it has none.
_PLACES = np.array([7 - bits // 8 for bits in range(64)] + [0])
_DIVISORS = _POWERS[_PLACES]
_MOST_PLACES = 20  # as far as `_quotient` is sure to round correctly


class Text:
    """A chunk of whole lines. Positions index `raw`, where an LF precedes the first line."""

    def __init__(self, chunk: bytes) -> None:
        self.raw = b"".join([b"~" * (MARGIN - 1), b"\n", chunk, b"~" * (MARGIN + 16)])
        self.bytes = np.frombuffer(self.raw, dtype=np.uint8)
        self._aligned = np.frombuffer(self.raw, dtype="<u8", count=len(self.raw) // 8)

    def find(self, byte: int) -> Positions:
        return np.flatnonzero(self.bytes == byte)

    def words(self, starts: Positions) -> Words:
        """Return the eight bytes from each start, the first one lowest."""
        # Two aligned reads take half the time of one that is not.
        places, shifts = starts >> 3, ((starts & 7) << 3).astype(np.uint64)
        low, high = self._aligned.take(places), self._aligned[1:].take(places)
        low >>= shifts
        high <<= 64 - shifts
        low |= high
        return low

    def fields(self, starts: Positions, ends: Positions) -> list[bytes]:
        raw = self.raw
        return [raw[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    def integers(self, starts: Positions) -> tuple[NDArray[np.int64], Positions]:
        """Return the value of up to 18 digits from each start, and where they end."""
        values = np.zeros(len(starts), dtype=np.int32)
        lengths = np.zeros(len(starts), dtype=np.uint8)
        going = np.ones(len(starts), dtype=np.uint8)
        for place in range(18):  # indices are short, so a byte at a time is quickest
            digits = self.bytes[place:].take(starts) - ord("0")
            going &= (digits < 10).view(np.uint8)
            if not going.any():
                break
            values = values.astype(np.int32 if place < 9 else np.int64, copy=False)
            values *= going * 9 + 1
            values += digits * going
            lengths += going
        return values.astype(np.int64), starts + lengths

    def decimals(self, starts: Positions, ends: Positions) -> tuple[Floats, Flags]:
        """Return the numbers, rounded as by `float`, and which were understood: a sign and about 18 digits."""
        first = self.bytes.take(starts)
        negative = first == ord("-")
        if (signed := negative | (first == ord("+"))).any():
            starts = starts + signed
        if len(starts) > _SAMPLED_FIELDS and self._are_unusual(starts, ends):
            values, understood = self._unsigned(starts, ends)
        else:
            values, understood = self._usual(starts, ends)
            if not understood.all():
                others = np.flatnonzero(~understood)
                values[others], understood[others] = self._unsigned(starts[others], ends[others])
        if negative.any():
            values *= 1.0 - 2.0 * negative
        return values, understood

    def _are_unusual(self, starts: Positions, ends: Positions) -> bool:
        """Return whether trying `_usual` first would cost more than it saves."""
        sample = slice(None, None, len(starts) // _SAMPLED_FIELDS | 1)
        return bool(self._usual(starts[sample], ends[sample])[1].mean() < 0.75)

    def _usual(self, starts: Positions, ends: Positions) -> tuple[Floats, Flags]:
        """Read fields of one digit and up to six decimals, as scaled features are written, with no search for a dot."""
        lengths = ends - starts
        digits = self.words(starts)
        digits ^= _USUAL_FORM
        digits &= _FIRST_BYTES.take(lengths, mode="clip")
        understood = _not_digits(digits, zero_byte=1) == 0
        lengths -= 1
        understood &= lengths.view(np.uintp) < 8
        return usual_values(digits), understood

    def _unsigned(self, starts: Positions, ends: Positions) -> tuple[Floats, Flags]:
        lengths = ends - starts
        mantissas, dot_bits, understood = self._without_dot(ends, lengths)
        values = mantissas.view(np.int64) / _DIVISORS.take(dot_bits)
        understood &= lengths > (dot_bits < 64)
        if len(long := np.flatnonzero(lengths > 8)):
            values[long], fine = self._long(ends[long], lengths[long], mantissas[long], dot_bits[long])
            understood[long] &= fine
        return values, understood

    def _without_dot(self, ends: Positions, lengths: Positions) -> tuple[Words, NDArray[np.uint8], Flags]:
        """Return the last eight bytes as an integer, the bits below the dot, and whether that was all they held."""
        digits = self.words(ends - 8)
        digits ^= ord("0") * _EVERY_BYTE
        digits &= _LAST_BYTES.take(lengths, mode="clip")  # zeros in front of a shorter field
        dot = _not_digits(digits)
        dot >>= 7
        digits ^= dot * _DOT
        below = dot - 1
        understood = (digits & dot * 0xFF) | (dot & below) == 0
        dot_bits = np.bitwise_count(below)
        below += dot == 0
        below &= digits
        below *= 0xFF
        digits += below  # moves the digits in front of the dot one byte on, over it
        return _join(digits), dot_bits, understood

    def _long(
        self, ends: Positions, lengths: Positions, mantissas: Words, dot_bits: NDArray[np.uint8]
    ) -> tuple[Floats, Flags]:
        """Put up to two more words in front of the last one, which is read already."""
        understood = lengths <= 24
        dots = (dot_bits < 64).astype(np.intp)
        places = _PLACES.take(dot_bits)
        for done in (8, 16) if lengths.max() > 16 else (8,):
            more, dot_bits, fine = self._without_dot(ends - done, lengths - done)
            scale = _POWERS.take(done - dots)
            understood &= fine & (more * scale < 9e18)
            mantissas += more * scale.astype(np.uint64)
            places += (dot_bits < 64) * (_PLACES.take(dot_bits) + done)
            dots += dot_bits < 64
        understood &= (dots <= 1) & (places <= _MOST_PLACES)
        mantissas *= understood
        return _quotient(mantissas.view(np.int64), _POWERS.take(places, mode="clip")), understood


def usual_values(digits: Words) -> Floats:
    """Return the numbers D.DDDDDD, from words that hold each digit's value and 0 for the dot. Overwrites them."""
    units = digits & 0xFF
    units *= 0xFF
    digits += units  # moves the first digit one byte on, over the dot
    return _join(digits).view(np.int64) / 1e6


def _not_digits(digits: Words, zero_byte: int | None = None) -> Words:
    """Return the top bit of every byte above 9, and of the byte at the place `zero_byte` if it is above 0."""
    marks: Words = digits + (0x76 * _EVERY_BYTE + (0 if zero_byte is None else 9 << 8 * zero_byte))
    marks |= digits
    marks &= 0x80 * _EVERY_BYTE
    return marks


def _join(digits: Words) -> Words:
    """Join each word's eight digits into one number, in place: pairs, then fours, then all."""
    digits *= 10 << 8 | 1
    digits >>= 8
    digits &= 0x00FF00FF00FF00FF
    digits *= 100 << 16 | 1
    digits >>= 16
    digits &= 0x0000FFFF0000FFFF
    digits *= 10_000 << 32 | 1
    digits >>= 32
    return digits


def _quotient(numerators: NDArray[np.int64], divisors: Floats) -> Floats:
    """Divide with one rounding, although the numerators may not fit a float."""
    rounded = numerators.astype(np.float64)
    quotients = rounded / divisors
    if numerators.max() <= 2**53:
        return quotients
    # Dekker's exact product gives the remainder, which corrects the last bit.
    product = quotients * divisors
    (q_high, q_low), (d_high, d_low) = _halves(quotients), _halves(divisors)
    error = (q_high * d_high - product) + q_high * d_low + q_low * d_high + q_low * d_low
    remainder = (rounded - product) - error + (numerators - rounded.astype(np.int64))
    corrected: Floats = quotients + remainder / divisors
    return corrected


def _halves(values: Floats) -> tuple[Floats, Floats]:
    scaled = values * (2.0**27 + 1)
    high = scaled - (scaled - values)
    return high, values - high
