import json
import sys

import numpy as np
import pytest

import ordering
from ordering.errors import InputError, ResourceError
from ordering.methods.lite import model_files, training
from ordering.permutations import kendall_tau
from tests.lite.texts import planted


def trained(texts, folder, seed=0):
    return ordering.train([{"sentences": text} for text in texts], "lite", folder, held_out=False, seed=seed)


def test_fifty_texts_teach_a_clear_pattern(tmp_path):
    model = trained(planted(50, 0), tmp_path)
    for text in planted(10, 1):
        result = model.order(text[::-1], explain=True)
        assert result.sentences == text
        assert min(reason.probability for reason in result.explanation.reasons) > 0.9
    assert "alpha" in result.explanation.reasons[0].features[0][0]


def test_texts_without_a_pattern_give_chance_and_no_confidence(tmp_path):
    model = trained(planted(200, 0, marked=False), tmp_path)
    results = list(model.order_many(planted(300, 1, marked=False), explain=True))
    assert np.mean([kendall_tau(result.order) for result in results]) == pytest.approx(0, abs=0.08)
    links = [reason.probability for result in results for reason in result.explanation.reasons]
    assert np.mean(links) == pytest.approx(1 / 4, abs=0.06)


def test_a_seed_fixes_every_byte(tmp_path):
    for name, seed in (("one", 0), ("again", 0), ("other", 1)):
        trained(planted(20, 0), tmp_path / name, seed)
    one, again, other = ((tmp_path / name / "lite.npz").read_bytes() for name in ("one", "again", "other"))
    assert one == again != other


def test_a_corpus_too_large_for_the_forests_still_trains(tmp_path, monkeypatch):
    monkeypatch.setattr(training, "_MOST_SENTENCES", 160)
    monkeypatch.setattr(training, "_ENOUGH_TO_CALIBRATE", 5)
    text = planted(1, 1)[0]
    assert trained(planted(200, 0), tmp_path).order(text[::-1]).sentences == text


@pytest.mark.parametrize(
    "texts",
    [
        [["Rain fell.", "It stopped."], ["Snow fell.", "It melted."]],
        [["...", "!"], ["-", "…", "."]],
        [[f"Step {step} of job {job}." for step in range(40)] for job in range(3)],
    ],
)
def test_odd_corpora_give_a_working_model(texts, tmp_path):
    assert sorted(trained(texts, tmp_path).order(["雨が降った。", "?", "x"], explain=True).order) == [0, 1, 2]


def test_one_text_is_refused(tmp_path):
    with pytest.raises(InputError, match="at least two different texts"):
        trained(planted(1, 0), tmp_path / "model")


def test_missing_lightgbm_is_named_with_its_fix(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "lightgbm", None)
    with pytest.raises(ResourceError, match=r"needs LightGBM.*\[train\]"):
        trained(planted(5, 0), tmp_path / "model")
    assert list(tmp_path.iterdir()) == []


def test_a_model_with_other_features_is_refused(tmp_path):
    (tmp_path / "lite.json").write_text(json.dumps({"format": model_files.FORMAT, "features": ["length"]}))
    with pytest.raises(ResourceError, match="another version"):
        model_files.load(tmp_path)
