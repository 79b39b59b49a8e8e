"""Hashes our own code, so that a cache is dropped when the code that filled it changes."""

import hashlib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from wrappers.common.files import sha256_of


def code_digest(files: Iterable[Path], libraries: Iterable[str]) -> str:
    """Return a hash of the files, and of the version of each library that is installed."""
    versions = [each.version for library in libraries for each in metadata.distributions(name=library)]
    return hashlib.sha256(" ".join([*map(sha256_of, sorted(files)), *versions]).encode()).hexdigest()
