from itertools import permutations

import numpy as np
import pytest

from ordering.critique import best_move
from ordering.errors import InputError
from ordering.result import Move
from ordering.search.marginals import marginals
from ordering.search.pins import Pins
from ordering.search.scores import Scores
from ordering.search.solve import Search, solve

SIZE = 5


def case(seed):
    random = np.random.default_rng(seed)

    def runs(most, longest):
        return [random.permutation(SIZE)[: random.integers(2, longest + 1)].tolist() for _ in range(most)]

    first, last = (int(random.integers(SIZE)) if random.random() < 0.3 else None for _ in range(2))
    pins = Pins(first, last, runs(random.integers(2), 2), blocks=runs(random.integers(1, 3), 3))
    return Scores(*random.normal(size=(2, SIZE, SIZE)), *random.normal(size=(2, SIZE))), pins


def obeys(order, pins):
    text = "".join(map(str, order))
    return (
        all("".join(map(str, block)) in text for block in pins.blocks)
        and all(order.index(a) < order.index(b) for a, b in pins.before)
        and pins.first in (None, order[0])
        and pins.last in (None, order[-1])
    )


def test_search_and_probabilities_agree_with_trying_every_order():
    possible = 0
    for scores, pins in map(case, range(300)):
        allowed = [order for order in permutations(range(SIZE)) if obeys(order, pins)]
        if not allowed:
            with pytest.raises(InputError, match="contradict"):
                solve(scores, pins)
            continue
        possible += 1
        allowed.sort(key=scores.value, reverse=True)
        assert [each.order for each in solve(scores, pins, top=3)] == allowed[:3]
        assert pins.allowed_openings(SIZE) == sorted({order[0] for order in allowed})
        for strategy in ("greedy", "local"):
            assert solve(scores, pins, Search(strategy=strategy))[0].order in allowed
        weights, follows = np.exp(list(map(scores.value, allowed))), np.zeros((SIZE, SIZE))
        for order, weight in zip(allowed, weights / weights.sum(), strict=True):
            follows[order[:-1], order[1:]] += weight
        assert marginals(scores, pins).follows == pytest.approx(follows)
    assert 80 < possible < 250


@pytest.mark.parametrize("block", [[0, 1], [1, 2], [1, 2, 3], [3, 4]])
def test_a_suggested_move_is_the_best_that_leaves_a_block_whole(block):
    pins = Pins(blocks=[block])
    moved = [Move(*move, 0).applied(range(SIZE)) for move in permutations(range(SIZE), 2)]
    for scores, _ in map(case, range(30)):
        wanted = max((order for order in moved if obeys(order, pins)), key=scores.value)
        assert best_move(scores, pins).applied(range(SIZE)) == wanted


def test_a_conflict_names_only_the_pins_at_fault():
    with pytest.raises(InputError, match=r'^the pins "chain \[1, 5, 2\]" and "block \[1, 2\]" contradict'):
        Pins(chains=[[0, 4, 1]], blocks=[[2, 3], [0, 1]]).check(SIZE, counting_from=1)
