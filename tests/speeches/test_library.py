"""`ordering.speech`, and the command as its client."""

import re
from pathlib import Path

import pytest

import ordering
from tests.cli.running import parsed, refusal, run
from tests.speeches.speeches import EXAMPLES, HARMS

MOTION = "THW ban gambling"
COMMAND = ("speech", MOTION, "--side", "for", "--extractor", "patterns")
POLISH = "Gambling causes addiction in Łódź and Gdańsk."


@pytest.fixture(autouse=True)
def workplace(tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("\n".join(HARMS))


def draft(**options):
    usual = {"motion": MOTION, "side": "for", "sources": ["notes.txt"], "extractor": "patterns"}
    return ordering.speech(**usual | options)


def texts(paragraphs):
    return [sentence["text"] for paragraph in paragraphs for sentence in paragraph["sentences"]]


@pytest.mark.parametrize(("format", "explain"), [("text", False), ("text", True), ("html", True)])
def test_the_command_prints_what_the_library_renders(format, explain):
    draft(sources=EXAMPLES)  # the page counts the files that were new to the index
    made = draft(sources=EXAMPLES, paragraphs=2, sentences=4)
    options = ["--sources", EXAMPLES, "--paragraphs", 2, "--sentences", 4, "--format", format]
    assert len(texts(made.paragraphs)) == 8
    assert run(*COMMAND, *options, *["--explain"] * explain).stdout == made.render(format, explain=explain)


def test_the_attributes_are_what_the_command_writes_as_json_lines():
    made = draft()
    done = run(*COMMAND, "--sources", "notes.txt", "--format", "jsonl")
    assert done.stdout == made.render("jsonl")
    assert parsed(done.stdout) == made.paragraphs
    assert {paragraph["signature"] for paragraph in made.paragraphs} == {made.signature}
    assert made.shortfall in done.stderr
    assert made.render(explain=True).endswith(made.explanation())
    assert repr(made) == "<ordering.Speech for 'THW ban gambling'>"


def test_sources_may_be_one_path_or_any_iterable():
    expected = draft().paragraphs
    assert texts(expected)
    for sources in ("notes.txt", Path("notes.txt"), {"notes.txt"}, Path().glob("*.txt")):
        assert draft(sources=sources).paragraphs == expected


def test_a_given_model_is_used_and_left_open(monkeypatch):
    with ordering.load("tests.methods.simple:Alphabetical") as model, monkeypatch.context() as patch:
        patch.setattr(model, "close", lambda: pytest.fail("the caller's model was closed"))
        assert draft(model=model).signature.startswith(model.signature)


def test_a_value_dictionary_of_ones_own():
    Path("own.toml").write_text('[thrift]\nsign = 1\nsuppresses = ["debt"]\n')
    assert [paragraph["value"] for paragraph in draft(values="own.toml").paragraphs] == ["thrift"]


def test_no_evidence_is_no_error_and_nothing_is_printed(capfd):
    made = draft(motion="THW ban zoos")
    assert made.paragraphs == []
    assert made.shortfall.startswith("No speech")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"motion": None}, "the motion must be a string"),
        ({"motion": "THW"}, "names no subject"),
        ({"motion": "zoos " * 201}, "the limit is 1,000"),
        ({"side": "pro"}, 'side must be "for" or "against"'),
        ({"sources": []}, "name a source"),
        ({"sources": "gone.txt"}, "gone.txt is not a file"),
        ({"sources": None}, "sources must be paths or corpus names"),
        ({"sources": b"notes.txt"}, "sources must be paths or corpus names"),
        ({"sources": [["notes.txt"]]}, "sources must be paths or corpus names"),
        ({"sources": "blank.txt"}, "the sources hold no sentences"),
        ({"extractor": "best"}, "unknown extractor"),
        ({"method": "best"}, "unknown method"),
        ({"method": "arguments"}, "name only one of them"),
        ({"minutes": 0}, "minutes must be a number from 0.25 to 20"),
        ({"minutes": float("nan")}, "minutes must be a number"),
        ({"pace": "fast"}, "pace must be a number"),
        ({"paragraphs": 0}, "paragraphs must be a whole number from 1 to 20"),
        ({"sentences": 21}, "sentences must be a whole number from 1 to 20"),
        ({"sentences": "3"}, "sentences must be a whole number"),
        ({"values": "gone.toml"}, "gone.toml: there is no such file"),
        ({"values": {"health": 1}}, "values must be the path"),
        ({"encoding": "klingon"}, "unknown encoding"),
        ({"encoding": 1250}, "unknown encoding"),
        ({"model": None}, "model"),
    ],
)
def test_a_bad_argument_is_refused(options, message):
    Path("blank.txt").write_text("\n")
    with pytest.raises(ordering.InputError, match=re.escape(message)):
        draft(**options)


@pytest.mark.parametrize("format", ["pdf", None, ["text"]])
def test_a_bad_format_is_refused(format):
    with pytest.raises(ordering.InputError, match="unknown format"):
        draft().render(format)


def test_the_command_reads_the_encoding_that_it_is_given():
    Path("notes.txt").write_text(POLISH, encoding="cp1250")
    options = ("--sources", "notes.txt", "--format", "jsonl", "--encoding")
    assert texts(parsed(run(*COMMAND, *options, "cp1250").stdout)) == [POLISH]
    assert texts(parsed(run(*COMMAND, *options, "cp1252").stdout)) == [misread(POLISH)]
    assert "unknown encoding 'cp125'" in refusal(*COMMAND, *options, "cp125")


@pytest.mark.parametrize("just_written", [False, True])  # the index then goes by its hash, not by its dates
def test_another_encoding_does_not_reuse_the_indexed_text(just_written, monkeypatch, caplog):
    monkeypatch.setattr("ordering.speeches.sources._is_recent", lambda status: just_written)
    Path("notes.txt").write_text(POLISH, encoding="cp1250")
    assert texts(draft().paragraphs) == [misread(POLISH)]
    assert "read as Windows-1252" in caplog.text
    assert texts(draft(encoding="cp1250").paragraphs) == [POLISH]
    with pytest.raises(ordering.InputError, match="hold no sentences"):
        draft(encoding="utf-8")
    assert texts(draft(encoding="cp1250").paragraphs) == [POLISH]
    # A new set of sources starts as a copy of this index.
    Path("more.txt").write_text("Bees dance.")
    assert texts(draft(sources=["notes.txt", "more.txt"]).paragraphs) == [misread(POLISH)]


def misread(text):
    return text.encode("cp1250").decode("cp1252")
