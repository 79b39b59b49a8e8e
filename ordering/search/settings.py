"""The settings of a search: its strategy, seed and budget."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, get_args

from ordering.errors import InputError
from wrappers.common.progress import progress

Strategy = Literal["auto", "greedy", "exhaustive", "genetic", "local"]
STRATEGIES: tuple[Strategy, ...] = get_args(Strategy)

# The table for n sentences takes 8 n 2^n bytes: 0.7 GB here, and over twice that for one more.
LONGEST_EXACT = 22


def is_whole_number(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool)


def check_count(name: str, value: int, least: int, most: float = math.inf) -> None:
    if not (is_whole_number(value) and least <= value <= most):
        bounds = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} must be a whole number {bounds}, not {value!r}")


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)


@dataclass(frozen=True, slots=True)
class GeneticSettings:
    """Tan et al. 2013, section 4.3. The paper does not give the number of generations."""

    population: int = 30
    crossover: float = 0.5  # the probability that a pair of parents is crossed
    mutation: float = 0.05  # the probability that a child has two sentences swapped
    generations: int = 50

    def __post_init__(self) -> None:
        check_count("population", self.population, 2)
        check_count("generations", self.generations, 0)
        for name, probability in (("crossover", self.crossover), ("mutation", self.mutation)):
            if not (_is_number(probability) and 0 <= probability <= 1):
                raise InputError(f"{name} must be a probability from 0 to 1, not {probability!r}")


@dataclass(frozen=True, slots=True)
class Search:
    strategy: Strategy = "auto"
    exact_limit: int = 16  # auto is exhaustive up to here, not counting a pinned first or last sentence
    seed: int = 0
    seconds: float | None = None  # local and genetic search run this long, in place of their fixed work
    genetic: GeneticSettings = GeneticSettings()

    def __post_init__(self) -> None:
        if self.strategy not in STRATEGIES:
            raise InputError(f"unknown search {self.strategy!r}; choose from {', '.join(STRATEGIES)}")
        check_count("exact_limit", self.exact_limit, 0, LONGEST_EXACT)
        check_count("seed", self.seed, 0)
        if self.seconds is not None and not (_is_number(self.seconds) and 0 < self.seconds < math.inf):
            raise InputError(f"seconds must be a finite number above 0, not {self.seconds!r}")
        if not isinstance(self.genetic, GeneticSettings):
            raise InputError(f"genetic must be a GeneticSettings, not {self.genetic!r}")

    def rounds(self, count: int) -> Iterator[float]:
        """Yield the share of the budget spent: `count` times, or for `seconds` if that is set."""
        if self.seconds is None:
            yield from (done / count for done in range(count))
            return
        started = time.monotonic()
        shown = 0
        with progress("searching", total=int(self.seconds) + 1, unit="s") as advance:
            while (elapsed := time.monotonic() - started) < self.seconds:
                if int(elapsed) > shown:
                    advance(int(elapsed) - shown)
                    shown = int(elapsed)
                yield elapsed / self.seconds


DEFAULT_SEARCH = Search()
