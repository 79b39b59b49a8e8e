"""A stored model: the method's own files, and a model.json that describes and checks them."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path
from typing import Any, get_origin

from ordering.errors import InputError, ResourceError
from wrappers.common.files import cache_home, sha256_of, write_text

FORMAT = 1  # every earlier format must stay readable, which tests/stored/ checks
MANIFEST = "model.json"
BUNDLED_MODELS = ("lite", "neural", "accurate")
REPRODUCED_MODELS = ("yanase2015", "tan2013")

_SEEN = "training-texts.txt"


@dataclass(frozen=True, slots=True)
class Manifest:
    signature: str
    method: str
    settings: dict[str, str]  # all of them, so that a later change of a default cannot change this model
    without: list[str]
    seed: int
    learners: dict[str, str]  # the format of each learner's model file
    held_out: dict[str, Any] = field(default_factory=dict)  # what `train` measured on texts that it kept back
    english: bool = True  # whether most training texts looked English


def find_model(name: str | Path) -> Path:
    """Return a model's folder. A string is a model's name if there is one by that name, else a path."""
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"a model is given by its name or its folder, not {name!r}")
    if isinstance(name, str) and name in BUNDLED_MODELS:
        folder = Path(__file__).parents[1] / "data" / name
        if not (folder / MANIFEST).is_file():
            raise ResourceError(f"the model {name} is missing from {folder}; reinstall sentence-ordering")
        return folder
    if isinstance(name, str) and name in REPRODUCED_MODELS:
        if not (reproduced_folder(name) / MANIFEST).is_file():
            raise ResourceError(
                f"the model {name} has not been trained yet; `ordering reproduce {name}` makes it"
            )
        return reproduced_folder(name)
    folder = Path(os.path.expanduser(name))  # noqa: PTH111 - Path's own raises for an unknown user
    if not (folder / MANIFEST).is_file():
        names = ", ".join((*BUNDLED_MODELS, *REPRODUCED_MODELS))
        raise ResourceError(f"{name} is neither a model's name ({names}) nor a folder with a {MANIFEST}")
    return folder.absolute()


def reproduced_folder(name: str) -> Path:
    return cache_home() / "models" / name


def write_manifest(folder: Path, manifest: Manifest) -> None:
    """Write model.json, with a checksum of each file. Logs are left out, so that they can be deleted."""
    files = {
        name: sha256_of(folder / name)
        for name in _files_in(folder)
        if name != MANIFEST and not name.endswith(".log")
    }
    write_text(
        folder / MANIFEST, json.dumps({"format": FORMAT, **asdict(manifest), "files": files}, indent=1) + "\n"
    )


def read_manifest(folder: Path) -> Manifest:
    """Read model.json and check every file that it lists, so that no method ever reads a damaged one."""
    try:
        stored = _read_json(folder)
        if stored["format"] > FORMAT:
            raise ResourceError(
                f"the model in {folder} has format {stored['format']}, and this version reads up to {FORMAT}; "
                "upgrade sentence-ordering"
            )
        stored.setdefault("english", True)  # earlier releases did not record it
        _check_fields(stored)
        for name, digest in stored["files"].items():
            if not (folder / name).is_file():
                raise ValueError(f"{name} is missing")
            if sha256_of(folder / name) != digest:
                raise ValueError(f"{name} has changed since it was written")
    except OSError as error:
        raise ResourceError(f"cannot read the model's file {error.filename}: {error.strerror}") from error
    except ValueError as error:
        raise ResourceError(
            f"the model in {folder} is damaged ({error}); restore it or train it again"
        ) from error
    return Manifest(**{each.name: stored[each.name] for each in fields(Manifest)})


def _read_json(folder: Path) -> dict[str, Any]:
    """Parse model.json and check only `format`, as a later format may change all the rest."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{MANIFEST} is cut short, or is not JSON") from error
    if not isinstance(stored, dict) or type(stored.get("format")) is not int or stored["format"] < 1:
        raise ValueError(f"{MANIFEST} has no valid format")
    return stored


def _check_fields(stored: dict[str, Any]) -> None:
    """Check the other fields. Importing msgspec for this would slow the start of every command."""
    kinds = {each.name: get_origin(each.type) or each.type for each in fields(Manifest)} | {"files": dict}
    rules: dict[str, Callable[[Any], bool]] = {
        "seed": lambda seed: seed >= 0,
        "without": lambda groups: all(isinstance(group, str) for group in groups),
        "learners": lambda learners: learners.keys() <= {"classifier", "ranker"},
        "files": lambda files: _SEEN in files,
    }
    for name, kind in kinds.items():
        if type(stored.get(name)) is not kind or (name in rules and not rules[name](stored[name])):
            raise ValueError(f"{MANIFEST} has no valid {name}")


def fingerprint(sentences: Sequence[str]) -> str:
    """Return a short hash of a text that does not depend on the order of its sentences."""
    return hashlib.sha256(json.dumps(sorted(sentences)).encode()).hexdigest()[:10]


def write_seen(folder: Path, fingerprints: set[str]) -> None:
    """Write the training texts' fingerprints, by which `evaluate` notices a test on those texts."""
    write_text(folder / _SEEN, "".join(f"{each}\n" for each in sorted(fingerprints)))


def read_seen(folder: Path) -> set[str]:
    return set((folder / _SEEN).read_text(encoding="utf-8").split())


@contextmanager
def new_model_folder(target: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `target` only if the block succeeds."""
    target = target.resolve()
    _refuse_other_contents(target)
    draft, old = (target.with_name(f".{target.name}-{uuid.uuid4().hex[:8]}.tmp") for _ in range(2))
    try:
        draft.mkdir(parents=True)
    except OSError as error:
        raise InputError(f"cannot write a model to {target}: {error.strerror}") from error
    try:
        yield draft
        _refuse_other_contents(target)
        if target.exists():
            target.rename(old)
        draft.rename(target)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _refuse_other_contents(target: Path) -> None:
    if target.is_file():
        raise InputError(f"{target} is a file; a model needs a folder")
    if target == Path.cwd():
        raise InputError(
            "a model replaces its whole folder, so it cannot be the current one; name a new folder"
        )
    if target in (reproduced_folder(name).resolve() for name in REPRODUCED_MODELS):
        return  # our own cache, where a model too damaged to list its files must still give way
    try:
        listed = _read_json(target)["files"]
        ours = {MANIFEST, *listed, *(f"{name}.log" for name in listed)}
    except (OSError, ValueError, KeyError, TypeError):
        ours = set()
    if others := [name for name in _files_in(target) if name not in ours]:
        raise InputError(
            f"{target} holds {others[0]}, which is not part of a model; name a new or empty folder"
        )


def _files_in(folder: Path) -> list[str]:
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if not path.is_dir())
