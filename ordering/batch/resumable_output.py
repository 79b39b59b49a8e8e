"""An output file that appears only when it is complete, and whose making can be resumed."""

import hashlib
import json
import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

from ordering.batch.jobs import Entry, Job
from ordering.errors import BadRecord, InputError
from wrappers.common.files import naming, write_text

_FORMAT = 2  # format 1's digest also covered the wording of errors
# The signatures of the bundled models of earlier releases, and the method and corpus of those that replace them.
_FORMER_MODELS = {
    "version:0.1.0|method:lite|data:debatabase@c5105eb00050+debatabase-rebuttals@0300873ac3fe|seed:0": (
        "lite",
        "mix",
    ),
    "version:0.1.0|method:neural|data:debatabase@c5105eb00050+debatabase-rebuttals@0300873ac3fe"
    "|seed:0|base:53aa5117|split:without-fold-0-of-5-by-motion": ("neural", "mix"),
    **{
        f"version:{version}|method:accurate:epochs=0.4|data:mix@82457105f23b|seed:0|base:d24c30ec"
        "|split:without-validation": ("accurate", "mix-large")
        for version in ("0.3.0", "0.4.0")
    },
}

_log = logging.getLogger(__name__)


@dataclass(slots=True)
class _State:
    job: str  # the model and options
    format: int = _FORMAT
    records: int = 0
    failures: int = 0
    size: int = 0
    digest: str = ""  # of the records done


def job_identity(signature: str, job: Job, as_json: bool) -> str:
    """Return what a job must share with the one that it resumes. It is stored, so its spelling cannot change."""
    kind = f"Job(top={job.top}, explain={job.explain}, criticise={job.criticise})"
    pins = f"Pins(first={job.first}, last={job.last}, before={job.before}, chains={job.chains})"
    later = [
        f", {name}={value!r}"
        for name in ("blocks", "group", "insert", "new")
        if (value := getattr(job, name))
    ]
    return f"({signature!r}, {kind}, {job.motion!r}, {pins}, {as_json}{''.join(later)})"


def _with_retrained_model(begun: str, now: str) -> bool:
    """Return whether the jobs differ only in that the first used a bundled model that has since been replaced."""
    signature, _, options = now.partition("', Job(")
    return any(
        begun == f"('{former}', Job({options}"
        for former, (method, data) in _FORMER_MODELS.items()
        if f"|method:{method}" in signature and f"|data:{data}@" in signature
    )


def _spelling(entry: Entry, format: int = _FORMAT) -> bytes:
    """Return what the digest covers of a record. The digest is stored, so this cannot change either."""
    names = ["sentences", "items", "line", "id", "motion", "first", "last", "before", "chains", "fields"]
    if isinstance(entry, BadRecord):
        names = ["id", "line", "error"] if format == 1 else ["id", "line"]
    values = ", ".join(f"{name}={getattr(entry, name)!a}" for name in names)
    return f"{type(entry).__name__}({values})".encode()


class OutputFile:
    """Writes FILE.partial, with its progress in FILE.partial.json, and renames it to FILE at the end."""

    def __init__(self, target: Path, source: Path | int, job: str) -> None:
        self._target = target.resolve()
        self._partial = self._target.with_name(f"{self._target.name}.partial")
        self._notes = self._target.with_name(f"{self._target.name}.partial.json")
        self.state = _State(job)
        self._read = hashlib.sha256()
        for file in (self._target, self._partial, self._notes):
            if file.exists() and os.path.samestat(file.stat(), os.stat(source)):  # noqa: PTH116 (may be a descriptor)
                raise InputError(f"writing to {target} would replace the input; name another file")
        if not self._target.parent.is_dir():
            raise InputError(f"cannot write {target}: there is no folder {self._target.parent}")

    def resume(self, records: Iterator[Entry]) -> None:
        """Skip the records whose answers are already there, after checking that they are the same ones."""
        if not self._partial.exists():
            _log.info("There is no %s, so the job starts from the beginning", self._partial.name)
            return
        start_again = "Leave out --resume to start again"
        try:
            state = _State(**json.loads(self._notes.read_bytes()))
        except (OSError, ValueError, TypeError) as error:
            raise InputError(f"{self._notes} is missing or damaged. {start_again}.") from error
        if _with_retrained_model(state.job, self.state.job):
            _log.warning(
                "an earlier release began this job; the rest is ordered with this one's better weights"
            )
            state.job = self.state.job
        if state.format not in (1, _FORMAT) or state.job != self.state.job:
            raise InputError(
                f"{self._partial} was made with another model, version or options. {start_again}."
            )
        as_stored, count = hashlib.sha256(), 0
        for record in islice(records, state.records):
            self._read.update(_spelling(record))
            as_stored.update(_spelling(record, state.format))
            count += 1
        differs = bool(state.records) and state.digest != as_stored.hexdigest()
        if differs and state.format == 1 and state.failures and count == state.records:
            _log.warning(
                "an earlier release began this job, so the input cannot be checked; it must be the same"
            )
        elif differs or self._partial.stat().st_size < state.size:
            raise InputError(
                f"the input or {self._partial} has changed since the interruption. {start_again}."
            )
        self.state = replace(state, format=_FORMAT, digest=self._read.hexdigest())
        _log.info("Resuming after %d texts", state.records)

    def __enter__(self) -> Self:
        if self._partial.exists() and not self.state.records:
            _log.warning("starting %s again; --resume would have continued it", self._partial.name)
        self._stream = self._partial.open("ab")
        self._stream.truncate(self.state.size)
        self._save()
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        with (
            naming(self._partial),
            suppress(*[OSError] * bool(failure)),
        ):  # on a full disk it would fail again
            self._stream.close()
        if failure is None:
            self._partial.replace(self._target)
        elif self.state.size:
            _log.info("%d texts are in %s; --resume continues from there", self.state.records, self._partial)
            return
        self._partial.unlink(missing_ok=True)
        self._notes.unlink()

    def write(self, data: bytes, records: Sequence[Entry], failures: int) -> None:
        with naming(self._partial):
            self._stream.write(data)
            self._stream.flush()
        for record in records:
            self._read.update(_spelling(record))
        self.state.records += len(records)
        self.state.failures += failures
        self.state.size += len(data)
        self.state.digest = self._read.hexdigest()
        self._save()

    def _save(self) -> None:
        write_text(self._notes, json.dumps(asdict(self.state)))
