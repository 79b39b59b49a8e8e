import numpy as np
import pytest

from ordering.methods.fine_tuning.link_calibration import NO_CORRECTION, apply_correction, fit_correction
from ordering.search.scores import Scores


def test_links_that_are_right_more_often_than_stated_are_raised():
    # Two sentences: each order is stated at 60%, and nine in ten are right.
    lean = np.log(0.6 / 0.4)
    texts = [Scores(first=[lean, 0] if number % 10 else [0, lean]) for number in range(1000)]
    assert apply_correction(np.array([0.6]), fit_correction(texts)) == pytest.approx([0.9], abs=0.01)


def test_with_no_texts_nothing_changes():
    assert tuple(fit_correction([])) == NO_CORRECTION
    assert apply_correction(np.array([0.2, 0.7]), np.array(NO_CORRECTION)) == pytest.approx([0.2, 0.7])


def test_a_forced_link_stays_certain():
    assert apply_correction(np.array([1.0, 0.5]), np.array([0.1, 0.0, 0.0])).tolist() == [1.0, 0.5]
