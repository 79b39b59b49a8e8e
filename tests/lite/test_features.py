import numpy as np
import pytest

from ordering.methods.lite.features import PAIR_FEATURES, SENTENCE_FEATURES, features_of
from ordering.methods.lite.sentence_features import MEASURES, read, read_motion
from ordering.methods.lite.word_scores import WordScores
from ordering.methods.lite.word_training import fit_words
from tests.lite.texts import LIBRARY, MOTION, planted

NO_WORDS = WordScores({}, np.zeros((1, 3), np.float32), {})


def pair_feature(name, sentences):
    return features_of(list(map(read, sentences)), None, NO_WORDS).pairs[:, :, PAIR_FEATURES.index(name)]


def test_cues_are_found_with_their_words():
    reading = read("On the other hand, these pumps won't last.")
    assert reading.cues == {
        "opens:contrast": "on the other",
        "has:contrast": "on the other",
        "has:the": "the",
        "has:comparison": "other",
        "has:comma": ",",
        "has:this": "these",
        "has:possibility": "will",
        "has:negation": "not",
    }
    assert reading.measures[MEASURES.index("first pointer")] == 1 / 6


@pytest.mark.parametrize(
    "variant",
    [
        "The  mayor 's \" plan \" does n't work , sadly .",
        "The mayor’s “plan” doesn’t work, sadly",
        "The mayor's ``plan'' doesn't work,\u00a0sadly. [12]",
        "The mayor's \"plan\" [iv] doesn't work (3), sadly.7",
        "The mayor's \"plan\"² doesn't work, sadly.",
    ],
)
def test_spacing_typography_and_reference_marks_change_nothing(variant):
    assert read(variant) == read("The mayor's \"plan\" doesn't work, sadly.")


def test_the_value_of_a_small_number_is_never_seen():
    assert read("Rents rose 1 and fell 2") == read("Rents rose 9 and fell 14")


def test_a_motion_loses_its_formula_but_not_its_houses():
    assert list(read_motion("This House would tax yachts").mentions) == ["tax", "yacht"]
    assert list(read_motion("This House would tax houses").mentions) == ["tax", "hous"]


@pytest.mark.parametrize(
    ("name", "sentences"),
    [
        ("full name>short name", ["We met Ada Quill there.", "But Quill left.", "Rain fell."]),
        ("any>pointed", ["We built a dam.", "This dam leaks.", "Rain fell."]),
        ("bare>definite", ["We built a dam.", "The old dam leaks.", "Rain fell."]),
    ],
)
def test_a_handover_points_from_the_introduction_to_the_later_mention(name, sentences):
    assert pair_feature(name, sentences).tolist() == [[0, 1, 0], [0, 0, 0], [0, 0, 0]]


def test_years_compare_only_where_both_sentences_have_one():
    found = pair_feature("later year", ["It opened in 1990.", "It shut in 2004.", "Rain fell."])
    assert found.tolist() == [[0, 1, 0], [-1, 0, 0], [0, 0, 0]]


def test_shuffling_only_permutes_the_features():
    sentences = list(map(read, [*LIBRARY, LIBRARY[1], "..."]))
    words, _ = fit_words((sentences, fold) for fold in range(5))
    order = [4, 6, 2, 0, 5, 3, 1]
    straight = features_of(sentences, read_motion(MOTION), words)
    shuffled = features_of([sentences[at] for at in order], read_motion(MOTION), words)
    assert straight.sentences.shape == (7, len(SENTENCE_FEATURES))
    assert straight.pairs.shape == (7, 7, len(PAIR_FEATURES))
    np.testing.assert_allclose(shuffled.sentences, straight.sentences[order], atol=1e-5)
    np.testing.assert_allclose(shuffled.pairs, straight.pairs[np.ix_(order, order)], atol=1e-5)


def test_a_folds_word_scores_never_see_its_order():
    texts = [list(map(read, text)) for text in planted(40, 0)]
    whole, unseen = fit_words((text, at % 2) for at, text in enumerate(texts))
    changed, still_unseen = fit_words((text[:: 1 if at % 2 else -1], at % 2) for at, text in enumerate(texts))
    np.testing.assert_allclose(still_unseen[0].scores(texts[0]), unseen[0].scores(texts[0]), atol=1e-4)
    assert np.argsort(whole.scores(texts[0])[:, 0]).tolist() == [0, 1, 2, 3]
    assert np.abs(changed.scores(texts[0]) - whole.scores(texts[0])).max() > 0.1
