from collections import Counter

import numpy as np
import pytest

from tests.wrappers.support import all_pairs, problem, rows_of
from wrappers.drivers.feature_rows import UnusableRows
from wrappers.drivers.objectives import logistic_objective, ranking_objective
from wrappers.drivers.pair_subset import PairSampler


def pair_weights(pairs, groups, loss):
    sizes = Counter(groups[pairs[:, 0]])
    return np.array([1 if loss == 1 else 1 / sizes[groups[higher]] for higher, _ in pairs])


def drawn(sample):
    return Counter(zip(sample.higher.tolist(), sample.lower.tolist(), strict=True))


@pytest.mark.parametrize("loss", [1, 2])
@pytest.mark.parametrize("seed", range(4))
def test_the_ranking_objective_equals_the_sum_over_listed_pairs(loss, seed):
    matrix, rows, targets, groups = problem(150, seed)
    groups[:70] = -1
    weights = np.random.default_rng(seed).normal(size=8).round(1) * (
        [0, 0, 0, 1, 1, 1, 1, 1] if seed % 2 else 1
    )
    pairs = all_pairs(targets, groups)
    hinges = np.maximum(0, 1 - (matrix[pairs[:, 0]] - matrix[pairs[:, 1]]) @ weights)
    expected = weights @ weights / 2 + 0.3 * hinges @ pair_weights(pairs, groups, loss)
    assert ranking_objective(rows, targets, groups, weights, cost=0.3, loss=loss) == pytest.approx(
        expected, 1e-12
    )


def test_the_logistic_objective_by_hand():
    rows = rows_of([[2, 1], [0, 0]], 1)
    value = logistic_objective(rows, np.array([True, False]), np.array([1.0, -3.0]), 1.0)
    assert value == pytest.approx(np.log(2) + np.log(1 + np.e) + 10, 1e-14)


def test_a_query_of_more_than_a_billion_pairs_is_never_listed():
    count = 50_000
    targets, groups = np.arange(count, dtype=float), np.zeros(count, dtype=np.int64)
    # Neighbours are 0.5 apart, so only they are inside the margin.
    value = ranking_objective(rows_of(targets[:, None], 1), targets, groups, np.array([0.5]), cost=2, loss=1)
    assert value == 0.125 + (count - 1)
    sample = PairSampler(1000).sample(targets, groups, 1)
    assert len(drawn(sample)) == 1000
    assert (sample.higher > sample.lower).all()
    assert sample.weight == count * (count - 1) / 2 / 1000


def test_within_the_limit_every_pair_is_kept_once():
    _, _, targets, groups = problem()
    sample = PairSampler(10_000).sample(targets, groups, 1)
    assert drawn(sample) == Counter(map(tuple, all_pairs(targets, groups).tolist()))
    assert sample.weight == 1


def test_under_loss_2_the_pairs_of_small_queries_are_repeated():
    sample = PairSampler(100).sample(np.array([3.0, 2, 1, 0, 5, 4, 4]), np.array([9, 9, 9, 2, 2, 4, 4]), 2)
    assert drawn(sample) == {(0, 1): 1, (0, 2): 1, (1, 2): 1, (4, 3): 3}
    assert sample.weight == 1 / 3


@pytest.mark.parametrize("loss", [1, 2])
def test_each_pair_is_drawn_in_proportion_to_its_weight(loss):
    _, _, targets, groups = problem(30)
    pairs = all_pairs(targets, groups)
    samples = [PairSampler(20, seed).sample(targets, groups, loss) for seed in range(1500)]
    counts = sum(map(drawn, samples), Counter())
    assert len(pairs) > 40
    assert counts.total() == 20 * 1500
    expected = pair_weights(pairs, groups, loss) / samples[0].weight * 1500
    observed = np.array([counts[higher, lower] for higher, lower in pairs])
    assert observed.sum() == counts.total()
    assert (np.abs(observed - expected) < 4 * np.sqrt(expected)).all()


def test_the_seed_decides_the_subset():
    _, _, targets, groups = problem()
    first, again, other = (drawn(PairSampler(20, seed).sample(targets, groups, 1)) for seed in (5, 5, 6))
    assert first == again != other


def test_an_empty_subset_is_refused():
    with pytest.raises(UnusableRows, match="at least 1 pair"):
        PairSampler(0)
