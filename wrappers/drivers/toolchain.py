"""Finds and identifies the programs behind the two learners.

A choice is `builtin`, `liblinear` or a folder that holds the programs. It comes from the caller, else from
ORDERING_CLASSIFIER or ORDERING_RANKER, else from `third_party/bin/` in a checkout; else it is `builtin`.
"""

import hashlib
import os
import shutil
import site
import sys
from dataclasses import dataclass
from pathlib import Path

from wrappers.common.errors import ToolError, ToolNotFound
from wrappers.common.files import sha256_of
from wrappers.drivers.classias import Classias
from wrappers.drivers.interface import Classifier, Ranker
from wrappers.drivers.kept_files import KeptFiles
from wrappers.drivers.liblinear import MOST_PAIRS, LiblinearClassifier, LiblinearRanker
from wrappers.drivers.pair_subset import OnPairSubset, PairSampler
from wrappers.drivers.program_run import Program, Programs
from wrappers.drivers.svm_rank import SvmRank

Choice = str | Path | None

_ROOT = Path(__file__).resolve().parents[2]
_THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")
_LIBLINEAR = ("liblinear-train", "liblinear-predict")
_GET_LIBLINEAR = (
    "Install it (on Debian or Ubuntu: apt install liblinear-tools), or build it from "
    "https://www.csie.ntu.edu.tw/~cjlin/liblinear/ and put `train` and `predict` on PATH as "
    "liblinear-train and liblinear-predict."
)


@dataclass(frozen=True, slots=True)
class _Role:
    name: str
    format: str
    tool: str
    programs: tuple[str, str]
    source: str

    @property
    def variable(self) -> str:
        return f"ORDERING_{self.name.upper()}"

    @property
    def how_to_get(self) -> str:
        return (
            f"Get {self.tool} from {self.source}, then name the folder that holds "
            f"{' and '.join(self.programs)} with --{self.name} or {self.variable}."
        )


_CLASSIFIER = _Role(
    "classifier",
    "classias",
    "Classias",
    ("classias-train", "classias-tag"),
    "https://github.com/chokkan/classias",
)
_RANKER = _Role(
    "ranker",
    "svm_rank",
    "SVM-rank",
    ("svm_rank_learn", "svm_rank_classify"),
    "http://www.cs.cornell.edu/people/tj/svm_light/svm_rank.html (free for non-commercial research)",
)
PROGRAM_NAMES = (*_CLASSIFIER.programs, *_RANKER.programs)


@dataclass(frozen=True, slots=True)
class LearnerRow:
    """One back end of one learner, for `ordering tools`."""

    role: str  # classifier or ranker
    choice: str  # builtin, liblinear or folder
    chosen: bool
    found: bool
    identity: str  # empty unless found
    detail: str  # where it is, or how to get it


def find_classifier(
    choice: Choice = None, *, keep: KeptFiles | None = None, reads: str | None = None
) -> Classifier:
    """Return the chosen classifier. `reads` is the format of a stored model that it must score with."""
    chosen = _resolve(_CLASSIFIER, _reader(_CLASSIFIER, reads, choice))
    driver = LiblinearClassifier if chosen == "liblinear" else Classias
    return driver(_programs(_CLASSIFIER, chosen), keep)


def find_ranker(
    choice: Choice = None,
    *,
    keep: KeptFiles | None = None,
    reads: str | None = None,
    seed: int = 0,
    max_pairs: int | None = None,
) -> Ranker:
    """Return the chosen ranker. With `max_pairs` it trains on a seeded subset of pairs, as LIBLINEAR always does."""
    chosen = _resolve(_RANKER, _reader(_RANKER, reads, choice))
    programs = _programs(_RANKER, chosen)
    if chosen == "liblinear":
        limit = MOST_PAIRS if max_pairs is None else min(max_pairs, MOST_PAIRS)
        return LiblinearRanker(programs, keep, PairSampler(limit, seed))
    ranker = SvmRank(programs, keep)
    return ranker if max_pairs is None else OnPairSubset(ranker, PairSampler(max_pairs, seed))


def describe_learners(classifier: Choice = None, ranker: Choice = None) -> list[LearnerRow]:
    """Return three rows for each learner. It runs nothing, and reports a wrong choice instead of raising."""
    rows = []
    for role, choice in ((_CLASSIFIER, classifier), (_RANKER, ranker)):
        chosen = _resolve(role, choice)
        folder = chosen if isinstance(chosen, Path) else _checkout_folder(role)
        rows += [_describe(role, option, option == chosen) for option in ("builtin", folder, "liblinear")]
    return rows


def builtin_program(name: str) -> Program:
    """Return the command for one of our programs. -P keeps a module in the working folder from shadowing it.

    One BLAS thread gives the same result on every run, and lets folds train side by side.
    """
    env = dict.fromkeys(_THREAD_SETTINGS, "1")
    if _ROOT not in [Path(folder).resolve() for folder in site.getsitepackages()]:
        inherited = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
        env["PYTHONPATH"] = os.pathsep.join(str(Path(entry).absolute()) for entry in [str(_ROOT), *inherited])
    return Program(name, (sys.executable, "-P", "-m", f"wrappers.compat.{name.replace('-', '_')}"), env)


def _asked_for(role: _Role, choice: Choice) -> str:
    return str(choice or os.environ.get(role.variable, ""))


def _resolve(role: _Role, choice: Choice) -> str | Path:
    """Return the choice as `builtin`, `liblinear` or an absolute folder."""
    asked = _asked_for(role, choice)
    if asked in ("builtin", "liblinear"):
        return asked
    if asked:
        return Path(os.path.expanduser(asked)).absolute()  # noqa: PTH111 (Path's raises for an unknown user)
    return _checkout_folder(role) or "builtin"


def _checkout_folder(role: _Role) -> Path | None:
    """Return `third_party/bin/` if it holds either program, so that a missing partner is reported."""
    folder = _ROOT / "third_party" / "bin"
    in_checkout = (_ROOT / "pyproject.toml").is_file()
    return folder if in_checkout and any(_file_in(folder, name) for name in role.programs) else None


def _reader(role: _Role, format: str | None, choice: Choice) -> Choice:
    """Return the choice that reads a model of this format, or raise if the user's own cannot."""
    if format is None:
        return choice
    if format not in (role.format, "liblinear"):
        raise ToolError(f"no {role.name} reads a model of the format {format!r}; train the model again")
    asked = _asked_for(role, choice)
    if asked and (asked == "liblinear") != (format == "liblinear"):
        origin = f"--{role.name}" if choice else role.variable
        right = "liblinear" if format == "liblinear" else f"builtin or a folder that holds {role.tool}"
        raise ToolError(
            f"this model's {role.name} file is in {format} format, which {asked} (chosen by {origin}) "
            f"cannot read. Choose {right}, or choose nothing."
        )
    return "liblinear" if format == "liblinear" else choice


def _programs(role: _Role, chosen: str | Path) -> Programs:
    if isinstance(chosen, Path):
        return _identified(role.format, [_program_in(chosen, name, role) for name in role.programs])
    if chosen == "builtin":
        return Programs(builtin_program(role.programs[0]), builtin_program(role.programs[1]), "builtin")
    return _identified("liblinear", [_liblinear_program(name) for name in _LIBLINEAR])


def _identified(tool: str, pair: list[Program]) -> Programs:
    try:
        both = "".join(sha256_of(Path(program.command[0])) for program in pair)
    except OSError as error:
        raise ToolNotFound(f"{error.filename} cannot be read: {error.strerror}") from error
    return Programs(pair[0], pair[1], f"{tool}@{hashlib.sha256(both.encode()).hexdigest()[:10]}")


def _file_in(folder: Path, name: str) -> Path | None:
    suffixes = (".exe", ".cmd", ".bat") if sys.platform == "win32" else ("",)
    files = (folder / f"{name}{suffix}" for suffix in suffixes)
    return next((file for file in files if os.path.isfile(file)), None)  # noqa: PTH113 (never raises)


def _program_in(folder: Path, name: str, role: _Role) -> Program:
    if (file := _file_in(folder, name)) is None:
        fault = f"has no {name}" if os.path.isdir(folder) else "is not a folder"  # noqa: PTH112 (never raises)
        raise ToolNotFound(
            f"the {role.name} must be builtin, liblinear or a folder of programs, and {folder} {fault}. "
            f"{role.how_to_get} `builtin` needs nothing."
        )
    if not os.access(file, os.X_OK):
        raise ToolNotFound(f"{file} is not executable. Allow that with chmod +x.")
    return Program(name, (str(file),))


def _liblinear_program(name: str) -> Program:
    if (found := shutil.which(name)) is None:
        raise ToolNotFound(f"LIBLINEAR's {name} is not on PATH. {_GET_LIBLINEAR}")
    return Program(name, (str(Path(found).absolute()),))


def _describe(role: _Role, option: str | Path | None, chosen: bool) -> LearnerRow:
    label = option if isinstance(option, str) else "folder"
    if option is None:
        return LearnerRow(role.name, label, chosen, False, "", role.how_to_get)
    try:
        programs = _programs(role, option)
    except ToolNotFound as error:
        return LearnerRow(role.name, label, chosen, False, "", str(error))
    where = "part of this package" if option == "builtin" else str(Path(programs.train.command[0]).parent)
    return LearnerRow(role.name, label, chosen, True, programs.identity, where)
