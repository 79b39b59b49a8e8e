"""Ranking on a seeded subset of the pairs, the same one for every ranker."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wrappers.drivers.feature_rows import UnusableRows, check_queries, take
from wrappers.drivers.interface import Floats, Integers, Loss, Ranker, Rows
from wrappers.drivers.pairs import Pairs

_MOST_DRAWS_FOR_A_PAIR = 10  # of the largest query, under loss 2; keeps small problems small


@dataclass(frozen=True, slots=True)
class PairSample:
    """`weight` times the sum of these pairs' losses estimates the whole problem's loss, without bias."""

    higher: Integers
    lower: Integers
    weight: float


@dataclass(frozen=True, slots=True)
class PairSampler:
    """Draws at most `limit` pairs, each in proportion to its weight in the loss.

    The total weight is cut into equal strata with one draw from each. So under loss 1 a problem within the
    limit keeps every pair once, and under loss 2 the pairs of small queries are repeated.
    """

    limit: int
    seed: int = 0

    def __post_init__(self) -> None:
        if self.limit < 1 or self.seed < 0:
            raise UnusableRows(f"a subset needs at least 1 pair and a seed of 0 or more: {self.describe()}")

    def describe(self) -> str:
        return f"at most {self.limit} pairs, seed {self.seed}"

    def sample(self, targets: Floats, groups: Integers, loss: Loss) -> PairSample:
        pairs = Pairs(targets, groups)
        sizes = pairs.per_query[pairs.per_query > 0]
        total = int(sizes.sum())
        if loss == 1:
            count = min(self.limit, total)
            numbers = self._one_from_each_stratum(count, total).astype(np.int64)
            return PairSample(*pairs.numbered(numbers), weight=total / count)
        # With a common multiple of the sizes for each query, the repeats give the weights exactly.
        each = min(math.lcm(*np.unique(sizes).tolist()), _MOST_DRAWS_FOR_A_PAIR * int(sizes.max()))
        count = min(self.limit, each * len(sizes))
        fractions, whole = np.modf(self._one_from_each_stratum(count, len(sizes)))
        queries = whole.astype(np.int64)
        numbers = (np.cumsum(sizes) - sizes)[queries] + (fractions * sizes[queries]).astype(np.int64)
        return PairSample(*pairs.numbered(numbers), weight=len(sizes) / count)

    def _one_from_each_stratum(self, count: int, length: int) -> Floats:
        # The margin keeps rounding from carrying a draw into the next stratum.
        offsets = np.random.default_rng(self.seed).uniform(1e-6, 1 - 1e-6, count)
        return (np.arange(count) + offsets) * (length / count)


@dataclass(frozen=True, slots=True)
class OnPairSubset:
    """Hands `inner` the sampled pairs as queries of two rows."""

    inner: Ranker
    sampler: PairSampler

    @property
    def format(self) -> str:
        return self.inner.format

    def identity(self) -> str:
        return f"{self.inner.identity()} ({self.sampler.describe()})"

    def fit(
        self, rows: Rows, targets: Floats, groups: Integers, model: Path, *, cost: float, loss: Loss
    ) -> None:
        check_queries(rows, targets, groups, cost, loss)
        sample = self.sampler.sample(targets, groups, loss)
        count = len(sample.higher)
        paired = take(rows, np.column_stack([sample.higher, sample.lower]).ravel())
        queries = np.repeat(np.arange(count), 2)
        self.inner.fit(paired, np.tile([1.0, 0.0], count), queries, model, cost=cost * sample.weight, loss=1)

    def score(self, rows: Rows, model: Path) -> Floats:
        return self.inner.score(rows, model)

    def weights(self, model: Path, names: Sequence[str]) -> tuple[Floats, float]:
        return self.inner.weights(model, names)
