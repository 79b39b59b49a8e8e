"""Training that goes on from a stored model."""

import shutil

import pytest

import ordering
from ordering.storage.model_folder import fingerprint, read_seen
from tests.neural import tiny
from tests.neural.test_training import SHUFFLED


@pytest.fixture(scope="module", params=["neural", "accurate"])
def first(request, torch, tmp_path_factory):
    method, folder = request.param, tmp_path_factory.mktemp("first")
    base = (tiny.write_base if method == "neural" else tiny.write_albert)(tmp_path_factory.mktemp("base"))
    settings = {"base": base, "epochs": 16, "learning-rate": 0.003, "cues": "off"}
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ORDERING_HOME", str(tmp_path_factory.mktemp("home")))
        patch.delenv("ORDERING_NEURAL_BASE", raising=False)
        patch.delenv("ORDERING_ACCURATE_BASE", raising=False)
        ordering.train(tiny.texts(300), method, folder, settings=settings, held_out=False)
        yield method, base, folder


def test_it_keeps_what_the_first_model_learnt_and_saw_and_does_not_need_it_afterwards(first, tmp_path):
    method, base, folder = first
    start, texts = shutil.copytree(folder, tmp_path / "start"), tiny.texts(4, seed=7)
    settings = {"base": base, "start": start, "epochs": 1, "learning-rate": 1e-7, "cues": "off"}
    ordering.train(texts, method, tmp_path / "second", settings=settings, held_out=False)
    shutil.rmtree(start)
    second, unseen = ordering.load(tmp_path / "second"), tiny.texts(20, seed=8)
    assert second.order(SHUFFLED).order == [1, 3, 0, 2]
    assert [each.sentences for each in second.order_many(unseen)] == [each["sentences"] for each in unseen]
    assert "|start:" in second.signature
    assert read_seen(second.folder) == read_seen(folder) | {fingerprint(each["sentences"]) for each in texts}


def test_a_start_of_another_method_or_base_is_refused(first, tmp_path):
    method, base, _ = first
    for start, cause in (
        ("lite", "whose method is lite"),
        (method, "another base; to start from it, set base="),
    ):
        with pytest.raises(ordering.InputError, match=cause):
            ordering.train(tiny.texts(4), method, tmp_path / "model", settings={"base": base, "start": start})
