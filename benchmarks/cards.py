"""The model cards' figures: tau and calibration on unseen publishers' genres, and on debates of unseen motions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import click
import numpy as np

import ordering
from benchmarks.unseen import GENRES, unseen_texts
from ordering import pipeline
from ordering.corpora.registry import load_corpus
from ordering.evaluation.folds import make_split
from ordering.permutations import kendall_tau, with_copies_in_order
from ordering.search.marginals import marginals
from ordering.search.solve import solve

Outcome = tuple[float, bool]  # a stated probability, and whether it came true

_SIZES = ((2, 4), (5, 7), (8, 14), (15, 300))
_BENCHMARKS = ("nips", "sind", "reuters")


@dataclass(frozen=True, slots=True)
class _Row:
    size: int
    tau: float
    opening: Outcome
    links: list[Outcome]


def calibration_error(outcomes: Sequence[Outcome]) -> float:
    """Expected calibration error, over ten bins of equal width."""
    chances, hits = np.array(outcomes, dtype=float).T
    return float(
        np.abs(np.bincount(np.minimum(chances * 10, 9).astype(int), chances - hits)).sum() / len(chances)
    )


def _rows(model: ordering.Model, records: Sequence[ordering.Record]) -> Iterator[_Row]:
    """The records are in their true order, which the pipeline hides from the model."""
    for record, scored in zip(records, pipeline.score(model._method, records), strict=True):
        chosen = list(solve(scored.scores, search=model._search)[0].order)
        order = with_copies_in_order(scored.input_indices(chosen), record.sentences)
        chances = marginals(scored.scores)
        stated = model._method._link_chances(chances.follows[chosen[:-1], chosen[1:]], scored.paragraph)
        links = zip(stated.tolist(), (np.diff(order) == 1).tolist(), strict=True)
        yield _Row(len(order), kendall_tau(order), (chances.first[chosen[0]], order[0] == 0), list(links))


def _figures(rows: Sequence[_Row]) -> Any:
    return np.mean([(row.tau, row.opening[1], row.tau == 1) for row in rows], axis=0)


def _report(name: str, rows: Sequence[_Row]) -> None:
    links, openings = [link for row in rows for link in row.links], [row.opening for row in rows]
    (stated, right), (tau, first, whole) = np.mean(links, axis=0), _figures(rows)
    margin = 1.96 * np.std([row.tau for row in rows]) / len(rows) ** 0.5
    click.echo(
        f"{name}: {len(rows)} texts of {np.mean([row.size for row in rows]):.1f} sentences, tau {tau:.3f} "
        f"± {margin:.3f}, first {first:.1%}, whole {whole:.1%}; links stated {stated:.1%}, right {right:.1%}, "
        f"error {calibration_error(links):.3f}; openings' error {calibration_error(openings):.3f}"
    )


@click.command(help=__doc__)
@click.argument("name")
@click.argument("parts", nargs=-1, type=click.Choice(["genres", "debates", "benchmarks"]))
@click.option("--texts", "count", default=300, help="The most from each corpus but the debates.")
@click.option("--tuning", is_flag=True, help="Use the texts on which settings may be chosen.")
def main(name: str, parts: tuple[str, ...], count: int, tuning: bool) -> None:
    model = ordering.load(name)

    def measured(title: str, corpus: str) -> list[_Row]:
        texts = unseen_texts(corpus, count, tuning=tuning)
        rows = list(_rows(model, [ordering.Record(tuple(text)) for text in texts]))
        _report(title, rows)
        return rows

    if "genres" in (parts or ["genres"]):
        genres = [measured(*each) for each in GENRES.items()]
        _report("all genres", [row for rows in genres for row in rows])
        click.echo(
            "mean over genres: tau {:.3f}, first {:.1%}, whole {:.1%}".format(
                *np.mean(list(map(_figures, genres)), axis=0)
            )
        )
    if "debates" in (parts or ["debates"]):
        (fold,) = make_split(load_corpus("debatabase"), by="motion", only="0").folds
        rows = list(_rows(model, [ordering.Record(text.sentences, motion=text.motion) for text in fold.test]))
        _report("debates", rows)
        for low, high in _SIZES:
            _report(f"debates of {low} to {high}", [row for row in rows if low <= row.size <= high])
    for corpus in _BENCHMARKS if "benchmarks" in (parts or ["benchmarks"]) else ():
        measured(corpus, corpus)


if __name__ == "__main__":
    main()
