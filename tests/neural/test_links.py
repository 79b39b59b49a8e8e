import numpy as np
import pytest

from ordering.methods.fine_tuning.link_calibration import NO_CORRECTION, apply_correction, fit_correction
from ordering.search.scores import Scores


def test_links_that_are_right_more_often_than_stated_are_raised():
    # Two sentences: each order is stated at 60%, and nine in ten are right with a motion, but half without.
    lean = np.log(0.6 / 0.4)
    texts = [Scores(first=[lean, 0] if number % 10 else [0, lean]) for number in range(1000)]
    texts += [Scores(first=[lean, 0] if number % 2 else [0, lean]) for number in range(1000)]
    correction = fit_correction(texts, [True] * 1000 + [False] * 1000)
    found = [apply_correction(np.array([0.6]), correction, has_motion)[0] for has_motion in (True, False)]
    assert found == pytest.approx([0.9, 0.5], abs=0.02)


def test_with_no_texts_nothing_changes():
    assert tuple(fit_correction([], [])) == NO_CORRECTION
    assert apply_correction(np.array([0.2, 0.7]), np.array(NO_CORRECTION), True) == pytest.approx([0.2, 0.7])


def test_a_forced_link_stays_certain():
    assert apply_correction(np.array([1.0, 0.5]), np.array([0.1, 0.0, 0.0]), True).tolist() == [1.0, 0.5]
