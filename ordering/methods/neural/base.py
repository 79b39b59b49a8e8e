"""Finds, downloads and checks the base: the pretrained BERT that a model is fine-tuned from."""

import os
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ordering.errors import InputError, ResourceError
from ordering.methods.neural.inputs import LONGEST_SENTENCE, Vocabulary
from ordering.pretrained.bert import Shape, Weights, read_shape, read_weights
from ordering.pretrained.download import FILES, MINILM, PINNED, download, find_cached
from ordering.pretrained.libraries import RUNTIME_LIBRARIES, reporting, require
from wrappers.common.files import sha256_of

DEFAULT_BASE = MINILM

_FOLDER_VARIABLE = "ORDERING_NEURAL_BASE"


@dataclass(frozen=True)
class Base:
    name: str  # OWNER/MODEL@COMMIT, or an absolute path
    folder: Path

    def __post_init__(self) -> None:
        if lacking := [name for name in FILES if not (self.folder / name).is_file()]:
            raise ResourceError(f"the base in {self.folder} lacks {', '.join(lacking)}")

    @cached_property
    def digests(self) -> dict[str, str]:
        with self._reading():
            return {name: sha256_of(self.folder / name) for name in FILES}

    def read(self) -> tuple[Shape, Vocabulary, Weights]:
        with self._reading():
            shape = read_shape(self.folder, LONGEST_SENTENCE)
            return shape, Vocabulary(self.folder), read_weights(self.folder, shape)

    def _reading(self) -> AbstractContextManager[None]:
        return reporting(f"cannot use the base in {self.folder}", "neural needs an intact BERT encoder")


def base_named(name: str) -> Base:
    """Return the base in a folder, or the one at OWNER/MODEL@COMMIT, which is downloaded if need be."""
    if pinned := PINNED.fullmatch(name):
        remedy = (
            f"go online, or put {', '.join(FILES)} from https://huggingface.co/{pinned[1]}/tree/{pinned[2]} in a "
            f"folder and name it in {_FOLDER_VARIABLE} (to train, in the setting base). "
            "The model lite needs no download"
        )
        return Base(name, download(name, "the base of neural", remedy))
    folder = Path(name).expanduser().absolute()
    if not name or not os.path.isdir(folder):  # noqa: PTH112  (Path.is_dir raises for an overlong name)
        raise InputError(f"the base {name!r} is neither a folder nor OWNER/MODEL@COMMIT, with 40 hex digits")
    return Base(str(folder), folder)


def base_of_model(name: str, digests: Mapping[str, str]) -> Base:
    """Return the base that a stored model was trained from, after checking its files' digests."""
    moved = _moved_base(name)
    if not (moved or PINNED.fullmatch(name) or Path(name).is_dir()):
        raise ResourceError(
            f"this model's base is no longer in {name}; name its folder in {_FOLDER_VARIABLE}"
        )
    base = moved or base_named(name)
    if changed := [file for file in FILES if base.digests[file] != digests.get(file)]:
        remedy = f"correct or unset {_FOLDER_VARIABLE}" if moved else "restore it, or delete it if downloaded"
        raise ResourceError(
            f"{base.folder / changed[0]} is not the file of {name} that this model was trained from; {remedy}"
        )
    return base


def find_base() -> Path:
    """Return the folder of the default base, without downloading it."""
    require("it", "neural", RUNTIME_LIBRARIES)
    moved = _moved_base(DEFAULT_BASE)
    return moved.folder if moved else find_cached(DEFAULT_BASE)


def download_base() -> Path:
    """Return the folder of the default base, which is downloaded if need be."""
    return (_moved_base(DEFAULT_BASE) or base_named(DEFAULT_BASE)).folder


def _moved_base(name: str) -> Base | None:
    folder = os.environ.get(_FOLDER_VARIABLE)
    return Base(name, Path(folder).expanduser()) if folder else None
