import numpy as np
import pytest

from ordering.corpora.registry import load_corpus
from ordering.methods.lite import trees
from ordering.methods.lite.boosting import grow
from ordering.methods.lite.features import features_of
from ordering.methods.lite.sentence_features import read
from ordering.methods.lite.word_training import fit_words
from ordering.search.scores import TERMS


def grown(rows, labels, leaves):
    import lightgbm

    parameters = {"objective": "binary", "num_leaves": leaves, "max_bin": 31, "min_data_in_leaf": 3}
    parameters |= {"verbosity": -1, "num_threads": 1, "use_missing": False, "feature_pre_filter": False}
    return lightgbm.train(parameters, lightgbm.Dataset(rows, labels), 20)


@pytest.mark.parametrize(("leaves", "spread"), [(2, 1), (trees.MOST_LEAVES, 1), (4, 0)])
def test_scores_equal_lightgbms_even_on_a_threshold(leaves, spread):
    random = np.random.default_rng(0)
    rows = (spread * random.integers(-5, 6, (1000, 6))).astype(np.float32)
    booster = grown(rows, rows[:, 1] * rows[:, 2] + random.normal(0, 5, 1000) > 0, leaves)
    forest = trees.Forest.from_lightgbm(booster.dump_model())
    fresh = (random.integers(-12, 13, (300, 6)) / 2).astype(np.float32)
    expected = booster.predict(fresh, raw_score=True)
    np.testing.assert_allclose(forest.total(trees.SplitTable(forest, 0, 6).surviving(fresh)), expected)
    roots = forest.value[:, trees.MOST_LEAVES].sum()
    np.testing.assert_allclose(forest.contributions(fresh).sum(axis=1) + roots, expected, atol=1e-12)


def test_all_four_terms_equal_lightgbms():
    texts = [list(map(read, text.sentences)) for text in load_corpus("sample").texts]
    words, unseen = fit_words((text, at % 6) for at, text in enumerate(texts))
    features = [features_of(text, None, unseen[at % 6]) for at, text in enumerate(texts)]
    boosters = {term: grow(term, features, 0) for term in TERMS}
    terms = trees.Terms(
        {term: trees.Forest.from_lightgbm(each.dump_model()) for term, each in boosters.items()}
    )
    long = features_of([reading for text in texts for reading in text][:70], None, words)  # several batches
    pairs = long.pair_rows(*np.indices((70, 70)).reshape(2, -1))
    precedes, follows = (boosters[term].predict(pairs, raw_score=True).reshape(70, 70) for term in TERMS[:2])
    found = terms.of(long)
    np.testing.assert_allclose(found["precedes"], (precedes - precedes.T) / 2, atol=1e-12)
    np.testing.assert_allclose(found["follows"], follows * (1 - np.eye(70)), atol=1e-12)
    for term in ("first", "last"):
        np.testing.assert_allclose(found[term], boosters[term].predict(long.sentences, raw_score=True))
