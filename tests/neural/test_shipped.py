"""The bundled weights on their real base, which `ordering tools install` fetches."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import ordering
from ordering.corpora.registry import load_corpus
from tests.lite.texts import LIBRARY, MOTION
from tests.shipped import shipped
from tests.test_architecture import watched


@pytest.fixture(scope="module")
def model():
    return shipped("neural")


def test_it_orders_the_sample_which_it_never_saw(model):
    (found,) = ordering.evaluate("sample", models=[model])
    assert found.metrics["tau"].value == pytest.approx(0.624, abs=0.04)


@pytest.mark.parametrize("motion", [MOTION, None])
def test_a_plain_argument_opens_with_its_claim_and_closes_with_its_conclusion(model, motion):
    result = model.order(LIBRARY[::-1], motion).sentences
    assert (result[0], result[-1]) == (LIBRARY[0], LIBRARY[-1])


def test_a_text_gets_the_same_answer_alone_in_a_batch_from_threads_and_reversed(model):
    texts = [text.sentences for text in load_corpus("sample").texts[:6]]
    alone = [model.order(text) for text in texts]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(model.order, texts)) == list(model.order_many(texts)) == alone
    assert [model.order(text[::-1]).sentences for text in texts] == [each.sentences for each in alone]


def test_explanations_name_words_of_the_text(model):
    explanation = model.order(LIBRARY[:3], explain=True).explanation
    assert explanation.calibrated
    assert all(reason.features for reason in explanation.reasons)


def test_it_needs_no_torch_and_once_loaded_opens_no_socket_and_writes_nothing(model):
    events, packages = watched(
        "import ordering; model = ordering.load('neural'); events.clear()\n"
        "list(model.order_many([['So it goes.', 'Rain falls.', 'It is wet.']] * 3, top=2, explain=True))"
    )
    assert events == []
    assert packages & {"torch", "onnx", "scipy", "nltk"} == set()
