"""The folder behind --keep-files."""

import itertools
import os
import re
import threading
from contextlib import suppress
from pathlib import Path

_SCRIPT_HEAD = """\
#!/bin/sh
# The exact command of every step. Run this script to repeat them all, or one line from this folder.
set -e
cd "$(dirname "$0")"
"""


class KeptFiles:
    """Keeps each step's files in a numbered subfolder of `folder`, and its command in `commands.sh`."""

    def __init__(self, folder: Path | str) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self._lock = threading.Lock()

    def new_folder(self, name: str) -> Path:
        """Make the next numbered folder. Numbers go on from those of an earlier run, whose files stay."""
        plain = re.sub(r"[^A-Za-z0-9_.-]+", "_", name)[:80].rstrip(".")
        with self._lock:
            self.folder.mkdir(parents=True, exist_ok=True)
            taken = (re.match(r"([0-9]+)-", entry.name) for entry in self.folder.iterdir())
            numbers = itertools.count(1 + max((int(found[1]) for found in taken if found), default=0))
            while True:
                with suppress(FileExistsError):  # another process was faster
                    (folder := self.folder / f"{next(numbers):03d}-{plain}").mkdir()
                    return folder

    def record(self, folder: Path, command: str) -> None:
        script = self.folder / "commands.sh"
        with self._lock, script.open("ab") as stream:
            head = "" if stream.tell() else _SCRIPT_HEAD
            stream.write(os.fsencode(f"{head}(cd ./{folder.name} && {command})\n"))
            if head:
                script.chmod(script.stat().st_mode | 0o100)
