"""`ordering export`."""

from pathlib import Path
from typing import Any

import click

from ordering.cli.options import FOLDER, alone_in_output, seed_option, split_options
from ordering.cli.terminal import echo


@click.command()
@click.argument("corpus")
@click.option("-o", "--output", required=True, type=FOLDER, metavar="DIR")
@split_options
@seed_option
@alone_in_output
def export(
    corpus: str, output: Path, encoding: str | None, split: str | None, seed: int, **folding: Any
) -> None:
    """Write CORPUS's folds, to test another system on them.

    test.jsonl has the shuffled test texts, answers.jsonl their true orders, and train-K.jsonl fold K's
    training texts. A benchmark's development split goes into validation.jsonl.

    Score your orders with `ordering evaluate CORPUS --predictions FILE` and the same options.
    """
    from ordering.corpora.user_texts import open_corpus
    from ordering.evaluation.export import export as write_folds
    from ordering.evaluation.folds import make_split

    texts = open_corpus(corpus, encoding)
    for path in write_folds(texts, make_split(texts, only=split, seed=seed, **folding), seed, output):
        echo(path)
