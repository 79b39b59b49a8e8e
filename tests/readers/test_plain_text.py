import textwrap

import pytest

from ordering.errors import BadRecord, InputError
from tests.readers.helpers import A, B, C, D, E, read, records, texts

PROSE = [
    "The pier at Brackwater closed on Monday after a storm.",
    "Dr. Example put the damage at £3.5 million - a well-known guess - in her report to the U.S. owners.",
    "“We tried everything,” she told Brackwater Town Council.",
    "The legs that snapped numbered 12.",
    "Repairs will take until Easter.",
]


@pytest.mark.parametrize(
    "data",
    [
        f"{A}\n{B}\n{C}",
        f"\n\n  {A} \r\n\t{B}\xa0\r\n{C}\r\n \r\n\r\n",
        f"{A}\n\n{B}\n\n\n{C}\n",
        f"```text\n{A}\n{B}\n{C}\n```\n",
    ],
)
def test_one_sentence_a_line(data):
    reading = read(data)
    assert (reading.format, reading.description) == ("text", "read as one sentence a line")
    assert [record.sentences for record in reading] == [(A, B, C)]


@pytest.mark.parametrize(
    "lines",
    [
        [A, "It is late. It is dark.", B],
        [A, "Nobody has a good word for them", B, D],
        [A, "Nobody knows where they came from", B],
        [A, B, "No full stop at the end"],
        ["Taxes are too high", "nobody likes them", "Cut them"],
        ["cars are loud.", "they smell", "ban them."],
        [D, "iPhones distract", "eBay does too."],
        [D, D, D],
        ["Great news! 🎉", "so\u00adft and\u200b hidden.\u200e", "这样不好。", "Это плохо."],
        ["J. Doe objected.", "A. Roe agreed.", "I. Poe left."],
        ["1999. That was the year.", "3.5 million came.", "-5 degrees is cold.", "*Really* cold."],
        ["10 - 2 was the score.", "12: that was the hour."],
        ["[Applause] Thank you.", "{braces} are fine."],
        ["Read the title, text, and notes.", "Then sign, date, and post it."],
    ],
)
def test_lines_come_back_unchanged(lines):
    assert texts("\n".join(lines)) == [lines]


@pytest.mark.parametrize(
    "markers",
    [
        ["- "] * 3,
        ["* ", "  + ", "* "],
        ["•\t"] * 3,
        ["•"] * 3,
        ["-"] * 3,
        ["– "] * 3,
        ["\uf0b7 "] * 3,
        ["- [ ] ", "- [x] ", "- [ ] "],
        ["3. ", "1. ", "2. "],
        ["1.", "2.", "3."],
        ["1) ", "2) ", "3) "],
        ["(1) ", "(2) ", "(3) "],
        ["[1] ", "[2] ", "[3] "],
        ["1: ", "2: ", "3: "],
        ["1\t", "2\t", "3\t"],
        ["1.1. ", "1.2. ", "2. "],
        ["c) ", "a) ", "b) "],
        ["B. ", "C. ", "A. "],
        ["i. ", "ii. ", "iii. "],
        ["1. ", "", "2. "],
    ],
    ids=" ".join,
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_list_markers_are_dropped(markers, gap):
    assert texts(gap.join(map(str.__add__, markers, [A, B, C]))) == [[A, B, C]]


def test_list_items_are_units_and_an_introduction_is_kept():
    data = "My notes\n- it is late. it is dark.\n- go home\n-\n"
    assert texts(data) == [["My notes", "it is late. it is dark.", "go home"]]


@pytest.mark.parametrize("width", range(30, 110, 7))
@pytest.mark.parametrize("indent", ["", "   "])
def test_wrapped_list_items(width, indent):
    items = [textwrap.fill(f"({n}) {s}", width, subsequent_indent=indent) for n, s in enumerate(PROSE, 1)]
    assert texts("\n".join(items)) == [PROSE]


def test_prose_wrapped_at_any_width():
    for width in range(20, 300):
        data = textwrap.fill(" ".join(PROSE), width)
        # Where every break happens to follow a sentence, the lines are units by definition.
        by_chance = all(line.endswith(tuple(PROSE)) for line in data.splitlines())
        assert texts(data) == [data.splitlines() if by_chance and "\n" in data else PROSE], width


def test_a_heading_does_not_stick_to_prose():
    assert texts("Storm damage\n" + textwrap.fill(" ".join(PROSE), 60)) == [["Storm damage", *PROSE]]


def test_a_line_that_ends_in_a_title_runs_on():
    assert texts(f"We asked Dr.\nExample about it.\n{D}") == [["We asked Dr. Example about it.", D]]


def test_blank_lines_and_rules_separate_texts():
    data = f"\n{A}\n{B}\n\n{D} {E}\n---\n- {A}\n- {C}\n"
    assert [(r.line, r.sentences, r.items, r.id, r.fields) for r in records(data)] == [
        (2, (A, B), (A, B), None, {}),
        (5, (D, E), (D, E), None, {}),
        (7, (A, C), (A, C), None, {}),
    ]
    assert read(data).description == "read as a list and one sentence a line and prose"
    assert texts(data, one_text=True) == [[A, B, D, E, A, C]]


def test_true_ambiguity_names_both_choices():
    first, second = "The minister flew north to meet President", "Example and two advisers on Monday."
    data = f"\n{first}\n{second}\n"
    with pytest.raises(InputError, match=r"^notes, line 2: .*--input lines or --input prose"):
        read(data, "notes")
    assert texts(data, kind="lines") == [[first, second]]
    assert texts(data, kind="prose") == [[f"{first} {second}"]]
    assert texts(f"{A}\n{B}\n{data}") == [[A, B], [first, second]]


def test_a_chosen_style_overrules_detection():
    assert texts(f"{D} {E}", kind="lines") == [[f"{D} {E}"]]
    assert texts(f"1. {D} {E}\n2. {A}", kind="prose") == [[D, E, A]]
    assert texts('{"a": 1}\nsentence', kind="lines") == [['{"a": 1}', "sentence"]]


def test_likely_surprises_get_a_warning(caplog):
    assert texts(f"{A}\n{B}") == [[A, B]]
    assert caplog.messages == []
    assert texts(f"{A} {B}\n{D} {E}") == [[f"{A} {B}", f"{D} {E}"]]
    assert texts(f"{A}\n{B}\n\n{C}") == [[A, B], [C]]
    assert caplog.messages == [
        "input: most lines hold several sentences and are kept whole; --input prose splits them",
        "input, line 4: blank lines make this sentence a text of its own; --one-text ignores them",
    ]


def test_undecodable_bytes_cost_only_their_text():
    fault = "the text is not valid UTF-8 or Windows-1252; save the file as UTF-8, or name its encoding with --encoding"
    assert texts(f"{A}\n{B}\n\n{D}\n".encode() + b"Bad \x81.") == [[A, B], BadRecord(None, 5, fault)]
    with pytest.raises(InputError, match=f"input, line 2: {fault}"):
        read(b"Good.\nBad \x81.")


def test_a_dash_left_at_the_start_of_a_line_by_wrapping_is_not_a_marker():
    start, rest = "The storm closed only one of the piers", "- Brackwater Pier."
    assert texts(f"1. {start}\n{rest}\n2. {D}") == [[f"{start} {rest}", D]]
    assert texts(f"{start}\n{rest} {D}") == [[f"{start} {rest}", D]]
    assert texts(f"1. {start}\n   {rest}\n2. {D}") == [[start, "Brackwater Pier.", D]]
