"""Finds a Java that can run Launcher.java from source."""

import os
import re
import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from wrappers.common.errors import ToolError, ToolNotFound
from wrappers.common.process import run_tool

_OLDEST = 11  # the first release that runs a source file
_ADVICE = (
    f"Install a JDK, version {_OLDEST} or later (Debian and Ubuntu: apt install default-jdk-headless), "
    "and put it on PATH or set JAVA_HOME; or set ORDERING_CORENLP_URL to a CoreNLP server of your own."
)


@dataclass(frozen=True, slots=True)
class Java:
    path: Path
    version: str


def find_java() -> Java:
    """Return the Java in JAVA_HOME, else the one on PATH."""
    path = _locate()
    modules = _modules(path)
    version = modules.get("java.base", "")
    if not (major := re.match(r"\d+", version)) or int(major[0]) < _OLDEST:
        raise ToolNotFound(f"{path} is not Java {_OLDEST} or later. {_ADVICE}")
    if "jdk.compiler" not in modules:
        raise ToolNotFound(
            f"{path} is a Java runtime without a compiler, and CoreNLP's launcher needs one. {_ADVICE}"
        )
    return Java(path, version)


def _locate() -> Path:
    if home := os.environ.get("JAVA_HOME"):
        found = shutil.which("java", path=str(Path(home) / "bin"))
        problem = f"JAVA_HOME is {home}, which has no bin/java."
    else:
        found = shutil.which("java")
        problem = "CoreNLP needs Java, and there is none on PATH."
    if found is None:
        raise ToolNotFound(f"{problem} {_ADVICE}")
    return Path(found).absolute()


def _modules(java: Path) -> dict[str, str]:
    """Return each module's version. Java 8 and older have no modules, and refuse the option."""
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder) / "modules"
        try:
            run_tool([java, "--list-modules"], log=Path(folder) / "log", timeout=60, stdout=listing)
        except ToolError as error:
            raise ToolNotFound(f"{java} is too old or does not work. {_ADVICE}\n{error}") from error
        return dict(re.findall(r"^([\w.]+)@(\S+)", listing.read_text(errors="replace"), re.MULTILINE))
