"""One run of a learner's program in a folder of its own, where every file has a short, plain name."""

import math
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, TypeVar

import numpy as np

from wrappers.common.errors import ToolError, ToolFailed, ToolTimeout
from wrappers.common.files import replacing
from wrappers.common.process import last_words, run_tool
from wrappers.common.scratch import scratch_folder
from wrappers.compat.failure import Refused
from wrappers.drivers.interface import Floats
from wrappers.drivers.kept_files import KeptFiles

DATA, MODEL, PREDICTIONS, LOG = "features.txt", "model.txt", "predictions.txt", "log.txt"
_DEFAULT_SECONDS = 6 * 3600
_BYTES_FOR_A_PREDICTION = 400  # the largest double, printed in full
_MAKE_ROOM = "Make room or allow writing there; TMPDIR chooses the folder for scratch files."
_Model = TypeVar("_Model")


@dataclass(frozen=True, slots=True)
class Program:
    name: str
    command: tuple[str, ...]
    env: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Programs:
    """The two programs of one learner."""

    train: Program
    predict: Program
    identity: str


@dataclass(frozen=True)
class Driver:
    """The base of each learner's driver."""

    programs: Programs
    keep: KeptFiles | None

    format: ClassVar[str]

    def identity(self) -> str:
        return self.programs.identity


@dataclass(frozen=True, slots=True)
class Step:
    """Exit status 0 proves nothing, so whatever the program leaves is read back and checked."""

    program: Program
    folder: Path
    keep: KeptFiles | None

    def run(self, *arguments: str, piped_rows: int | None = None) -> None:
        """Run the program. With `piped_rows`, it reads that many rows on stdin and predicts on stdout."""
        command = [*self.program.command, *arguments]
        piped = piped_rows is not None
        if self.keep is not None:
            settings = "".join(f"{name}={shlex.quote(value)} " for name, value in self.program.env.items())
            streams = f"< {DATA} > {PREDICTIONS}" if piped else "< /dev/null"
            self.keep.record(self.folder, f"{settings}{shlex.join(command)} {streams}")
        try:
            run_tool(
                command,
                log=self.folder / LOG,
                timeout=_time_limit(),
                cwd=self.folder,
                stdin=self.folder / DATA if piped else None,
                stdout=self.folder / PREDICTIONS if piped else None,
                stdout_limit=_BYTES_FOR_A_PREDICTION * (piped_rows or 0),
                env=self.program.env,
                scratch=None if self.keep else self.folder,
            )
        except ToolTimeout as error:
            raise ToolTimeout(f"{error}\nORDERING_TOOL_TIMEOUT sets the limit, in seconds.") from None
        except ToolFailed as error:
            raise ToolFailed(f"{error}\n{self._advice()}") from None

    def log(self) -> str:
        return (self.folder / LOG).read_text(encoding="utf-8", errors="replace")

    def check_rows_read(self, pattern: str, count: int) -> None:
        """Raise if the log names another number of rows: the originals drop rows without a word."""
        if (found := re.search(pattern, self.log())) and int(found[1]) != count:
            raise self.failure(f"read {int(found[1]):,} of its {count:,} rows")

    def failure(self, what: str) -> ToolFailed:
        return ToolFailed(f"{self.program.name} {what}. {last_words(self.folder / LOG)}\n{self._advice()}")

    def trained(self, parse: Callable[[bytes], _Model]) -> _Model:
        """Return the model that the program wrote. The folder was new, so it cannot be an old one."""
        try:
            return parse(self._output(MODEL, "model"))
        except Refused as error:
            raise self.failure(f"wrote an unusable model ({error})") from None

    def predictions(self, count: int, separator: bytes | None = None) -> Floats:
        """Return the program's predictions: one finite number a line, after `separator` if there is one."""
        lines = self._output(PREDICTIONS, "predictions").splitlines()
        if len(lines) != count:
            raise self.failure(f"wrote {len(lines):,} predictions for {count:,} rows")
        try:
            texts = [line.partition(separator)[2] for line in lines] if separator else lines
            scores = np.fromiter(map(float, texts), dtype=np.float64, count=count)
        except ValueError:
            raise self.failure("wrote a prediction that is not a number") from None
        if not np.isfinite(scores).all():
            raise self.failure(
                f"wrote a prediction that is not finite, for row {np.isfinite(scores).argmin()}"
            )
        return scores

    def deliver(self, model: Path) -> None:
        """Replace `model` and its log, only after both copies are whole."""
        with replacing(model.with_name(f"{model.name}.log")) as new_log, replacing(model) as new_model:
            shutil.copyfile(self.folder / LOG, new_log)
            shutil.copyfile(self.folder / MODEL, new_model)

    def _advice(self) -> str:
        if self.folder.is_dir() and shutil.disk_usage(self.folder).free < 1 << 20:
            return f"The disk that holds {self.folder.parent} is full. {_MAKE_ROOM}"
        files = f"Its files are in {self.folder}" if self.keep else "--keep-files DIR keeps its files"
        return f"{files}, and `ordering tools check` tests the chosen programs."

    def _output(self, name: str, what: str) -> bytes:
        path = self.folder / name
        if not (text := path.read_bytes() if path.is_file() else b""):
            raise self.failure(f"exited with status 0 but wrote no {what}")
        if not text.endswith(b"\n"):
            raise self.failure(f"stopped in the middle of a line of its {what}")
        return text


@contextmanager
def fitting(program: Program, model: Path, keep: KeptFiles | None) -> Iterator[Step]:
    """Yield a step whose model takes the place of `model` if the block succeeds."""
    if not model.parent.is_dir() or model.is_dir():
        raise ToolFailed(f"{program.name} cannot write {model}: name a file in a folder that exists")
    with _step(program, f"fit-{model.name}", keep) as step:
        yield step
        step.deliver(model)


@contextmanager
def scoring(program: Program, model: Path, text: bytes, keep: KeptFiles | None) -> Iterator[Step]:
    """Yield a step that starts with `text`, the content of `model`, as its model file."""
    with _step(program, f"score-{model.name}", keep) as step:
        (step.folder / MODEL).write_bytes(text)
        yield step


def stored(model: Path, parse: Callable[[bytes], _Model]) -> tuple[bytes, _Model]:
    """Return a stored model's text and its parse. The originals would misread CRLF and a cut last line."""
    try:
        text = model.read_bytes().replace(b"\r\n", b"\n")
        parsed = parse(text)
        if not text.endswith(b"\n"):
            raise Refused("its last line is cut short")
    except (OSError, Refused) as error:
        why = error.strerror if isinstance(error, OSError) else error
        raise ToolFailed(f"the model {model} cannot be used ({why}). Restore it or train it again.") from None
    return text, parsed


@contextmanager
def _step(program: Program, name: str, keep: KeptFiles | None) -> Iterator[Step]:
    try:
        if keep is not None:
            yield Step(program, keep.new_folder(name), keep)
        else:
            with scratch_folder() as folder:
                yield Step(program, folder, None)
    except OSError as error:
        place = error.filename2 or error.filename or (keep.folder if keep else tempfile.gettempdir())
        raise ToolFailed(
            f"the files for {program.name} cannot be written ({error.strerror}: {place}). {_MAKE_ROOM}"
        ) from error


def _time_limit() -> float:
    text = os.environ.get("ORDERING_TOOL_TIMEOUT") or str(_DEFAULT_SECONDS)
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise ToolError(f"ORDERING_TOOL_TIMEOUT must be a number of seconds above 0, not {text!r}")
