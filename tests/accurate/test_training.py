"""Whole runs of `train` on a tiny base."""

import pytest

import ordering
from tests.neural import tiny
from tests.neural.test_training import SHUFFLED


@pytest.fixture(scope="module")
def model(torch, albert, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDERING_HOME", str(tmp_path_factory.mktemp("home")))
        settings = {"base": albert, "epochs": 16, "learning-rate": 0.003, "cues": "off"}
        return ordering.train(
            tiny.texts(400), "accurate", tmp_path_factory.mktemp("model"), settings=settings
        )


def test_it_learns_an_order(model):
    assert model.held_out["scores"]["tau"] == 1
    assert model.order(SHUFFLED).order == [1, 3, 0, 2]


def test_without_a_probe_the_word_that_decides_is_the_first_reason(model, monkeypatch):
    monkeypatch.setattr(model._method, "_links", None)  # on a random base, a probe's reasons are noise
    opening, *links = model.order(SHUFFLED, explain=True).explanation.reasons
    assert opening.features[0][0] in ('"first"', 'next sentence\'s "next"')
    for link, before, own in zip(links, tiny.STEPS, tiny.STEPS[1:], strict=False):
        assert link.features[0][0] in (f'"{own}"', f'previous sentence\'s "{before}"')


def test_a_text_too_long_for_one_reading(model):
    sentences = [f"{step} {noun} eat." for noun in tiny.NOUNS[:5] for step in tiny.STEPS]
    steps = [tiny.STEPS.index(each.split()[0]) for each in model.order(sentences).sentences]
    assert sum(steps[:10]) < sum(steps[10:])


def test_the_largest_text(model):
    sentences = [f"{number} {'cats eat ' * 600}"[:5000] for number in range(100)]
    assert sorted(model.order(sentences).order) == list(range(100))


def test_the_texts_that_calibrate_are_not_read_in_their_true_order(torch, albert, tmp_path, monkeypatch):
    from ordering.methods.accurate import training

    read, terms_of = [], training.terms_of
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(
        training, "terms_of", lambda texts, *rest: read.extend(texts) or terms_of(texts, *rest)
    )
    settings = {"base": albert, "epochs": 0.01}
    ordering.train(tiny.texts(400), "accurate", tmp_path / "model", settings=settings, held_out=False)
    assert len({text[0][0] for text in read}) == len(tiny.STEPS)  # each step opens some
