"""Copies jars out of Maven's repositories, so that the user's mirrors and proxies apply."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from wrappers.common.errors import ToolFailed
from wrappers.common.files import write_text
from wrappers.common.process import run_tool
from wrappers.common.progress import progress
from wrappers.corenlp.versions import Jar, pins

_TIMEOUT_SECONDS = 3 * 3600  # half a gigabyte on a slow line
_PROJECT = """\
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>sentence-ordering</groupId><artifactId>corenlp-jars</artifactId><version>1</version>
  <build><plugins><plugin>
    <artifactId>maven-dependency-plugin</artifactId><version>{plugin}</version>
    <configuration><outputDirectory>.</outputDirectory><artifactItems>{items}</artifactItems></configuration>
  </plugin></plugins></build>
</project>
"""
_ITEM = (
    "<artifactItem><groupId>{0.group}</groupId><artifactId>{0.artifact}</artifactId>"
    "<version>{0.version}</version><classifier>{0.classifier}</classifier>"
    "<destFileName>{0.name}</destFileName></artifactItem>"
)


def copy_with_maven(maven: str, jars: Sequence[Jar], folder: Path, *, log: Path) -> None:
    """Copy all the jars into the folder in one call, without their dependencies."""
    items = "".join(_ITEM.format(jar) for jar in jars)
    write_text(folder / "pom.xml", _PROJECT.format(plugin=pins().maven_plugin, items=items))
    goal = f"org.apache.maven.plugins:maven-dependency-plugin:{pins().maven_plugin}:copy"
    try:
        with _progress_of(max(jars, key=lambda jar: jar.size)):
            run_tool([maven, "--batch-mode", "--quiet", goal], log=log, timeout=_TIMEOUT_SECONDS, cwd=folder)
    except ToolFailed as error:
        # Maven gives the cause first; its last words are general advice.
        said = log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""
        if cause := re.search(r"\[ERROR\] (.+)", said):
            raise ToolFailed(f"{cause[1][:800]} (the log is {log})") from error
        raise


@contextmanager
def _progress_of(jar: Jar) -> Iterator[None]:
    """Show progress by watching the jar grow in Maven's local repository, as batch mode reports none."""
    folder = Path.home().joinpath(".m2", "repository", *jar.group.split("."), jar.artifact, jar.version)
    finished = threading.Event()

    def watch() -> None:
        with progress(f"Downloading {jar.name}", jar.size, unit="B") as advance:
            seen = 0
            while not finished.wait(1):
                with suppress(OSError):  # the partial file is renamed at the end
                    size = max([seen, *(path.stat().st_size for path in folder.glob(f"{jar.name}*"))])
                    advance(size - seen)
                    seen = size

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
