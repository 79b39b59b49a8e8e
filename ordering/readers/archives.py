"""Opens the zip archive of an office file, within our limits, for a library to read."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from ordering.errors import ReadError
from ordering.limits import MAX_ARCHIVE_MEMBERS, MAX_UNPACKED_BYTES, megabytes
from wrappers.common.errors import OrderingError

_MARKUP = (".xml", ".rels", ".rdf", ".vml", "mimetype")
_STRICT = re.compile(rb'(?<=["\'])http://purl\.oclc\.org/ooxml/(\w+)/')
_DAMAGED = "this office file or zip archive is damaged; save it again, or as plain text"


@contextmanager
def parsing(name: str) -> Iterator[None]:
    """Turn what goes wrong into a ReadError. Zip, zlib, XML and each library have errors of their own."""
    try:
        yield
    except (OrderingError, MemoryError):
        raise
    except Exception as error:
        if re.search("(?i)memory", str(error)) or getattr(error, "code", None) == 2:  # libxml2's NO_MEMORY
            raise MemoryError from error
        if isinstance(error, RecursionError) or "Excessive depth" in str(error):
            raise ReadError(
                name, "its markup is nested more than 256 levels deep; save it as plain text"
            ) from error
        raise ReadError(name, _DAMAGED) from error


def members(data: bytes, name: str) -> list[str]:
    if data.count(b"PK\x01\x02") > MAX_ARCHIVE_MEMBERS:  # each has such an entry, and listing them is slow
        raise ReadError(name, f"this archive holds over {MAX_ARCHIVE_MEMBERS:,} files, which is the limit")
    with parsing(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        return archive.namelist()


def unpacked(data: bytes, name: str, edit: Callable[[str, bytes], bytes] | None = None) -> io.BytesIO:
    """Return an uncompressed copy, with empty pictures, and Strict Open XML under its usual namespaces."""
    copy = io.BytesIO()
    with parsing(name), zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        entries = {entry.filename: entry for entry in archive.infolist()}
        sizes = {path: entry.file_size for path, entry in entries.items() if path.lower().endswith(_MARKUP)}
        if (size := sum(sizes.values())) > MAX_UNPACKED_BYTES:
            cause = f"its text unpacks to {megabytes(size)}; the limit is {megabytes(MAX_UNPACKED_BYTES)}"
            raise ReadError(name, f"{cause}, so save it in parts")
        for path, entry in entries.items():
            with archive.open(entry) as member:
                content = member.read(sizes.get(path, 0))  # no further than the size that it declares
            content = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", content)
            plain.writestr(path, edit(path, content) if edit else content)
    copy.seek(0)
    return copy
