"""Yanase et al. equations 8 to 11 and their tests, against cases worked by hand."""

from itertools import permutations
from math import sqrt

import numpy as np
import pytest

from ordering.evaluation.metrics import METRICS, chance, continuity_as_printed
from ordering.evaluation.significance import anova, estimate

NAMES = ("tau", "spearman", "continuity", "first", "perfect", "position")


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((0, 1, 2, 3, 4), (1, 1, 1.01, 1, 1, 1)),
        ((4, 3, 2, 1, 0), (-1, -1, 0.01, 0, 0, 1 / 5)),
        # 6 inversions of 10; squared distances of 30; 3 of 4 bigrams, 1 of 3 trigrams and no 4-gram.
        ((2, 3, 4, 0, 1), (-0.2, -0.5, (0.76 * (1 / 3 + 0.01) * 0.01) ** (1 / 3), 0, 0, 0)),
        ((0, 1, 3, 2), (2 / 3, 0.8, ((1 / 3 + 0.01) * 0.01 * 0.01) ** (1 / 3), 1, 0, 1 / 2)),
        ((1, 2, 0), (-1 / 3, -0.5, sqrt(0.51 * 0.01), 0, 0, 0)),
        ((1, 0), (-1, -1, 0.01, 0, 0, 0)),
    ],
)
def test_every_metric(order, expected):
    found = {name: METRICS[name](order) for name in NAMES}
    assert found == pytest.approx(dict(zip(NAMES, expected, strict=True)))


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((0, 1, 2, 3, 4), (1, 1, 1, 0, 1, 1, 1)),
        ((4, 3, 2, 1, 0), (0, 1 / 5, 0, 12 / 5, 1 / 5, 3 / 5, 3 / 5)),
        ((2, 3, 4, 0, 1), (0, 3 / 5, 4 / 10, 12 / 5, 0, 3 / 5, 1)),
        ((1, 0, 3, 2, 4), (1, 3 / 5, 8 / 10, 4 / 5, 1, 1, 1)),
    ],
)
def test_the_metrics_of_later_papers(order, expected):
    names = ("last", "lcs", "rouge_s", "displacement", "within_1", "within_2", "within_3")
    assert [METRICS[name](order) for name in names] == pytest.approx(expected)


def test_equation_11_as_printed_is_a_product():
    assert continuity_as_printed((2, 3, 4, 0, 1)) == pytest.approx(0.76 * (1 / 3 + 0.01) * 0.01)


@pytest.mark.parametrize("size", [2, 3, 5])
def test_chance_is_the_mean_over_all_orders(size):
    means = {
        name: np.mean([METRICS[name](order) for order in permutations(range(size))]) for name in chance(size)
    }
    assert chance(size) == pytest.approx(means)


def test_the_interval_of_a_fair_coin_is_the_textbook_one():
    found = estimate(np.tile([0.0, 1.0], 200))
    assert found.value == 0.5
    assert (found.low, found.high) == pytest.approx((0.5 - 1.96 * 0.025, 0.5 + 1.96 * 0.025), abs=0.005)


def test_copies_within_a_unit_do_not_narrow_the_interval():
    found = estimate(np.repeat(np.tile([0.0, 1.0], 50), 4), [f"unit {number // 4}" for number in range(400)])
    assert (found.low, found.high) == pytest.approx((0.5 - 1.96 * 0.05, 0.5 + 1.96 * 0.05), abs=0.011)


@pytest.mark.parametrize(("standard_errors", "p"), [(0, 1), (1, 0.317), (1.96, 0.05), (-1.96, 0.05), (9, 0)])
def test_the_p_value_is_two_sided(standard_errors, p):
    noise = np.random.default_rng(0).normal(size=400)
    differences = (noise - noise.mean()) / noise.std() + standard_errors / 20
    assert estimate(differences).p == pytest.approx(p, abs=0.02)


def test_equal_systems_and_a_single_text_are_no_evidence():
    assert estimate(np.zeros(10)).p == 1
    assert estimate(np.ones(1)).p == 1


def test_anova():
    # Mean squares of 13 between and 1 within. With (2, 6) degrees of freedom, p = (1 + F / 3) ** -3.
    found = anova({"a": np.array([1.0, 2, 3]), "b": np.array([2.0, 3, 4]), "c": np.array([5.0, 6, 7])})
    assert (found.statistic, found.p) == pytest.approx((13, 27 / 4096))


def test_tukey_meets_the_tabulated_critical_values():
    # The studentised range of 3 groups with 6 degrees of freedom is 4.339 at 5% and 6.331 at 1%.
    group, error = np.array([-1.0, 0, 1]), sqrt(1 / 3)
    tukey = anova({"a": group, "b": group + 4.339 * error, "c": group + 6.331 * error}).tukey
    assert (tukey["a", "b"], tukey["a", "c"]) == pytest.approx((0.05, 0.01), abs=1e-4)
