import json

import pytest

from tests.browser import chromium_page
from tests.cli.running import parsed, refusal, run
from tests.speeches.speeches import BENEFITS, HARMS

PATTERNS = ("--extractor", "patterns")
SCRIPT = "<script>alert(1)</script>"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))


@pytest.fixture
def sources(tmp_path):
    folder = tmp_path / "sources"
    folder.mkdir()
    (folder / "harms.txt").write_text("\n".join(HARMS))
    (folder / "benefits.txt").write_text("\n".join(BENEFITS))
    return folder


def test_it_works_at_once_on_the_examples():
    done = run("speech", "THW ban smoking", "--side", "for", "--explain", *PATTERNS)
    assert done.stdout.startswith("For: THW ban smoking\n\nHealth\n")
    for part in (
        "Extractor: patterns",
        "1. Motion analysis",
        "4. Ordering",
        "Dropped, supports the other side",
    ):
        assert part in done.stdout
    assert "these are the examples" in done.stderr


def test_json_lines_and_the_census(sources):
    (sources / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    (sources / "blank.txt").write_text("\n")
    options = ("--sources", sources, "--format", "jsonl", "--explain", *PATTERNS)
    done = run("speech", "Resolved: gambling should be banned", "--side", "against", *options)
    paragraphs = parsed(done.stdout)
    assert {paragraph["value"] for paragraph in paragraphs} == {"employment", "happiness", "crime"}
    assert {paragraph["extractor"] for paragraph in paragraphs} == {"patterns"}
    cited = {(each["text"], each["source"]) for paragraph in paragraphs for each in paragraph["sentences"]}
    assert cited == {(text, str(sources / "benefits.txt")) for text in BENEFITS}
    for part in (
        f"skipped {sources / 'broken.pdf'}",
        "Read 2 files",
        "no text in 1",
        "is thin",
        "Motion analysis",
    ):
        assert part in done.stderr


def test_the_output_never_replaces_a_source(sources):
    target = sources / "harms.txt"
    assert "would replace" in refusal(
        "speech", "THW ban gambling", "--side", "for", "--sources", sources, "-o", target
    )
    assert target.read_text() == "\n".join(HARMS)


def test_a_missing_source_is_named(tmp_path):
    message = refusal(
        "speech", "THW ban gambling", "--side", "for", "--sources", tmp_path / "gone", *PATTERNS
    )
    assert "gone" in message


def test_text_stays_text_in_the_page(sources, tmp_path):
    hostile = f"Gambling causes poverty and {SCRIPT} misery <img src=x onerror=alert(2)> for all."
    record = {"id": f"</li>{SCRIPT}", "sentences": [hostile]}
    (sources / "<b>cards.jsonl").write_text(json.dumps(record))
    motion, page_file = f'THW ban gambling, which "OR" NEAR(</title>{SCRIPT}', tmp_path / "speech.html"
    options = ("--sources", sources, "-o", page_file, "--explain", "--paragraphs", "9", *PATTERNS)
    run("speech", motion, "--side", "for", *options)
    with chromium_page() as page:
        page.goto(page_file.as_uri())
        assert page.title() == page.inner_text("h1") == f"For: {motion}"
        assert hostile in page.locator(".quote").all_inner_texts()
        assert f"{sources}/<b>cards.jsonl#</li>{SCRIPT}. Chosen as it says" in page.inner_text("main")
        assert page.locator("script, img, b").count() == 0
        page.click("summary:has-text('supports the other side')")
        assert page.get_by_text(BENEFITS[0]).is_visible()
