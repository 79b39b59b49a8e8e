"""Caches finished steps, such as a fold's predictions, for as long as their inputs and our code are unchanged."""

import hashlib
import json
import logging
from functools import cache
from pathlib import Path
from typing import Any

from ordering.storage.code_digest import code_digest
from wrappers.common.files import cache_home, write_text

_ONLY_PRESENTATION = {"cli", "grading", "speeches", "escaping.py", "reproduction"}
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
    root = Path(__file__).parents[2]
    files = (path for package in ("ordering", "wrappers") for path in (root / package).rglob("*"))
    code = (path for path in files if path.suffix in (".py", ".toml", ".java"))
    computing = (path for path in code if _ONLY_PRESENTATION.isdisjoint(path.relative_to(root).parts))
    return code_digest(computing, _LIBRARIES)
