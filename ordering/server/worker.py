"""The process that reads an upload or drafts a speech. It is given a folder, and leaves its answer there."""

import json
import logging
import os
import signal
import sys
import threading
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

import ordering

MOST_TEXTS = 1000


def read_texts(source: Path | BinaryIO, **options: Any) -> dict[str, Any]:
    reading = ordering.read(source, errors="return", **options)
    texts = [
        {"error": str(each)}
        if isinstance(each, ordering.BadRecord)
        else {"sentences": each.sentences, "motion": each.motion}
        for each in islice(reading, MOST_TEXTS + 1)
    ]
    if len(texts) > MOST_TEXTS:
        raise ordering.InputError(
            f"there are over {MOST_TEXTS:,} texts; divide them, or use `ordering order`"
        )
    omitted = list(map(asdict, reading.omitted))
    return {"format": reading.format, "description": reading.description, "texts": texts, "omitted": omitted}


def _draft(paths: list[Path], **options: Any) -> dict[str, Any]:
    made = ordering.speech(sources=paths, keep_index=False, **options)
    keys = ("paragraphs", "rebuttal", "minutes", "shortfall", "signature")
    return {key: getattr(made, key) for key in keys} | {"draft": made.to_dict()}


class Warnings(logging.Handler):
    """Collects the library's warnings from this thread, within a `with` block."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._messages: list[str] = []
        self._thread = threading.get_ident()

    def __enter__(self) -> list[str]:
        logging.getLogger("ordering").addHandler(self)
        return self._messages

    def __exit__(self, *_: object) -> None:
        logging.getLogger("ordering").removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if record.thread == self._thread:
            self._messages.append(record.getMessage())


def _end_with_the_server() -> None:
    os.read(0, 1)  # the server holds the other end, and never writes
    os._exit(1)


def _work(folder: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which lets this request finish
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    job = json.loads((folder / "job.json").read_bytes())
    paths = [folder / "uploads" / name for name in job["names"]]
    with Warnings() as warnings:
        try:
            answer = (
                read_texts(paths[0], **job["options"])
                if job["task"] == "read"
                else _draft(paths, **job["options"])
            )
        except ordering.OrderingError as error:
            answer = {"error": str(error), "is_input": isinstance(error, ordering.InputError)}
    # Sources and messages name a file as its sender did.
    prefix = json.dumps(f"{folder / 'uploads'}{os.sep}")[1:-1]
    (folder / "answer.json").write_text(json.dumps(answer | {"warnings": warnings}).replace(prefix, ""))


if __name__ == "__main__":
    _work(Path(sys.argv[1]))
