"""What sets greedy, genetic and local search apart."""

from itertools import combinations

import numpy as np
import pytest

from ordering.search.genetic import order_crossover
from ordering.search.moves import Neighbourhood
from ordering.search.pins import Pins
from ordering.search.problem import make_problem, random_orders
from ordering.search.scores import Scores
from ordering.search.solve import GeneticSettings, Search, solve, solve_many
from tests.search.cases import TERMS, obeys, plain_value, random_scores, seeded

TERM_KINDS = pytest.mark.parametrize("terms", [TERMS, ["precedes"], ["follows"]], ids="+".join)


def greedy(scores):
    return list(solve(scores, search=Search("greedy"))[0].order)


@pytest.mark.parametrize("seed", range(5))
def test_greedy_on_precedence_is_cohens(seed):
    scores = random_scores(seeded(seed), 12, ["precedes"], ties=seed % 2)
    prefer, left, expected = scores.precedes, list(range(12)), []
    while left:
        expected.append(max(left, key=lambda v: sum(prefer[v, u] - prefer[u, v] for u in left)))
        left.remove(expected[-1])
    assert greedy(scores) == expected


@pytest.mark.parametrize("seed", range(5))
def test_greedy_on_links_is_lapatas_chain(seed):
    scores = random_scores(seeded(seed), 12, ["first", "follows"], ties=seed % 2)
    expected = [scores.first.argmax()]
    while left := [v for v in range(12) if v not in expected]:
        expected.append(max(left, key=lambda v: scores.follows[expected[-1], v]))
    assert greedy(scores) == expected


def test_greedy_saves_the_best_closing():
    assert greedy(Scores(first=[2, 1, 0], last=[9, 0, 0])) == [1, 2, 0]


def test_order_crossover_by_hand():
    parents = np.array([[0, 1, 2, 3, 4, 5], [1, 0, 5, 4, 3, 2]])
    mates = np.array([[5, 3, 1, 0, 2, 4], [0, 1, 2, 3, 4, 5]])
    children = order_crossover(parents, mates, np.array([2, 3]), np.array([4, 6]))
    assert children.tolist() == [[5, 1, 2, 3, 0, 4], [0, 1, 5, 4, 3, 2]]


def evolved(texts, **settings):
    return np.array(
        [each.value for each in solve_many(texts, Search("genetic", genetic=GeneticSettings(**settings)))]
    )


def test_genetic_search_improves_through_its_two_operators_and_nothing_else():
    texts = [random_scores(seeded(seed), 10, ["precedes"]) for seed in range(40)]
    founders = evolved(texts, generations=0)
    assert np.array_equal(evolved(texts, crossover=0, mutation=0), founders)
    for operator in ({"mutation": 0}, {"crossover": 0}):
        values = evolved(texts, **operator)
        assert (values >= founders).all()
        assert (values > founders).mean() > 0.9


def test_genetic_search_mostly_finds_the_optimum_of_five_sentences_in_any_batch():
    texts = [random_scores(seeded(seed), 5, ["precedes"]) for seed in range(500)]
    values = evolved(texts)
    assert 0.8 < np.mean(values == [each.value for each in solve_many(texts)]) < 0.95
    assert np.array_equal(values[::-1], evolved(texts[::-1]))


@pytest.mark.parametrize("pins", [Pins(), Pins(before=[(6, 1)], chains=[[0, 4, 2]])])
@TERM_KINDS
def test_each_gain_is_the_change_in_value_and_only_forbidden_moves_are_missing(terms, pins):
    scores = random_scores(seeded(0), 8, terms)
    problem = make_problem(scores, pins)
    orders = problem.repair(random_orders(seeded(1), 3, 8))
    gains = Neighbourhood(problem).gains(orders)
    for (row, start, extra, cut), gain in np.ndenumerate(gains):
        order, end = orders[row].tolist(), start + extra + 1
        a, b, c = sorted([start, end, cut])
        moved = order[:a] + order[b:c] + order[a:b] + order[c:]
        if end <= 8 and not start <= cut <= end and obeys(pins, moved):
            assert gain == pytest.approx(plain_value(scores, moved) - plain_value(scores, order))
        else:
            assert gain == -np.inf


@TERM_KINDS
def test_moves_made_together_always_climb(terms):
    problem = make_problem(random_scores(seeded(0), 35, terms, ties=True), Pins())
    orders = random_orders(seeded(1), 20, 35)
    neighbourhood = Neighbourhood(problem)
    for _ in range(15):
        best_single = neighbourhood.gains(orders).max(axis=(1, 2, 3)).clip(0)
        better, at_top = neighbourhood.improve(orders)
        assert (problem.values(better) - problem.values(orders) >= best_single).all()
        assert np.array_equal(at_top, best_single == 0)
        orders = better


@pytest.mark.parametrize("pins", [Pins(), Pins(last=3, chains=[[0, 4, 2], [9, 8, 7, 6]])])
@TERM_KINDS
def test_local_search_nearly_always_finds_the_optimum(terms, pins):
    texts = [random_scores(seeded(seed), 14, terms) for seed in range(25)]
    found, best = ([solve(each, pins, Search(name))[0].value for each in texts] for name in ("local", "auto"))
    assert np.isclose(found, best).mean() >= 0.8
    assert sum(found) >= 0.995 * sum(best)


def test_local_runners_up_are_nearly_the_true_ones():
    shared = 0
    for seed in range(20):
        scores = random_scores(seeded(seed), 12)
        found, best = (
            {each.order for each in solve(scores, search=Search(name), top=5)} for name in ("local", "auto")
        )
        shared += len(found & best)
    assert shared >= 80


def test_local_search_recovers_a_long_planted_order():
    random = seeded(0)
    planted = random.permutation(120)
    precedes, follows = random.normal(size=(2, 120, 120))
    follows[planted[:-1], planted[1:]] += 12
    for u, v in combinations(planted, 2):
        precedes[u, v] += 1
    scores = Scores(precedes, follows)
    assert greedy(scores) != planted.tolist()
    assert solve(scores)[0].order == tuple(planted)
