"""Finds, installs and imports stanza's CoreNLP client, without the torch that the rest of stanza needs."""

import importlib
import importlib.util
import logging
import shutil
import sys
import threading
from functools import cache
from pathlib import Path
from types import ModuleType

from wrappers.common.errors import ToolError, ToolNotFound
from wrappers.common.extras import has_pip, how_to_add
from wrappers.common.files import write_text
from wrappers.common.process import run_tool
from wrappers.corenlp.install_folder import corenlp_folder, staging
from wrappers.corenlp.versions import pins

_log = logging.getLogger(__name__)
_importing = threading.Lock()
_LIBRARIES = {"requests": "requests", "protobuf": "google.protobuf"}


def require_libraries() -> None:
    if missing := [name for name, module in _LIBRARIES.items() if not _is_importable(module)]:
        raise ToolNotFound(
            f"CoreNLP's client needs {' and '.join(missing)}. Install this project with its "
            f"`reproduce` extra; {how_to_add('reproduce')}"
        )


def find_stanza() -> Path:
    """Return the folder of an installed stanza, else of the one in our cache. Nothing is fetched."""
    if package := _installed() or _cached():
        return package
    raise ToolNotFound(f"stanza is neither installed nor in {_cache_folder()}. Run `ordering tools install`.")


def install_stanza() -> Path:
    if not (_installed() or _cached()):
        with staging() as scratch:
            if not _cached():  # another run may have come first
                _fetch(scratch)
    return find_stanza()


def client_module() -> ModuleType:
    """Return `stanza.server.client`, fetched if need be."""
    require_libraries()
    package = install_stanza()
    try:
        with _importing:
            return _import_client(package)
    except Exception as error:  # protobuf's version conflicts come as several types
        raise ToolNotFound(
            f"stanza's client in {package} cannot be imported: {error}. Upgrade protobuf, or install "
            f"stanza {pins().stanza_version}, or remove that folder to have it fetched again."
        ) from error


@cache
def _import_client(package: Path) -> ModuleType:
    if "stanza" in sys.modules:
        return importlib.import_module("stanza.server.client")
    # stanza's __init__ imports torch. An empty package on the same path lets submodules load without it.
    shell = ModuleType("stanza")
    shell.__path__ = [str(package)]
    sys.modules["stanza"] = shell
    try:
        return importlib.import_module("stanza.server.client")
    finally:  # so that the user's own `import stanza` gets the whole package
        for name in [name for name in list(sys.modules) if name.partition(".")[0] == "stanza"]:
            del sys.modules[name]


def _is_importable(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ImportError:  # its parent package is absent
        return False


def _installed() -> Path | None:
    with _importing:
        spec = importlib.util.find_spec("stanza")
    return _if_it_has_the_client(Path(spec.origin).parent) if spec and spec.origin else None


def _cached() -> Path | None:
    return _if_it_has_the_client(_cache_folder() / "stanza")


def _if_it_has_the_client(package: Path) -> Path | None:
    return package if (package / "server" / "client.py").is_file() else None


def _cache_folder() -> Path:
    return corenlp_folder() / f"stanza-{pins().stanza_version}"


def _fetch(scratch: Path) -> None:
    folder, requirement = _cache_folder(), f"stanza=={pins().stanza_version}"
    _log.info("Fetching %s, without its dependencies, into %s", requirement, folder)
    write_text(scratch / "pin.txt", f"{requirement} --hash=sha256:{pins().stanza_sha256}\n")
    options = [
        "--no-deps",
        "--require-hashes",
        "--target",
        str(scratch / "site"),
        "-r",
        str(scratch / "pin.txt"),
    ]
    try:
        run_tool([*_installer(), *options], log=corenlp_folder() / "pip.log", timeout=900)
    except ToolError as error:
        raise ToolNotFound(
            f"stanza's client could not be fetched: {error}\n"
            f"Unzip the wheel of {requirement} into {folder}, or install this project's `stanza` extra, "
            "which brings torch. The model `lite` works without it."
        ) from error
    shutil.rmtree(folder, ignore_errors=True)  # a copy that has lost files
    (scratch / "site").replace(folder)


def _installer() -> list[str]:
    """Return pip's command; or, in an environment without pip, uv's or that of the pip that Python carries."""
    pip_install = ["install", "--quiet", "--no-compile", "--no-user", "--no-input", "--retries", "1"]
    if has_pip():
        return [sys.executable, "-m", "pip", *pip_install]
    if uv := shutil.which("uv"):
        return [uv, "pip", "install", "--quiet", "--python", sys.executable]
    if wheel := _bundled_pip():
        return [sys.executable, str(wheel / "pip"), *pip_install]
    raise ToolNotFound("this Python has no pip, and there is no uv on PATH")


def _bundled_pip() -> Path | None:
    import sysconfig

    folders = [Path(sysconfig.get_path("stdlib")) / "ensurepip" / "_bundled"]
    if moved_by_distribution := sysconfig.get_config_var("WHEEL_PKG_DIR"):
        folders.append(Path(moved_by_distribution))
    return next((wheel for folder in folders for wheel in folder.glob("pip-*.whl")), None)
