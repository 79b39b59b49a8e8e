import hashlib

import pytest

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.debatabase import clean_body, clean_point
from ordering.corpora.motions import motion_groups, reserved_motions
from ordering.corpora.registry import load_corpus
from tests.corpora.archives import prose, write_zip

pytestmark = pytest.mark.usefixtures("no_downloads")

CLEAN = ("Trams are quiet.", "They also run on time.")
BODY = " ".join(CLEAN)


@pytest.mark.parametrize(
    "raw",
    [
        "Trams are quiet [1] . They also run on time [2] [3] .",
        "Trams are quiet. [1] They also run on time.[12]",
        "Trams are quiet [1] They also run on time. [2-4]",
        "Trams are quiet [i] . They also [ii] run on time. [iv]",
        "Trams are quiet.1 They also run on time.2,3",
        "Trams are quiet.1They also run on time.2, 3",
        "Trams are quiet1. They also2 run on time3/4.",
        "Trams are quiet 1. They also run on time 2 .",
        "Trams are quiet. 1 They also run on time. 2",
        "Trams are quiet 1 They also run on time.",
        "Trams are quiet (6). They also run on time.(7)(8)",
        "Trams are quiet.(Orlo, 2004) They also run on time (Brane et al. 1999: 14).",
        "Trams are quiet (Orlo, p.9). They also run on time.(Rail Institute)",
        "Trams are quiet.* They also run on time.\n\n*That is true of the new ones only, of course.",
        "[quote=Orlo] Trams are quiet. [/quote] They also run on time.",
        "1) Trams are quiet. 2) They also run on time.",
        "a) Trams are quiet.\n\nb) They also run on time.",
        "Trams are qui\u00adet.\u200b They also&nbsp;run on time.",
        "Trams are quiet.They also run on time.",
        "Trams are quiet.. They also run on time",
        "Trams are\n\nquiet.\n\nThey also run on time.",
        f"POINT\n\nNoise and punctuality\n\n{BODY} (See argument 2)",
        f"{BODY}\n\nimprove this\n\nCOUNTERPOINT\n\nBuses are much cheaper to buy.",
    ],
)
def test_dirt_goes(raw):
    assert clean_body(raw) == CLEAN


@pytest.mark.parametrize("gap", ["\n\n", " "])
@pytest.mark.parametrize(
    "references",
    [
        "[1] Orlo, T., ‘On rails’, City Review, 2004. [2] ibid",
        "(1) City Review, ‘On rails’, 2004, http://example.org/rails",
        '1Orlo, T., 2004, "On rails", City Review.',
        "1.Orlo 2004",
        "1 UITP annual report.",
        "1 Orlo, T. (2004, May 2). Why we all ride the rails. Retrieved June 3, 2011, from City Review:",
        "1 'On rails', City Review 2 'Off rails', Town Review",
    ],
)
def test_numbered_references_go(gap, references):
    assert clean_body(BODY + gap + references) == CLEAN


@pytest.mark.parametrize(
    "reference",
    [
        "Orlo, Tam. “On Rails.” City Review. 3 May 2004.",
        "http://example.org/rails",
        "Tam Orlo, Trams beat buses, 02/19/2004,",
        "[i] This note explains at some length why the figure above is only a rough one.",
        "References:\n\nCity Review",
    ],
)
def test_other_references_go(reference):
    assert clean_body(f"{BODY}\n\n{reference}") == CLEAN


@pytest.mark.parametrize(
    ("raw", "expected"),
    [
        ("The line opened in 19981.", "The line opened in 1998."),
        ("The line opened in 1998.2", "The line opened in 1998."),
        ("The line opened in 1998 3.", "The line opened in 1998."),
        ("Fares rose by 12%1, then fell.", "Fares rose by 12%, then fell."),
        ("It cost £40,0002.", "It cost £40,000."),
        ("It was built in the UK1.", "It was built in the UK."),
        ("He called it ‘a toy’ 2, unkindly.", "He called it ‘a toy’, unkindly."),
        ("Fish &amp; chips are sold aboard.", "Fish & chips are sold aboard."),
    ],
)
def test_markers_beside_real_numbers(raw, expected):
    assert clean_body(raw) == (expected,)


@pytest.mark.parametrize(
    "sentence",
    [
        "About 1 in 3 riders is under 18.",
        "The fleet fell from 9 to 4.",
        "It cost £1250.9 million, or 3.5% of 1,200,000.",
        "The G8 measured CO2 over 40 km2 with an mp3 player.",
        "Article 12(2) and Article 5, as amended, forbid it.",
        "It opened on 1 May 2003 (a wet day) to 20000 people.",
        "A poll (May 2013) agreed, as Orlo (2004) had predicted.",
        "Use rose (Lyon saw its riders double in the years after 1998).",
        "She wrote that “[i]t helps [the poor] most”.",
        "16 year olds ride free.",
        "Mayor Tam Orlo said, “We will build ten more lines and we will build them soon.”",
    ],
)
def test_real_numbers_and_sentences_stay(sentence):
    assert clean_body(f"{BODY}\n\n{sentence}") == (*CLEAN, sentence)


def test_a_marker_before_prose_does_not_start_the_list():
    raw = "He said ‘trams are quiet’ 1. They also run on time in the rain. 1 Orlo, T. (2004, May 2)."
    assert clean_body(raw) == ("He said ‘trams are quiet’.", "They also run on time in the rain.")


def test_titles():
    assert clean_point(f"Trams are best.\n\n{BODY}\n") == ("Trams are best.", CLEAN)
    assert clean_point(f"COUNTERPOINT Buses are cheaper.\n\n{BODY}") == (None, CLEAN)
    assert clean_point(" ".join(CLEAN * 12)) == (None, CLEAN * 12)
    assert clean_point('."')[1] == ()


def debate(folder, motion, **files):
    top = f"any-name/02-extracted-arguments/{folder}"
    members = {f"{top}/thesis.txt": motion}
    for name, sentences in files.items():
        kind, title = ("point", "A title\n\n") if name.endswith("a") else ("counter", "")
        members[f"{top}/{name[:3]}/{name}-{kind}.txt"] = title + " ".join(sentences)
    return members


def test_copies_go_and_motions_that_share_a_point_are_grouped(data):
    write_zip(
        data / "arguana-counterargs-corpus.zip",
        debate(
            "test/city/-trams",
            "This House would build trams",
            pro01a=prose("tram", 4),
            pro01b=prose("bus", 2),
        )
        | debate(
            "training/roads/ams",
            "This house would build trams.",
            pro01a=prose("tram", 4),
            con01a=prose("car", 3),
        )
        | debate(
            "training/youth/x", "Build trams (Junior)", pro01a=prose("tram", 5), pro02a=prose("child", 2)
        )
        | debate("validation/food/y", "Tax jam", pro01a=prose("jam", 2), pro02a=prose("spoon", 1))
        | {"__MACOSX/02-extracted-arguments/a/b/c/pro/pro01a-point.txt": b"\xff"},
    )
    texts = load_corpus("debatabase").texts
    assert {(text.sentences, text.motion, text.side, text.group) for text in texts} == {
        (tuple(prose("tram", 4)), "This House would build trams", "pro", "build trams junior"),
        (tuple(prose("car", 3)), "This House would build trams", "con", "build trams junior"),
        (tuple(prose("child", 2)), "Build trams (Junior)", "pro", "build trams junior"),
        (tuple(prose("jam", 2)), "Tax jam", "pro", "tax jam"),
    }
    assert {text.title for text in texts} == {"A title"}
    [rebuttal] = load_corpus("debatabase-rebuttals").texts
    assert (rebuttal.sentences, rebuttal.side, rebuttal.group) == (
        tuple(prose("bus", 2)),
        "con",
        "build trams junior",
    )


def test_rewordings_of_a_debate_are_grouped():
    texts = [
        Text("1", ("Trams need rails.",), "Build trams"),
        Text("2", ("Rails carry trams, trams need rails.",), "Lay rails"),
        Text("3", ("Jam rots teeth.",), "Tax jam"),
        Text("4", ("Owls hunt mice.",), "Save owls"),
    ]
    assert list(motion_groups(texts, []).values()) == ["build trams", "build trams", "save owls", "tax jam"]


def test_the_fifty_lowest_hashes_are_reserved():
    motions = [f"Motion {number}" for number in range(60)]
    reserved = reserved_motions(Corpus("x", tuple(Text(motion, CLEAN, motion) for motion in motions * 2)))
    digests = {motion: hashlib.sha256(motion.encode()).hexdigest() for motion in motions}
    assert len(reserved) == 50
    assert max(map(digests.get, reserved)) < min(map(digests.get, digests.keys() - reserved))
