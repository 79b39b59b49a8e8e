"""Which texts and orders a study gets, and what its page gives away."""

import json
import re
from dataclasses import replace

import pytest

import ordering
from ordering.corpora.user_texts import open_corpus
from ordering.errors import InputError
from ordering.evaluation.export import write_lines
from ordering.grading.design import make_study, write_study
from ordering.grading.page import as_page
from ordering.grading.study import read_study
from tests.grading.studies import CHANT, GARDEN, KETTLE, small
from tests.methods.simple import alphabetical_texts

ALPHABETICAL = "tests.methods.simple:Alphabetical"


def study_of(corpus, **options):
    return make_study(corpus, **{"methods": ["random"], "texts": 20, "max_sentences": 8, **options})


def embedded(study):
    return json.loads(re.search('id="study">(.*?)</script>', as_page(study))[1])


def test_by_default_it_is_lite_against_random():
    study = study_of("sample", methods=[], texts=4)
    assert [method.name for method in study.methods] == ["lite", "random"]
    true = {text.id: text.sentences for text in open_corpus("sample").texts}
    assert len(study.texts) == 4
    for text in study.texts:
        assert text.sentences == true[text.id]
        by_lite = ordering.order(text.sentences, text.motion).sentences
        assert [text.sentences[place] for place in text.orders[0]] == by_lite


def test_the_seed_fixes_the_page_and_more_texts_extend_the_draw():
    first, other = study_of("sample", texts=5), study_of("sample", texts=5, seed=1)
    assert as_page(study_of("sample", texts=5)) == as_page(first)
    assert study_of("sample", texts=8).texts[:5] == first.texts
    assert other.id != first.id
    assert {text.id for text in other.texts} != {text.id for text in first.texts}


def test_only_the_named_split_is_drawn_from():
    folds = [{text.id for text in study_of("sample", texts=64, folds=2, split=name).texts} for name in "01"]
    assert list(map(len, folds)) == [32, 32]
    assert not folds[0] & folds[1]


def test_short_long_and_copied_texts_are_left_out(caplog):
    corpus = [KETTLE, KETTLE[::-1], CHANT, GARDEN, KETTLE[:2], ["Again.", "Again.", "Stop."]]
    study = study_of(corpus, max_sentences=4)
    assert sorted(sorted(text.sentences) for text in study.texts) == [sorted(CHANT), sorted(KETTLE)]
    assert "only 2 different test texts of 3 to 4 sentences" in caplog.text
    with pytest.raises(InputError, match="--max-sentences"):
        study_of([CHANT, GARDEN], max_sentences=3)
    with pytest.raises(InputError, match="two or more different texts"):
        study_of([CHANT])


def test_a_shuffle_never_reads_as_the_original():
    corpus = [[f"One {k}.", f"Two {k}.", f"One {k}.", f"Three {k}."] for k in range(100)]
    for text in study_of(corpus, texts=100).texts:
        assert not text.is_restored_by(range(4))


def test_orders_that_read_alike_are_graded_once(tmp_path):
    chant = ["Café now.", "The ferry is slow.", "Cafe\u0301  now. ", "Build it."]
    orders = {"a": [0, 1, 2, 3], "b": [2, 1, 0, 3], "c": [3, 2, 1, 0]}
    records = [
        {"method": name, "id": number, "order": order, "positions": "true"}
        for name, order in orders.items()
        for number in (0, 1)
    ]
    write_lines(tmp_path / "orders.jsonl", records)
    study = study_of([chant, GARDEN[:4]], methods=[], predictions=[tmp_path / "orders.jsonl"])
    assert {text.id: text.to_grade for text in study.texts} == {
        "0": [(0, 1, 2, 3), (3, 0, 1, 2)],
        "1": [(0, 1, 2, 3), (2, 1, 0, 3), (3, 2, 1, 0)],
    }


def test_a_model_that_saw_the_chosen_texts_gets_a_warning_and_a_method_does_not(tmp_path, caplog):
    corpus = alphabetical_texts(20)
    study_of(corpus, methods=[ALPHABETICAL], texts=3)
    assert "was trained on" not in caplog.text
    ordering.train(corpus, ALPHABETICAL, tmp_path / "mine", held_out=False).close()
    study_of(corpus, models=[tmp_path / "mine"], texts=3)
    assert "mine was trained on 3 of these 3 texts" in caplog.text


def test_the_page_names_no_method_or_id_and_lists_sentences_shuffled():
    study = small()
    page = as_page(study)
    assert not re.search("careful|hasty|chant|garden|by-script", page)
    assert sorted(GARDEN, key=page.index) == [GARDEN[place] for place in study.texts[2].shown]


def test_the_page_does_not_tell_which_method_made_which_order():
    def unsalted(study):
        return [{**text, "salt": None, "check": None} for text in embedded(study)["texts"]]

    study = small()
    swapped = replace(study, texts=tuple(replace(text, orders=text.orders[::-1]) for text in study.texts))
    assert unsalted(swapped) == unsalted(study)


def test_only_a_hash_on_the_page_depends_on_the_true_order():
    study = small()
    text = study.texts[2]
    backwards = replace(text, sentences=GARDEN[::-1], shown=tuple(4 - place for place in text.shown))
    one, other = (embedded(replace(study, texts=(each,)))["texts"][0] for each in (text, backwards))
    assert {name for name in one if one[name] != other[name]} == {"salt", "check"}


def test_a_study_reads_back_and_is_never_replaced(tmp_path):
    write_study(small(), tmp_path)
    with pytest.raises(InputError, match="name a new folder"):
        write_study(replace(small(), texts=small().texts[:1]), tmp_path)
    assert read_study(tmp_path) == small()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Dig a hole", "Dig a pit", "have changed since"),
        ('"name": "hasty"', '"name": "careful"', "a name of its own"),
        ('"format": 1', '"format": 2', "upgrade sentence-ordering"),
        (
            '"shown"',
            '"shows"',
            r"study.json is damaged .*missing required field `shown` - at `\$.texts\[0\]`",
        ),
        ('"shown": [', '"shown": [0,', "is not an order"),
    ],
)
def test_a_damaged_key_is_refused(tmp_path, old, new, message):
    write_study(small(), tmp_path)
    key = tmp_path / "study.json"
    key.write_text(key.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_study(tmp_path)


def test_a_method_may_be_renamed_in_the_key(tmp_path):
    write_study(small(), tmp_path)
    key = tmp_path / "study.json"
    key.write_text(key.read_text().replace('"name": "hasty"', '"name": "Baseline"'))
    assert read_study(tmp_path).methods[1].name == "Baseline"
