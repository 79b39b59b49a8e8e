"""Runs the benchmarks one after the other. Run nothing else meanwhile."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.dense_ranking import write_dense_file
from benchmarks.measure import ORDERING

_BENCHMARKS = (
    "models",
    "scale",
    "limits",
    "serve",
    "speeches",
    "paragraphs",
    "learners",
    "lolib",
    "training",
    "reproduce",
)


def learner_files(folder: Path) -> list[str | Path]:
    """The feature files of the two-step method in fold 0, with a dense step 2; and a generated dense file."""
    ours = ("--ranker", "builtin", "--classifier", "builtin")
    command = [
        *ORDERING,
        "evaluate",
        "debatabase",
        "--method",
        "yanase2015:first-step-only",
        "--split",
        "0",
        *ours,
    ]
    subprocess.run([*command, "--keep-files", folder], stdout=subprocess.DEVNULL, check=True)
    first, pairs = (next(folder.glob(f"*-fit-{step}.model/features.txt")) for step in ("first", "pairs"))
    write_dense_file(dense := folder / "dense.dat")
    return ["--class-file", first, "--rank-file", pairs, "--dense-file", dense]


@click.command(help=__doc__)
@click.argument("names", nargs=-1, type=click.Choice(_BENCHMARKS))
@click.option(
    "--originals",
    type=click.Path(exists=True, file_okay=False),
    help="Classias and SVM-rank; else LIBLINEAR is the peer.",
)
def main(names: tuple[str, ...], originals: str | None) -> None:
    failed = False
    for name in names or _BENCHMARKS:
        click.secho(f"\n{name}", bold=True)
        with TemporaryDirectory() as scratch:
            arguments: list[str | Path] = []
            if name == "learners":
                arguments = [
                    *learner_files(Path(scratch)),
                    *(["--originals", originals] if originals else []),
                ]
            failed |= (
                subprocess.run(
                    [sys.executable, "-m", f"benchmarks.{name}", *arguments], check=False
                ).returncode
                != 0
            )
    sys.exit(1 if failed else 0)


main()
