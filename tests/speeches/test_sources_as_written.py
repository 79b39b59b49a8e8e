"""Headings, bullets, citation marks and hard sentences, under both methods."""

import io

import pytest
from docx import Document

import ordering
from ordering.readers.sections import section_under
from ordering.speeches.quotability import spoken
from ordering.speeches.words import base_of
from tests.speeches.speeches import need_models, said

BAN = "This House would ban gambling"
# None of these says by its own words which side it is on.
PRO = ["Gambling shops stand next to the schools", "Gambling runs all night on every phone"]
CON = ["Gambling has gone on for centuries", "Gambling shops fill empty high streets"]
DEBT, CRIME, JOBS = (
    "Gambling causes debt in poor homes.",
    "Gambling increases crime in towns.",
    "Gambling creates jobs.",
)


@pytest.fixture(params=["patterns", "arguments"])
def draft(request, tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    options = {"extractor": "patterns"} if request.param == "patterns" else need_models()

    def made(content, side, motion=BAN, name="notes.md"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return set(said(ordering.speech(motion, side, tmp_path / name, paragraphs=9, **options)))

    return made


def bullets(texts):
    return "".join(f"- {text}\n" for text in texts)


def word_file():
    document = Document()
    for heading, texts in (("Arguments for", PRO), ("Arguments against", CON)):
        document.add_heading(heading, 1)
        document.add_heading("Places", 2)
        for text in texts:
            document.add_paragraph(text, "List Bullet")
    document.save(stream := io.BytesIO())
    return stream.getvalue()


LAYOUTS = {
    "headings.md": f"# Gambling\n## For\n### Places\n{bullets(PRO)}## Against\n{bullets(CON)}",
    "typed.txt": f"PROP:\n{bullets(PRO)}\nOPP (our side)\n{bullets(CON)}\nTo do\n- Gambling figures from the library\n",
    "lines.txt": "\n".join(["For", *PRO, "Against", *CON]),
    "labels.txt": "\n".join([*(f"For: {text}" for text in PRO), *(f"Against: {text}" for text in CON)]),
    "counterpoint.md": f"# The case for a ban\n{bullets(PRO)}## Counterpoint\n{bullets(CON)}",
    "subject.md": f"## The case against gambling\n{bullets(PRO)}## The case for gambling\n{bullets(CON)}",
    "page.html": "".join(
        f"<h2>{heading}</h2><ul>{''.join(f'<li>{text}</li>' for text in texts)}</ul>"
        for heading, texts in (("For", PRO), ("Against", CON))
    ),
    "notes.docx": word_file(),
}


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_side_gets_what_stands_under_its_heading(draft, name):
    assert draft(LAYOUTS[name], "for", name=name) == set(PRO)
    assert draft(LAYOUTS[name], "against", name=name) == set(CON)


def test_notes_on_the_opposite_motion_are_turned_round(draft):
    notes = f"# Motion: ban gambling\n## For\n{bullets(PRO)}## Against\n{bullets(CON)}"
    assert draft(notes, "for", "THW allow gambling") == set(CON)


def test_pros_and_cons_may_be_those_of_the_thing_to_be_banned(draft):
    assert draft(f"## Pros\n{bullets([JOBS, CON[0]])}## Cons\n{bullets([DEBT, CRIME])}", "for") == {
        DEBT,
        CRIME,
    }


@pytest.mark.parametrize(
    "notes",
    [f"## Facts\n{bullets([DEBT, CRIME])}## Myths\n- {JOBS}\n", f"Myth: {JOBS}\n\nFact: {DEBT}\n\n{CRIME}\n"],
)
def test_a_myth_is_not_quoted(draft, notes):
    assert (draft(notes, "for"), draft(notes, "against")) == ({DEBT, CRIME}, set())


def test_bullets_short_sentences_and_cited_ones_are_evidence(draft):
    notes = bullets(
        [
            "Gambling kills",
            "Gambling causes debt in poor homes.[3]",
            "Gambling increases crime [12] in towns.",
        ]
    )
    assert draft(notes, "for") == {"Gambling kills", DEBT, CRIME}


@pytest.mark.parametrize(
    ("text", "side"),
    [
        ("Gambling harms children whose parents lose the rent.", "for"),
        ("Gambling causes lasting damage and illness.", "for"),
        ("A ban on gambling harms the families of addicts.", "against"),
        ("Neither gambling nor betting creates jobs.", "for"),
        ("Gambling does not cause crime.", "against"),
        ("Although gambling creates jobs, gambling causes debt and misery.", "for"),
    ],
)
def test_a_hard_sentence_goes_to_its_side_alone(draft, text, side):
    assert {each: draft(text, each) for each in ("for", "against")} == {
        "for": set(),
        "against": set(),
        side: {text},
    }


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("2. Arguments in favour", "for"),
        ("REASONS NOT TO:", "against"),
        ("Why it's a bad idea", "harms"),
        ("Common misconceptions", "myth"),
        ("Myth 2: bats are blind", "plain"),
        ("Myths and facts", "plain"),
        ("For and against", "plain"),
        ("For families", None),
        ("Notes for Thursday", None),
        ("Information for parents", None),
        ("No smoking signs", None),
    ],
)
def test_what_a_heading_announces(heading, kind):
    section = section_under(heading)
    assert (section and section.kind) == kind


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-\xa0It kills.", "It kills."),
        ("It kills.[3][4]", "It kills."),
        ("It kills (Health Survey, 2019, p. 4).", "It kills."),
        ("It kills,² and fast.[citation needed]", "It kills, and fast."),
        ("It takes 5 m² (In 2019 it took less).", None),
        ("It said that [it] kills [sic] [t]he old.", None),
    ],
)
def test_only_citation_marks_leave_the_spoken_text(text, expected):
    assert spoken(text) == (expected or text)


@pytest.mark.parametrize("words", ["human humane", "moral morale", "quit quite", "bar bare"])
def test_a_final_e_that_makes_another_word_is_kept(words):
    assert len(set(map(base_of, words.split()))) == 2
