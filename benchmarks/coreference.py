"""How often the coreference resolvers agree, on pairs of sentences from BBC News."""

import logging
import math
import random
import time
from collections.abc import Sequence
from itertools import combinations

import click
import numpy as np

from ordering.annotation.annotator import Annotator
from ordering.annotation.coreference.registry import open_resolver
from ordering.corpora.registry import load_corpus
from ordering.paragraph import Sentence
from wrappers.common.errors import OrderingError
from wrappers.common.progress import show_progress
from wrappers.drivers.interface import Floats

_COLUMNS = ("Any chain or none", "By chance", "Cohen's κ", "Same number of chains", "Words, Pearson's r")


def agreement(first: Floats, second: Floats) -> tuple[float, ...]:
    """The `_COLUMNS`, from two resolvers' rows of chains and words. NaN where a figure is undefined."""
    linked, linked_too = first[:, 0] > 0, second[:, 0] > 0
    observed = float(np.mean(linked == linked_too))
    chance = float(linked.mean() * linked_too.mean() + (~linked).mean() * (~linked_too).mean())
    kappa = (observed - chance) / (1 - chance) if chance < 1 else math.nan
    words, words_too = first[:, 1], second[:, 1]
    correlation = float(np.corrcoef(words, words_too)[0, 1]) if words.std() and words_too.std() else math.nan
    return observed, chance, kappa, float(np.mean(first[:, 0] == second[:, 0])), correlation


def _sample_texts(count: int, rng: random.Random) -> list[list[Sentence]]:
    texts = load_corpus("bbc").texts
    if count > len(texts):
        raise click.UsageError(f"--pairs can be at most {2 * len(texts)}")
    chosen = rng.sample(texts, count)
    with Annotator("dependencies") as annotator:
        sentences = iter(annotator.annotate([sentence for text in chosen for sentence in text.sentences]))
    return [[next(sentences) for _ in text.sentences] for text in chosen]


def _resolve(name: str, couples: Sequence[Sequence[Sentence]]) -> Floats:
    """Each couple in its true order, then each reversed."""
    with open_resolver(name) as resolver:
        click.echo(resolver.identity())
        counts = np.array(resolver.count(couples))
    return np.concatenate([counts[:, 0, 1], counts[:, 1, 0]])


def _pairs_a_second(texts: Sequence[Sequence[Sentence]]) -> float:
    with open_resolver("rules") as resolver:
        started = time.perf_counter()
        resolver.count(texts)
        return sum(len(text) * (len(text) - 1) for text in texts) / (time.perf_counter() - started)


def _print_table(header: Sequence[str], rows: dict[str, Sequence[float]]) -> None:
    click.echo(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for name, figures in rows.items():
        click.echo(f"| {name} | {' | '.join(f'{figure:.2f}' for figure in figures)} |")


@click.command(help=__doc__)
@click.option(
    "--arkref", metavar="DIR", help="The folder of the original ARKref; without it, it is left out."
)
@click.option("--pairs", type=click.IntRange(2), default=300, show_default=True, help="Rounded up to even.")
@click.option("--seed", default=0, show_default=True)
def main(arkref: str | None, pairs: int, seed: int) -> None:
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    show_progress()
    rng = random.Random(seed)
    names = {"rules": "rules", **({"ARKref": arkref} if arkref else {}), "CoreNLP": "corenlp"}
    try:
        texts = _sample_texts(math.ceil(pairs / 2), rng)
        couples = [[text[place] for place in sorted(rng.sample(range(len(text)), 2))] for text in texts]
        counts = {label: _resolve(name, couples) for label, name in names.items()}
    except OrderingError as error:
        raise click.ClickException(str(error)) from error
    click.echo(f"\n{2 * len(couples)} ordered pairs: two sentences of {len(couples)} texts, in both orders")
    _print_table(
        ("Resolvers", *_COLUMNS),
        {f"{a} and {b}": agreement(counts[a], counts[b]) for a, b in combinations(counts, 2)},
    )
    _print_table(
        ("Share of pairs with a chain", "In the true order", "Reversed"),
        {label: [half.mean() for half in np.split(rows[:, 0] > 0, 2)] for label, rows in counts.items()},
    )
    click.echo(f"\nrules: {_pairs_a_second(texts):,.0f} pairs a second, over whole texts")


if __name__ == "__main__":
    main()
