"""`ordering export`."""

from pathlib import Path
from typing import Literal

import click

from ordering.cli.options import seed_option, split_options


@click.command()
@click.argument("corpus")
@click.option(
    "-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path), metavar="DIR"
)
@split_options
@seed_option
def export(
    corpus: str, output: Path, folds: int | None, by: Literal["item", "motion"], split: str | None, seed: int
) -> None:
    """Write CORPUS's folds, to test another system on them.

    test.jsonl has the shuffled test texts, answers.jsonl their true orders, and train-K.jsonl fold K's
    training texts. A benchmark's development split goes into validation.jsonl.

    Score your orders with `ordering evaluate CORPUS --predictions FILE` and the same options.
    """
    from ordering.corpora.own import open_corpus
    from ordering.evaluation import exchange
    from ordering.evaluation.folds import make_split

    texts = open_corpus(corpus)
    for path in exchange.export(
        texts, make_split(texts, folds=folds, by=by, only=split, seed=seed), seed, output
    ):
        click.echo(path)
