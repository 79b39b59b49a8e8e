"""The cost, and only the cost, of training Tan et al.'s ranker at the paper's size, on repeated Reuters stories."""

from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.measure import ORDERING, against, measure
from ordering.corpora.registry import load_corpus
from ordering.evaluation.export import write_lines


@click.command(help=__doc__)
@click.option("--paragraphs", default=80_000, show_default=True)
@click.option(
    "--stories", default=4_000, show_default=True, help="How many different ones; each is parsed once."
)
def main(paragraphs: int, stories: int) -> None:
    texts = islice(cycle(load_corpus("reuters").texts[:stories]), paragraphs)
    with TemporaryDirectory() as scratch:
        corpus = Path(scratch, "texts.jsonl")
        write_lines(corpus, ({"sentences": text.sentences} for text in texts))
        cost = measure(
            [*ORDERING, "train", corpus, "--method", "tan2013", "--no-held-out", "-o", Path(scratch, "model")]
        )
    click.echo(
        f"{paragraphs:,} paragraphs: {cost.seconds / 60:.1f} minutes, {against(cost.peak_gigabytes, 8, 'GB')}"
    )


if __name__ == "__main__":
    main()
