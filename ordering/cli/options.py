"""Options that several commands share."""

import logging
import os
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from ordering.errors import InputError
from ordering.storage.claim import claimed

Command = TypeVar("Command", bound=Callable[..., Any])

_log = logging.getLogger(__name__)


def combined(*options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _annotating_on_a_cluster(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --scheduler to a command, and run the command with CoreNLP on that cluster."""

    @click.option("--scheduler", metavar="ADDRESS", help="Run CoreNLP on the workers of this Dask scheduler.")
    @wraps(command)
    def run(scheduler: str | None, **options: Any) -> Any:
        if scheduler is None:
            return command(**options)
        from ordering.batch.cluster import connect
        from ordering.methods.toolbox import annotating_on

        with connect(scheduler) as cluster, annotating_on(cluster):
            status = command(**options)
        if not cluster.used:
            _log.info("The cluster was not used: it only annotates, and no sentence needed that")
        return status

    return run


def alone_in_output(command: Callable[..., Any]) -> Callable[..., Any]:
    """Refuse to run a command while another run writes to the same -o."""

    @wraps(command)
    def run(**options: Any) -> Any:
        output = options["output"]
        is_stream = output is None or output == Path("-") or output.is_char_device() or output.is_fifo()
        with nullcontext() if is_stream else claimed(output):
            return command(**options)

    return run


_LEARNER = "builtin|liblinear|DIR"

FOLDER = click.Path(file_okay=False, path_type=Path)

seed_option = combined(click.option("--seed", type=click.IntRange(min=0), default=0, metavar="N"))
learner_options = combined(
    click.option(
        "--ranker", metavar=_LEARNER, help="The SVM-rank programs. Default: ORDERING_RANKER, else ours."
    ),
    click.option(
        "--classifier",
        metavar=_LEARNER,
        help="The Classias programs. Default: ORDERING_CLASSIFIER, else ours.",
    ),
)
corenlp_option = combined(
    click.option("--corenlp", metavar="URL", help="Your own CoreNLP server. Default: we start one.")
)
encoding_option = combined(
    click.option("--encoding", metavar="NAME", help="Of your text files, such as cp1250. Default: detected.")
)
output_file_option = combined(
    click.option(
        "-o", "--output", type=click.Path(dir_okay=False, allow_dash=True, path_type=Path), metavar="FILE"
    )
)
keep_files_option = combined(
    click.option(
        "--keep-files",
        type=FOLDER,
        metavar="DIR",
        help="Leave the learners' feature files, models and logs here, with a script of the commands.",
    )
)
training_options = combined(
    learner_options,
    corenlp_option,
    _annotating_on_a_cluster,
    click.option(
        "--coref", metavar="rules|corenlp|DIR", help="The coreference resolver; DIR is ARKref's folder."
    ),
    click.option(
        "--set", "assignments", multiple=True, metavar="NAME=VALUE", help="Change a method's setting."
    ),
    click.option("--without", multiple=True, metavar="GROUP", help="Leave out a feature group."),
    keep_files_option,
    seed_option,
)
extra_option = combined(
    click.option("--extra", metavar="CORPUS", help="More texts to train on, never tested on.")
)
split_options = combined(  # for every command that takes a corpus and splits it
    encoding_option,
    click.option(
        "--folds", type=click.IntRange(min=2), metavar="K", help="Default: the corpus's own split, else 5."
    ),
    click.option("--by", type=click.Choice(["item", "motion"]), default="item"),
    click.option(
        "--split", metavar="NAME", help="Test on one part only: a fold's number from 0, or a split's name."
    ),
)


def use_one_blas_thread() -> None:
    """Call before numpy is imported. Folds already run side by side, and idle BLAS threads spin on their cores."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def settings_from(assignments: Sequence[str], coref: str | None) -> dict[str, object]:
    settings: dict[str, object] = {"coref": coref} if coref else {}
    for assignment in assignments:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, not {assignment!r}")
        settings[name.strip()] = value.strip()
    return settings
