from itertools import combinations, permutations

import numpy as np
import pytest

import ordering
from ordering.critique import best_move, calibrate
from ordering.result import Move
from ordering.search.pins import Pins
from tests.methods.simple import Alphabetical, LongestThenAlphabetical, alphabetical_texts

SHAPES = {"precedes": 2, "follows": 2, "first": 1, "last": 1}
TERM_SETS = [terms for count in range(1, 5) for terms in combinations(SHAPES, count)]


def random_scores(generator, size, terms=tuple(SHAPES)):
    return ordering.Scores(**{name: generator.normal(size=(size,) * SHAPES[name]) for name in terms})


def moved(size, source, target):
    order = [index for index in range(size) if index != source]
    return [*order[:target], source, *order[target:]]


@pytest.mark.parametrize("terms", TERM_SETS, ids="+".join)
@pytest.mark.parametrize(
    "pins", [Pins(), Pins(first=0), Pins(chains=[[0, 2]], last=3)], ids=["free", "first", "chain"]
)
def test_the_best_move_equals_brute_force(terms, pins):
    generator = np.random.default_rng(0)
    for size in [4] * 5 if pins else [2, 3, 4, 7, 7]:
        scores = random_scores(generator, size, terms)
        orders = [moved(size, *pair) for pair in permutations(range(size), 2)]
        best = max(scores.value(order) for order in orders if pins.allows(order))
        move = best_move(scores, pins)
        assert pins.allows(move.applied(range(size)))
        assert scores.value(move.applied(range(size))) == pytest.approx(best)
        assert move.gain == pytest.approx(best - scores.value(range(size)))


def test_margins_flag_few_originals_even_when_the_model_knows_nothing():
    generator = np.random.default_rng(0)
    rates = calibrate([random_scores(generator, 3 + number % 8) for number in range(600)])["suggestions"]
    assert 0.1 <= rates["on_originals"] <= 0.2


@pytest.fixture
def judge(tmp_path):
    def critique_of(sentences, method=Alphabetical, **pins):
        model = ordering.train(alphabetical_texts(100), method, tmp_path / "model")
        return model.score(ordering.Record(tuple(sentences), **pins))

    return critique_of


def test_a_critique_worked_by_hand(judge):
    # The six orders are worth 3, 2, 2, 1, 1 and 0. This one beats one of the others and ties with one.
    found = judge("cab")
    assert (found.score, found.percentile, found.move) == (1, 1.5 / 5, Move(0, 2, 2))
    assert found.tau == pytest.approx(-1 / 3)


def test_copies_of_a_sentence_are_no_disagreement(judge):
    found = judge("aaab")
    assert (found.tau, found.move) == (1, None)


@pytest.mark.parametrize("method", [Alphabetical, LongestThenAlphabetical])
def test_no_move_breaks_a_pin(judge, method):
    move = judge("dbac", method, first=0).move
    assert move.applied("dbac") == list("dabc")
    assert judge("cba", method, chains=[[0, 1, 2]]).move is None
