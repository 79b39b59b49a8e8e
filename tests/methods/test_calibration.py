from itertools import permutations

import numpy as np
import pytest

from benchmarks.cards import calibration_error
from ordering.methods.calibration import calibrate, scores_of, weights_at
from ordering.methods.link_probabilities import Batch
from ordering.search.marginals import marginals
from ordering.search.scores import Scores


def random_terms(random, size):
    precedes, follows = random.normal(size=(2, size, size))
    first, last = random.normal(size=(2, size))
    return {"precedes": precedes - precedes.T, "follows": follows, "first": first, "last": last}


@pytest.mark.parametrize("size", [2, 3, 7])
def test_batches_agree_with_marginals(size):
    random = np.random.default_rng(size)
    texts = [Scores(**random_terms(random, size)) for _ in range(3)]
    expected = [[each.first[0], *each.follows.diagonal(1), each.last[-1]] for each in map(marginals, texts)]
    np.testing.assert_allclose(Batch(texts).probabilities(np.ones(4)), expected)


def test_the_weights_that_made_the_orders_are_recovered():
    random, truth = np.random.default_rng(0), np.array([[0.0, 0.0], [-0.5, 0.0], [0.3, 0.0]])
    orders, texts = list(permutations(range(4))), []
    for _ in range(1500):
        terms = random_terms(random, 4)
        values = np.array(list(map(scores_of(terms, truth).value, orders)))
        drawn = orders[(values + random.gumbel(size=len(orders))).argmax()]
        texts.append(Scores(**terms).reordered(drawn).terms())
    assert weights_at(calibrate(texts), 4) == pytest.approx(weights_at(truth, 4), rel=0.2)


def test_calibration_error_weighs_each_tenth_by_its_share():
    assert calibration_error([(0.2, 0), (0.2, 1), (0.2, 1), (1.0, 0)]) == pytest.approx((1.4 + 1) / 4)
