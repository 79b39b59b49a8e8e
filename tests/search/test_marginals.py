from itertools import pairwise

import numpy as np
import pytest

from ordering.search.marginals import marginals
from ordering.search.pins import Pins
from ordering.search.scores import Scores
from ordering.search.solve import solve
from tests.search.cases import TERM_SETS, TERMS, random_pins, random_scores, ranked, seeded

EXACT_LIMIT = "ordering.search.marginals._EXACT_LIMIT"


def enumerated(scores, pins):
    orders, values = zip(*ranked(scores, pins), strict=True)
    weights = np.exp(np.array(values) - values[0])
    first, last, follows = np.zeros(scores.size), np.zeros(scores.size), np.zeros((scores.size,) * 2)
    for order, chance in zip(orders, weights / weights.sum(), strict=True):
        first[order[0]] += chance
        last[order[-1]] += chance
        for link in pairwise(order):
            follows[link] += chance
    return np.vstack([first, last, follows])


def stacked(found):
    return np.vstack([found.first, found.last, found.follows])


@pytest.mark.parametrize("terms", TERM_SETS, ids="+".join)
@pytest.mark.parametrize("pinned", [False, True])
def test_short_texts_equal_enumeration(terms, pinned):
    for size in range(1, 7):
        random = seeded(size, TERM_SETS.index(terms))
        scores = random_scores(random, size, terms)
        pins = random_pins(random, size) if pinned else Pins()
        found = marginals(scores, pins)
        assert found.exact
        np.testing.assert_allclose(stacked(found), enumerated(scores, pins), atol=1e-12)


@pytest.mark.parametrize("exact_limit", [1, 16])
def test_huge_scores_give_certainty_and_no_overflow(exact_limit, monkeypatch):
    monkeypatch.setattr(EXACT_LIMIT, exact_limit)
    scores = Scores(**{name: term * 1e6 for name, term in random_scores(seeded(0), 6).terms().items()})
    order = solve(scores)[0].order
    found = marginals(scores)
    assert [found.first[order[0]], found.last[order[-1]]] == pytest.approx([1, 1])
    assert found.follows[order[:-1], order[1:]] == pytest.approx(np.ones(5))


@pytest.mark.parametrize("seed", range(6))
def test_sampling_is_close_to_exact_and_never_breaks_a_pin(seed, monkeypatch):
    random = seeded(seed)
    scores = random_scores(random, 13, TERMS if seed % 2 else ["precedes"])
    pins = random_pins(random, 13) if seed % 3 else Pins()
    exact = marginals(scores, pins)
    monkeypatch.setattr(EXACT_LIMIT, 1)
    sampled = marginals(scores, pins)
    assert not sampled.exact
    np.testing.assert_allclose(stacked(sampled), stacked(exact), atol=0.04)
    assert not stacked(sampled)[stacked(exact) == 0].any()


def test_sampling_is_repeatable_and_gives_each_sentence_one_successor():
    scores = random_scores(seeded(0), 18)
    found = marginals(scores)
    assert np.array_equal(stacked(found), stacked(marginals(scores)))
    assert found.follows.sum(axis=1) + found.last == pytest.approx(np.ones(18))
    assert found.follows.sum(axis=0) + found.first == pytest.approx(np.ones(18))


def test_no_sentences():
    found = marginals(Scores(first=[]))
    assert (found.first.shape, found.last.shape, found.follows.shape) == ((0,), (0,), (0, 0))
