"""Reads and writes Classias' model file for the binary task. Feature names are arbitrary bytes."""

import math
from collections.abc import Mapping

from wrappers.compat.failure import Refused, number_or_nan, shown

BIAS = b"__BIAS__"
_HEADER = b"@classias\tlinear\tbinary"


def format_model(weights: Mapping[bytes, float]) -> bytes:
    """Return the file: the non-zero weights in their order, to six significant digits like the original."""
    lines = [b"%g\t%s\n" % (weight, name) for name, weight in weights.items() if weight]
    return b"".join([_HEADER, b"\n", *lines])


def parse_model(text: bytes) -> dict[bytes, float]:
    """Return the weights by name, with `BIAS`. Raise Refused unless the text is a finite binary model."""
    if text.startswith(_HEADER + b"\r\n"):
        text = text.replace(b"\r\n", b"\n")
    header, *lines = text.split(b"\n")
    if header != _HEADER:
        if header.startswith(b"@classias\t"):
            raise Refused(f"only binary models are supported, not {shown(header)}; train with -tb")
        raise Refused(f"not a Classias model: line 1 should be {shown(_HEADER)}")
    weights = {}
    for number, line in enumerate(lines, 2):
        if not line or line.startswith(b"@"):
            continue
        value, _, name = line.partition(b"\t")
        weight = number_or_nan(value)
        if not name or not math.isfinite(weight):
            raise Refused(f"line {number}: expected a finite weight, a tab and a name, not {shown(line)}")
        weights[name] = weight
    return weights
