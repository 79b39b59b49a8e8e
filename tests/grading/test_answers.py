"""The reader of judges' files."""

import json

import pytest

from ordering.errors import InputError
from ordering.grading.answers import read_all, read_answers
from ordering.grading.page import as_page
from ordering.grading.results import summarise
from ordering.grading.study import as_json, read_study
from tests.grading.studies import FORMAT_1, saved, scripted, small

STUDY = small()


def sound(judge="script"):
    return scripted(STUDY, judge, {0: ["poor", "poor"], 1: ["perfect", "acceptable"]})


def test_format_1_still_opens():
    study = read_study(FORMAT_1)
    results = summarise(study, read_all([FORMAT_1 / "answers"], study))
    assert results.study == "a75f477aed52"
    assert [(each.name, each.restored, each.graded) for each in results.judges] == [
        ("script A", 3, 5),
        ("script B", 2, 4),
    ]
    assert {method.name: list(method.counts.values()) for method in results.methods} == {
        "careful": [2, 3, 0, 0],
        "hasty": [0, 1, 2, 2],
    }


def test_copies_of_a_sentence_may_change_places(tmp_path):
    for order in ([1, 3, 2, 0], [2, 3, 1, 0]):
        content = sound()
        content["orders"][1]["order"] = order
        assert read_answers(saved(tmp_path / "a.json", content), STUDY).restored == {0, 1}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_that_an_editor_saved_again(tmp_path, encoding):
    text = json.dumps(sound("script é"), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "a.json").write_bytes(text.encode(encoding))
    answers = read_answers(tmp_path / "a.json", STUDY)
    assert (answers.judge, answers.grades[0, (0, 2, 1)]) == ("script é", "poor")


def test_half_a_surrogate_in_a_name_is_kept(tmp_path):
    assert read_answers(saved(tmp_path / "a.json", sound("a\ud83d")), STUDY).judge == "a\ud83d"


CHANGES = {
    "answers another study, 'abc'; this one is 'a75f": lambda c: c.update(study="abc"),
    "has format 2, and this version reads up to 1": lambda c: c.update(format=2, orders="new"),
    "there is no format 0": lambda c: c.update(format=0),
    r"Expected `int`, got `bool` - at `\$.format`": lambda c: c.update(format=True),
    '"judge" is blank': lambda c: c.update(judge=" "),
    "missing required field `grades`": lambda c: c.pop("grades"),
    "unfinished: 'script' is still ordering": lambda c: c.update(grades=None),
    "unfinished: 'script' has graded 2 of 3": lambda c: c["grades"][2].update(grade=None),
    "each of the 3 texts once": lambda c: c["orders"].pop(),
    '"orders" must have each': lambda c: c["orders"][2].update(text=-1),
    "it grades text 9, which": lambda c: c["grades"][0].update(text=9),
    r"got `int` - at `\$.orders\[3\]`": lambda c: c["orders"].append(7),
    "is not an order of 3 sentences": lambda c: c["orders"][0].update(order=[0, 0, 1]),
    "did not put in its true order": lambda c: c["orders"][0].update(order=[0, 1, 2]),
    "that no method made": lambda c: c["grades"][0].update(positions=[2, 1, 0]),
    "text 0 twice": lambda c: c["grades"].append(c["grades"][0]),
    "lacks an order of text 1": lambda c: c["grades"].pop(),
    "the grade 'great' is none of": lambda c: c["grades"][0].update(grade="great"),
    r"got `array` - at `\$.grades\[0\].grade`": lambda c: c["grades"][0].update(grade=[]),
}


@pytest.mark.parametrize("message", CHANGES)
def test_wrong_content_is_refused(tmp_path, message):
    content = sound()
    CHANGES[message](content)
    with pytest.raises(InputError, match=f"a.json .*{message}"):
        read_answers(saved(tmp_path / "a.json", content), STUDY)


FILES = {
    "it is empty": "",
    "cut short": json.dumps(sound())[:-30],
    "is not JSON": "[" * 100_000,
    'lacks "kind": "grading answers"': "[1]",
    '"judge" is given twice': json.dumps(sound()).replace('"judge"', '"judge": "x", "judge"'),
    "holds a study's key": as_json(STUDY),
    "is a web page": as_page(STUDY),
}


@pytest.mark.parametrize("message", FILES)
def test_the_wrong_file_is_refused(tmp_path, message):
    (tmp_path / "a.json").write_text(FILES[message], encoding="utf-8")
    with pytest.raises(InputError, match=f"a.json .*{message}"):
        read_answers(tmp_path / "a.json", STUDY)


def test_one_error_names_a_repeated_judge_and_every_other_fault(tmp_path):
    saved(tmp_path / "a.json", sound("Script É"))
    saved(tmp_path / "b.json", sound(" script  e\u0301"))
    with pytest.raises(
        InputError, match=r"a.json and .*b.json are both by .*\n.*c.json: there is no such file"
    ):
        read_all([tmp_path, tmp_path / "c.json"], STUDY)


@pytest.mark.parametrize(
    ("grades", "message"),
    [
        ({0: ["poor", "poor"], 1: ["perfect", "acceptable"]}, "give the same grades; keep either"),
        ({0: ["poor", "poor"], 1: ["perfect", "poor"]}, "differ in 1 grade; keep the one that the judge"),
        ({0: ["poor", "poor"]}, "differ in 2 grades;"),
    ],
)
def test_two_files_of_one_judge_are_compared_and_neither_is_counted(tmp_path, grades, message):
    saved(tmp_path / "a.json", sound())
    saved(tmp_path / "a (1).json", scripted(STUDY, "script", grades))
    with pytest.raises(InputError, match=f"are both by 'script', and {message}"):
        read_all([tmp_path], STUDY)


def test_a_folder_names_what_it_skips(tmp_path, caplog):
    saved(tmp_path / "b.txt", sound("other"))
    (tmp_path / "._a.json").write_bytes(b"\0\5")
    with pytest.raises(InputError, match=r"holds no \.json file"):
        read_all([tmp_path], STUDY)
    saved(tmp_path / "a.JSON", sound())
    assert [answers.judge for answers in read_all([tmp_path], STUDY)] == ["script"]
    assert "b.txt, which is not a .json file" in caplog.text
