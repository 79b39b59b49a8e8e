"""Fits a method to training texts, and predicts the orders of test texts."""

import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ordering import pipeline
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.shuffling import drawn
from ordering.critique import share_beaten
from ordering.errors import InputError
from ordering.evaluation.folds import Fold
from ordering.evaluation.metrics import METRICS
from ordering.methods.method import Method
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox
from ordering.permutations import Order, with_copies_in_order
from ordering.pipeline import Scored
from ordering.record import Record
from ordering.record_checks import check_record
from ordering.search.scores import Scores
from ordering.search.solve import Search, solve, solve_many
from wrappers.drivers.interface import Floats


@dataclass(frozen=True, slots=True)
class Prediction:
    id: str
    fold: int
    order: tuple[int, ...]  # true positions
    value: float | None = None  # under the method's own scores
    exact: bool | None = None
    discrimination: float | None = None  # the share of shuffles that score below the original
    invalid: bool = False  # another system's answer was not a permutation, and `order` is its repair


@dataclass(frozen=True, slots=True)
class Run:
    """One system's orders for the test texts of a split, fold by fold."""

    label: str
    signature: str
    predictions: Sequence[Prediction]
    learnt: Sequence[dict[str, Any]] = ()  # what the method reports of each fold's model

    def scores(self, metric: str | Callable[[Order], float]) -> Floats:
        """Return each text's score under a metric, which is a name or a function."""
        measure = METRICS[metric] if isinstance(metric, str) else metric
        return np.array([measure(prediction.order) for prediction in self.predictions])


def length_bands(sizes: ArrayLike, shortest: Sequence[int]) -> dict[str, NDArray[np.bool_]]:
    """Return which texts are in each band of length. The bands start at `shortest`; empty ones are left out."""
    bands, found = np.searchsorted(shortest, sizes, side="right") - 1, {}
    for band, low in enumerate(shortest):
        high = shortest[band + 1] - 1 if band + 1 < len(shortest) else None
        name = f"{low} or more" if high is None else str(low) if high == low else f"{low} to {high}"
        if (bands == band).any():
            found[f"{name} sentences"] = bands == band
    return found


def shuffled_positions(name: str, size: int, seed: int) -> list[int]:
    """Return 0 to `size` - 1 in a random order that depends only on the name and the seed."""
    keys = drawn((f"{name}:{place}" for place in range(size)), seed)
    return [int(key.rpartition(":")[2]) for key in keys]


def presented(text: Text) -> list[int]:
    """Return the true positions of a test text's sentences as every system is shown them, whatever the seed."""
    return shuffled_positions(text.id, len(text.sentences), 0)


def true_order(text: Text) -> list[int]:
    """Return the right answer, as indices into the sentences as presented."""
    shown = presented(text)
    return sorted(range(len(shown)), key=shown.__getitem__)


def in_true_order(scored: Scored, text: Text) -> Scores:
    """Return a test text's scores, renumbered so that 0, 1, 2, ... is the original."""
    return scored.in_input_order().reordered(true_order(text))


def describe(
    spec: Spec, tools: Toolbox, corpus: Corpus, extra: Corpus | None, seed: int
) -> dict[str, object]:
    """Return the signature's fields. This fails at once if a learner or word list is missing."""
    data = "+".join(f"{each.name}@{each.digest}" for each in (corpus, extra) if each)
    return {"method": spec.label, "data": data, "seed": seed, **spec.identities(spec.create(tools, seed))}


def as_records(method: Method, texts: Sequence[Text], *, shuffled: bool) -> list[Record]:
    records = []
    for text in texts:
        sentences = tuple(text.sentences[place] for place in presented(text)) if shuffled else text.sentences
        records.append(Record(sentences, motion=text.motion, title=text.title, numbered_from=1))
        try:
            check_record(records[-1], method._max_sentences)
        except InputError as error:
            raise InputError(f"text {text.id}: {error}") from error
    return records


def fit(spec: Spec, texts: Sequence[Text], folder: Path, tools: Toolbox, seed: int) -> Method:
    """Train into the folder, and return the method as loaded from it, so that what is tested is what is stored."""
    if not texts:
        raise InputError("there are no texts left to train on")
    learner = spec.create(tools, seed)
    learner.fit(pipeline.annotate(learner, as_records(learner, texts, shuffled=False)), folder)
    method = spec.create(tools, seed)
    method.load(folder)
    return method


def score_texts(method: Method, texts: Sequence[Text]) -> list[Scored]:
    return pipeline.score(method, as_records(method, texts, shuffled=True))


def fit_and_score(spec: Spec, fold: Fold, tools: Toolbox, seed: int) -> tuple[list[Scored], dict[str, Any]]:
    """Train a temporary model on the fold. Return its scores for the test texts, and what it learnt."""
    with TemporaryDirectory(prefix="ordering-") as folder:
        method = fit(spec, fold.train, Path(folder), tools, seed)
        return score_texts(method, fold.test), method._learnt()


def predict(fold: Fold, scored: Sequence[Scored], search: Search) -> list[Prediction]:
    """Search for the best order of each of the fold's test texts, given its scores."""
    if any(each.pins for each in scored):
        solutions = [solve(each.scores, each.pins, search)[0] for each in scored]
    else:
        solutions = solve_many([each.scores for each in scored], search)
    predictions = []
    for text, each, solution in zip(fold.test, scored, solutions, strict=True):
        true_position = presented(text)
        order = with_copies_in_order(
            [true_position[index] for index in each.input_indices(solution.order)], text.sentences
        )
        beaten = None
        if fold.shuffles:
            # Each text gets shuffles of its own, or their luck would not average out.
            seed = zlib.crc32(text.id.encode(errors="surrogatepass"))
            beaten = share_beaten(in_true_order(each, text), text.sentences, fold.shuffles, seed)
        predictions.append(Prediction(text.id, fold.number, order, solution.value, solution.exact, beaten))
    return predictions
