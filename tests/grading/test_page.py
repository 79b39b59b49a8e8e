"""The judges' page in real Chromium, opened from a file with the network off."""

import json
from dataclasses import replace

import pytest

from ordering.errors import InputError
from ordering.grading.answers import read_all, read_answers
from ordering.grading.study import StudyText, System
from tests.browser import chromium_page, fresh_page
from tests.cli.running import run
from tests.grading.judging import (
    Hand,
    arrange,
    grade_all,
    heading,
    kept,
    load,
    open_study,
    order_all,
    paragraph,
    press,
    rows,
    save,
    start,
    text_shown,
)
from tests.grading.studies import FORMAT_1, GARDEN, small
from tests.report.fixtures import HOSTILE

STUDY = small()
ONE = replace(STUDY, texts=STUDY.texts[2:])
SHOWN = tuple(GARDEN[place] for place in ONE.texts[0].shown)
PHONE = {"viewport": {"width": 390, "height": 560}, "is_mobile": True, "has_touch": True}
CHOICE = "Which answers do you want?"


@pytest.fixture(scope="module")
def browser():
    with chromium_page() as first:
        yield first.context.browser


@pytest.fixture
def page(browser):
    with fresh_page(browser) as made:
        yield made


def shown(*places):
    return tuple(SHOWN[place] for place in places)


def finished():
    return json.loads(next((FORMAT_1 / "answers").glob("*script-B*")).read_bytes())


def centre(page, selector, place):
    box = page.locator(selector).nth(place).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_round_trip_into_the_report(page, tmp_path):
    kettle, chant, garden = STUDY.texts
    keys = {paragraph(kettle, kettle.orders[0]): 2}
    keys |= {paragraph(text, text.orders[0]): 1 for text in (chant, garden)}
    keys |= {paragraph(chant, chant.orders[1]): 3, paragraph(garden, garden.orders[1]): 4}
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_study(page, STUDY, tmp_path)
    for judge, wrong, due in (("script A", [], 5), ("script B", ["garden"], 3)):
        start(page, judge)
        order_all(page, STUDY, wrong)
        assert page.is_disabled("#grading .back")  # the first part is closed
        seen = grade_all(page, keys.get)
        assert len(seen) == len(set(seen)) == due
        path = save(page, tmp_path / "answers")
        assert page.input_value("#copy") == path.read_text(encoding="utf-8")
        press(page, "Change judge")
    assert requests == [(tmp_path / "page.html").as_uri()]
    results = json.loads(run("grade", "report", tmp_path, "--json").stdout)
    assert [list(method["counts"].values()) for method in results["methods"]] == [[3, 2, 0, 0], [0, 2, 2, 1]]
    assert (results["agreement"]["orders"], results["agreement"]["alpha"]) == (3, 1)


def test_mouse_and_keyboard(page, tmp_path):
    open_study(page, ONE, tmp_path)
    start(page, "script")
    assert rows(page) == SHOWN
    for key in ("Tab", "ArrowUp", "ArrowDown", "ArrowDown"):
        page.keyboard.press(key)
    assert rows(page) == shown(1, 2, 0, 3, 4)
    assert page.get_attribute(":focus", "aria-label") == f"3 of 5: {SHOWN[0]}"
    assert page.text_content("#moved") == "Now 3 of 5."
    page.keyboard.press("Home")
    assert rows(page) == SHOWN
    for source, target, expected in ((0, 3, shown(1, 2, 3, 0, 4)), (4, 0, shown(4, 1, 2, 3, 0))):
        end = centre(page, "#sentences p", target)
        page.mouse.move(*centre(page, "#sentences p", source))
        page.mouse.down()
        page.mouse.move(*end, steps=3)
        page.mouse.up()
        assert rows(page) == expected
    page.locator(".down").first.click()
    page.reload()
    assert rows(page) == shown(1, 4, 2, 3, 0)


def test_a_finger_on_a_phone(browser, tmp_path):
    with fresh_page(browser, viewport={"width": 320, "height": 560}, is_mobile=True, has_touch=True) as page:
        open_study(page, ONE, tmp_path)
        start(page, "script " + "w" * 60)
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        screen = page.context.new_cdp_session(page)

        def swipe(selector, source, target):
            (x, top), (_, bottom) = centre(page, selector, source), centre(page, selector, target)
            for kind, y in (("touchStart", top), ("touchMove", (top + bottom) / 2), ("touchMove", bottom)):
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

        page.locator(".up").nth(1).tap()
        assert rows(page) == shown(1, 0, 2, 3, 4)
        swipe(".grip", 0, 2)
        page.wait_for_selector(".dragged", state="detached")
        assert rows(page) == shown(0, 2, 1, 3, 4)
        swipe("#sentences p", 3, 1)  # only scrolls
        assert rows(page) == shown(0, 2, 1, 3, 4)


def test_a_drag_to_the_edge_scrolls_a_long_text(browser, tmp_path):
    with fresh_page(browser, viewport={"width": 800, "height": 280}) as page:
        open_study(page, ONE, tmp_path)
        start(page, "script")
        page.mouse.move(*centre(page, ".grip", 0))
        page.mouse.down()
        page.mouse.move(100, 275)
        page.wait_for_selector("#sentences li:last-child.dragged")
        page.mouse.up()
        assert rows(page) == shown(1, 2, 3, 4, 0)


def test_a_reload_keeps_the_place_and_the_grades(page, tmp_path):
    open_study(page, ONE, tmp_path)
    start(page, "script")
    order_all(page, ONE)
    press(page, "Next")
    assert heading(page) == "Order 1 of 2"  # a grade is needed
    page.get_by_text("Poor", exact=True).click()
    press(page, "Next")
    assert page.locator("input:checked").count() == 0
    page.keyboard.press("4")
    before = page.text_content("#paragraph")
    page.reload()
    assert (heading(page), page.text_content("#paragraph")) == ("Order 2 of 2", before)
    assert page.get_attribute("input:checked", "value") == "unacceptable"
    press(page, "Back")
    assert page.get_attribute("input:checked", "value") == "poor"
    assert page.is_hidden("#no-storage")


def test_judges_and_studies_do_not_mix(page, tmp_path):
    open_study(page, ONE, tmp_path / "one")
    start(page, "script A")
    arrange(page, GARDEN)
    press(page, "Change judge")
    start(page, " Script  a")
    assert "Someone has started under that name" in page.inner_text("#problem")
    start(page, "script B")
    assert rows(page) == SHOWN
    open_study(page, STUDY, tmp_path / "other")
    assert (heading(page), page.inner_text("#known")) == ("Sentence order study", "")
    start(page, "script A")
    assert heading(page) == "Text 1 of 3"
    tab = page.context.new_page()
    tab.goto((tmp_path / "one" / "page.html").as_uri())
    press(tab, "Continue as script A")
    assert rows(tab) == GARDEN


def test_two_tabs_of_one_judge_stay_in_step(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    start(page, "script")
    tab = page.context.new_page()
    tab.goto(page.url)
    press(tab, "Continue as script")
    tab.dblclick("#ordered")  # which skips no text
    page.get_by_role("heading", name="Text 2 of 3").wait_for()
    assert heading(tab) == "Text 2 of 3"
    assert rows(page) == rows(tab)


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('forbidden'); }})",
        "Storage.prototype.setItem = () => { throw new Error('full'); }",
    ],
    ids=["forbidden", "full"],
)
def test_without_storage_it_warns_and_a_saved_file_carries_on(page, tmp_path, fault):
    page.add_init_script(fault)
    open_study(page, ONE, tmp_path)
    assert page.is_visible("#no-storage")
    start(page, "script")
    arrange(page, GARDEN)
    path = save(page, tmp_path, "Save for later")
    with pytest.raises(InputError, match="is unfinished"):
        read_answers(path, ONE)
    page.reload()
    assert heading(page) == "Sentence order study"
    page.set_input_files("#file", path)
    page.wait_for_selector("#sentences li")
    assert rows(page) == GARDEN


def test_damaged_answers_are_refused(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    for change in ({"study": "other"}, {"grades": finished()["grades"][1:], "step": 0}):
        page.reload()
        load(page, finished() | change)
        assert "That file is damaged" in page.inner_text("#problem")
    load(page, finished())
    page.evaluate("Object.keys(localStorage).forEach((key) => localStorage.setItem(key, '{'))")
    page.reload()
    assert "gone or damaged" in page.inner_text("#problem")


def test_format_1_opens_whole(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    for path in (FORMAT_1 / "answers").iterdir():
        page.set_input_files("#file", path)
        assert save(page, tmp_path).read_text(encoding="utf-8") == path.read_text(encoding="utf-8")
        page.press("#leave", "Enter")


@pytest.mark.parametrize("zoom", [1, 1.5])
def test_a_double_tap_on_next_leaves_the_next_grade_alone(browser, tmp_path, zoom):
    with fresh_page(browser, **PHONE) as page:
        open_study(page, STUDY, tmp_path)
        load(page, finished() | {"step": 0})
        hand = Hand(page, touch=True)
        hand.screen.send("Emulation.setPageScaleFactor", {"pageScaleFactor": zoom})
        x, y = hand.aim("#grading .primary")
        hand.tap(x, y)
        hand.tap(x + 6, y - 4, after=0.12)
        assert kept(page) == finished() | {"step": 1}


@pytest.mark.parametrize("touch", [True, False], ids=["finger", "mouse"])
def test_the_second_of_a_double_tap_does_nothing_on_any_screen(browser, tmp_path, touch):
    def state():
        return heading(page), kept(page)

    def double(button, under):
        x, y = hand.aim(button)
        before = heading(page)
        hand.tap(x, y)
        once = state()
        assert once[0] != before
        # What lies there depends on the texts and the window, so the test puts something there.
        control = page.locator(under).first.element_handle()
        place = f"position: fixed; z-index: 9; margin: 0; left: {x - 20}px; top: {y - 20}px; width: 40px"
        control.evaluate("(element, style) => element.style = style", f"{place}; height: 40px")
        hand.tap(x + 3, y + 3, after=0.15, count=2)
        hand.tap(x, y, after=0.15, count=3)
        assert state() == once, button
        control.evaluate("(element) => element.style = ''")

    with fresh_page(browser, **(PHONE if touch else {})) as page:
        open_study(page, ONE, tmp_path)
        hand = Hand(page, touch)
        page.fill("#name", "script")
        double("#start button", ".down")
        arrange(page, GARDEN)
        double("#ordered", "#close")
        double("#between .back", ".down")
        double("#leave", "#known button")
        double("#known button", "#ordered")
        double("#ordered", "#between .back")
        double("#close", "[value=poor]")
        page.keyboard.press("1")
        double("#grading .primary", "[value=poor]")
        double("#grading .back", "[value=poor]")
        double("#grading .primary", "#grading .back")
        page.keyboard.press("1")
        double("#grading .primary", "#done .back")
        double("#done .back", "#grading .back")
        for button in ("#use-kept", "#use-file"):
            page.press("#leave", "Enter")
            load(page, kept(page) | {"grades": [each | {"grade": "poor"} for each in kept(page)["grades"]]})
            double(button, "[value=acceptable]")


@pytest.mark.parametrize("touch", [True, False], ids=["finger", "mouse"])
def test_a_quick_judge_is_not_hindered(browser, tmp_path, touch):
    with fresh_page(browser, **(PHONE if touch else {})) as page:
        open_study(page, STUDY, tmp_path)
        load(page, finished() | {"step": 0})
        hand = Hand(page, touch)
        for _ in range(2):
            hand.tap(*hand.aim("[value=poor]"), after=0.1)
            hand.tap(*hand.aim("#grading .primary"), after=0.1)
        page.keyboard.press("1")
        hand.tap(*hand.aim("#grading .primary"), after=0.1)
        hand.tap(*hand.aim("#grading .primary"), after=0.6)
        assert heading(page) == "Thank you"
        assert [each["grade"] for each in kept(page)["grades"]] == ["poor", "poor", "perfect", "unacceptable"]


def test_a_slow_double_click_and_one_on_save(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    load(page, finished() | {"step": 2})
    hand = Hand(page, touch=False)
    hand.tap(*hand.aim("#grading .back"))
    hand.tap(*hand.aim("#grading .back"), after=0.8, count=2)
    assert heading(page) == "Order 2 of 4"
    page.evaluate("() => { window.saves = 0; HTMLAnchorElement.prototype.click = () => saves++; }")
    hand.tap(*hand.aim("#pause"))
    hand.tap(*hand.aim("#pause"), after=0.1, count=2)
    assert page.evaluate("saves") == 1


def test_a_held_key_acts_once(page, tmp_path):
    def hold(key):
        for _ in range(4):
            page.keyboard.down(key)
        page.keyboard.up(key)

    open_study(page, STUDY, tmp_path)
    load(page, finished() | {"step": 0})
    for focus, number in (("input:checked", 2), ("#grading .primary", 3), ("#grading .back", 2)):
        page.focus(focus)
        hold("Enter")
        assert heading(page) == f"Order {number} of 4"
    page.keyboard.down("2")
    page.keyboard.press("Enter")
    hold("2")
    assert kept(page) == finished() | {"step": 2}


@pytest.mark.parametrize("stray", ["background", "paragraph", "header", "tab"])
def test_the_grading_keys_work_wherever_the_focus_is(page, tmp_path, stray):
    wander = {
        "background": lambda: page.mouse.click(5, 300),
        "paragraph": lambda: page.click("#paragraph"),
        "header": lambda: save(page, tmp_path, "Save for later"),
        "tab": lambda: page.keyboard.press("Shift+Tab"),
    }[stray]
    open_study(page, STUDY, tmp_path)
    load(page, finished() | {"step": 0})
    wander()
    page.keyboard.press("3")
    page.keyboard.press("Enter")
    assert (heading(page), kept(page)["grades"][0]["grade"]) == ("Order 2 of 4", "poor")


def test_enter_goes_on_only_from_a_graded_order(page, tmp_path):
    open_study(page, ONE, tmp_path)
    start(page, "script")
    order_all(page, ONE)
    page.keyboard.press("Enter")
    assert heading(page) == "Order 1 of 2"
    page.keyboard.press("2")
    page.mouse.click(5, 300)
    page.keyboard.press("Enter")
    assert heading(page) == "Order 2 of 2"
    page.press("#grading .back", "Enter")
    page.keyboard.press("Enter")
    assert heading(page) == "Order 2 of 2"
    page.press("#leave", "Enter")
    page.locator("#name").press_sequentially("judge 14")
    assert page.input_value("#name") == "judge 14"


def test_a_file_that_would_undo_a_grade_is_the_judges_choice(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    load(page, finished())
    page.press("#done .back", "Enter")
    grade_all(page, lambda _: 1)
    newer = kept(page)
    for button, outcome in (("#use-kept", newer), ("#use-file", finished())):
        page.press("#leave", "Enter")
        load(page, finished())
        assert (heading(page), kept(page)) == (CHOICE, newer)
        assert "you lose 1 grade that" in page.inner_text("#choice")
        assert json.loads(save(page, tmp_path, "Save this browser’s answers first").read_bytes()) == newer
        page.press(button, "Enter")
        assert (heading(page), kept(page)) == ("Thank you", outcome)


def test_a_file_that_would_undo_an_order_is_the_judges_choice(page, tmp_path):
    open_study(page, ONE, tmp_path)
    start(page, "script")
    arrange(page, GARDEN)
    older = json.loads(save(page, tmp_path, "Save for later").read_bytes())
    assert set(older["orders"][0]) == {"text", "order"}
    for sentences in (GARDEN[::-1], SHOWN):  # moving everything back is work too
        arrange(page, sentences)
        page.press("#leave", "Enter")
        load(page, older)
        assert heading(page) == CHOICE
        assert "you lose the order of 1 text that" in page.inner_text("#choice")
        page.press("#use-kept", "Enter")
        assert rows(page) == sentences


def test_a_file_loads_unasked_only_if_it_holds_all_the_work(page, tmp_path):
    first, *rest = finished()["grades"]
    ungraded = [each | {"grade": None} for each in rest]
    ordered = finished() | {"step": 3, "grades": None}
    begun = finished() | {"step": 1, "grades": [first, *ungraded]}
    open_study(page, STUDY, tmp_path)
    start(page, "script B")
    for content, expected in (
        (ordered, "That was the last text"),
        (begun, "Order 2 of 4"),
        (ordered, CHOICE),
        (finished() | {"grades": [first | {"grade": "poor"}, *rest]}, CHOICE),  # further on, but not alike
        (finished(), "Thank you"),
        (finished(), "Thank you"),
        (begun, CHOICE),
    ):
        page.press("#leave", "Enter")
        load(page, content)
        assert heading(page) == expected
        if expected == CHOICE:
            page.press("#use-kept", "Enter")


def test_the_choice_follows_another_tab(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    load(page, finished() | {"step": 0})
    page.keyboard.press("4")
    page.keyboard.press("Enter")
    tab = page.context.new_page()
    tab.goto(page.url)
    load(tab, finished())
    page.keyboard.press("4")
    tab.get_by_text("you lose 2 grades").wait_for()
    tab.press("#use-kept", "Enter")
    assert tab.get_attribute("input:checked", "value") == "unacceptable"


def test_different_answers_never_share_a_file_name(page, tmp_path):
    page.clock.set_fixed_time("2031-02-03T04:05:06Z")
    open_study(page, STUDY, tmp_path)
    for judge in ("script B", "script.B"):
        load(page, finished() | {"judge": judge})
        save(page, tmp_path / "answers")
        page.press("#leave", "Enter")
    assert len(read_all([tmp_path / "answers"], STUDY)) == 2
    page.press("#known button", "Enter")
    page.press("#done .back", "Enter")
    grade_all(page, lambda _: 1)
    assert f"-{STUDY.id}-20310203T040506Z-" in save(page, tmp_path / "answers").name
    with pytest.raises(InputError, match="differ in 1 grade;"):
        read_all([tmp_path / "answers"], STUDY)


def test_a_judge_who_restores_nothing_can_still_answer(page, tmp_path):
    open_study(page, ONE, tmp_path)
    start(page, "script 中文 é 🙂")
    page.press("#ordered", "Enter")
    assert "You moved nothing in text 1." in page.inner_text("#untouched")
    page.press("#close", "Enter")
    assert page.is_visible("#nothing")
    answers = read_answers(save(page, tmp_path), ONE)
    assert (answers.judge, answers.restored) == ("script 中文 é 🙂", set())


def test_either_copy_of_a_repeated_sentence_may_come_first(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    restores = "(order) => isRestored({ text: 1, order })"
    orders = ([1, 3, 2, 0], [2, 3, 1, 0], [1, 2, 3, 0])
    assert [page.evaluate(restores, order) for order in orders] == [True, True, False]


def test_each_judge_gets_a_fair_sequence_of_their_own(page, tmp_path):
    open_study(page, STUDY, tmp_path)
    sequences = page.evaluate(
        """() => Array.from({ length: 2400 }, (_, count) => {
            const { judge, orders } = newAnswers(`judge ${count}`);
            const grades = blankGrades({ judge, orders: [{ text: 2, order: [2, 4, 1, 3, 0] }] });
            return `${orders.map(({ text }) => text)} ${grades[0].positions}`;
        })"""
    )
    counts = [sequences.count(each) for each in set(sequences)]
    assert len(counts) == 6 * 2
    assert 150 < min(counts) <= max(counts) < 250  # 200 each, give or take 14


def test_markup_stays_text_in_the_page_and_the_figure(page, tmp_path):
    markup = "</script><!--<script>alert(1)</script><i>$data"
    sentences = (*HOSTILE, "<!--<script>", markup)
    true = tuple(range(len(sentences)))
    text = StudyText(markup, markup, sentences, true[::-1], (true,) * 3)
    names = (markup, *HOSTILE[1:3])
    study = replace(STUDY, corpus="<i>", methods=tuple(System(name, name) for name in names), texts=(text,))
    open_study(page, study, tmp_path)
    start(page, markup)
    press(page, "Change judge")
    press(page, f"Continue as {markup}")
    assert page.text_content("#judge") == page.text_content("#ordering .motion bdi") == markup
    assert text_shown(page, study) == text
    order_all(page, study)
    assert page.text_content("#grading .motion bdi") == markup
    assert grade_all(page, lambda _: 1) == [" ".join(sentences)]
    assert (page.locator("script").count(), page.locator("img, i").count()) == (2, 0)
    assert save(page, tmp_path / "answers").name.startswith("answers-script-script-alert-1-")
    grade = json.loads(run("grade", "report", tmp_path, "--json").stdout)["grades"][0]
    assert grade["judge"] == grade["id"] == grade["method"] == markup
    page.goto((tmp_path / "figure3.svg").as_uri())
    assert set(names) <= set(page.locator("text").all_text_contents())
    assert page.locator("script, img, i, b, parsererror").count() == 0
