"""A user's method may answer with an order, and needs no training if it learns nothing."""

import numpy as np
import pytest

import ordering
from tests.cli.running import as_lines, parsed, refusal, run
from tests.methods.simple import Sorting, alphabetical_texts

SORTING = "tests.methods.simple:Sorting"


@pytest.mark.parametrize("size", [2, 5, 40])
@pytest.mark.parametrize("method", [Sorting, SORTING])
def test_the_order_that_a_method_returns_is_the_answer(method, size):
    sentences = [f"Point {number:02}." for number in range(size)]
    assert ordering.load(method).order(sentences[::-1]).sentences == sentences


def test_a_pin_moves_only_what_it_must():
    assert ordering.load(Sorting).order(list("abcd"), first=2).sentences == list("cabd")


@pytest.mark.parametrize("answer", [[0, 0, 1], [1, 2, 3], [0, 1], ["a", "b", "c"], [0.5, 1, 2], "012", None])
def test_an_answer_that_is_no_order_is_refused(answer):
    class Wrong(ordering.Method):
        def score(self, paragraph):
            return answer

    with pytest.raises(ordering.InputError, match="Wrong must return Scores for each paragraph, or an order"):
        ordering.load(Wrong).order(list("abc"))


def test_a_local_class_is_evaluated_as_a_model():
    class Backwards(ordering.Method):
        def score_many(self, paragraphs):
            return [np.argsort([each.text for each in paragraph.sentences])[::-1] for paragraph in paragraphs]

    found = ordering.evaluate(alphabetical_texts(5), models=[Sorting, Backwards])
    assert [(each.name, each.metrics["tau"].value) for each in found] == [("Sorting", 1), ("Backwards", -1)]


def test_the_command_takes_the_method_as_a_model_in_workers_too():
    texts = alphabetical_texts(3)
    given = as_lines({"sentences": text[::-1]} for text in texts)
    answers = parsed(run("order", "--model", SORTING, "--jobs", 2, given=given).stdout)
    assert [each["sentences"] for each in answers] == texts
    assert f"|method:{SORTING}|" in answers[0]["signature"]


@pytest.mark.parametrize("method", ["examples.own_method:PointingBack", "entity-grid"])
def test_a_method_that_learns_must_be_trained(method):
    assert f"ordering train CORPUS --method {method}" in refusal(
        "order", "--model", method, given="A.\nB.", status=3
    )


def test_a_models_folder_wins_over_a_method_of_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ordering.train(alphabetical_texts(2), Sorting, "random", held_out=False)
    assert f"|method:{SORTING}|" in ordering.load("random").signature
