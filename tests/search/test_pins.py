import re
from itertools import permutations

import numpy as np
import pytest

import ordering
from ordering.errors import InputError
from ordering.search.pins import Pins
from tests.search.cases import obeys, seeded

CONTRADICT = " contradict each other: drop or change one"
SENTENCES = ["Cars are loud.", "They smell too.", "So ban them."]


def complaint(pins, size, **options):
    with pytest.raises(InputError) as caught:
        pins.check(size, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("pins", "named"),
    [
        (Pins(first=1, last=1, before=[(2, 3)]), '"first 1" and "last 1"'),
        (Pins(first=1, last=4, before=[(0, 2), (3, 1)]), '"first 1" and "3 before 1"'),
        (Pins(last=0, chains=[[3, 4], [1, 0, 2]]), '"last 0" and "chain [1, 0, 2]"'),
        (Pins(before=[(0, 1), (3, 4), (1, 2), (2, 0)]), '"0 before 1", "1 before 2" and "2 before 0"'),
        (Pins(before=[(3, 0)], chains=[[0, 1, 2, 3], [1, 2]]), '"3 before 0" and "chain [0, 1, 2, 3]"'),
    ],
)
def test_only_the_pins_at_fault_are_named(pins, named):
    assert complaint(pins, 5) == f"the pins {named}{CONTRADICT}"


def test_separate_contradictions_are_all_named():
    message = complaint(Pins(before=[(0, 1), (1, 0), (2, 3), (3, 2)]), 4)
    assert message.count(CONTRADICT) == 2
    assert sorted(re.findall(r'"(\d) before', message)) == list("0123")


def test_messages_can_count_from_one():
    assert complaint(Pins(first=3), 3, counting_from=1) == (
        'the pin "first 4" is out of range: sentences are numbered 1 to 3'
    )
    assert complaint(Pins(0, before=[(1, 0)]), 3, counting_from=1) == (
        f'the pins "first 1" and "2 before 1"{CONTRADICT}'
    )


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        (Pins(last=-1), '"last -1" is out of range'),
        (Pins(chains=[[7]]), '"chain [7]" is out of range'),
        (Pins(before=[(1, 1)]), '"1 before 1" puts a sentence before itself'),
        (Pins(chains=[[0, 1, 0]]), '"chain [0, 1, 0]" puts a sentence before itself'),
    ],
)
def test_wrong_pins_are_named(pins, message):
    assert message in complaint(pins, 3)


@pytest.mark.parametrize(
    ("pins", "message"),
    [
        ({"first": "1"}, '"first" must be a sentence\'s number, such as 2, not "1"'),
        ({"first": True}, "not true"),
        ({"last": 1.5}, "not 1.5"),
        ({"before": [0, 1]}, "such as [[2, 1]], not [0, 1]"),
        ({"before": [(0, 1, 2)]}, "not [[0, 1, 2]]"),
        ({"chains": "01"}, 'not "01"'),
        ({"chains": [{0, 1}]}, 'not ["{0, 1}"]'),
    ],
)
def test_pins_of_the_wrong_type_are_named(pins, message):
    with pytest.raises(InputError, match=re.escape(message)):
        ordering.order(SENTENCES, **pins)


def test_pins_may_be_written_as_data_frames_write_them():
    assert ordering.order(SENTENCES, last=1.0, before=None).order[-1] == 1


def test_check_allows_and_openings_agree_with_brute_force():
    random = seeded(0)
    refused = 0
    for _ in range(300):
        first, last = (int(end) if end < 4 else None for end in random.integers(10, size=2))
        before = [random.permutation(4)[:2] for _ in range(random.integers(3))]
        pins = Pins(first, last, before, [random.permutation(4)[: random.integers(4)]])
        allowed = [order for order in permutations(range(4)) if obeys(pins, order)]
        if allowed:
            pins.check(4)
            assert pins.allowed_openings(4) == sorted({order[0] for order in allowed})
            assert [order for order in permutations(range(4)) if pins.allows(order)] == allowed
        else:
            refused += 1
            assert CONTRADICT in complaint(pins, 4)
    assert 50 < refused < 250


def test_a_lone_sentence_may_be_both_first_and_last():
    Pins(0, 0).check(1)
    assert Pins(0, 0).allowed_openings(1) == [0]


def test_relabelling():
    pins = Pins(0, 1, [(0, 2)], np.array([[2, 3, 1]]))
    assert pins.relabelled([3, 0, 1, 2]) == Pins(3, 0, ((3, 1),), ((1, 2, 0),))


def test_truth():
    assert [bool(pins) for pins in (Pins(), Pins(first=0), Pins(last=0), Pins(chains=[[0, 1]]))] == [
        0,
        1,
        1,
        1,
    ]
