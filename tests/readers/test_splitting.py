import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordering.readers.full_stops import split_corpus_text
from ordering.readers.splitting import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["The ferry left.", "Did anyone see it?", "Nobody did!"],
        ["Dr. Who met Mr. Okafor at 5 p.m.", "They talked."],
        ["The U.S. Navy came.", "It stayed in the U.S.", "The rest left."],
        ["J. R. Hale paid $3.50 for No. 7, e.g. The Blue One.", "She said no.", "Then she left."],
        ["We sold pots, pans, etc.", "Business was good.", "It was an art.", "Rivals copied it."],
        ["The '90s were loud.", "The boys' drums broke.", "Nobody wept."],
        ['He asked "Why?" and left.', '"Go," she said.', "“Fine.”", "That was all."],
        ['She said: "Wait. It is late."', "We waited."],
        ["It rained (all day. All night too).", "(We stayed in.)", "Then it stopped."],
        ["Prices rose.[3]", "2019 was worse.", "eBay noticed."],
        ["See example.org/a.B for ASP.Net tips.", "It helps."],
        ["The line is\nwrapped here.", "So is\r\nthis one."],
        ["buy milk first.", "then go home."],
        ["It weighs 3 lbs. in all... and more.", "Good."],
        ["1. Open the lid.", "2. Pour."],
        ["Kale is rich in vitamin K.", "Spinach comes next.", "Bake it at 200 °C.", "Ovens vary."],
        ["We chose plan B.", "Mr. John D. Hale agreed.", "It was called Model T.", "The name stuck."],
        [
            "It sank.[citation needed]",
            "Divers found it.[b]",
            "It is a wreck.¹²",
            "“It rots.”[note 2][3]",
            "So it goes.",
        ],
        ["The wood is old.", "¹⁴C shows that."],
        ["The harvest failed.12", "Prices rose by 2.5 per cent."],
        ['"It was a cold year" (Hale 12).', "We met at 9 a.m. (local time) in the hall."],
        ["1) Open the lid", "2) Pour the milk"],
        ["a. Open the lid", "b. Pour the milk"],
        ["• 3. Open the lid", "• 4. Pour the milk"],
        [
            "Call fmt.Println to see it.",
            "Mr.Hale uses Node.Js at Example.Com now.",
            "Write to Ann.Lee@example.org now.",
        ],
        ["Él llegó.", "¿Quién era?", "Ça va."],
    ],
)
def test_sentences_come_back(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize(
    "sentences", [["It was late.", "We left at once."], ["It opened in 1990.", "Nobody came?", "I think so."]]
)
def test_a_forgotten_space_hides_no_end(sentences):
    assert split_sentences("".join(sentences)) == sentences


def test_chinese_needs_no_spaces():
    assert split_sentences("下雨了。我们回家。") == ["下雨了。", "我们回家。"]


def test_a_reopened_quotation_keeps_its_mark():
    text = '"The pitch was wet. "But we played," he said. Fans left.'
    assert split_sentences(text) == ['"The pitch was wet.', '"But we played," he said.', "Fans left."]


def test_quotations_split_on_request_or_when_they_are_everything():
    assert split_corpus_text('She said: "Wait. Sit."') == ['She said: "Wait.', 'Sit."']
    assert split_sentences('"Wait. Sit."') == ['"Wait.', 'Sit."']


@pytest.mark.parametrize("blank", ["", " \n\t"])
def test_blank_text_has_no_sentences(blank):
    assert split_sentences(blank) == []


def test_a_long_paragraph_is_split_to_its_end():
    assert split_sentences("The café’s door opened. " * 5000) == ["The café’s door opened."] * 5000


PIECES = st.sampled_from(
    [*".?!…。\"'“”()[] \n\x00\ud800", "Mr", "Word", "word", "1", "é", "😀", ". ", "²", "•", "[a]"]
)


@settings(derandomize=True, deadline=None, database=None, max_examples=400)
@given(
    st.one_of(st.text(), st.lists(PIECES, max_size=30).map("".join)),
    st.sampled_from([split_sentences, split_corpus_text]),
)
def test_sentences_are_slices_and_nothing_is_lost(text, split):
    rest = text
    for sentence in split(text):
        assert sentence == sentence.strip() != ""
        assert rest.lstrip().startswith(sentence)
        rest = rest.lstrip().removeprefix(sentence)
    assert rest.strip() == ""
