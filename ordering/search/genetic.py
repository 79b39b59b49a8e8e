"""The genetic search of Tan et al. 2013, section 3.3, with no local improvement.

Texts of one length evolve together: an array has a row for each individual, text after text. Each text
has its own random generator, so its answer does not depend on the rest of the batch.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from ordering.search.problem import Flags, Floats, Indices, Problem, random_orders
from ordering.search.settings import Search

_GENES_PER_BATCH = 40_000  # keeps a generation in the processor's cache
_GENERATIONS_PER_DRAW = 10


def fittest_orders(problems: Sequence[Problem], search: Search) -> list[Indices]:
    """Return the best individual ever seen for each problem."""
    by_size = defaultdict(list)
    for index, problem in enumerate(problems):
        by_size[problem.size].append(index)
    found: dict[int, Indices] = {}
    for size, indices in by_size.items():
        step = 1 if search.seconds else max(1, _GENES_PER_BATCH // (size * search.genetic.population))
        for start in range(0, len(indices), step):
            batch = indices[start : start + step]
            found.update(zip(batch, _evolve([problems[index] for index in batch], search), strict=True))
    return [found[index] for index in range(len(problems))]


def order_crossover(parents: Indices, mates: Indices, start: Indices, end: Indices) -> Indices:
    """Keep each parent from `start` to `end`, and fill the rest in its mate's order (Davis 1985)."""
    count, size = parents.shape
    places = np.arange(size)
    slots = np.flatnonzero((places < start[:, None]) | (places >= end[:, None]))
    rows = np.arange(0, parents.size, size).repeat(size).reshape(count, size)
    missing = np.zeros(parents.size, dtype=np.bool_)
    missing[(parents + rows).take(slots)] = True
    children = parents.copy()
    children.reshape(-1)[slots] = mates.take(np.flatnonzero(missing.take(mates + rows)))
    return children


def _evolve(problems: list[Problem], search: Search) -> Indices:
    settings = search.genetic
    generators = [_generator(problem, search.seed) for problem in problems]
    population = _Population(problems, settings.population, generators)
    generations = search.rounds(settings.generations)
    for _, draws in zip(generations, _draws(generators, settings.population), strict=False):
        population.select(draws[0], draws[1])
        crossed = population.cross(draws[2] < settings.crossover, draws[3:5])
        mutated = draws[5] < settings.mutation
        population.mutate(mutated, draws[6:8])
        population.evaluate(np.flatnonzero(crossed | mutated))
    return population.best


def _generator(problem: Problem, seed: int) -> np.random.Generator:
    """Return a generator that differs for each text, so that chance averages out over a corpus.

    It is seeded by the directions of the preferences, which rounding on another machine does not change.
    """
    tables = [problem.precedes] if problem.links is None else [problem.precedes, problem.links]
    return np.random.default_rng([seed, *(zlib.crc32((table > table.T).tobytes()) for table in tables)])


def _draws(generators: list[np.random.Generator], count: int) -> Iterator[Floats]:
    """Yield eight uniform numbers for each individual, once for each generation."""
    while True:
        yield from np.concatenate(
            [generator.random((_GENERATIONS_PER_DRAW, 8, count)) for generator in generators], axis=2
        )


def _distinct_pairs(draws: Floats, below: int) -> tuple[Indices, Indices]:
    one = (draws[0] * below).astype(np.intp)
    other = (draws[1] * (below - 1)).astype(np.intp)
    return np.minimum(one, other), np.maximum(one, other + (other >= one))


class _Population:
    def __init__(self, problems: list[Problem], count: int, generators: list[np.random.Generator]) -> None:
        self._count = count  # individuals for each text
        self._size = size = problems[0].size
        self._pinned = [(text, each) for text, each in enumerate(problems) if each.required is not None]
        self._precedes = np.stack([each.precedes for each in problems])
        self._links = None
        if any(each.links is not None for each in problems):
            none = np.zeros((size + 1, size + 1))
            self._links = np.stack([none if each.links is None else each.links for each in problems])
        self._orders = np.concatenate([random_orders(generator, count, size) for generator in generators])
        everyone = np.arange(len(self._orders))
        self._text, place = np.divmod(everyone, count)
        self._has_mate = (place % 2 == 0) & (place + 1 < count)
        self._fitness = np.zeros(len(everyone))
        self._best_fitness = np.full(len(problems), -np.inf)
        self.best: Indices = np.zeros((len(problems), size), dtype=np.intp)
        self.evaluate(everyone)

    def select(self, *draws: Floats) -> None:
        """Fill each place with the fitter of two individuals drawn at random."""
        one, other = ((each * self._count).astype(np.intp) + self._text * self._count for each in draws)
        winners = one + (other - one) * (self._fitness.take(other) > self._fitness.take(one))
        self._orders, self._fitness = self._orders.take(winners, axis=0), self._fitness.take(winners)

    def cross(self, chosen: Flags, draws: Floats) -> Flags:
        """Replace the chosen pairs of neighbours by their two children, and return who was replaced."""
        replaced: Flags = chosen & self._has_mate
        mothers = np.flatnonzero(replaced)
        cuts = _distinct_pairs(draws.take(mothers, axis=1), self._size + 1)
        mother, father = self._orders.take(mothers, axis=0), self._orders.take(mothers + 1, axis=0)
        self._orders[mothers] = order_crossover(mother, father, *cuts)
        self._orders[mothers + 1] = order_crossover(father, mother, *cuts)
        replaced[mothers + 1] = True
        return replaced

    def mutate(self, chosen: Flags, draws: Floats) -> None:
        """Swap two sentences in each chosen individual."""
        mutants = np.flatnonzero(chosen)
        places = np.array(_distinct_pairs(draws.take(mutants, axis=1), self._size))
        self._orders[mutants, places] = self._orders[mutants, places[::-1]]

    def evaluate(self, changed: Indices) -> None:
        """Make the changed individuals obey the pins, score them, and remember each text's best."""
        texts = self._text.take(changed)
        for text, problem in self._pinned:
            own = changed[texts == text]
            self._orders[own] = problem.repair(self._orders[own])
        self._fitness[changed] = self._values(texts, self._orders.take(changed, axis=0).T.copy())
        places = self._fitness.reshape(-1, self._count).argmax(axis=1)
        fittest = places + np.arange(len(self.best)) * self._count
        better = fittest[self._fitness[fittest] > self._best_fitness]
        self.best[self._text[better]] = self._orders[better]
        self._best_fitness[self._text[better]] = self._fitness[better]

    def _values(self, texts: Indices, at: Indices) -> Floats:
        """Return AGREE of equation 1 plus any links, summed in an order that is the same in any batch."""
        size = self._size
        rows = (texts * size + at) * size
        earned = np.zeros(at.shape)  # [position, individual], like `at`
        for place in range(size - 1):
            earned[place + 1 :] += self._precedes.take(rows[place] + at[place + 1 :])
        if self._links is not None:
            earned[0] += self._links[texts, size, at[0]] + self._links[texts, at[-1], size]
            earned[1:] += self._links[texts, at[:-1], at[1:]]
        values: Floats = sum(earned[1:], start=earned[0])
        return values
