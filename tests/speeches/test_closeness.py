"""Ranking by words, where the embeddings tell nothing."""

import numpy as np

from ordering.speeches.arguments.closeness import closeness_of

OTHERS = [f"Council number {number} repaired road {number + 20}." for number in range(12)]


def ranked(texts, statement):
    vectors = np.eye(len(texts) + 1)
    scores = closeness_of(texts, vectors[1:], statement, vectors[0])
    return [texts[at] for at in np.argsort(-scores)]


def test_a_passage_with_the_words_of_the_closest_ones_comes_before_unrelated_ones():
    named = ["Gambling in casinos breeds addiction.", "Casinos profit from gambling addiction."]
    unnamed = "Addiction fills the casinos."
    assert set(ranked([*OTHERS, unnamed, *named], "We should ban gambling.")[:3]) == {*named, unnamed}


def test_a_lone_passage_or_one_without_content_words_has_a_score():
    for texts in (["Gambling is fun."], ["So it is.", "And so on."]):
        vectors = np.eye(len(texts))
        assert np.isfinite(closeness_of(texts, vectors, "It should be.", vectors[0])).all()
