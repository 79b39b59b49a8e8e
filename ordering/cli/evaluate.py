"""`ordering evaluate`."""

from pathlib import Path
from typing import Any

import click

import ordering
from ordering.cli.options import (
    extra_option,
    settings_from,
    split_options,
    training_options,
    use_one_blas_thread,
)
from ordering.cli.terminal import echo
from ordering.errors import InputError
from wrappers.common.files import write_text

_OUTPUT = click.Path(dir_okay=False, writable=True, path_type=Path)


@click.command()
@click.argument("corpus")
@click.option("--model", "models", multiple=True, metavar="NAME|DIR", help="Test a trained model as it is.")
@click.option(
    "--method", "methods", multiple=True, metavar="NAME", help="Train and test a method on each fold."
)
@click.option(
    "--predictions", multiple=True, metavar="FILE", help="Score orders of the texts that `export` wrote."
)
@click.option(
    "--invalid",
    type=click.Choice(["refuse", "repair"]),
    default="refuse",
    help="For predictions that are not permutations. repair counts them, keeps each sentence's first mention, "
    "and adds the missing sentences in the shuffled order.",
)
@split_options
@click.option(
    "--shuffles",
    type=click.IntRange(min=0),
    metavar="N",
    help="Also score each original against N shuffles. Default: 20 for earthquakes and accidents, else 0.",
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--by-length", is_flag=True, help="Add the scores for each band of text length.")
@click.option(
    "--per-text", type=_OUTPUT, metavar="FILE", help="Write each text's order and scores as JSON Lines."
)
@click.option("--latex", type=_OUTPUT, metavar="FILE", help="Write the results as a LaTeX table.")
@extra_option
@training_options
def evaluate(
    corpus: str,
    as_json: bool,
    per_text: Path | None,
    latex: Path | None,
    coref: str | None,
    assignments: tuple[str, ...],
    **options: Any,
) -> None:
    """Score systems on CORPUS. Each further one is compared with the first by a paired test."""
    use_one_blas_thread()
    from ordering.evaluation import presentation
    from ordering.evaluation.export import write_lines

    _check_outputs(
        [path for path in (per_text, latex) if path], [corpus, *options["predictions"], options["extra"]]
    )
    results = ordering.evaluate(
        corpus, settings=settings_from(assignments, coref), per_text=bool(per_text), **options
    )
    echo(presentation.as_json(results) if as_json else presentation.as_tables(results))
    if per_text:
        write_lines(per_text, (row for each in results for row in each.per_text))
    if latex:
        write_text(latex, presentation.as_latex(results))


def _check_outputs(outputs: list[Path], inputs: list[str | None]) -> None:
    """Refuse, before any training, an output that cannot be written or would replace an input."""
    taken = {Path(name).resolve() for name in inputs if name}
    for path in outputs:
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: the folder {path.parent} does not exist")
        if path.resolve() in taken:
            raise InputError(f"{path} is also an input or another output; name a file of its own")
        taken.add(path.resolve())
