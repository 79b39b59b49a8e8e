"""What the papers' methods hand to their learners, on hand-built sentences."""

import json

import numpy as np
import pytest

from ordering import Paragraph, Record, pipeline
from ordering.corpora.registry import load_corpus
from ordering.methods.papers.feature_rows import ordered_pairs, pair_block, pair_matrix, pair_row
from ordering.methods.papers.linear import LinearClassifier, PairRanker, rank_targets
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.search.solve import solve
from tests.features.sentences import nouns

SENTENCE_FEATURES = {
    "motion similarity",
    "expanded motion similarity",
    "value relevance",
    *("positive words", "negative words"),
    *("capitalised words", "numbers", "entities", "organisations", "persons", "locations", "dates and times"),
}
SHARED_PAIR_FEATURES = {
    "cosine",
    "half cosine",
    *(f"{kind} {form}" for kind in ("noun", "verb", "modifier") for form in ("overlap", "half overlap")),
}


def paragraph(*sentences):
    return Paragraph(tuple(map(nouns, sentences)), motion=nouns("tax"))


# No two texts share a word.
TEXTS = [paragraph(f"a{n} b{n}", f"a{n} c{n}", f"c{n} d{n}", f"a{n} e{n}") for n in range(6)]


@pytest.fixture
def handed(monkeypatch, tmp_path):
    """Fits a method, and returns what each learner was to be trained on."""
    seen = {}
    monkeypatch.setattr(PairRanker, "fit", lambda _, blocks, **__: seen.update(pairs=blocks))
    monkeypatch.setattr(
        LinearClassifier, "fit", lambda _, blocks, labels, **__: seen.update(rows=blocks, labels=labels)
    )

    def fit(method, texts=TEXTS):
        Spec.parse(method).create(Toolbox(ToolChoice()), 0).fit(texts, tmp_path)
        return seen

    return fit


def column(block, name):
    return pair_matrix(block.dense[:, block.names.index(name)], block.size)


def features(block, form):
    return {name.removesuffix(f" ({form})") for name in block.names if name.endswith(f" ({form})")}


def test_rank_targets_are_n_minus_the_distance_forwards_and_zero_backwards():
    assert pair_matrix(rank_targets(4), 4).tolist() == [
        [0, 3, 2, 1],
        [0, 0, 3, 2],
        [0, 0, 0, 3],
        [0, 0, 0, 0],
    ]


def test_a_pair_row_holds_the_normalisations_then_both_sentences_features():
    block = pair_block(3, {"f": np.array([[0.0, 1, 3], [2, 0, 0], [0, 0, 0]])}, {"g": np.array([7.0, 8, 9])})
    assert [pair_row(3, u, v) for u, v in zip(*ordered_pairs(3), strict=True)] == list(range(6))
    assert block.dense[pair_row(3, 0, 2)].tolist() == [3, 1, 0.75, 1, 7, 9]


def test_two_steps_use_the_features_of_table_2(handed):
    seen = handed("yanase2015:lexicon=sample")
    first, pairs = seen["rows"][0], seen["pairs"][0]
    assert seen["labels"][0].tolist() == [True, False, False, False]
    assert set(first.names) == SENTENCE_FEATURES
    assert [len(words) for words in first.indicators] == [2, 2, 2, 2]
    assert features(pairs, "raw") == SHARED_PAIR_FEATURES | {"expanded cosine", "transitions"}
    assert (
        features(pairs, "earlier")
        == features(pairs, "later")
        == SENTENCE_FEATURES | {"similarity to the opening"}
    )


def words_of_pair(block, before, after, vocabulary):
    both = [f"{word} ({side})" for side in ("earlier", "later") for word in vocabulary]
    return [both[column] for column in block.indicators[pair_row(block.size, before, after)]]


@pytest.mark.parametrize(
    ("method", "pair"),
    [
        ("yanase2015", (1, 0)),
        ("yanase2015:per-lemma", (1, 0)),
        ("ranking:words", (2, 1)),
        ("ranking:per-lemma", (2, 1)),
    ],
)
def test_the_second_step_has_the_word_features_of_both_its_sentences(handed, tmp_path, method, pair):
    block = handed(f"{method}{',' if ':' in method else ':'}lexicon=sample")["pairs"][0]
    found = words_of_pair(block, *pair, json.loads((tmp_path / "vocabulary.json").read_bytes()))
    assert found == ["c0 (earlier)", "d0 (earlier)", "a0 (later)", "c0 (later)"]


@pytest.mark.parametrize("method", ["yanase2015", "ranking"])
@pytest.mark.parametrize("reading", ["literal", "first-ratio"])
def test_a_word_probability_is_a_sentence_feature_of_the_second_step_too(handed, method, reading):
    block = handed(f"{method}:lexicon=sample,{reading}")["pairs"][0]
    assert "word probability" in features(block, "earlier") & features(block, "later")
    assert block.indicators is None


@pytest.mark.parametrize("reading", ["per-word", "literal"])
def test_the_other_reading_keeps_word_features_out_of_the_second_step(handed, reading):
    block = handed(f"yanase2015:lexicon=sample,first-step-only,{reading}")["pairs"][0]
    assert features(block, "later") == SENTENCE_FEATURES | {"similarity to the opening"}
    assert block.indicators is None


def test_the_second_step_leaves_the_opening_out_of_s(handed):
    block = handed("yanase2015:lexicon=sample")["pairs"][0]
    # "a c" shares a word with each of "c d" and "a e". With the opening "a b" in S, each would get a third.
    assert column(block, "cosine (among successors)")[0] == pytest.approx([0, 1 / 2, 1 / 2])
    assert column(block, "verb overlap (among successors)")[0] == pytest.approx([0, 1 / 3, 1 / 3])
    assert column(block, "similarity to the opening (later)")[1] == pytest.approx([1 / 2, 0, 1 / 2])


def test_the_literal_reading_has_one_probability_in_place_of_word_features(handed):
    first = handed("yanase2015:lexicon=sample,literal")["rows"][0]
    # The first and last text share an inner fold. The other four hold 32 tokens of 20 terms, and none of its words.
    assert first.dense[:, first.names.index("word probability")] == pytest.approx([np.log(1 / 53)] * 4)
    assert [len(words) for words in first.indicators] == [0, 0, 0, 0]


def test_the_ranking_baseline_ranks_all_sentences_without_the_opening_feature(handed):
    seen = handed("ranking:lexicon=sample")
    assert list(seen) == ["pairs"]
    assert seen["pairs"][0].size == 4
    assert features(seen["pairs"][0], "later") == SENTENCE_FEATURES


def test_classification_has_only_adjacent_forward_pairs_as_positives(handed):
    labels = handed("classification:only=similarity")["labels"][0]
    np.testing.assert_array_equal(pair_matrix(labels, 4), np.eye(4, k=1))


@pytest.mark.parametrize(
    ("method", "name", "no_evidence"),
    [
        ("yanase2015:lexicon=sample", "transitions (raw)", 1),
        ("ranking:lexicon=sample", "transitions (raw)", 1),
        ("tan2013:only=noun", "noun transitions (raw)", 1 / 2),
    ],
)
def test_no_learner_is_trained_on_transitions_counted_from_its_own_text(handed, method, name, no_evidence):
    for block in handed(method)["pairs"]:
        assert set(block.dense[:, block.names.index(name)].tolist()) == {no_evidence}


def test_tan_has_the_four_feature_types_of_table_1_within_zero_and_one(handed, annotations, home):
    annotations(home)
    with Toolbox(ToolChoice()) as tools:
        records = [Record(text.sentences) for text in load_corpus("sample-news").texts[:10]]
        parsed = pipeline.annotate(Spec.parse("tan2013").create(tools, 0), records)
    blocks = handed("tan2013", parsed)["pairs"]
    lapata = {f"{kind} transitions" for kind in ("noun", "verb", "modifier", "dependency")}
    assert features(blocks[0], "raw") == SHARED_PAIR_FEATURES | lapata | {
        "coreference chains",
        "coreference words",
    }
    values = np.concatenate([block.dense for block in blocks])
    assert values.shape[1] == 14 * 4
    assert (values.min(), values.max()) == (0, 1)


def test_lapata_follows_the_likeliest_link_from_the_start_state(tmp_path):
    spec = Spec.parse("lapata:only=noun")
    method = spec.create(Toolbox(ToolChoice()), 0)
    method.fit([paragraph("seed", "tree", "fruit")] * 2, tmp_path)
    scores = method.score(paragraph("fruit", "seed", "tree"))
    # Each word has P = 3/10, and each seen link a count of 2.
    assert np.exp(scores.first) == pytest.approx([300 / 1002, 302 / 1002, 300 / 1002])
    assert np.exp(scores.follows[1, [0, 2]]) == pytest.approx([300 / 1002, 302 / 1002])
    assert spec.search(0).strategy == "greedy"
    assert solve(scores, search=spec.search(0))[0].order == (1, 2, 0)


@pytest.mark.parametrize(
    "method", ["ranking:lexicon=sample,only=transition", "tan2013:only=noun", "classification:only=noun"]
)
def test_the_real_learners_pick_up_a_plain_signal_in_the_right_direction(tmp_path, method):
    spec = Spec.parse(method)
    spec = spec.changing({"cost": 1} if "cost" in spec.declared else {})
    fitted = spec.create(Toolbox(ToolChoice()), 0)
    fitted.fit([paragraph(f"seed x{n}", f"tree y{n}", f"fruit z{n}") for n in range(200)], tmp_path)
    (scores,) = fitted.score_many([paragraph("fruit new", "seed new", "tree new")])
    lead = scores.precedes - scores.precedes.T
    assert lead[1, 2] > 0
    assert lead[2, 0] > 0
