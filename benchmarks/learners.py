"""Time our four programs beside the originals, or beside LIBLINEAR. Exits 1 if a target is missed."""

import json
import logging
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

import click

from benchmarks.learner_problems import (
    LIBLINEAR_BIAS,
    Classification,
    Ranking,
    liblinear_weights,
    write_copies,
)
from wrappers.common.errors import ToolError, ToolFailed, ToolNotFound
from wrappers.drivers.liblinear import MOST_PAIRS

Command = Sequence[str | Path | float]

_SPEED_TARGETS = {20: 20, 200: 50}  # -c, and how many times faster than the original
_DENSE_SPEED_TARGETS = {20: 25}
_ORIGINALS = ("svm_rank_learn", "svm_rank_classify", "classias-train")
_ROOT = Path(__file__).resolve().parent.parent
# A child's peak memory starts from its parent's, so a bare interpreter stands between it and us.
_METER = (
    "import os, sys; child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ); "
    "_, status, used = os.wait4(child, 0); print(); print(status, used.ru_utime + used.ru_stime, used.ru_maxrss)"
)
_logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Row:
    """`met` is None where no target applies: they are set against the originals."""

    measure: str
    ours: float
    peer: float
    comparison: str
    target: str
    met: bool | None


class Usage(NamedTuple):
    seconds: float
    mebibytes: float


def _use(command: Command) -> Usage:
    words = [str(word) for word in command]
    _logger.info("running %s", " ".join(words))
    settings = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "PYTHONPATH": str(_ROOT)}
    done = subprocess.run(
        [sys.executable, "-I", "-S", "-c", _METER, *words],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        errors="replace",
        env=os.environ | settings,
    )
    if done.returncode or (figures := done.stdout.split()[-3:])[0] != "0":
        raise ToolFailed(f"{' '.join(words)} failed: {(done.stderr or done.stdout).strip()[-500:]}")
    return Usage(
        max(float(figures[1]), 1e-3), int(figures[2]) / (2**20 if sys.platform == "darwin" else 2**10)
    )


def _ours(program: str, *arguments: str | Path | float) -> Command:
    return [sys.executable, "-m", f"wrappers.compat.{program}", *arguments]


@dataclass(frozen=True)
class _Bench:
    folder: Path
    originals: Path | None
    repeats: int

    def use(self, *commands: Command) -> list[Usage]:
        """The median of each. They take turns, so that a change in the machine's load touches all alike."""
        rounds = [[_use(command) for command in commands] for _ in range(self.repeats)]
        return [
            Usage(statistics.median(u.seconds for u in runs), statistics.median(u.mebibytes for u in runs))
            for runs in zip(*rounds, strict=True)
        ]

    def row(self, measure: str, ours: float, peer: float, comparison: str, target: str, met: bool) -> Row:
        return Row(measure, ours, peer, comparison, *((target, met) if self.originals else ("none", None)))

    def speed_and_memory(self, name: str, ours: Usage, peer: Usage, times: int) -> Iterator[Row]:
        speed, memory = peer.seconds / ours.seconds, ours.mebibytes / peer.mebibytes
        faster, larger = f"{speed:.2f} times the speed", f"{memory:.2f} times"
        yield self.row(
            f"{name}: CPU s", ours.seconds, peer.seconds, faster, f"at least {times}", speed >= times
        )
        yield self.row(f"{name}: peak MiB", ours.mebibytes, peer.mebibytes, larger, "at most 2", memory <= 2)

    def learning(
        self, data: Path, most_pairs: int, targets: Mapping[int, int], label: str = ""
    ) -> Iterator[Row]:
        problem = whole = Ranking.read(data)
        ours_data, peer_data = data, data
        ours, peer = self.folder / "ours", self.folder / "peer"
        if not self.originals:
            ours_data, peer_data = self.folder / "pairs.dat", self.folder / "differences.dat"
            problem = whole.write_subset(most_pairs, ours_data, peer_data)
        for c, times in targets.items():
            name, pair_cost = f"svm_rank_learn -c {c}{label}", c * problem.cost_of_c
            if self.originals:
                ours_c: float = c
                rival: Command = [self.originals / "svm_rank_learn", "-c", c]
            else:
                ours_c = pair_cost * len(problem.qids) / 2
                rival = ["liblinear-train", "-s", 3, "-c", pair_cost, "-e", 0.001]
            peer.unlink(missing_ok=True)  # the original can exit 0 without writing one
            used = self.use(_ours("svm_rank_learn", "-c", ours_c, ours_data, ours), [*rival, peer_data, peer])
            yield from self.speed_and_memory(name, used[0], used[1], times)
            peer_weights = problem.weights(peer) if self.originals else liblinear_weights(peer)
            low, high = problem.objective(c, problem.weights(ours)), problem.objective(c, peer_weights)
            yield self.row(
                f"{name}: objective", low, high, f"{low / high - 1:+.1e}", "no higher", low <= high
            )

    def ranking(self, data: Path, most_pairs: int) -> Iterator[Row]:
        yield from self.learning(data, most_pairs, _SPEED_TARGETS)
        ours, peer, scores = self.folder / "ours", self.folder / "peer", self.folder / "scores"
        # Both score the same file with the same weights; LIBLINEAR reads only its own formats.
        peer_data = data if self.originals else self.folder / "differences.dat"
        if self.originals:
            rival: Command = [self.originals / "svm_rank_classify", data, ours]
        else:
            rival = ["liblinear-predict", peer_data, peer]
        used = self.use(_ours("svm_rank_classify", peer_data, ours, scores), [*rival, scores])
        yield from self.speed_and_memory("svm_rank_classify", used[0], used[1], 3)
        yield self.growth(data, int(Ranking.read(data).qids[-1]))

    def growth(self, data: Path, highest_qid: int) -> Row:
        large, model = self.folder / "tenfold.dat", self.folder / "grown"
        write_copies(data, large, 10, highest_qid)
        ten, one = self.use(*(_ours("svm_rank_learn", "-c", 20, file, model) for file in (large, data)))
        ratio = ten.seconds / one.seconds
        measure = "ten times the rows, beside ours on the file: CPU s"
        return Row(measure, ten.seconds, one.seconds, f"{ratio:.1f} times", "at most 13", ratio <= 13)

    def classification(self, data: Path) -> Iterator[Row]:
        problem = Classification(data)
        ours, peer = self.folder / "ours.txt", self.folder / "peer.txt"
        if self.originals:
            rival: Command = [self.originals / "classias-train", "-tb", "-m", peer, data]
        else:
            problem.write_for_liblinear(numbered := self.folder / "numbered.txt")
            rival = ["liblinear-train", "-s", 0, "-c", 0.5, "-B", LIBLINEAR_BIAS, "-e", 1e-8, numbered, peer]
        (mine, _), (theirs, _) = self.use(_ours("classias_train", "-tb", "-m", ours, data), rival)
        more = mine - theirs
        yield self.row("classias-train: CPU s", mine, theirs, f"{more:+.2f} s", "at most +1 s", more <= 1)
        low = problem.classias_objective(ours)
        high = problem.classias_objective(peer) if self.originals else problem.liblinear_objective(peer)
        met = low <= high * (1 + 1e-8)  # models hold six digits
        yield self.row("classias-train: objective", low, high, f"{low / high - 1:+.1e}", "at most +1e-8", met)


def measure(
    rank_file: Path,
    class_file: Path,
    originals: Path | None = None,
    *,
    dense_file: Path | None = None,
    repeats: int = 3,
    most_pairs: int = MOST_PAIRS,
) -> list[Row]:
    """Whole processes, with one BLAS thread. Needs temporary room for ten copies of `rank_file`."""
    if sys.platform == "win32":
        raise ToolNotFound("this benchmark reads a process's CPU time and memory the POSIX way; use WSL")
    peers = (
        [str(originals / name) for name in _ORIGINALS]
        if originals
        else ["liblinear-train", "liblinear-predict"]
    )
    if missing := [name for name in peers if not shutil.which(name)]:
        raise ToolNotFound(f"{missing[0]} not found; install liblinear-tools, or name the originals' folder")
    with tempfile.TemporaryDirectory() as folder:
        bench = _Bench(Path(folder), originals and originals.absolute(), repeats)
        dense = (
            bench.learning(dense_file, most_pairs, _DENSE_SPEED_TARGETS, ", dense file") if dense_file else ()
        )
        return [*bench.ranking(rank_file, most_pairs), *dense, *bench.classification(class_file)]


def table(rows: Sequence[Row], peer: str) -> str:
    lines = [f"| Measure | Ours | {peer} | Comparison | Target | Result |", "|---|---:|---:|---|---|---|"]
    for row in rows:
        digits = 4 if "objective" in row.measure else 2
        result = {True: "met", False: "MISSED", None: ""}[row.met]
        figures = f"{row.ours:.{digits}f} | {row.peer:.{digits}f}"
        lines.append(f"| {row.measure} | {figures} | {row.comparison} | {row.target} | {result} |")
    return "\n".join(lines)


_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(help=__doc__)
@click.option("--rank-file", type=_FILE, required=True, help="Training data for svm_rank_learn.")
@click.option("--class-file", type=_FILE, required=True, help="Training data for classias-train.")
@click.option("--dense-file", type=_FILE, help="More for svm_rank_learn, with every feature in every row.")
@click.option("--originals", type=click.Path(file_okay=False, path_type=Path), help="The originals' folder.")
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True, help="Runs to a median.")
@click.option("--json", "as_json", is_flag=True, help="Print the rows as JSON.")
def main(
    rank_file: Path,
    class_file: Path,
    dense_file: Path | None,
    originals: Path | None,
    repeats: int,
    as_json: bool,
) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    try:
        rows = measure(rank_file, class_file, originals, dense_file=dense_file, repeats=repeats)
    except (ToolError, OSError) as error:
        click.echo(f"Error: {error}", err=True)
        sys.exit(3)
    peer = "Original" if originals else f"LIBLINEAR (both train on at most {MOST_PAIRS:,} pairs)"
    click.echo(json.dumps([asdict(row) for row in rows]) if as_json else table(rows, peer))
    sys.exit(any(row.met is False for row in rows))


if __name__ == "__main__":
    main()
