"""Caches finished steps, such as a fold's predictions, for as long as their inputs and our code are unchanged."""

import hashlib
import json
import logging
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

import ordering
import wrappers
from wrappers.common.files import cache_home, sha256_of, write_text

_ONLY_PRESENTATION = {"cli", "grading", "speeches", "escaping.py", "reproduction", "__pycache__"}
_LIBRARIES = ("numpy", "nltk", "lightgbm", "torch", "onnxruntime", "tokenizers")

_log = logging.getLogger(__name__)


def step_key(*inputs: object) -> str:
    """Return a hash of the inputs, our source files and the versions of the libraries that compute."""
    return hashlib.sha256(json.dumps([_code_digest(), *inputs]).encode()).hexdigest()


def load_step(key: str) -> Any | None:
    try:
        return json.loads(_file(key).read_bytes())
    except FileNotFoundError:
        return None
    except ValueError:
        _log.warning("%s is damaged, so its step is run again", _file(key))
        return None


def save_step(key: str, result: object) -> None:
    _file(key).parent.mkdir(parents=True, exist_ok=True)
    write_text(_file(key), json.dumps(result))


def _file(key: str) -> Path:
    return cache_home() / "steps" / f"{key}.json"


@cache
def _code_digest() -> str:
    digests = [_version_of(library) for library in _LIBRARIES]
    for package in (ordering, wrappers):
        root = Path(package.__path__[0])
        for path in sorted(root.rglob("*")):
            computes = _ONLY_PRESENTATION.isdisjoint(path.relative_to(root).parts)
            if computes and path.suffix in (".py", ".toml", ".java"):
                digests.append(sha256_of(path))
    return hashlib.sha256("".join(digests).encode()).hexdigest()


def _version_of(library: str) -> str:
    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return "absent"
