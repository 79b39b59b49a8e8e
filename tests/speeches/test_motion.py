import pytest

from ordering.errors import InputError
from ordering.speeches.motion import analyse

AGAINST_SMOKING = [
    "This House would ban smoking",
    "THW ban smoking.",
    "TH opposes smoking",
    "THBT smoking should be banned",
    "This House believes that smoking is harmful",
    "This House, as the government, would prohibit smoking",
    "This House would not allow smoking",
    "This House would ban or restrict smoking",
    "This House supports the smoking ban",
    "Resolved: Smoking should be illegal.",
    "Resolved, that smoking ought to be prohibited",
    "Smoking does more harm than good",
    "Smoking shouldn't be allowed",
    "Ban smoking",
    "BAN SMOKING",
    "We should ban smoking",
    "Should smoking be banned?",
    "Should we ban smoking?",
    "Should the government ban smoking?",
    "Is smoking harmful?",
    "Smoking should stop",
]
FOR_SMOKING = [
    "This House would allow smoking",
    "THW legalise smoking",
    "THS smoking",
    "This House would not ban smoking",
    "This House would lift the ban on smoking",
    "This House regrets the ban on smoking",
    "Resolved: smoking should be legal",
    "Smoking should not be banned",
    "Smoking is not harmful",
    "Should smoking be allowed?",
    "Should smoking exist?",
    "Banning smoking does more harm than good",
]


@pytest.mark.parametrize(
    ("text", "polarity"), [*((text, -1) for text in AGAINST_SMOKING), *((text, 1) for text in FOR_SMOKING)]
)
def test_the_subject_and_polarity(text, polarity):
    motion = analyse(text)
    assert ([word.lower() for word in motion.words("subject")], motion.polarity) == (["smoking"], polarity)


@pytest.mark.parametrize(
    ("text", "subject", "rival", "context", "polarity"),
    [
        ("THW ban smoking in public spaces", "smoking", "", "public spaces", -1),
        ("This House prefers trains to planes", "trains", "planes", "", 1),
        ("THW replace exams with coursework", "exams", "coursework", "", -1),
        ("THW ban films that do not credit writers", "films", "", "credit writers", -1),
        ("THW plant trees to prevent floods", "plant trees", "", "prevent floods", 1),
        ("THW lower the driving age to 15", "driving age 15", "", "", 1),
        ("Schools should start later", "Schools start later", "", "", 1),
        ("Shops should not open earlier on Sundays", "Shops open earlier", "", "Sundays", -1),
        ("THW allow libraries to ban comics", "comics", "", "libraries", -1),
    ],
)
def test_the_keywords_roles(text, subject, rival, context, polarity):
    motion = analyse(text)
    roles = [" ".join(motion.words(role)).removeprefix("lower ") for role in ("subject", "rival", "context")]
    assert (roles, motion.polarity) == ([subject, rival, context], polarity)


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        ("THW ban zoos", "We should ban zoos."),
        ("This House believes that zoos are cruel.", "Zoos are cruel."),
        ("This House opposes zoos", "We oppose zoos."),
        ("Resolved: Zoos should close", "Zoos should close."),
        ("Should zoos be banned?", "Zoos should be banned."),
        ("Are zoos cruel?", "Zoos are cruel."),
        ("Ban zoos", "We should ban zoos."),
    ],
)
def test_the_plain_statement(text, statement):
    assert analyse(text).statement == statement


@pytest.mark.parametrize("text", ["", "  ", "This House would", "THW ban it", "?!", "Should?"])
def test_a_motion_without_a_subject_is_refused(text):
    with pytest.raises(InputError, match="names no subject"):
        analyse(text)
