"""Both solvers against scipy's optimum of the problem written out in full."""

import re
import tracemalloc

import numpy as np
import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st
from scipy.optimize import minimize
from scipy.special import expit

from tests.compat import helpers
from tests.compat.helpers import succeed
from wrappers.compat.rank_pairs import Pairs

pytestmark = pytest.mark.filterwarnings("error")
seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
seeds = st.integers(0, 10**6)
dense_columns = st.sampled_from([0, 2, 1024])


def awkward_features(rng, rows, scale):
    """With a constant column, a repeated one, zeros and repeated rows."""
    x = rng.normal(size=(rows, 7)) * (rng.random((rows, 7)) < 0.7) * scale
    x[:, 0], x[:, 1], x[-1] = 1.0, x[:, 2], x[0]
    return x.astype(np.float32)


def bounds_in(log):
    return [float(value) for value in re.findall(rb"val=(\S+)", log)]


@seeded
@given(seeds, st.integers(1, 40), st.sampled_from([0.01, 1, 3]), st.sampled_from([0, 1e-7]))
def test_sorted_sums_equal_sums_over_listed_pairs(monkeypatch, seed, levels, width, step):
    monkeypatch.setattr("wrappers.compat.rank_pairs._BATCH_ROWS", 32)
    monkeypatch.setattr("wrappers.compat.rank_pairs._COARSEST_STEP", step)  # 0 takes the complex keys
    rng = np.random.default_rng(seed)
    targets, scores = rng.integers(0, levels, 60) / 3, rng.integers(-8, 8, 60) / 4
    qids = np.unique(np.sort(rng.integers(0, 5, 60)), return_inverse=True)[1]
    costs = rng.random(qids.max() + 1)
    upper, lower, _ = helpers.listed_pairs(targets, qids)
    pairs = Pairs(targets, qids)
    assert sorted(zip(*pairs.listed(), strict=True)) == sorted(zip(upper, lower, strict=True))
    assert pairs.counts.tolist() == np.bincount(qids[upper], minlength=len(costs)).tolist()
    swapped = np.bincount(qids[upper], scores[upper] <= scores[lower], len(costs))
    assert pairs.swapped(scores).tolist() == swapped.tolist()

    shortfalls, pair_costs = 1 - scores[upper] + scores[lower], costs[qids[upper]]
    shares = np.clip(0.5 + shortfalls / width, 0, 1)
    duals = pair_costs * shares
    found = pairs.smoothed(scores, costs, width)
    assert found.hinge == pytest.approx(pair_costs @ shortfalls.clip(min=0))
    assert found.dual_sum == pytest.approx(duals.sum())
    assert found.loss == pytest.approx(duals @ shortfalls + width / 2 * duals @ (1 - shares))
    assert found.slopes == pytest.approx(
        np.bincount(lower, duals, 60) - np.bincount(upper, duals, 60), abs=1e-9
    )


@seeded
@given(
    seeds, st.sampled_from([1e-3, 1, 30, 1000]), st.sampled_from([1, 2]), st.floats(0.1, 10), dense_columns
)
def test_ranker_is_never_worse_than_an_independent_optimum(
    tmp_path, monkeypatch, seed, c, loss, scale, dense
):
    monkeypatch.setattr("wrappers.compat.matrix.MOST_DENSE_COLUMNS", dense)
    monkeypatch.setattr("wrappers.compat.rank_loss._LISTED_PAIRS_A_ROW", 2)  # some listed, some sorted
    rng = np.random.default_rng(seed)
    x, qids = awkward_features(rng, 24, scale), np.sort(rng.integers(0, 4, 24))
    targets = np.round(
        x @ rng.normal(size=7) / scale + rng.normal(size=24) * rng.integers(2), rng.integers(2)
    )
    (tmp_path / "d").write_bytes(helpers.rank_text(x, targets, qids))
    log = succeed("svm_rank_learn", "-c", c, "-l", loss, tmp_path / "d", tmp_path / "m")

    upper, lower, costs = pairs = helpers.listed_pairs(targets, qids, c, loss)
    z = x[upper].astype(np.float64) - x[lower]
    dual = minimize(
        lambda a: ((a @ z) @ (a @ z) / 2 - a.sum(), z @ (a @ z) - 1),
        np.zeros(len(z)),
        jac=True,
        bounds=[(0, cost) for cost in costs],
        options={"ftol": 1e-15, "gtol": 1e-10, "maxiter": 300},
    )
    independent = helpers.rank_objective(dual.x @ z, x, *pairs)
    ours = helpers.rank_objective(helpers.rank_weights(tmp_path / "m", 7), x, *pairs)
    lower_bound, primal = bounds_in(log)
    tolerance = 0.001 * costs.sum() / 20
    assert ours <= independent + tolerance
    assert lower_bound <= independent + 1e-5
    assert primal == pytest.approx(ours, abs=1e-5 + tolerance / 100)
    assert primal - lower_bound <= tolerance + 1e-5


@seeded
@given(seeds, st.sampled_from([(0, 1), (0, 0.01), (1, 0), (0.3, 2)]), st.booleans(), dense_columns)
@example(seed=3525, penalties=(0, 0.01), bias=False, dense=0)  # too flat for an epsilon of 1e-5
def test_classifier_is_never_worse_than_an_independent_optimum(
    tmp_path, monkeypatch, seed, penalties, bias, dense
):
    monkeypatch.setattr("wrappers.compat.matrix.MOST_DENSE_COLUMNS", dense)
    monkeypatch.setattr("wrappers.compat.logistic._SAMPLED_ROWS", 25 + seed % 2 * 100)
    rng = np.random.default_rng(seed)
    x, row_weights = awkward_features(rng, 40, 3).astype(np.float64), rng.integers(1, 5, 40) / 2
    labels = np.where(x @ rng.normal(size=7) + rng.normal(size=40) > 0, 1, -1)
    labels[:2] = 1, -1
    rows = zip(labels, row_weights, x.tolist(), strict=True)
    lines = [f"{y}:{u} " + " ".join(f"f{k}:{v!r}" for k, v in enumerate(row) if v) for y, u, row in rows]
    (tmp_path / "d").write_text("\n".join(lines))
    c1, c2 = penalties
    succeed(
        "classias-train",
        "-tb",
        f"-pc1={c1}",
        f"-pc2={c2}",
        f"-b{bias:d}",
        "-m",
        tmp_path / "m",
        tmp_path / "d",
    )

    def objective(parts):
        """The weights are a positive part less a negative one, which makes the L1 penalty smooth."""
        w = parts[:7] - parts[7:14]
        margins = labels * (x @ w + parts[14])
        slopes = -row_weights * labels * expit(-margins)
        gradient = slopes @ x + 2 * c2 * w
        value = row_weights @ np.logaddexp(0, -margins) + c1 * parts[:14].sum() + c2 * w @ w
        return value, np.concatenate([c1 + gradient, c1 - gradient, [slopes.sum()]])

    bounds = [(0, None)] * 14 + [(None, None) if bias else (0, 0)]
    best = minimize(objective, np.zeros(15), jac=True, bounds=bounds, options={"ftol": 1e-15, "gtol": 1e-9})
    ours = helpers.class_objective(helpers.class_weights(tmp_path / "m"), tmp_path / "d", c1, c2)
    assert ours <= best.fun * (1 + 1e-8)


@pytest.mark.parametrize("scale", [1e-6, 1e3, 1e6])
def test_unscaled_features_still_get_a_proven_optimum(tmp_path, scale):
    rng = np.random.default_rng(1)
    x = rng.normal(size=(300, 4))
    targets = np.round(x.sum(axis=1) + rng.normal(size=300))
    x[:, 0] *= scale
    (tmp_path / "d").write_bytes(helpers.rank_text(x, targets, np.arange(300) // 10))
    dual, primal = bounds_in(succeed("svm_rank_learn", "-c", 20, "-l", 2, tmp_path / "d", tmp_path / "m"))
    assert primal - dual <= 20 * 0.001 / 20


def test_starting_from_a_sample_of_the_queries_reaches_the_same_optimum_in_fewer_steps(tmp_path, monkeypatch):
    rng = np.random.default_rng(4)
    x = rng.normal(size=(16_000, 5)).round(4)
    targets = np.round(x.sum(axis=1) + 2 * rng.normal(size=len(x)))
    (tmp_path / "d").write_bytes(helpers.rank_text(x, targets, np.arange(len(x)) // 8))
    warm = succeed("svm_rank_learn", "-c", 20, "-v", 2, tmp_path / "d", tmp_path / "warm")
    monkeypatch.setattr("wrappers.compat.rank_solver._LEAST_SAMPLED_QUERIES", len(x))
    cold = succeed("svm_rank_learn", "-c", 20, "-v", 2, tmp_path / "d", tmp_path / "cold")

    assert warm.count(b"Iter ") < cold.count(b"Iter ")
    (warm_dual, warm_primal), (cold_dual, cold_primal) = bounds_in(warm), bounds_in(cold)
    assert max(warm_dual, cold_dual) <= min(warm_primal, cold_primal)
    assert warm_primal == pytest.approx(cold_primal, rel=1e-4)


def peak_while_learning(tmp_path, text):
    (tmp_path / "d").write_bytes(text)
    tracemalloc.start()
    try:
        dual, primal = bounds_in(succeed("svm_rank_learn", "-c", 1, "-l", 2, tmp_path / "d", tmp_path / "m"))
        assert primal - dual <= 0.001 / 20
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_one_query_of_50000_distinct_targets_never_lists_its_pairs(tmp_path):
    rng = np.random.default_rng(2)
    x = rng.normal(size=(50_000, 2)).round(3)
    text = helpers.rank_text(x, (x[:, 0] + rng.normal(size=len(x))).tolist(), [1] * len(x))
    assert peak_while_learning(tmp_path, text) < 100e6  # the pairs alone would take 10 GB
    first, second = helpers.rank_weights(tmp_path / "m", 2)
    assert abs(second) < first / 20


def test_100000_features_take_memory_by_their_non_zeros(tmp_path):
    indices = np.sort(np.random.default_rng(3).permutation(100_000).reshape(-1, 20) * 999 + 1).tolist()
    rows = [f"{k % 2} qid:{k // 2} " + " ".join(f"{i}:1" for i in row) for k, row in enumerate(indices)]
    assert peak_while_learning(tmp_path, "\n".join(rows).encode()) < 100e6  # dense, it would take 2 GB
    # No feature is shared and every pair violates its margin, so each weight is ± the cost of a pair.
    found = dict(token.split(":") for token in (tmp_path / "m").read_text().splitlines()[11].split()[1:-1])
    expected = {str(i): (k % 2 * 2 - 1) / 2500 for k, row in enumerate(indices) for i in row}
    assert found.keys() == expected.keys()
    np.testing.assert_allclose([float(found[i]) for i in expected], list(expected.values()), rtol=0.01)
