import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordering.features.cues import written_cues
from ordering.features.sequence_marks import marks_of


def margins(*sentences, model=None):
    size = len(sentences)
    cues = written_cues(sentences, np.zeros((size, size)) if model is None else model)
    total = sum((cue.precedes for cue in cues), np.zeros((size, size)))
    return total - total.T


@pytest.mark.parametrize(
    ("sentence", "found"),
    [
        ("STEP 12 - Rinse.", {"step": ("step", 12)}),
        ("3. Rinse.", {"step": ("", 3)}),
        ("In phase two we dig.", {"step": ("phase", 2)}),
        ("The third reason is cost.", {"step": ("ordinal", 3)}),
        ("And finally, rest.", {"step": ("ordinal", math.inf)}),
        ("Rome fell in AD 476.", {"year": 476}),
        ("It was built in 300 BC.", {"year": -300}),
        ("It opened on the 3rd of May, 1901.", {"year": 1901, "month": 5, "day": 3}),
        ("We left at half past six in the evening.", {"minute": 18 * 60 + 30}),
        ("It rang at 12:05 a.m. on Sunday.", {"minute": 5, "weekday": 6}),
        ("Check the oil (step 4).", {"step": ("step", 4)}),
        ("Stage IV covers lighting.", {"step": ("stage", 4)}),
        ("She won at her second attempt.", {"step": ("rank", 2)}),
        ("Thurs. at 0930 hours.", {"weekday": 3, "minute": 9 * 60 + 30}),
        ("He toured in ’78.", {"year": 1978}),
        ("It dates from the 12th century.", {"year": 1150}),
        ("We met at quarter to five.", {"minute": 4 * 60 + 45}),
        ("The Sun shone at first.", {}),
        ("Last year was dry.", {}),
        ("Second-hand cars are cheap.", {}),
        ("May I come in?", {}),
        ("They sold 1500 tickets at 1999 pounds each.", {}),
        ("The mix is 3:1.", {}),
    ],
)
def test_marks(sentence, found):
    marks = marks_of([sentence])[0]._asdict()
    assert {name: value for name, value in marks.items() if value is not None and name != "dial"} == found


@pytest.mark.parametrize(
    "times",
    [
        ["at 9:30", "at 11:00", "at 1:15", "at 3:00"],
        ["at 4:30", "at 5:15", "at 6:00", "at 7:30"],
        ["at 22:00", "at 23:30", "at 01:00", "at 03:00"],
        ["at ten o'clock", "at noon", "at 2:30", "at 6 pm"],
        ["on Friday", "on Saturday", "on Sunday", "on Monday"],
        ["in November", "in December", "in January", "in February"],
        ["on Monday at 9 am", "on Monday at 8 pm", "on Tuesday at 7 am", "on Tuesday at noon"],
        ["on 25/01/2020", "on 03/02/2020", "on 01/03/2020", "on 02/01/2021"],
        ["on 01/25/2020", "on 02/03/2020", "on 03/01/2020", "on 01/02/2021"],
        ["at dawn", "in the morning", "at 3 pm", "at dusk"],
        ["on 2 May", "on the 9th", "on the 21st", "on May 30"],
        ["in 500 BC", "in 44 BC", "in AD 79", "in 1066"],
    ],
)
def test_a_timeline(times):
    found = margins(*(f"It rained {time}." for time in times))
    assert (found[np.triu_indices(4, 1)] > 3).all()


def test_the_model_settles_where_an_ambiguous_week_starts():
    days = [f"It rained on {day}day." for day in ("Thurs", "Fri", "Satur", "Sun", "Mon")]
    as_given = np.triu(np.ones((5, 5)))
    assert margins(*days, model=as_given)[0, 4] > 0 > margins(*days, model=as_given.T)[0, 4]


def test_years_in_passing_and_flashbacks_weigh_little():
    assert 0 < margins("It opened in 1950.", "It closed in 1990.", "Few mind.")[0, 1] < 0.5
    found = margins("It had opened in 1950.", *(f"It grew in {year}." for year in (1960, 1970, 1980)))
    assert 0 < found[0, 1] < found[1, 2] / 2


def test_the_one_unmarked_sentence_leans_to_the_front_unless_it_points_back():
    steps = [f"Phase {number} is long." for number in (1, 2, 3)]
    assert (margins("Here is the plan.", *steps)[0, 1:] > 0).all()
    assert not margins("This takes a year.", *steps)[0].any()


def test_different_things_and_ambiguous_dates_are_not_compared():
    assert not margins("Step 2 is hard.", "Chapter 1 says why.").any()
    assert not margins("It rained on 01/02/2020.", "It snowed on 02/01/2020.").any()


PIECES = "Step step ſtep fİrst Fırst first day 1 ٣ ² 99 1st 1ſt 12:30 pm ſix o'clock May Frİday tueſday 2020 BC in at"


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.lists(st.lists(st.sampled_from(PIECES.split())).map(" ".join), min_size=2, max_size=5))
def test_any_text_gives_finite_cues_whatever_its_order(sentences):
    found = margins(*sentences)
    assert np.isfinite(found).all()
    assert (margins(*sentences[::-1]) == found[::-1, ::-1]).all()
