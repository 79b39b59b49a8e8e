"""The texts that the bundled models are trained on, and those that they must never see."""

import pytest

from ordering.corpora.cleaning import is_finished
from ordering.corpora.registry import load_corpus, sources_of
from ordering.corpora.sources import missing
from ordering.evaluation.folds import make_split
from ordering.storage.model_folder import BUNDLED_MODELS, find_model, fingerprint, read_seen
from tests.needs import need


@pytest.fixture(scope="module", params=["mix", "mix-large"])
def mix(request):
    need(not missing(sources_of("mix")), "open prose and Debatabase are not here")
    return load_corpus(request.param)


def test_everyday_texts_are_whole_sentences():
    texts = load_corpus("everyday").texts
    assert len(texts) > 5000
    assert all(len(text.sentences) > 2 and all(map(is_finished, text.sentences)) for text in texts)


def test_no_document_crosses_a_split(mix):
    groups = [{text.group for text in mix.texts if text.id in ids} for ids in mix.splits.values()]
    assert sum(map(len, groups)) == len({text.group for text in mix.texts})


def test_no_bundled_model_saw_the_texts_that_score_one_that_goes_on_from_it(mix):
    validation = {fingerprint(text.sentences) for text in mix.texts if text.id in mix.splits["validation"]}
    assert len(validation) >= 700
    for name in ("neural", "accurate"):
        assert validation.isdisjoint(read_seen(find_model(name)))


@pytest.mark.parametrize("name", BUNDLED_MODELS)
def test_no_bundled_model_saw_a_held_out_source_or_a_test_motion(mix, name):
    (fold,) = make_split(load_corpus("debatabase"), by="motion", only="0").folds
    assert {text.id for text in fold.test} == mix.splits["test"]
    groups = {text.group for text in fold.test}
    unseen = [
        *fold.test,
        *(text for text in load_corpus("debatabase-rebuttals").texts if text.group in groups),
    ]
    unseen += load_corpus("open-prose-18f").texts + load_corpus("open-prose-recipes").texts
    seen = read_seen(find_model(name))
    assert len(seen) > 25_000
    assert seen.isdisjoint(fingerprint(text.sentences) for text in unseen)
