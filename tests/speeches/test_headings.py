import pytest

from ordering.speeches.arguments.headings import _topic
from ordering.speeches.motion import analyse

MOTION = analyse("This House would ban gambling")


@pytest.mark.parametrize(
    "heading", ["Public opinion", "Opinion polls", "Editorial independence", "Blog rules"]
)
def test_a_topic_may_hold_a_word_that_also_labels_a_piece(heading):
    assert _topic(heading, MOTION) == heading


@pytest.mark.parametrize(
    "heading",
    ["Opinion", "Opinion: lost wages", "Money | Opinion", "Guest column", "Blog post", "Our editorial"],
)
def test_a_label_for_the_kind_of_piece_is_no_topic(heading):
    assert _topic(heading, MOTION) is None
