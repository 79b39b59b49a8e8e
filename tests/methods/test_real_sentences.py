"""Sources, dates, blocks, insertion and grouping, with methods whose right answers can be worked out by hand."""

import datetime
import json
import shutil

import pytest

import ordering
from tests.methods.simple import Alphabetical, Constant

ANTS, BEES, CATS, DOGS = ALL = ["Ants dig.", "Bees hum.", "Cats nap.", "Dogs bark."]
RIVER = [
    "A river flooded the village.",
    "By night the river filled the village.",
    "Crews drained the village.",
]
PIANO = ["Each piano needs regular tuning.", "Poor tuning ruins a piano.", "Ring a piano tuning firm."]
GERMAN = ["Der Zug kam spät.", "Niemand wartete am Bahnhof."]


@pytest.fixture
def model():
    return ordering.load(Alphabetical)


def placed(text, source, position):
    return {"text": text, "source": source, "position": position}


@pytest.mark.parametrize("positions", [(2, 10), ("2", "10"), (0, 0.5)])
def test_a_source_keeps_the_order_of_its_positions(model, positions):
    early, late = positions
    text = [placed(BEES, "x", late), placed(ANTS, "y", late), placed(CATS, "x", early), DOGS]
    assert model.order(text).order == [1, 2, 0, 3]
    assert model.order(text[::-1]).sentences == model.order(text).sentences


def test_equal_positions_are_left_free(model):
    assert model.order([placed(BEES, 1, 0), placed(CATS, 1, 0), placed(ANTS, 1.0, 1)]).order == [0, 1, 2]


def test_a_pin_overrules_a_source(model):
    text = [placed(CATS, "x", 0), placed(BEES, "x", 1), placed(ANTS, "x", 2)]
    assert model.order(text, first=2).order == [2, 0, 1]


def test_keys_that_cannot_be_used_are_named_and_change_nothing(model, caplog):
    text = [
        {"text": BEES, "source": "x", "date": "last week"},
        {"text": ANTS, "source": "x", "position": "top"},
    ]
    (result,) = model.order_many([{"sentences": text, "blocks": [{"type": "image"}], "new": True}])
    assert result.order == [1, 0]
    assert [caplog.text.count(key) for key in ('"position"', '"date" is ignored', '"blocks" is ignored')] == [
        1
    ] * 3


def test_dates_are_evidence():
    dates = ["2019", "2019-02", datetime.date(2019, 2, 3), "2019-02-03T09:00+02:00", "2019-02-03T08:00Z"]
    text = [{"text": f"{letter}.", "date": date} for letter, date in zip("QWERT", dates, strict=True)]
    model = ordering.load(Constant)
    result = model.order(text[::-1], explain=True)
    assert result.sentences == text
    assert result.explanation.reasons[1].features[0][0] == "the given dates"
    assert model.order(text, last=0).order == [1, 2, 3, 4, 0]


def test_a_block_stays_together(model):
    result = model.order(ALL, blocks=[[2, 1]], explain=True)
    assert result.order == [0, 2, 1, 3]
    assert result.explanation.reasons[2].probability == 1
    for wrong in ("12", [1, 2], [[0, 9]]):
        with pytest.raises(ordering.InputError, match="block"):
            model.order(ALL, blocks=wrong)


@pytest.mark.parametrize("place", range(4))
def test_insertion(model, place):
    found = model.insert([each for each in ALL if each != ALL[place]], ALL[place])
    assert (found.position, found.sentences) == (place, ALL)
    assert sum(found.probabilities) == pytest.approx(1)
    assert max(found.probabilities) == found.probabilities[place]


def test_insertion_keeps_the_order_the_objects_and_the_pins(model):
    assert model.insert([(DOGS,), (CATS,)], (ANTS,), key=min).sentences == [(ANTS,), (DOGS,), (CATS,)]
    assert model.insert([], ANTS).position == 0
    found = model.insert(ordering.Record((BEES, CATS, DOGS), first=0, blocks=((0, 1),)), ANTS)
    assert (found.position, found.probabilities[:2]) == (2, [0, 0])
    assert model.insert([placed(BEES, "x", 1), CATS], placed(ANTS, "x", 2)).position == 1


@pytest.mark.parametrize("new", [None, " ", 7, {"body": ANTS}])
def test_insertion_needs_a_sentence(model, new):
    with pytest.raises(ordering.InputError, match="no sentence to insert"):
        model.insert(ALL, new)


def test_grouping_orders_each_topic_whatever_the_input_order(model):
    pile = sorted(RIVER + PIANO, reverse=True)
    result = model.order(pile, group=True, explain=True)
    assert [[pile[at] for at in group] for group in result.groups] == [RIVER, PIANO]
    assert result.to_dict()["groups"] == [result.order[:3], result.order[3:]]
    assert len(result.explanation.reasons) == 6
    assert model.order(pile[::-1], group=True).sentences == result.sentences
    assert model.order([ANTS], group=True).groups == [[0]]


@pytest.mark.parametrize(
    "pins",
    [
        {"first": 5},
        {"first": 1, "last": 0},
        {"before": [(4, 0)]},
        {"blocks": [[2, 3]], "first": 2, "last": 0},
    ],
)
def test_grouping_obeys_pins(model, pins):
    record = ordering.Record(tuple(RIVER + PIANO)).with_options(**pins)
    assert record._pins.allows(model.order(record, group=True).order)


def test_the_stray_sentence_is_named_wherever_it_is(model):
    assert [model.score([*RIVER[:at], PIANO[0], *RIVER[at:]]).stray for at in range(4)] == [0, 1, 2, 3]
    assert not model.score(RIVER).stray_reported
    assert model.score([ANTS]).stray is None


def test_only_an_english_model_warns_of_another_language(model, tmp_path, caplog):
    ordering.train([GERMAN], Alphabetical, tmp_path / "german", held_out=False).order(GERMAN)
    assert "English" not in caplog.text
    list(model.order_many([ALL, GERMAN, GERMAN]))
    assert caplog.text.count("does not look like English") == 1


def test_a_model_that_was_stored_before_cues_does_not_follow_them(tmp_path):
    folder = shutil.copytree(ordering.load().folder, tmp_path / "lite")
    stored = json.loads((folder / "model.json").read_bytes())
    del stored["settings"]["cues"]
    (folder / "model.json").write_text(json.dumps(stored))
    steps = ["Step 1: Sit.", "Step 2: Eat.", "Step 3: Go."]
    assert ordering.load(folder).order(steps).score < ordering.order(steps).score - 10
