"""A model's speed from a cold start, in bulk, and by the length of the text."""

import statistics
import subprocess
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click
import numpy as np

import ordering
from benchmarks import plain_transformers
from benchmarks.measure import ORDERING, against, measure
from ordering.corpora.registry import load_corpus
from ordering.evaluation.export import write_lines

_LENGTHS = (3, 7, 15, 30)


class _Plan(NamedTuple):
    seconds: float  # the targets
    texts_a_second: float
    in_bulk: int  # how many texts are timed
    of_each_length: int
    length: int = 7  # of the texts that are timed from a cold start and in bulk


_PLANS = {
    "lite": _Plan(1, 150, 3000, 300),
    "neural": _Plan(3, 30, 1500, 100),
    "accurate": _Plan(3, 4, 300, 8, 5),
}
_BESIDE_TRANSFORMERS = 12  # texts


def texts_of(length: int, count: int) -> Iterator[list[str]]:
    """Runs of consecutive Debatabase sentences."""
    sentences = cycle(sentence for text in load_corpus("debatabase").texts for sentence in text.sentences)
    return (list(islice(sentences, length)) for _ in range(count))


def cold_start(name: str, length: int) -> float:
    text = "\n".join(next(texts_of(length, 1))).encode()
    seconds = []
    for _ in range(5):
        started = time.perf_counter()
        subprocess.run(
            [*ORDERING, "order", "--model", name, "--input", "lines"],
            input=text,
            capture_output=True,
            check=True,
        )
        seconds.append(time.perf_counter() - started)
    return statistics.median(seconds)


def latencies(name: str, count: int) -> Iterator[str]:
    with ordering.load(name) as model:
        for length in _LENGTHS:
            milliseconds = []
            for text in texts_of(length, count):
                started = time.perf_counter()
                model.order(text)
                milliseconds.append(1000 * (time.perf_counter() - started))
            median, slow = np.percentile(milliseconds, [50, 99])
            yield f"{length} sentences: median {median:.1f} ms, 99th percentile {slow:.1f} ms"


def report(model: str, plan: _Plan) -> None:
    click.echo(f"One text from a cold start: {against(cold_start(model, plan.length), plan.seconds, 's')}")
    with TemporaryDirectory() as scratch:
        given, output = Path(scratch, "texts.jsonl"), Path(scratch, "ordered.jsonl")
        write_lines(given, ({"sentences": text} for text in texts_of(plan.length, plan.in_bulk)))
        cost = measure([*ORDERING, "order", given, "--model", model, "--jobs", "2", "-o", output])
    rate = against(plan.in_bulk / cost.seconds, plan.texts_a_second, "texts a second", at_least=True)
    click.echo(f"{plan.in_bulk:,} texts with two jobs: {rate}, {cost.peak_gigabytes:.2f} GB")
    if model == "accurate":
        peer = plain_transformers.texts_a_second(list(texts_of(plan.length, _BESIDE_TRANSFORMERS)))
        ratio = against(plan.in_bulk / cost.seconds / peer, 5, "times as fast", at_least=True)
        click.echo(f"Pair by pair in plain transformers: {peer:.2f} texts a second; ours is {ratio}")
    for line in latencies(model, plan.of_each_length):
        click.echo(line)


@click.command(help=__doc__)
@click.argument("models", nargs=-1, type=click.Choice(list(_PLANS)))
def main(models: tuple[str, ...]) -> None:
    for model in models or _PLANS:
        click.echo(f"{model}:")
        report(model, _PLANS[model])


if __name__ == "__main__":
    main()
