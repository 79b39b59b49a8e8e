"""Finds the model that a name stands for. A method that learns nothing is its own model."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path
from tempfile import mkdtemp
from typing import NamedTuple

from ordering.errors import InputError, ResourceError
from ordering.methods.method import Method
from ordering.methods.registry import BUILTIN_METHODS
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.signature import signature
from ordering.storage.model_folder import (
    BUNDLED_MODELS,
    MANIFEST,
    REPRODUCED_MODELS,
    Manifest,
    find_model,
    write_manifest,
    write_seen,
)
from wrappers.common.files import cache_home


class Located(NamedTuple):
    folder: Path
    spec: Spec | None = None  # of a method, whose class may not be importable by name


def locate(model: str | Path | type[Method], choice: ToolChoice) -> Located:
    """Return where the model is. A model's name or folder wins over a method's."""
    if not (isinstance(model, type) or _names_a_method(model)):
        return Located(find_model(model))
    spec = Spec.parse(model if isinstance(model, type) else str(model))
    if spec.kind.fit is not Method.fit:
        raise ResourceError(
            f"{spec.name} learns from texts, so it needs a model: ordering train CORPUS --method {spec.label} -o DIR"
        )
    with Toolbox(choice) as tools:
        fields = {"method": spec.label, "seed": 0, **spec.identities(spec.create(tools, 0))}
    manifest = Manifest(signature(fields), spec.name, spec.settings, list(spec.without), 0, {})
    try:
        return Located(_folder_for(manifest), spec)
    except OSError as error:
        raise InputError(f"cannot write to {cache_home()}: {error.strerror}; set ORDERING_HOME") from error


def _names_a_method(model: object) -> bool:
    if not isinstance(model, str) or model in (*BUNDLED_MODELS, *REPRODUCED_MODELS):
        return False
    module, _, name = model.partition(":")
    is_class = len(module) > 1 and all(
        part.isidentifier() for part in (*module.split("."), name)
    )  # not C:models
    return (module in BUILTIN_METHODS or is_class) and not os.path.isfile(Path(model, MANIFEST))  # noqa: PTH113


def _folder_for(manifest: Manifest) -> Path:
    """Return a folder in the cache that holds the manifest, since workers and clusters are sent a folder."""
    parent = cache_home() / "untrained" / hashlib.sha256(repr(manifest).encode()).hexdigest()[:12]
    folder = parent / manifest.method.rpartition(":")[2].rpartition(".")[2]  # `evaluate` shows this name
    if not (folder / MANIFEST).is_file():
        parent.mkdir(parents=True, exist_ok=True)
        draft = Path(mkdtemp(dir=parent))
        write_seen(draft, set())
        write_manifest(draft, manifest)
        with suppress(OSError):  # another run came first
            draft.rename(folder)
    return folder
