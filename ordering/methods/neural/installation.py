"""The default base, for `ordering tools`: whether it is on this machine, and fetching it ahead of time."""

import os
from importlib.util import find_spec
from pathlib import Path

from ordering.errors import ResourceError
from ordering.methods.neural.base import FILES, Base, base_named
from ordering.methods.neural.method import DEFAULT_BASE, TO_RUN
from ordering.pretrained.download import FOLDER_VARIABLE, cached
from wrappers.common.extras import how_to_add


def has_libraries() -> bool:
    return all(map(find_spec, TO_RUN))


def find_base() -> Path:
    """The folder that a stored model would read. Nothing is fetched."""
    if not has_libraries():
        raise ResourceError(f"it needs the neural extra; {how_to_add('neural')}")
    if moved := os.environ.get(FOLDER_VARIABLE):
        return Base(DEFAULT_BASE, Path(moved).expanduser()).folder
    return cached(DEFAULT_BASE, FILES)


def install_base() -> Path:
    return find_base() if os.environ.get(FOLDER_VARIABLE) else base_named(DEFAULT_BASE).folder
