"""Words the command that adds one of this project's extras to the environment in use."""

import json
import os
import shlex
import subprocess
import sys
from importlib.machinery import PathFinder
from urllib.parse import urlsplit

_NAME = "sentence-ordering"


def how_to_add(extra: str) -> str:
    """Return advice for a message. It names a path or a URL, since our name on PyPI could be anyone's."""
    pip = [sys.executable, "-m", "pip", "install"]
    installer = pip if has_pip() else ["uv", "pip", "install", "--python", sys.executable]
    requirement = _requirement(extra)
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    command = join([*installer, *(requirement or [f".[{extra}]"])])
    return f"run: {command}" if requirement else f"in a clone of {_NAME}, run: {command}"


def has_pip() -> bool:
    """Return whether pip is installed. Asking `importlib.util.find_spec` would break setuptools' import."""
    return PathFinder.find_spec("pip") is not None


def _requirement(extra: str) -> list[str] | None:
    """Return the arguments that install the extra from where this copy came from (PEP 610), if that is known."""
    from importlib import metadata  # these two are slow to import
    from urllib.request import url2pathname

    records = (each.read_text("direct_url.json") for each in metadata.distributions(name=_NAME))
    if (origin := json.loads(next(filter(None, records), "null"))) is None:
        return None
    url = origin["url"]
    if repository := origin.get("vcs_info"):
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    if urlsplit(url).scheme != "file":
        return [f"{_NAME}[{extra}] @ {url}"]
    path = url2pathname(urlsplit(url).path)
    editable = ["--editable"] if origin.get("dir_info", {}).get("editable") else []
    return [*editable, f"{path}[{extra}]"] if os.path.exists(path) else None  # noqa: PTH110 (never raises)
