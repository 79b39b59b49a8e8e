"""The bundled weights on their real base, which `ordering tools install` fetches."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import ordering
from ordering.corpora.registry import load_corpus
from tests.shipped import shipped
from tests.test_architecture import watched

STORY = [
    "A farmer noticed that his oldest goat was missing.",
    "He searched the barn and both of the fields.",
    "At dusk he heard bleating from the neighbour's garden.",
    "The goat was there, eating the last of the cabbages.",
    "He paid for the damage and mended his fence.",
]


@pytest.fixture(scope="module")
def model():
    return shipped("accurate")


def test_it_finds_the_opening_of_a_story_and_with_its_ending_pinned_the_rest(model):
    assert model.order(STORY[::-1]).sentences[:2] == STORY[:2]
    assert model.order(STORY[::-1], last=0).sentences == STORY


def test_it_orders_the_sample_which_it_never_saw(model):
    (found,) = ordering.evaluate("sample-news", models=[model])
    assert found.metrics["tau"].value == pytest.approx(0.859, abs=0.04)


def test_it_places_a_sentence(model):
    assert model.insert([*STORY[:3], STORY[4]], STORY[3]).position == 3


def test_it_reports_a_stranger_and_no_one_else(model):
    found = model.score([*STORY[:2], "The committee will publish its budget in the spring.", *STORY[2:]])
    assert (found.stray, found.stray_reported) == (2, True)
    assert not model.score(STORY).stray_reported


def test_a_text_gets_the_same_answer_alone_in_a_batch_from_threads_and_reversed(model):
    texts = [text.sentences for text in load_corpus("sample").texts[:3]]
    alone = [model.order(text) for text in texts]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(model.order, texts)) == list(model.order_many(texts)) == alone
    assert [model.order(text[::-1]).sentences for text in texts] == [each.sentences for each in alone]


def test_it_needs_no_torch_and_once_loaded_opens_no_socket_and_writes_nothing(model):
    events, packages = watched(
        "import ordering; model = ordering.load('accurate'); events.clear()\n"
        "model.order(['So it goes.', 'Rain falls.', 'It is wet.'], top=2, explain=True)"
    )
    assert events == []
    assert packages & {"torch", "onnx", "scipy", "nltk"} == set()


def test_a_link_is_explained_by_the_words_that_tie_it(model):
    text = ["The council built a dam above the village.", "This dam burst within a year."]
    _, link = model.order(text[::-1], explain=True).explanation.reasons
    assert {name for name, gain in link.features[:2] if gain > 0} & {'"this"', '"dam" in both'}
