"""Runs work on uploaded files in a process of its own, which can be killed and cannot hold up ordering."""

import asyncio
import json
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import ordering
from ordering.server.errors import Busy, Refusal, field_in
from ordering.server.schemas import Upload

_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*\ud800-\udfff]|^[.~]')
_LONGEST_STEM = 50  # characters, of up to four bytes


class Workers:
    def __init__(self, task: str, *, running: int, most_waiting: int, seconds: int) -> None:
        self.waiting = 0
        self._task, self._most, self._seconds = task, most_waiting, seconds
        self._slots = asyncio.Semaphore(running)

    async def run(self, uploads: Sequence[Upload], options: dict[str, Any], field: str) -> dict[str, Any]:
        """Return the worker's answer. Whatever happens, no upload is left. `field` is the uploads' own."""
        if self.waiting >= self._most:
            raise Busy(f"{self._most} such requests are waiting", self._seconds)
        self.waiting += 1
        try:
            async with self._slots:
                with TemporaryDirectory(prefix="sentence-ordering-upload-") as name:
                    answer = await self._run(Path(name).resolve(), uploads, options, field)
        finally:
            self.waiting -= 1
        if "error" not in answer:
            return answer
        if not answer["is_input"]:
            raise ordering.ResourceError(answer["error"])
        message = "; ".join([answer["error"], *answer["warnings"][:3]])
        raise Refusal(422, message, field_in(answer["error"], field))

    async def _run(
        self, folder: Path, uploads: Sequence[Upload], options: dict[str, Any], field: str
    ) -> dict[str, Any]:
        names = _store(uploads, folder / "uploads", field)
        (folder / "job.json").write_text(json.dumps({"task": self._task, "names": names, "options": options}))
        temporary = dict.fromkeys(("TMPDIR", "TEMP"), str(folder))  # so that a killed worker leaves no index
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "ordering.server.worker", folder),
            env=os.environ | temporary,
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.DEVNULL,
        )
        try:
            status = await process.wait()
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
        if status:
            raise ordering.ToolError(f"the work ended with status {status}; the server's log may say why")
        answer: dict[str, Any] = json.loads((folder / "answer.json").read_bytes())
        return answer


def content_of(upload: Upload, field: str) -> bytes:
    if (upload.text is None) == (upload.base64 is None):
        raise Refusal(422, 'a file needs either "text" or "base64"', field)
    return upload.base64 if upload.base64 is not None else (upload.text or "").encode(errors="replace")


def _store(uploads: Sequence[Upload], folder: Path, field: str) -> list[str]:
    """Write the files, and return their names. A name is only a label: any folder in it is dropped."""
    folder.mkdir()
    names = []
    for upload in uploads:
        label = Path(_UNSAFE.sub("_", re.split(r"[/\\]", upload.name)[-1].strip()) or "file")
        stem, suffix, copy = label.stem[:_LONGEST_STEM], label.suffix[:10], 1
        name = stem + suffix
        while (folder / name).exists():
            name = f"{stem} ({(copy := copy + 1)}){suffix}"
        (folder / name).write_bytes(content_of(upload, field))
        names.append(name)
    return names
