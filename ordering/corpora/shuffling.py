"""Shuffles strings by their hash."""

import hashlib
from collections.abc import Iterable


def drawn(names: Iterable[str], seed: int) -> list[str]:
    """Return a seeded shuffle that is the same on every machine and version."""
    return sorted(
        names, key=lambda name: hashlib.sha256(f"{seed}:{name}".encode(errors="surrogatepass")).digest()
    )
