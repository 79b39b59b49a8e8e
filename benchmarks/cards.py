"""The model cards' figures that `ordering evaluate` does not print: fold 0 by length, and its calibration."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

import ordering
from ordering.corpora.corpus import Text
from ordering.corpora.registry import load_corpus
from ordering.evaluation.folds import make_split
from ordering.evaluation.runs import fit, presented, score_texts
from ordering.methods.method import Method
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.permutations import kendall_tau
from ordering.search.marginals import marginals
from ordering.search.solve import solve

Outcome = tuple[float, bool]  # a stated probability, and whether it came true

_VARIANTS: dict[str, Callable[[Text], Text]] = {
    "no motion": lambda text: replace(text, motion=None),
    "no motion, lower case": lambda text: replace(
        text, motion=None, sentences=tuple(map(str.lower, text.sentences))
    ),
}
_SIZES = ((2, 4), (5, 7), (8, 14), (15, 300))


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


def _rows(method: Method, texts: Sequence[Text], spec: Spec) -> Iterator[_Row]:
    for text, scored in zip(texts, score_texts(method, texts), strict=True):
        chosen = list(solve(scored.scores, search=spec.search(0))[0].order)
        order = np.array(presented(text))[list(scored.input_indices(chosen))].tolist()
        chances = marginals(scored.scores)
        links = zip(
            method._link_chances(chances.follows[chosen[:-1], chosen[1:]]).tolist(),
            (np.diff(order) == 1).tolist(),
            strict=True,
        )
        yield _Row(len(order), kendall_tau(order), (chances.first[chosen[0]], order[0] == 0), list(links))


def _report(name: str, rows: Sequence[_Row]) -> None:
    links, openings = [link for row in rows for link in row.links], [row.opening for row in rows]
    stated, right = np.mean(links, axis=0)
    click.echo(
        f"{name}: {len(rows)} texts, tau {np.mean([row.tau for row in rows]):.3f}, "
        f"first {np.mean(openings, axis=0)[1]:.1%}; links stated {stated:.1%}, right {right:.1%}, "
        f"error {calibration_error(links):.3f}; openings' error {calibration_error(openings):.3f}"
    )


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(["lite", "neural"]))
def main(name: str) -> None:
    spec, extra = Spec.parse(name), load_corpus("debatabase-rebuttals")
    (fold,) = make_split(load_corpus("debatabase"), by="motion", only="0", extra=extra).folds
    if name == "neural":  # the bundled one never saw fold 0
        method = ordering.load(name)._method
    else:
        with TemporaryDirectory() as folder, Toolbox(ToolChoice(None, None, None), seed=0) as tools:
            method = fit(spec, fold.train, Path(folder), tools, 0)
    rows = list(_rows(method, fold.test, spec))
    _report("as written", rows)
    for low, high in _SIZES:
        _report(f"{low} to {high} sentences", [row for row in rows if low <= row.size <= high])
    for variant, change in _VARIANTS.items():
        if name == "lite" or "lower case" not in variant:  # neural's base ignores case
            _report(variant, list(_rows(method, list(map(change, fold.test)), spec)))


if __name__ == "__main__":
    main()
