"""The screen "Draft my speech". Most tests edit the draft in the saved file, as drafting is slow."""

import io
import zipfile

import msgspec
import pytest

from ordering.speeches import wording
from ordering.speeches.draft import Draft
from tests.workbench.using import (
    PHONE,
    SOURCES,
    alert,
    as_file,
    assert_time_is_the_servers,
    button,
    choose,
    drag,
    expect,
    exported,
    fill_speech_form,
    first_of,
    focused,
    go_to,
    hold,
    keys,
    open_saved,
    options,
    part,
    said,
    sentence,
    sentences,
    tab_to,
    visiting,
)

ONE, TWO, SPARE = "Paragraph 1", "Paragraph 2", "Spare sentences"


@pytest.fixture
def editor(page):
    open_saved(page)
    go_to(page, "Draft my speech")
    return page


def test_a_draft_quotes_the_files_and_the_notes_in_context(page):
    fill_speech_form(page)
    page.get_by_role("textbox", name="Length").fill("9:30")
    page.get_by_role("checkbox", name="rebuttal").check()
    page.get_by_role("textbox", name="Notes").fill("Gambling causes poverty in seaside towns.")
    files = [as_file(each.name, each.read_text()) for each in SOURCES]
    page.locator("#speech-file").set_input_files([*files, as_file("broken.pdf", "%PDF-1.4 and no more")])
    expect(part(page, "Chosen files").get_by_role("listitem")).to_have_count(3)
    with page.expect_response("**/v1/speech") as response:
        button(page, "Draft the speech").click()
    answer, asked = response.value.json(), response.value.request.post_data_json
    assert (asked["minutes"], asked["side"], asked["rebuttal"]) == (9.5, "for", True)

    expect(page.locator("#draft-title")).to_be_focused()
    for number, paragraph in enumerate(answer["draft"]["paragraphs"], 1):
        assert sentences(page, f"Paragraph {number}") == [each["text"] for each in paragraph["sentences"]]
    assert sentences(page, "Their point 1") == [each["text"] for each in answer["rebuttal"][0]["rebuts"]]
    expect(page.locator("#speech-notices")).to_contain_text("of 9:30")
    expect(page.locator("#speech-notices")).to_contain_text("broken.pdf")
    expect(page.locator("#speech-editor")).to_contain_text("notes.txt")
    expect(page.locator("#speech-clock b")).to_have_text(wording.duration(answer["minutes"]))
    quoted, first = answer["draft"]["paragraphs"][0]["sentences"][0], sentence(page, ONE, 0)
    first.get_by_text(f"{quoted['source']}, {quoted['place']}").click()
    assert (
        first.locator("blockquote").inner_text()
        == f"{quoted['before']} {quoted['text']} {quoted['after']}".strip()
    )
    expect(page.locator("#speech-editor textarea:not([aria-label^=Heading])")).to_have_count(0)


def test_a_draft_shows_its_download_and_can_be_cancelled(page):
    go_to(page, "Draft my speech")
    for fault, field in (("Give the motion", "Motion"), ("Choose some files", "Notes")):
        button(page, "Draft the speech").click()
        expect(alert(page)).to_contain_text(fault)
        page.get_by_role("textbox", name=field).fill("This House would ban cars")
    held = hold(page, "**/v1/speech")
    page.route(
        "**/v1/models", lambda route: route.fulfill(json={"speech": {"megabytes": 469, "downloaded": 120}})
    )
    button(page, "Draft the speech").click()
    assert "extractor" not in first_of(page, held).request.post_data_json
    expect(page.locator("#speech-task")).to_contain_text("120 of 469 MB")
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/v1/speech")):
        button(page, "Cancel").click()
    expect(page.locator("#speech-task")).to_be_empty()
    expect(button(page, "Draft the speech")).to_be_focused()


def test_menus_remove_swap_add_and_move_and_all_is_undone(editor):
    page = editor
    (a, b, *rest), two, spare = before = [sentences(page, name) for name in (ONE, TWO, SPARE)]
    choose(options(page, ONE, 0), "Remove")
    assert (sentences(page, ONE), sentences(page, SPARE)) == ([b, *rest], [a, *spare])
    choose(options(page, ONE, 0), "Swap")
    button(page.get_by_role("dialog"), spare[0]).click()
    assert (sentences(page, ONE), sentences(page, SPARE)) == ([spare[0], *rest], [b, a, *spare[1:]])
    button(page, f"Add a quotation: {TWO}").click()
    button(page.get_by_role("dialog"), a).click()
    choose(options(page, ONE, 0), "Move to")
    button(page.get_by_role("dialog"), TWO).click()
    choose(options(page, TWO, -1), "Move up")
    assert (sentences(page, ONE), sentences(page, TWO)) == (rest, [*two, spare[0], a])
    assert_time_is_the_servers(page)

    choose(options(page, TWO, -1), "Mark as the other side's")
    assert (sentences(page, TWO), sentences(page, "Their point 2")) == ([*two, spare[0]], [a])
    speech, rebuttal = exported(page).decode().split("## Rebuttal")
    assert a not in speech
    assert f"*They may say:* {a}" in rebuttal
    choose(button(page, "Options for paragraph 2"), "Remove this paragraph")
    assert sentences(page, SPARE)[: len(two)] == two
    assert_time_is_the_servers(page)
    for _ in range(7):
        button(page, "Undo").click()
    assert [sentences(page, name) for name in (ONE, TWO, SPARE)] == before
    expect(part(page, "Their point 2")).to_have_count(0)


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_sentences_are_dragged_within_and_between_paragraphs(browser, server, touch):
    with visiting(browser, server, **(PHONE if touch else {})) as page:

        def move(name, at, side, target):
            grip = sentence(page, name, at).locator(".grip")
            grip.evaluate("element => element.scrollIntoView({ block: 'center' })")
            drag(grip, target, side, touch=touch)

        open_saved(page)
        go_to(page, "Draft my speech")
        (a, b, *rest), (c, *two), spare = (sentences(page, name) for name in (ONE, TWO, SPARE))
        move(ONE, 0, "below", sentence(page, ONE, 1))
        assert sentences(page, ONE) == [b, a, *rest]
        move(TWO, 0, "above", sentence(page, ONE, len(rest) + 1))
        assert (sentences(page, ONE)[-2], sentences(page, TWO)) == (c, two)
        if touch:
            options(page, ONE, 0).tap()
            page.get_by_role("menuitem", name="Remove").tap()
            assert sentences(page, SPARE) == [b, *spare]
            assert page.evaluate("document.documentElement.scrollWidth") <= 390
        else:
            button(page, "Add a paragraph").click()
            move(SPARE, 0, "inside", page.locator("#speech-body ol").last)
            assert page.locator("#speech-body ol").last.locator("p.writing").all_inner_texts() == spare[:1]
        assert_time_is_the_servers(page)


def test_by_keyboard_alone(page):
    tab_to(page, page.get_by_role("link", name="Draft my speech"))
    keys(page, "Enter")
    tab_to(page, button(page, "Try an example"))
    keys(page, "Enter")
    expect(focused(page)).to_have_text("This House would ban cars")
    (a, *one), two = sentences(page, ONE), sentences(page, TWO)

    keys(page, "Tab", "Control+a")
    page.keyboard.type("Clean air")
    tab_to(page, sentence(page, ONE, 0).locator(".grip"))
    keys(page, "Space", "End", "ArrowDown", "ArrowDown", "Space")
    assert (sentences(page, ONE), sentences(page, TWO)) == (one, [two[0], a, *two[1:]])
    expect(sentence(page, TWO, 1).locator(".grip")).to_be_focused()
    expect(said(page)).to_contain_text("Paragraph 2: now at place 2")
    keys(page, "Tab", "Enter")
    expect(sentence(page, TWO, 1).locator("mark")).to_be_visible()
    keys(page, "Tab", "Enter", "End", "Enter")
    assert (sentences(page, TWO), sentences(page, SPARE)[0]) == (two, a)
    expect(options(page, TWO, 1)).to_be_focused()

    tab_to(page, button(page, f"Add my words: {TWO}"))
    keys(page, "Enter")
    page.keyboard.type("Think about it.")
    tab_to(page, button(page, "Export"), "Shift+Tab")
    with page.expect_download() as download:
        keys(page, "Enter", "ArrowDown", "Enter")
    text = download.value.path().read_text()
    assert "## Clean air" in text
    assert "*Think about it.*" in text


def test_typing_is_one_step_and_the_time_follows_it(editor):
    page, clock = editor, editor.locator("#speech-clock .hint")
    before = int(clock.inner_text().split()[0])
    button(page, "Add a paragraph").click()
    page.keyboard.type("Why now")
    expect(clock).to_have_text(f"{before} words")  # a heading alone is not spoken
    button(page, "Add my words: Paragraph 3").click()
    assert_time_is_the_servers(page)
    page.get_by_placeholder("own words").last.press_sequentially("It cannot wait")
    expect(page.locator("#speech-body")).to_contain_text("Our last point: Why now.")
    expect(sentence(page, "Paragraph 3", 0)).to_contain_text("Your words")
    expect(clock).to_have_text(f"{before + 8} words")
    button(page, "Undo").click()
    assert sentences(page, "Paragraph 3") == [""]
    button(page, "Redo").click()

    page.get_by_role("spinbutton", name="words a minute").fill("40")
    expect(page.locator("#speech-clock")).to_contain_text("too long")
    assert_time_is_the_servers(page)
    page.get_by_role("checkbox", name="Add an opening").uncheck()
    expect(page.locator("#speech-body")).not_to_contain_text("We support the motion")
    assert_time_is_the_servers(page)


def test_the_pages_wording_is_the_librarys(page):
    texts = ["one\x1ctwo\x85three", "no\ufeffbreak\xa0here\u3000too", " 中文没有空格。 ", "a  ,"]
    headings = ["", "cost", "Is it fair?", "“Quoted.”", "two words", "x", "y", "z"]
    drafts = [
        {
            "motion": motion,
            "side": side,
            "signposts": signposts,
            "pace": 120,  # an odd count of words then takes a whole number of seconds and a half
            "paragraphs": [
                {"heading": heading, "sentences": [{"text": text} for text in texts[: at % 5]]}
                for at, heading in enumerate(headings * 2)
            ][:count],
        }
        for motion, side in (("ban cars,", "for"), ("eBay is fair", "against"), ("Should we?", "for"))
        for signposts in (True, False)
        for count in (0, 1, 2, 3, 16)
    ]
    found = page.evaluate(
        """async (drafts) => {
          const { closing, countWords, duration, lead, opening } = await import("./speech/wording.js");
          return drafts.map((draft) => [
            countWords(draft), duration(countWords(draft) / draft.pace), opening(draft), closing(draft),
            draft.paragraphs.map((each) => lead(draft, each)).filter(Boolean),
          ]);
        }""",
        drafts,
    )
    for draft, each in zip(msgspec.convert(drafts, list[Draft]), found, strict=True):
        words = wording.count_words(draft)
        leads = [lead for lead, _ in wording.spoken_paragraphs(draft) if lead]
        assert each == [
            words,
            wording.duration(words / 120),
            wording.opening(draft),
            wording.closing(draft),
            leads,
        ]


def test_word_and_paper_have_the_edited_speech_and_its_sources(editor):
    import pypdfium2

    page = editor
    removed, kept = sentences(page, ONE)[:2]
    choose(options(page, ONE, 0), "Remove")
    page.get_by_role("textbox", name="Heading of paragraph 1").fill("What it costs")
    with zipfile.ZipFile(io.BytesIO(exported(page, "Word"))) as archive:
        word = (archive.read("word/document.xml") + archive.read("word/footnotes.xml")).decode()
    page.evaluate("() => { window.print = () => (document.title = 'printed'); }")
    choose(button(page, "Export"), "Print")
    expect(page).to_have_title("printed")
    sheets = pypdfium2.PdfDocument(page.pdf())
    paper = " ".join(" ".join(each.get_textpage().get_text_bounded() for each in sheets).split())
    for text in (word, paper):
        assert removed not in text
        for wanted in (kept, "What it costs", "harms.txt, line", "They may say:"):
            assert wanted in text
    assert "Spare sentences" not in paper


def test_drafting_again_keeps_the_edited_draft(editor):
    page, heading = editor, editor.get_by_role("textbox", name="Heading of paragraph 1")
    heading.fill("Hours of work")
    button(page, "Change motion or sources").click()
    page.get_by_role("textbox", name="Motion").fill("This House would ban whaling")
    button(page, "Draft it again").click()
    expect(alert(page)).to_contain_text("No speech")
    expect(heading).to_have_value("Hours of work")
    page.get_by_role("textbox", name="Motion").fill("This House would outlaw gambling")
    button(page, "Draft it again").click()
    expect(page.locator("#draft-title")).to_have_text("This House would outlaw gambling")
    expect(heading).not_to_have_value("Hours of work")
    page.reload()
    button(page, "Go back").click()
    page.get_by_role("dialog").get_by_role("button").first.click()
    expect(heading).to_have_value("Hours of work")
