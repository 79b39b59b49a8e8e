"""The stored model that training goes on from, if it does not start from the base."""

from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from ordering.errors import InputError
from ordering.methods.fine_tuning import model_files
from ordering.methods.fine_tuning.base import Base
from ordering.methods.settings import Setting
from ordering.pretrained.session import Arrays
from ordering.storage.model_folder import find_model, read_manifest, read_seen

START = Setting("base")  # or a model's name or folder


@dataclass(frozen=True, slots=True)
class Start:
    folder: Path | None = None
    changes: Arrays = field(default_factory=dict)
    digests: tuple[str, ...] = ()  # that of the changes, if there are any
    seen: frozenset[str] = frozenset()  # the fingerprints of its training texts

    def random(self, seed: int) -> np.random.Generator:
        """Return a generator that draws other examples than those that the start was shown."""
        return np.random.default_rng([seed, *(int(each, 16) for each in self.digests)])


def read_start(name: str, method: str, base: Base) -> Start:
    if name == START.default:
        return Start()
    folder = find_model(name)
    if (other := read_manifest(folder).method) != method:
        raise InputError(f"{method} cannot start from {name}, whose method is {other}")
    stored = model_files.load(folder, method)
    if stored.base_digests != base.digests:
        raise InputError(f"{name} was trained from another base; to start from it, set base={stored.base}")
    return Start(folder, stored.changes, (model_files.digest(folder),), frozenset(read_seen(folder)))
