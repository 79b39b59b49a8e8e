"""Finds, downloads and checks a base: the pretrained encoder that a model is fine-tuned from."""

import os
from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ordering.errors import InputError, ResourceError
from ordering.pretrained.download import ALBERT, FILES, MINILM, PINNED, download, find_cached
from ordering.pretrained.libraries import RUNTIME_LIBRARIES, reporting, require
from wrappers.common.files import sha256_of


@dataclass(frozen=True)
class Base:
    name: str  # OWNER/MODEL@COMMIT, or an absolute path
    folder: Path

    def __post_init__(self) -> None:
        if lacking := [name for name in FILES if not (self.folder / name).is_file()]:
            raise ResourceError(f"the base in {self.folder} lacks {', '.join(lacking)}")

    @cached_property
    def digests(self) -> dict[str, str]:
        with self.reading("restore it"):
            return {name: sha256_of(self.folder / name) for name in FILES}

    def reading(self, remedy: str) -> AbstractContextManager[None]:
        return reporting(f"cannot use the base in {self.folder}", remedy)


@dataclass(frozen=True, slots=True)
class Bases:
    """Where one method's bases are found."""

    method: str
    default: str

    def named(self, name: str) -> Base:
        """Return the base in a folder, or the one at OWNER/MODEL@COMMIT, which is downloaded if need be."""
        if pinned := PINNED.fullmatch(name):
            remedy = (
                f"go online, or put {', '.join(FILES)} from https://huggingface.co/{pinned[1]}/tree/{pinned[2]} in "
                f"a folder and name it in {self._variable} (to train, in the setting base). "
                "The model lite needs no download"
            )
            return Base(name, download(name, f"the base of {self.method}", remedy))
        folder = Path(name).expanduser().absolute()
        if not name or not os.path.isdir(folder):  # noqa: PTH112  (Path.is_dir raises for an overlong name)
            raise InputError(
                f"the base {name!r} is neither a folder nor OWNER/MODEL@COMMIT, with 40 hex digits"
            )
        return Base(str(folder), folder)

    def of_model(self, name: str, digests: Mapping[str, str]) -> Base:
        """Return the base that a stored model was trained from, after checking its files' digests."""
        moved = self._moved(name)
        if not (moved or PINNED.fullmatch(name) or Path(name).is_dir()):
            raise ResourceError(
                f"this model's base is no longer in {name}; name its folder in {self._variable}"
            )
        base = moved or self.named(name)
        if changed := [file for file in FILES if base.digests[file] != digests.get(file)]:
            remedy = (
                f"correct or unset {self._variable}" if moved else "restore it, or delete it if downloaded"
            )
            raise ResourceError(
                f"{base.folder / changed[0]} is not the file of {name} that this model was trained from; {remedy}"
            )
        return base

    def find_default(self) -> Path:
        """Return the folder of the default base, without downloading it."""
        require("it", "neural", RUNTIME_LIBRARIES)
        moved = self._moved(self.default)
        return moved.folder if moved else find_cached(self.default)

    def download_default(self) -> Path:
        """Return the folder of the default base, which is downloaded if need be."""
        return (self._moved(self.default) or self.named(self.default)).folder

    @property
    def _variable(self) -> str:
        return f"ORDERING_{self.method.upper()}_BASE"

    def _moved(self, name: str) -> Base | None:
        folder = os.environ.get(self._variable)
        return Base(name, Path(folder).expanduser()) if folder else None


NEURAL_BASES = Bases("neural", MINILM)
ACCURATE_BASES = Bases("accurate", ALBERT)
