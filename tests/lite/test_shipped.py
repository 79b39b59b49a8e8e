import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import ordering
from ordering.corpora.registry import load_corpus
from ordering.errors import InputError
from ordering.methods.lite.explanation import _TOPIC_OF
from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES
from tests.lite.texts import LIBRARY, MOTION


@pytest.fixture(scope="module")
def model():
    return ordering.load("lite")


def test_ordering_and_explaining_import_no_heavy_library():
    program = (
        "import sys, ordering; ordering.order(['It fell.', 'Rain came.'], explain=True);"
        "print(sorted({'numpy', 'scipy', 'nltk', 'lightgbm', 'torch'} & sys.modules.keys()))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "['numpy']"


@pytest.mark.parametrize("motion", [MOTION, None])
@pytest.mark.parametrize("change", [str, str.lower])
def test_a_plain_argument_opens_with_its_claim_and_closes_with_its_conclusion(model, motion, change):
    order = model.order(list(map(change, LIBRARY)), motion).order
    assert (order[0], order[-1]) == (0, 4)


def test_it_orders_the_sample_which_it_never_saw(model):
    (found,) = ordering.evaluate("sample", models=[model])
    assert found.metrics["tau"].value == pytest.approx(0.518, abs=0.02)


def test_reference_marks_cannot_steer_it(model):
    plain = model.order(LIBRARY)
    marked = model.order([f"{sentence} [{5 - at}]" for at, sentence in enumerate(LIBRARY)])
    assert (marked.order, marked.score) == (plain.order, pytest.approx(plain.score))


def test_a_text_gets_the_same_answer_alone_in_a_batch_and_from_threads(model):
    texts = [text.sentences for text in load_corpus("sample").texts[:24]]
    alone = [model.order(text) for text in texts]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(model.order, texts)) == list(model.order_many(texts)) == alone


def test_it_takes_three_hundred_sentences_and_no_more(model):
    sentences = [sentence for text in load_corpus("sample").texts for sentence in text.sentences]
    assert sorted(model.order(sentences[:300]).order) == list(range(300))
    with pytest.raises(InputError, match="limit is 300"):
        model.order([*sentences[:300], "One more."])


def test_explanations_name_the_words_that_weighed(model):
    explanation = model.order(LIBRARY, MOTION, explain=True).explanation
    opening, closing = dict(explanation.reasons[0].features), dict(explanation.reasons[-1].features)
    assert explanation.calibrated
    assert opening['words of the motion ("sundays", "libraries", "public")'] > 0
    assert [
        weight > 0 for label, weight in closing.items() if label.startswith('late wording ("therefore"')
    ] == [True]


def test_every_topic_of_an_explanation_names_real_features():
    known = {*SENTENCE_FEATURES, *PAIR_FEATURES}
    assert set(_TOPIC_OF) - known == set()
