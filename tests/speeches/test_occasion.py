"""Length, rebuttal, and the formats."""

import json
import re
import zipfile
from pathlib import Path

import pytest
from docx import Document
from markdown_it import MarkdownIt

import ordering
from tests.cli.running import parsed, refusal, run
from tests.speeches.speeches import EXAMPLES, said

MOTION = "THW ban gambling"
COMMAND = ("speech", MOTION, "--side", "for", "--extractor", "patterns", "--sources", EXAMPLES)
HOSTILE = "Gambling causes <b>debt</b> & *ruin* at [home](http://example.org)."


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def draft(**options):
    return ordering.speech(MOTION, "for", EXAMPLES, extractor="patterns", **options)


@pytest.mark.parametrize(("minutes", "pace"), [(0.5, 140), (1, 140), (1, 200), (2, 140)])
def test_minutes_set_the_length(minutes, pace):
    made = draft(minutes=minutes, pace=pace)
    assert made.minutes == len(" ".join(said(made)).split()) / pace
    assert 0.7 * minutes <= made.minutes <= minutes
    assert made.shortfall is None


def test_the_evidence_is_called_thin_only_when_it_is():
    assert len(said(draft())) < 21
    assert draft().shortfall is None
    assert re.fullmatch(r"The evidence is thin.*: \d:\d\d of 15:00\.", draft(minutes=15).shortfall)


def test_the_explanations_totals_add_up():
    explanation = draft(minutes=1).explanation()
    looked, quoted, dropped = map(
        int, re.search(r"Of (\d+) .* quotes (\d+) and drops (\d+)", explanation).groups()
    )
    assert (quoted, looked) == (len(said(draft(minutes=1))), quoted + dropped)
    assert sum(map(int, re.findall(r"(?m)^Dropped, .*: (\d+)$", explanation))) == dropped


def test_a_rebuttal_follows_the_speech_with_the_other_sides_points():
    records = parsed(run(*COMMAND, "--rebuttal", "--format", "jsonl").stdout)
    assert records[:3] == draft().paragraphs
    assert [bool(record.get("rebuts")) for record in records] == [False] * 3 + [True] * 3
    [crime] = (record for record in records[3:] if record["value"] == "crime")
    assert all("let-people-bet" in each["source"] or "cards" in each["source"] for each in crime["rebuts"])
    assert crime["sentences"]


def test_a_place_leads_to_its_sentence():
    for each in (sentence for paragraph in draft().paragraphs for sentence in paragraph["sentences"]):
        if each["place"]:
            line = Path(each["source"]).read_text().splitlines()[int(each["place"].removeprefix("line ")) - 1]
            assert each["text"].split()[0] in line


def test_a_word_file_has_each_source_in_a_footnote():
    run(*COMMAND, "-o", "speech.docx")
    made, body = draft(), " ".join(each.text for each in Document("speech.docx").paragraphs)
    assert all(text in body for text in said(made))
    with zipfile.ZipFile("speech.docx") as archive:
        document, notes = (archive.read(f"word/{name}.xml").decode() for name in ("document", "footnotes"))
    cited = dict(re.findall(r'<w:footnote w:id="(\d+)">.*?preserve"> (.*?)</w:t>', notes))
    sources = [each["source"] for paragraph in made.paragraphs for each in paragraph["sentences"]]
    marks = re.findall(r'footnoteReference w:id="(\d+)"', document)
    assert all(cited[mark].startswith(source) for mark, source in zip(marks, sources, strict=True))


def test_a_suffix_chooses_markdown_or_is_refused():
    run(*COMMAND, "-o", "speech.md")
    assert Path("speech.md").read_text() == draft().render("markdown")
    assert ".docx" in refusal(*COMMAND, "-o", "speech.pdf")


def test_an_edited_draft_is_rendered_with_its_text_as_text():
    edited = json.loads(json.dumps(draft().to_dict()))
    assert ordering.Speech.from_dict(edited).render() == draft().render()
    edited["paragraphs"][0]["sentences"] += [
        {"text": HOSTILE, "source": "<i>a</i>"},
        {"text": "So \x07 vote."},
    ]
    made = ordering.Speech.from_dict(edited)
    page = MarkdownIt("commonmark").render(made.render("markdown"))
    assert "&lt;b&gt;debt&lt;/b&gt; &amp; *ruin* at [home]" in page
    assert "<em>So \ufffd vote.</em>" in page
    Path("speech.docx").write_bytes(made.to_docx())
    assert any(HOSTILE in each.text for each in Document("speech.docx").paragraphs)


@pytest.mark.parametrize(
    ("given", "message"), [({"format": 2}, "upgrade"), ({"motion": "X"}, "side"), ([], "object")]
)
def test_what_is_not_a_draft_is_refused(given, message):
    with pytest.raises(ordering.InputError, match=message):
        ordering.Speech.from_dict(given)
