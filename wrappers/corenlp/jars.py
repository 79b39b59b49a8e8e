"""Finds CoreNLP's jars: in CORENLP_HOME, else in our cache, filled by Maven or from the makers' zip."""

import logging
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path

from wrappers.common.downloads import download
from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound
from wrappers.common.files import sha256_of
from wrappers.corenlp.install_folder import corenlp_folder, staging
from wrappers.corenlp.maven import copy_with_maven
from wrappers.corenlp.versions import Jar, pins

_log = logging.getLogger(__name__)
_CODE_JAR = re.compile(r"stanford-corenlp-(\d+(?:\.\d+)+)\.jar")
# slf4j can silence the server's log, which our errors quote; javac would compile the sources.
_UNWANTED_JAR = re.compile(r"^slf4j|-(sources|javadoc)\.jar$")
_OLDEST_MAJOR = 4  # stanza cannot read the replies of the oldest servers


def jar_folder() -> Path:
    return _users_folder() or corenlp_folder() / pins().version


def corenlp_version() -> str:
    """Return the version that a server would run, whether or not it has been fetched yet."""
    folder = _users_folder()
    return _version_in(folder) if folder else pins().version


def find_jars() -> list[Path]:
    """Return the class path. Nothing is fetched."""
    folder = jar_folder()
    if _users_folder():
        _version_in(folder)
        return sorted(path for path in folder.glob("*.jar") if not _UNWANTED_JAR.search(path.name))
    if missing := _missing(verify=False):
        megabytes = sum(jar.size for jar in missing) / 1e6
        raise ToolNotFound(
            f"CoreNLP {pins().version} is not in {folder}. Run `ordering tools install` "
            f"({megabytes:,.0f} MB), or set CORENLP_HOME to a folder holding its jars."
        )
    return [folder / jar.name for jar in pins().jars]


def install_jars(*, verify: bool) -> list[Path]:
    """Fetch what is missing, and return the class path. `verify` also replaces damaged jars."""
    if not _users_folder() and _missing(verify=verify):
        with staging() as scratch:
            if missing := _missing(verify=verify):  # another run may have come first
                _fetch(missing, scratch)
    return find_jars()


def _users_folder() -> Path | None:
    named = os.environ.get("CORENLP_HOME")
    return Path(named).expanduser().absolute() if named else None


def _version_in(folder: Path) -> str:
    versions = [match[1] for path in folder.glob("*.jar") if (match := _CODE_JAR.fullmatch(path.name))]
    if not versions:
        problem = "no stanford-corenlp-VERSION.jar"
    elif len(versions) > 1:
        problem = f"several versions of CoreNLP ({', '.join(sorted(versions))})"
    elif int(versions[0].split(".")[0]) < _OLDEST_MAJOR:
        problem = f"CoreNLP {versions[0]}, which is too old"
    elif not any(folder.glob("stanford-*models*.jar")):
        problem = f"no stanford-corenlp-{versions[0]}-models.jar"
    else:
        return versions[0]
    raise ToolNotFound(
        f"CORENLP_HOME is {folder}, which holds {problem}. "
        f"Point it at an unpacked CoreNLP {pins().version}, or unset it to have that version fetched."
    )


def _missing(*, verify: bool) -> list[Jar]:
    folder = jar_folder()
    return [jar for jar in pins().jars if not _is_whole(folder / jar.name, jar, verify=verify)]


def _is_whole(path: Path, jar: Jar, *, verify: bool) -> bool:
    digests = [build.sha256 for build in jar.builds if path.is_file() and path.stat().st_size == build.size]
    return bool(digests) and (not verify or sha256_of(path) in digests)


def _fetch(jars: Sequence[Jar], scratch: Path) -> None:
    folder, archive = jar_folder(), corenlp_folder() / f"stanford-corenlp-{pins().version}.zip"
    maven = shutil.which("mvn")
    source = "with Maven" if maven else "from its makers' zip, as there is no mvn on PATH"
    _log.info("Fetching CoreNLP %s %s, into %s", pins().version, source, folder)
    try:
        if maven:
            copy_with_maven(maven, jars, scratch, log=corenlp_folder() / "maven.log")
        else:
            _copy_from_zip(archive, jars, scratch)
        for jar in jars:
            if not _is_whole(scratch / jar.name, jar, verify=True):
                pinned = " or ".join(build.sha256 for build in jar.builds)
                raise ToolFailed(f"{jar.name} did not arrive with the pinned SHA-256, {pinned}")
    except ToolError as error:
        first_choice = "Check Maven's network settings and local repository" if maven else "Install Maven"
        kept = archive.is_file()
        raise ToolNotFound(
            f"CoreNLP {pins().version} could not be fetched {source}: {error}\n"
            + (f"The download is kept as {archive}; delete it to download it again.\n" if kept else "")
            + f"{first_choice} and try again; or unpack {archive if kept else pins().zip_url} and set "
            f"CORENLP_HOME to that folder; or put {', '.join(jar.name for jar in jars)} in {folder}. "
            "The model `lite` works without CoreNLP."
        ) from error
    folder.mkdir(exist_ok=True)
    for jar in jars:
        (scratch / jar.name).replace(folder / jar.name)
    archive.unlink(missing_ok=True)


def _copy_from_zip(archive: Path, jars: Sequence[Jar], scratch: Path) -> None:
    """Unpack the jars from the makers' zip. They rename some, so each is recognised by its size.

    The archive lies outside `scratch`, so that half a gigabyte is not lost if that check fails or the run is killed.
    """
    if not zipfile.is_zipfile(archive):  # absent, or a proxy's sign-in page
        download(pins().zip_url, archive, sha256=None)
    try:
        with zipfile.ZipFile(archive) as members:
            by_size = {
                entry.file_size: entry for entry in members.infolist() if entry.filename.endswith(".jar")
            }
            for jar in jars:
                for size in {build.size for build in jar.builds} & by_size.keys():
                    with members.open(by_size[size]) as source, (scratch / jar.name).open("wb") as target:
                        shutil.copyfileobj(source, target)
    except (zipfile.BadZipFile, zlib.error) as error:
        raise ToolFailed(f"the download is not a sound zip file ({error})") from error
