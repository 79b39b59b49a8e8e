"""What every bundled model must do."""

import json

import pytest

from ordering.corpora.registry import load_corpus
from ordering.storage.model_folder import BUNDLED_MODELS, find_model, fingerprint, read_seen
from tests.shipped import shipped

every_model = pytest.mark.parametrize("name", BUNDLED_MODELS)

# None of these can be ordered without its marks.
EVENTS = ["the geese flew over", "a parcel came", "the gate was painted", "we ate plums", "the radio broke"]
MARKS = [
    ["Step 1:", "Step 2:", "Step 3:", "Step 9:", "Step 10:"],
    ["First,", "Secondly,", "Third,", "Fourth,", "Lastly,"],
    ["On day one", "On day two", "On day four", "On day 7", "On day 12"],
    ["On Monday", "On Tuesday", "On Thursday", "On Friday", "On Saturday"],
    ["In 1799", "In 1850", "By 1921", "In 1999", "In 2004"],
    ["On 9 March", "On March 21", "On 2 June", "On July 4th", "In September"],
    ["On 2020-12-30", "On 2 January 2021", "On Jan. 15, 2021", "In May 2021", "In 2022"],
    ["At 7 a.m.", "At 11:30 am", "At noon", "At 1:15 pm", "At 9 p.m."],
    ["At 05:10", "At 9:05", "At 12:00", "At 13:45", "At 21:00"],
]
BAKING = [
    "Knead the bread dough for ten minutes.",
    "Let the dough rise.",
    "Bake the bread dough until brown.",
]
MATCH = [
    "The football team scored early in the match.",
    "Their striker scored again late in the match.",
    "The team had not won a football match since May.",
]


@every_model
def test_it_is_small_and_trained_only_on_what_may_ship(name):
    folder = find_model(name)
    assert sum(path.stat().st_size for path in folder.iterdir()) <= (2.5e6 if name == "lite" else 15e6)
    signature = json.loads((folder / "model.json").read_bytes())["signature"]
    data = dict(field.split(":", 1) for field in signature.split("|"))["data"]
    assert {part.partition("@")[0] for part in data.split("+")} <= {
        "mix",
        "mix-large",
        "debatabase-rebuttals",
    }
    samples = load_corpus("sample").texts + load_corpus("sample-news").texts
    assert read_seen(folder).isdisjoint(fingerprint(text.sentences) for text in samples)


@every_model
@pytest.mark.parametrize("marks", MARKS, ids=lambda marks: marks[0])
def test_it_follows_explicit_cues(name, marks):
    for events in (EVENTS, EVENTS[::-1]):
        text = [f"{mark} {event}." for mark, event in zip(marks, events, strict=True)]
        assert shipped(name).order(text[::-1]).sentences == text


@every_model
def test_a_cue_is_explained_and_gives_way_to_a_pin(name):
    text = [f"{mark} {event}." for mark, event in zip(MARKS[0], EVENTS, strict=True)]
    reasons = shipped(name).order(text, explain=True).explanation.reasons
    assert all(dict(reason.features)["numbering"] > 0 for reason in reasons)
    assert shipped(name).order(text, first=4).order == [4, 0, 1, 2, 3]


@every_model
def test_it_sorts_two_topics_into_paragraphs_and_finds_a_stray(name):
    pile = [sentence for pair in zip(BAKING, MATCH, strict=True) for sentence in pair]
    assert sorted(map(sorted, shipped(name).order(pile, group=True).groups)) == [[0, 2, 4], [1, 3, 5]]
    assert shipped(name).score([MATCH[0], BAKING[0], *MATCH[1:]]).stray == 1
