"""Reads the members of zip and tar archives without unpacking them."""

import re
import tarfile
import zipfile
from pathlib import Path


def read_members(archive: Path, ending: str) -> dict[str, str]:
    """Return the text of each member whose path ends in the pattern, sorted and keyed by that ending."""
    wanted = re.compile(rf"(?:^|/)({ending})$")  # copies of an archive differ in their top folder

    def key(name: str) -> str | None:
        match = wanted.search(name)
        return match[1] if match and "__MACOSX/" not in name and "/._" not in name else None

    if archive.suffix == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            members = {end: zipped.read(name) for name in zipped.namelist() if (end := key(name))}
    else:
        with tarfile.open(archive, "r:gz") as tar:
            members = {
                end: stream.read()
                for member in tar
                if (end := key(member.name)) and (stream := tar.extractfile(member))
            }
    if not members:
        raise ValueError("it holds none of the expected files")
    return {name: _decode(members[name]) for name in sorted(members)}


def _decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:  # one BBC file and one Reuters file
        return data.decode("latin-1")
