"""`ordering train`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

import ordering
from ordering.cli.options import (
    alone_in_output,
    encoding_option,
    extra_option,
    settings_from,
    training_options,
)
from ordering.cli.terminal import echo
from ordering.methods.registry import BUILTIN_METHODS


@click.command()
@click.argument("corpus")
@click.option(
    "--method", default="lite", metavar="NAME", help=f"{', '.join(BUILTIN_METHODS)} or module:Class."
)
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The model's folder.",
)
@click.option("--held-out/--no-held-out", default=True, help="First score a model on a fifth of the texts.")
@encoding_option
@extra_option
@training_options
@alone_in_output
def train(
    corpus: str, method: str, output: Path, coref: str | None, assignments: tuple[str, ...], **options: Any
) -> None:
    """Train a model on CORPUS: a corpus name, or a file or folder of well-ordered texts."""
    settings = settings_from(assignments, coref)
    with ordering.train(corpus, method, output, settings=settings, **options) as model:
        if model.held_out:
            echo(_held_out_table(model.held_out))
        echo(f"Signature: {model.signature}\nSaved in {output}")


def _held_out_table(measured: Mapping[str, Any]) -> str:
    from ordering.evaluation.formatting import as_text, metric_title, number

    metrics = ("tau", "first", "perfect", "position")
    lines = [[f"{measured['texts']:,} held-out texts", *map(metric_title, metrics)]]
    for row, key in (("The model", "scores"), ("Chance", "chance")):
        lines.append([row, *(number(measured[key][metric], metric) for metric in metrics)])
    return as_text(lines) + "\n"
