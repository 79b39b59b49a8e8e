"""The export, and another system's predictions coming back."""

import json

import pytest

import ordering
from ordering.corpora.user_texts import open_corpus
from ordering.evaluation.export import export, write_predictions
from ordering.evaluation.folds import make_split
from ordering.evaluation.predictions import read_predictions
from ordering.evaluation.runs import Prediction, Run
from tests.methods.simple import alphabetical_texts

CORPUS = open_corpus(alphabetical_texts(10))
SPLIT = make_split(CORPUS)
PERFECT = [(0, 1, 2, 3, 4)] * 10


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


@pytest.fixture
def exported(tmp_path):
    export(CORPUS, SPLIT, 0, tmp_path / "export")
    return lambda name: [json.loads(line) for line in (tmp_path / "export" / name).read_text().splitlines()]


@pytest.fixture
def read(tmp_path):
    def orders(content):
        (tmp_path / "mine.jsonl").write_bytes(content if isinstance(content, bytes) else content.encode())
        (run,) = read_predictions(tmp_path / "mine.jsonl", CORPUS, SPLIT)
        return [prediction.order for prediction in run.predictions]

    return orders


def test_the_answers_put_the_shuffled_texts_in_their_true_order(exported):
    for text, answer in zip(exported("test.jsonl"), exported("answers.jsonl"), strict=True):
        assert text.keys() == {"id", "fold", "sentences"}
        assert [text["sentences"][index] for index in answer["order"]] == sorted(text["sentences"])
    assert len({tuple(answer["order"]) for answer in exported("answers.jsonl")}) >= 8


def test_a_folds_training_file_holds_the_other_texts_in_true_order(exported):
    tested = {text["id"] for text in exported("test.jsonl") if text["fold"] == 2}
    expected = {text.id: list(text.sentences) for text in CORPUS.texts if text.id not in tested}
    assert {text["id"]: text["sentences"] for text in exported("train-2.jsonl")} == expected


def test_an_export_never_replaces_a_users_file(tmp_path):
    (tmp_path / "test.jsonl").write_text("mine")
    with pytest.raises(ordering.InputError, match="not from an earlier export"):
        export(CORPUS, SPLIT, 0, tmp_path)


@pytest.mark.parametrize(
    "saved",
    [
        lines,
        lambda answers: lines(answers[::-1]),
        lambda answers: json.dumps(answers, indent=2),
        lambda answers: lines(answers).replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda answers: lines({"ID": int(each["id"]), "Order": each["order"]} for each in answers),
        lambda answers: f"```json\n{lines(answers)}```\n",
        lambda answers: lines(
            {"id": float(each["id"]), "order": list(map(float, each["order"]))} for each in answers
        ),
        lambda answers: lines(each | {"order": list(map(str, each["order"]))} for each in answers),
    ],
    ids=["plain", "reversed", "array", "utf-16", "keys", "fenced", "floats", "strings"],
)
def test_perfect_answers_are_perfect_however_they_are_saved(exported, read, saved):
    assert read(saved(exported("answers.jsonl"))) == PERFECT


def test_reordered_sentences_do_in_place_of_an_order(exported, read):
    assert (
        read(lines(text | {"sentences": sorted(text["sentences"])} for text in exported("test.jsonl")))
        == PERFECT
    )


def test_our_own_predictions_list_true_positions(tmp_path):
    orders = {"a": (1, 2, 3, 4, 0), "b": (0, 1, 2, 3, 4)}
    runs = {
        label: Run(
            label, "", [Prediction(text.id, fold.number, order) for fold in SPLIT.folds for text in fold.test]
        )
        for label, order in orders.items()
    }
    write_predictions(tmp_path / "ours.jsonl", runs)
    found = read_predictions(tmp_path / "ours.jsonl", CORPUS, SPLIT)
    assert {run.label: run.predictions for run in found} == {
        label: run.predictions for label, run in runs.items()
    }


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"order": [0, 0, 1, 2, 3]}, "not a permutation of 0 to 4"),
        ({"order": [1, 2, 3, 4, 5]}, "not a permutation of 0 to 4"),
        ({"order": [0, 1, 2, 3, 4.5]}, "not a permutation"),
        ({"order": [0, 1, 2, 3]}, "not a permutation"),
        ({"order": [False, True, 2, 3, 4]}, "not a permutation"),
        ({"order": None, "error": "it broke"}, "no order: it broke"),
        ({"order": None, "sentences": ["Reworded."] * 5}, "not a permutation of the exported"),
        ({"id": "stranger"}, "no text with the id 'stranger'"),
    ],
)
def test_a_faulty_prediction_is_refused_with_its_line(exported, read, change, cause):
    answers = exported("answers.jsonl")
    answers[2] |= change
    with pytest.raises(ordering.InputError, match=f"mine.jsonl, line 3: .*{cause}"):
        read(lines(answers))


def test_missing_and_repeated_ids_are_refused(exported, read):
    answers = exported("answers.jsonl")
    with pytest.raises(ordering.InputError, match="missing 1 of the 10 test ids"):
        read(lines(answers[1:]))
    with pytest.raises(ordering.InputError, match=r"line 11: .* given twice"):
        read(lines([*answers, answers[0]]))


def test_predictions_made_on_other_folds_get_a_warning(exported, read, caplog):
    read(lines(exported("answers.jsonl")))
    assert not caplog.messages
    read(lines(answer | {"fold": 0} for answer in exported("answers.jsonl")))
    assert "8 predictions name another fold" in caplog.text


def test_true_positions_without_their_mark_get_a_warning(exported, read, caplog):
    answers = [answer | {"order": [0, 1, 2, 3, 4]} for answer in exported("answers.jsonl")]
    assert read(lines(answer | {"positions": True} for answer in answers)) == PERFECT
    assert not caplog.messages
    assert read(lines(answers)) != PERFECT
    assert 'add "positions": "true"' in caplog.text


def test_a_new_export_leaves_no_training_file_of_the_old_folds(tmp_path):
    export(CORPUS, SPLIT, 0, tmp_path)
    (tmp_path / "train-mine.jsonl").write_text("mine")
    export(CORPUS, make_split(CORPUS, folds=2), 0, tmp_path)
    assert sorted(path.stem for path in tmp_path.glob("train-*")) == ["train-0", "train-1", "train-mine"]
