"""How well a model inserts, finds a stray sentence, repairs, groups, interleaves and follows cues, on unseen text."""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

import click
import numpy as np

import ordering
from benchmarks.unseen import GENRES, unseen_texts
from ordering.permutations import kendall_tau
from ordering.result import Move

Texts = Sequence[list[str]]
Figures = Iterator[tuple[str, Sequence[float]]]
Random = np.random.Generator

_WITH_EIGHT_SENTENCES = ("reuters", "open-prose-recipes", "open-prose-18f", "nips")
_MARKS = (
    "Step 1:|Step 2:|Step 3:|Step 4:|Step 5:",
    "First,|Second,|Third,|Fourth,|Finally,",
    "On Monday,|On Tuesday,|On Wednesday,|On Thursday,|On Friday,",
    "On 3 March,|On 19 March,|On 2 May,|On 30 July,|On 1 October,",
    "In 1962,|In 1975,|In 1988,|In 2003,|In 2011,",
    "At 7:15,|At 9:40,|At 12:05,|At 14:30,|At 18:00,",
)


def _all(answers: Iterator[Any]) -> list[Any]:
    return list(answers)


def insertion(model: ordering.Model, texts: Texts, random: Random) -> Figures:
    places = [int(random.integers(len(text))) for text in texts]
    records = [{"sentences": t[:at] + t[at + 1 :], "new": t[at]} for t, at in zip(texts, places, strict=True)]
    found = _all(model.insert_many(records))
    yield (
        "inserted rightly, of eight places",
        [each.position == at for each, at in zip(found, places, strict=True)],
    )


def strays(model: ordering.Model, texts: Texts, random: Random) -> Figures:
    """The stranger comes from another text of the same corpus."""
    places = [int(random.integers(len(text) + 1)) for text in texts]
    strangers = [str(random.choice(texts[at - 1])) for at in range(len(texts))]
    mixed = [[*text[:at], one, *text[at:]] for text, at, one in zip(texts, places, strangers, strict=True)]
    found = list(zip(_all(model.score_many(mixed)), places, strict=True))
    yield "stray found", [each.stray == at for each, at in found]
    yield "stray found and reported", [each.stray == at and each.stray_reported for each, at in found]


def repairs(model: ordering.Model, texts: Texts, random: Random) -> Figures:
    originals = _all(model.score_many(texts))
    yield "original reported to have a stray", [each.stray_reported for each in originals]
    yield "original gets a suggestion", [each.move is not None for each in originals]
    moves = [Move(*random.choice(len(text), 2, replace=False).tolist(), gain=0) for text in texts]  # type: ignore[misc]
    orders = [move.applied(range(len(text))) for move, text in zip(moves, texts, strict=True)]
    found = _all(
        model.score_many([text[at] for at in order] for text, order in zip(texts, orders, strict=True))
    )
    yield "displaced gets a suggestion", [each.move is not None for each in found]
    after = (
        each.move.applied(order) if each.move else order for each, order in zip(found, orders, strict=True)
    )
    yield "displaced is repaired", [order == sorted(order) for order in after]


def groups(model: ordering.Model, texts: Texts, _random: Random) -> Figures:
    """Piles of three texts of one corpus."""
    piles = [texts[start : start + 3] for start in range(0, len(texts) // 2 - 2, 3)]
    scores = []
    for pile, result in zip(
        piles, model.order_many(([s for t in p for s in t] for p in piles), group=True), strict=True
    ):
        owners = [number for number, text in enumerate(pile) for _ in text]
        true = {(a, b) for a, b in combinations(range(len(owners)), 2) if owners[a] == owners[b]}
        found = {pair for group in result.groups or () for pair in combinations(sorted(group), 2)}
        scores.append(2 * len(true & found) / (len(true) + len(found)))
    yield "grouping, F1 of pairs", scores


def chains(model: ordering.Model, texts: Texts, random: Random) -> Figures:
    """Each text is dealt at random to two sources."""
    halves = [
        [sorted(half.tolist()) for half in np.array_split(random.permutation(len(t)), 2)] for t in texts
    ]
    found = model.order_many({"sentences": t, "chains": each} for t, each in zip(texts, halves, strict=True))
    yield "two sources interleaved, tau", [kendall_tau(each.order) for each in found]
    yield "two sources in turn, tau", [kendall_tau(one + other) for one, other in halves]


def cues(model: ordering.Model, texts: Texts, _random: Random) -> Figures:
    """Marks are put before the sentences of real texts."""
    marked = [
        [f"{mark} {each}" for mark, each in zip(_MARKS[at % len(_MARKS)].split("|"), text, strict=False)]
        for at, text in enumerate(texts)
    ]
    yield (
        "with cues, whole order right",
        [each.order == sorted(each.order) for each in model.order_many(marked)],
    )


_TASKS: dict[str, Callable[[ordering.Model, Texts, Random], Figures]] = {
    task.__name__: task for task in (insertion, strays, repairs, groups, chains, cues)
}


@click.command(help=__doc__)
@click.argument("name")
@click.argument("tasks", nargs=-1, type=click.Choice(list(_TASKS)))
@click.option("--texts", "count", default=40, help="From each corpus.")
@click.option("--tuning", is_flag=True, help="Use the texts on which settings may be chosen.")
def main(name: str, tasks: tuple[str, ...], count: int, tuning: bool) -> None:
    model = ordering.load(name)
    for task in tasks or _TASKS:
        corpora, shortest = (_WITH_EIGHT_SENTENCES, 8) if task == "insertion" else (tuple(GENRES.values()), 4)
        figures: dict[str, list[Sequence[float]]] = {}
        for seed, corpus in enumerate(corpora):
            texts = unseen_texts(corpus, count, tuning=tuning, shortest=shortest)
            for title, values in _TASKS[task](model, texts, np.random.default_rng(seed)):
                figures.setdefault(title, []).append(values)
        for title, parts in figures.items():
            each = ", ".join(
                f"{corpus} {np.mean(part):.2f}" for corpus, part in zip(corpora, parts, strict=True)
            )
            click.echo(f"{title}: {np.concatenate(parts).mean():.3f} of {sum(map(len, parts))} ({each})")


if __name__ == "__main__":
    main()
