from dataclasses import replace

import pytest

from ordering import InputError
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.registry import load_corpus
from ordering.corpora.user_texts import open_corpus
from ordering.evaluation.folds import make_split
from tests.methods.simple import alphabetical_texts

SAMPLE = load_corpus("sample")


def crossing(split, mark):
    return {each for fold in split.folds for each in set(map(mark, fold.train)) & set(map(mark, fold.test))}


def ids(texts):
    return [text.id for text in texts]


@pytest.mark.parametrize("by", ["item", "motion"])
def test_each_text_is_tested_once_and_trained_on_otherwise(by):
    folds = make_split(SAMPLE, by=by).folds
    assert len(folds) == 5
    assert sorted(name for fold in folds for name in ids(fold.test)) == sorted(ids(SAMPLE.texts))
    for fold in folds:
        assert sorted(ids(fold.train + fold.test)) == sorted(ids(SAMPLE.texts))


def test_folds_by_item_are_even_and_let_motions_cross_as_in_the_paper():
    split = make_split(SAMPLE)
    sizes = [len(fold.test) for fold in split.folds]
    assert max(sizes) - min(sizes) <= 1
    assert crossing(split, lambda text: text.motion)


def test_no_motion_crosses_even_when_reworded():
    reworded = tuple(replace(text, motion=f"{text.motion} {text.side}") for text in SAMPLE.texts)
    for corpus in (SAMPLE, Corpus("reworded", reworded)):
        split = make_split(corpus, by="motion")
        assert crossing(split, lambda text: text.motion) == crossing(split, lambda text: text.group) == set()


def test_the_parts_of_an_article_never_cross():
    corpus = Corpus("news", tuple(Text(str(n), ("a", f"b{n}"), group=f"article {n // 3}") for n in range(30)))
    assert crossing(make_split(corpus), lambda text: text.group) == set()


@pytest.mark.parametrize("by", ["item", "motion"])
def test_copies_in_a_users_corpus_never_cross(by):
    texts = alphabetical_texts(20) + [text[::-1] for text in alphabetical_texts(20)]
    corpus = open_corpus([{"sentences": text, "motion": f"Motion {n}"} for n, text in enumerate(texts)])
    assert crossing(make_split(corpus, by=by), lambda text: frozenset(text.sentences)) == set()


def test_extra_texts_are_never_tested_and_never_from_a_test_motion():
    rebuttals = [replace(text, id=f"re {text.id}", sentences=("No.", text.id)) for text in SAMPLE.texts]
    copies = [Text(f"copy {text.id}", text.sentences) for text in SAMPLE.texts]
    split = make_split(SAMPLE, by="motion", extra=Corpus("extra", (*rebuttals, *copies)))
    for plain, fold in zip(make_split(SAMPLE, by="motion").folds, split.folds, strict=True):
        assert fold.test == plain.test
        assert set(ids(fold.train)) == {
            kind + name for name in ids(plain.train) for kind in ("", "re ", "copy ")
        }


def test_folds_depend_on_the_seed_and_not_on_the_order_of_the_corpus():
    def first_fold(corpus, seed):
        return set(ids(make_split(corpus, seed=seed).folds[0].test))

    assert (
        first_fold(SAMPLE, 0)
        == first_fold(Corpus("reversed", SAMPLE.texts[::-1]), 0)
        != first_fold(SAMPLE, 1)
    )
    assert make_split(SAMPLE, only="3").folds == make_split(SAMPLE).folds[3:4]


def test_a_benchmark_keeps_its_own_split():
    parts = {"train": frozenset("ab"), "validation": frozenset("c"), "test": frozenset("d")}
    corpus = Corpus("benchmark", tuple(Text(name, ("x", name)) for name in "abcd"), parts)
    (fold,) = make_split(corpus).folds
    assert (ids(fold.train), ids(fold.test)) == (["a", "b"], ["d"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"folds": 1}, "at least 2 folds"),
        ({"folds": 4}, "4 folds need at least 4 different items"),
        ({"folds": 2, "only": "2"}, "name a fold from 0 to 1"),
        ({"by": "motion"}, "need a motion for every text"),
    ],
)
def test_impossible_folds_are_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        make_split(open_corpus(alphabetical_texts(3)), **options)
