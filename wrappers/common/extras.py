"""How to add one of this project's extras, in the way that this copy of it was installed."""

import json
import os
import shlex
import subprocess
import sys
import tomllib
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

_NAME = "sentence-ordering"


def how_to_add(extra: str) -> str:
    """Advice for a message. It names a path or a URL, since our name on PyPI could be anyone's."""
    origin = _origin()
    source = _source(origin)
    prefix = Path(sys.prefix)
    if (receipt := prefix / "uv-receipt.toml").is_file():
        # uv would remove the extras that are not named again.
        installer, extras = ["uv", "tool", "install"], {extra, *_extras_of_uv_tool(receipt)}
    elif (prefix / "pipx_metadata.json").is_file():
        installer, extras = ["pipx", "runpip", prefix.name, "install"], {extra}
    elif has_pip():
        installer, extras = [sys.executable, "-m", "pip", "install"], {extra}
    else:
        installer, extras = ["uv", "pip", "install", "--python", sys.executable], {extra}
    wanted = f"[{','.join(sorted(extras))}]"
    if source is None:
        return f"in a clone of {_NAME}, run: {_command([*installer, f'.{wanted}'])}"
    if origin.get("dir_info", {}).get("editable"):
        installer.append("--editable")
    requirement = f"{source}{wanted}" if isinstance(source, Path) else f"{_NAME}{wanted} @ {source}"
    return f"run: {_command([*installer, requirement])}"


def has_pip() -> bool:
    """Not by `importlib.util.find_spec`: setuptools takes that for pip starting, and then cannot be imported."""
    return PathFinder.find_spec("pip") is not None


def _origin() -> dict[str, Any]:
    """The installer's record of where it took us from (PEP 610). A checkout's own egg-info has none."""
    from importlib import metadata  # slow to import

    for distribution in metadata.distributions(name=_NAME):
        if record := distribution.read_text("direct_url.json"):
            return dict(json.loads(record))
    return {}


def _source(origin: dict[str, Any]) -> Path | str | None:
    """None if it is unknown, or no longer there."""
    if not origin:
        return None
    url = str(origin["url"])
    if repository := origin.get("vcs_info"):
        return f"{repository['vcs']}+{url}@{repository['commit_id']}"
    if urlsplit(url).scheme != "file":
        return url
    from urllib.request import url2pathname  # slow to import

    path = Path(url2pathname(urlsplit(url).path))
    return path if os.path.exists(path) else None  # noqa: PTH110 (never raises)


def _extras_of_uv_tool(receipt: Path) -> list[str]:
    requirements = tomllib.loads(receipt.read_text(encoding="utf-8"))["tool"]["requirements"]
    return [extra for each in requirements if each["name"] == _NAME for extra in each.get("extras", ())]


def _command(words: list[str]) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
