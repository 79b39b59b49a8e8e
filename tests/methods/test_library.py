"""The public calls, on methods whose right answers are known."""

import json
import math
from itertools import count, islice

import pytest

import ordering
from examples.own_method import PointingBack
from ordering.storage.model_folder import new_model_folder, reproduced_folder
from tests.methods.simple import Alphabetical, LongestThenAlphabetical, alphabetical_texts


@pytest.fixture
def train(tmp_path):
    def trained(method=Alphabetical, **options):
        return ordering.train(alphabetical_texts(3), method, tmp_path / "model", held_out=False, **options)

    return trained


def test_order_lists_input_indices(train):
    result = train().order(["c", "a", "b"])
    assert (result.order, result.sentences, result.score, result.exact) == (
        [1, 2, 0],
        ["a", "b", "c"],
        3,
        True,
    )


def test_top_gives_all_orders_by_value(train):
    result = train().order(["c", "a", "b"], top=10)
    assert [each.score for each in (result, *result.alternatives)] == [3, 2, 2, 1, 1, 0]


def test_two_steps_pick_the_best_opening_that_the_pins_allow(train):
    model, sentences = train(LongestThenAlphabetical), ["a", "ddd", "cc", "b"]
    assert model.order(sentences).sentences == ["ddd", "a", "b", "cc"]
    assert model.order(sentences, last=1).sentences == ["cc", "a", "b", "ddd"]
    assert model.order(sentences, chains=[[3, 1], [3, 2]], before=[(3, 0)]).sentences == [
        "b",
        "a",
        "cc",
        "ddd",
    ]


def test_explanations_give_the_probabilities_of_the_scores(train):
    reasons = train().order(["b", "a"], explain=True).explanation.reasons
    assert [each.probability for each in reasons] == pytest.approx([math.e / (math.e + 1)] * 2)
    opening, link = train(LongestThenAlphabetical).order(["a", "bbb"], explain=True).explanation.reasons
    assert [opening.probability, link.probability] == pytest.approx([1 / (1 + math.exp(-2)), 1])


def test_order_many_is_lazy(train):
    endless = ([f"b{number}", f"a{number}"] for number in count())
    assert [each.sentences for each in islice(train().order_many(endless), 2)] == [["a0", "b0"], ["a1", "b1"]]


def test_a_text_refused_at_the_door_by_the_method_or_by_the_search_costs_no_other(train):
    model = train(settings={"search": "exhaustive"})
    texts = [["b", "a"], [], ["unscorable", "a"], [f"s{number}" for number in range(40)], ["d", "c"]]
    first, *errors, last = model.order_many(texts, errors="return")
    assert (first.sentences, last.sentences) == (["a", "b"], ["c", "d"])
    assert [type(each) for each in errors] == [ordering.InputError] * 3
    results = model.order_many(texts)
    assert next(results).order == [1, 0]
    with pytest.raises(ordering.InputError, match="text 1: there are no sentences"):
        next(results)


@pytest.mark.parametrize(
    ("sentences", "options", "cause"),
    [
        ("One string. Not a list.", {}, "must be a list"),
        ([], {}, "^there are no sentences"),
        (["a", None], {}, r"sentences\[1\] must be a string"),
        (["a", "b"], {"key": len}, "key= must return a string"),
        (["a", "b"], {"motion": 3}, '"motion" must be a string'),
        (["a", "b"], {"first": 2}, "numbered 0 to 1"),
        (["a", "b"], {"first": 0, "before": [(1, 0)]}, '"first 0" and "1 before 0" contradict'),
        (["a", "b"], {"top": 0}, "top must be"),
        (["a", "b" * 5001], {}, "sentence 1 has 5,001 characters; the limit is 5,000"),
        (["a"] * 101, {}, "limit is 100"),
    ],
)
def test_bad_arguments_are_refused_by_name(train, sentences, options, cause):
    with pytest.raises(ordering.InputError, match=cause):
        train().order(sentences, **options)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda folder: ordering.load(None), "name or its folder"),
        (lambda folder: ordering.train(None, "random", folder), "a corpus is a name"),
        (lambda folder: ordering.train([["Alone."]], "random", folder), "no text of two or more"),
        (lambda folder: ordering.train("sample", "yanase", folder), "unknown method"),
        (lambda folder: ordering.train("sample", "json:JSONDecoder", folder), "not a subclass"),
        (lambda folder: ordering.train("sample", "tan2013", folder, settings={"los": 2}), "no setting 'los'"),
        (lambda folder: ordering.train("sample", "tan2013", folder, without=["x"]), "no feature group 'x'"),
        (lambda folder: ordering.evaluate("sample", methods="random"), "must be a list"),
    ],
)
def test_bad_calls_are_refused_by_name(tmp_path, call, cause):
    with pytest.raises(ordering.InputError, match=cause):
        call(tmp_path / "model")
    assert not list(tmp_path.iterdir())


def test_a_failed_training_leaves_the_old_model(train, tmp_path):
    class Failing(Alphabetical):
        def fit(self, paragraphs, folder):
            raise ordering.ToolError("the learner failed")

    signature = train().signature
    with pytest.raises(ordering.ToolError):
        train(Failing)
    assert ordering.load(tmp_path / "model").signature == signature
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_training_never_replaces_a_users_own_files(train, tmp_path):
    train()
    (tmp_path / "model" / "notes.txt").write_text("mine")
    with pytest.raises(ordering.InputError, match=r"holds notes\.txt"):
        train()
    assert (tmp_path / "model" / "notes.txt").read_text() == "mine"


def test_a_damaged_model_in_our_cache_can_be_made_again():
    folder = reproduced_folder("tan2013")
    folder.mkdir(parents=True)
    (folder / "model.json").write_text("{")
    with new_model_folder(folder) as draft:
        (draft / "model.json").write_text("new")
    assert (folder / "model.json").read_text() == "new"


def test_training_reports_a_held_out_score_beside_chance(tmp_path):
    ordering.train(alphabetical_texts(25, 4), Alphabetical, tmp_path / "model")
    measured = json.loads((tmp_path / "model" / "model.json").read_bytes())["held_out"]
    assert (measured["texts"], measured["scores"]["tau"]) == (5, 1)
    assert [measured["chance"][name] for name in ("tau", "first", "perfect")] == pytest.approx(
        [0, 1 / 4, 1 / 24]
    )


def test_texts_with_and_without_a_motion_can_be_trained_on_together(tmp_path):
    texts = [{"sentences": each, "motion": f"Motion {n}"} for n, each in enumerate(alphabetical_texts(25))]
    del texts[0]["motion"]
    assert ordering.train(texts, Alphabetical, tmp_path / "model").held_out["texts"] == 5


def test_the_example_learns_which_way_its_feature_points(tmp_path):
    texts = [[f"Plan {number} fails now.", "So it must go."] for number in range(5)]
    sentences = ["But they cost money.", "Parks help every city."]
    for name, corpus, order in (
        ("forwards", texts, [1, 0]),
        ("backwards", [each[::-1] for each in texts], [0, 1]),
    ):
        ordering.train(corpus, PointingBack, tmp_path / name, held_out=False)
        assert ordering.load(tmp_path / name).order(sentences).order == order


def test_alternatives_that_only_swap_copies_count_as_one(train):
    result = train().order(["a", "b", "a", "a"], top=3)
    assert ["".join(each.sentences) for each in (result, *result.alternatives)] == ["aaab", "aaba", "abaa"]


def test_a_name_that_starts_with_a_tilde_is_only_a_name():
    with pytest.raises(ordering.ResourceError, match="neither a model's name"):
        ordering.load("~draft model")
    with pytest.raises(ordering.InputError, match="is not a file"):
        ordering.evaluate("~draft texts", methods=["random"])
