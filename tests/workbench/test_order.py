"""The screen "Order my text"."""

import pytest

from tests.shipped import shipped
from tests.workbench.using import (
    PHONE,
    TEXT,
    alert,
    as_file,
    best,
    button,
    call,
    choices,
    choose,
    downloaded,
    drag,
    expect,
    first_of,
    focused,
    hold,
    keys,
    order_text,
    row,
    rows,
    said,
    settled,
    shown_order,
    tab_to,
    visiting,
)

WRAPPED = "the cars are loud and they smell of the\nfumes that come out of the pipes and\nmake all of the people sick"
REPORT = (
    "# Harbour\n\nA storm hit the pier. Nobody was hurt.\n\nWork starts soon. It is slow. Boats must wait.\n"
)

RANDOM_CHANGES = """async () => {
  const { NO_CHOICES, asPins, carriedOver, locked, placed, tied } = await import("./order/choices.js");
  let seed = 1;
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const steps = [];
  for (let size = 2; size <= 6; size++) {
    const texts = [..."abcdefg"];
    let now = { order: [...Array(size).keys()], choices: NO_CHOICES };
    for (let turn = 0; turn < 40; turn++) {
      const [sentence, at, kind] = [below(size), below(size), below(4)];
      const above = kind < 2 ? now.order.filter((each) => each !== sentence)[at - 1] ?? null : undefined;
      if (kind < 2) now = placed(now, sentence, at);
      else if (kind === 2) now = locked(now, sentence, below(2) ? "first" : "last");
      else if (at) now = tied(now, now.order[at - 1], now.order[at]);
      const longer = carriedOver(now.choices, texts.slice(0, size), texts.slice(0, size + 1).reverse());
      const drop = kind < 2 && { sentence, above, isLast: at === size - 1 };
      steps.push({ order: now.order, pins: asPins(now.choices), longer: asPins(longer), drop });
    }
  }
  return steps;
}"""


def test_the_proposal_stands_beside_the_original_with_its_reasons(page):
    answer = call(page, "/v1/order", {"sentences": TEXT, "explain": True}).json()
    order_text(page)
    assert rows(page).locator(".writing").all_inner_texts() == answer["sentences"] != TEXT
    assert page.locator("#order-original .writing").all_inner_texts() == TEXT
    sure = [f"{each['probability']:.0%} sure" for each in answer["explanation"]["reasons"]]
    assert page.locator(".why summary b").all_inner_texts() == sure
    page.locator(".why summary").first.click()
    expect(page.locator(".why").first.get_by_text("For:")).to_be_visible()
    original, proposed = (page.locator(each).bounding_box() for each in (".original", ".proposed"))
    assert original["x"] + original["width"] < proposed["x"]

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    button(page, "Copy").click()
    expect(said(page)).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == answer["sentences"]
    assert downloaded(page, button(page, "Download").click).decode().splitlines() == answer["sentences"]


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
def test_a_drop_is_a_choice_and_the_rest_is_ordered_around_it(browser, server, touch):
    with visiting(browser, server, **(PHONE if touch else {})) as page:

        def move(sentence, side, other):
            page.locator("#order-choices").evaluate("element => scrollTo(0, element.offsetTop - 50)")
            drag(
                row(page, sentence).locator(".grip" if touch else ".writing"),
                row(page, other),
                side,
                touch=touch,
            )
            return settled(page)

        a, b, c, d, e = order_text(page)
        order = move(e, "above", a)
        assert (order, choices(page)) == (best(page, first=e), [f"{e + 1} comes first"])
        below, passed, above = order[1:4]
        order = move(below, "below", above)
        assert order == best(page, first=e, blocks=[[above, below]], before=[[passed, below]])
        order = move(e, "below", order[-1])
        assert choices(page) == [f"{below + 1} follows {above + 1}", f"{e + 1} comes last"]
        assert order == best(page, last=e, blocks=[[above, below]], before=[[passed, below]])
        expect(page.locator("#toast")).to_contain_text(f"This replaces “{e + 1} comes first”")

        getattr(button(page, "Remove all"), "tap" if touch else "click")()
        assert (settled(page), choices(page)) == ([a, b, c, d, e], [])
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_a_drop_stays_even_against_the_models_firm_view(page):
    steps = [f"Step {number} is to stir the pot." for number in range(1, 9)]
    assert order_text(page, steps) == list(range(8))
    assert best(page, steps, blocks=[[5, 1]]).index(1) < 5  # a tie alone would let it spring back
    choose(button(page, "Options for sentence 2"), "Put after")
    button(page.get_by_role("dialog"), "Step 6").click()
    assert settled(page) == [0, 2, 3, 4, 5, 1, 6, 7]
    button(page, "Remove the choice: 2 follows 6").click()
    assert settled(page) == list(range(8))


def test_by_keyboard_alone(page):
    tab_to(page, page.get_by_role("textbox", name="Your text"))
    page.keyboard.insert_text("\n".join(TEXT))
    tab_to(page, button(page, "Put it in order"))
    keys(page, "Enter")
    expect(focused(page)).to_have_text("Proposed order")
    a, b, c, _, _ = start = settled(page)

    grip = button(page, f"Move sentence {a + 1}")
    tab_to(page, grip)
    keys(page, "Space", "End")
    expect(said(page)).to_contain_text("place 5 of 5")
    keys(page, "Escape")
    assert (shown_order(page), choices(page)) == (start, [])
    keys(page, "Space", "ArrowDown", "ArrowDown", "Space")
    assert settled(page) == best(page, blocks=[[c, a]], before=[[b, a]])
    expect(grip).to_be_focused()
    expect(said(page)).to_contain_text(f"Sentence {a + 1} follows {c + 1}.")

    keys(page, "Control+z")
    assert (settled(page), choices(page)) == (start, [])
    tab_to(page, button(page, f"Options for sentence {b + 1}"))
    keys(page, "Enter", "End", "Enter")
    assert settled(page) == best(page, last=b)
    expect(button(page, f"Options for sentence {b + 1}")).to_be_focused()
    tab_to(page, button(page, "Remove the choice"), "Shift+Tab")
    keys(page, "Enter")
    assert settled(page) == start
    expect(focused(page)).to_have_text("Proposed order")


def test_buttons_tie_lock_and_place_and_each_can_be_undone(page):
    a, b, c, d, e = start = order_text(page)
    button(page, f"Tie: sentences {d + 1} and {e + 1}").click()
    choose(button(page, f"Options for sentence {d + 1}"), "Lock first")
    locked = settled(page)
    assert locked[:2] == [d, e]  # what is tied comes along
    choose(button(page, f"Options for sentence {a + 1}"), "Put after")
    button(page.get_by_role("dialog"), TEXT[d]).click()
    expect(page.locator(".chip")).to_have_text([f"{d + 1} comes first", f"{a + 1} follows {d + 1}"])
    button(page, "Undo").click()
    assert settled(page) == locked
    button(page, "Untie").click()
    button(page, "Unlock").click()
    assert (settled(page), choices(page)) == (start, [])
    button(page, "Undo").click()
    assert settled(page) == best(page, first=d)
    button(page, "Redo").click()
    assert settled(page) == [a, b, c, d, e]


def test_choices_never_contradict_each_other_and_a_drop_stays(page):
    steps = page.evaluate(RANDOM_CHANGES)

    def record(size, chosen):
        sentences = [f"Point {letter} stands." for letter in "abcdefg"[:size]]
        return {"sentences": sentences, **chosen}

    records = [record(len(each["order"]), each["pins"]) for each in steps]
    records += [record(len(each["order"]) + 1, each["longer"]) for each in steps]
    answers = call(page, "/v1/order", records).json()
    assert [each for each in answers if "error" in each] == []
    assert max(min(len(each["pins"]["blocks"]), len(each["pins"]["before"])) for each in steps) >= 3
    for step, answer in zip(steps, answers, strict=False):
        for order in (step["order"], answer["order"]) if step["drop"] else ():
            at = order.index(step["drop"]["sentence"])
            if step["drop"]["isLast"]:
                assert at == len(order) - 1
            else:
                assert (order[at - 1] if at else None) == step["drop"]["above"]


def test_a_change_shows_at_once_and_a_late_answer_is_dropped(page):
    *_, d, e = order_text(page)
    held = hold(page, "**/v1/order")
    choose(button(page, f"Options for sentence {e + 1}"), "Lock first")
    late = first_of(page, held)
    assert shown_order(page)[0] == e
    assert "top" not in late.request.post_data_json
    choose(button(page, f"Options for sentence {d + 1}"), "Lock first")
    first_of(page, held).continue_()
    settled(page)
    late.fulfill(response=call(page, "/v1/order", late.request.post_data_json))
    wanted = best(page, first=d)
    assert (settled(page), choices(page)) == (wanted, [f"{d + 1} comes first"])


def test_an_answer_during_a_drag_does_not_take_the_row_away(page):
    a, b, c, d, e = order_text(page)
    held = hold(page, "**/v1/order")
    choose(button(page, f"Options for sentence {e + 1}"), "Lock first")

    def answer():
        first_of(page, held).continue_()
        settled(page)

    drag(row(page, a).locator(".grip"), row(page, c), "below", midway=answer)
    assert shown_order(page) == [e, b, c, a, d]
    assert choices(page) == [f"{e + 1} comes first", f"{a + 1} follows {c + 1}"]


def test_alternatives_are_the_servers(page):
    start = order_text(page)
    others = call(page, "/v1/order", {"sentences": TEXT, "top": 3}).json()["alternatives"]
    for rank, each in enumerate(others, 2):
        button(page, "Next best order").click()
        expect(page.locator("#order-rank")).to_have_text(f"Order {rank} of 10")
        assert shown_order(page) == each["order"]
    expect(page.get_by_text("Differs from the best order").first).to_be_visible()
    button(page, "Previous order").click()
    assert shown_order(page) == others[0]["order"]
    button(page, "Undo").click()
    assert settled(page) == start


def test_choices_outlive_an_edit_of_the_text(page):
    order_text(page)
    choose(button(page, "Options for sentence 1"), "Lock last")
    button(page, "Change the text").click()
    longer = ["Nobody plans to lose.", *TEXT]
    assert order_text(page, longer) == best(page, longer, last=1)
    assert choices(page) == ["2 comes last"]


def test_a_model_shows_its_download_and_its_failure(page):
    def listing(state, downloaded, error=None):
        entry = {"name": "neural", "state": state, "error": error, "megabytes": 90, "downloaded": downloaded}
        return {
            "default": "lite",
            "models": [entry | {"name": "lite", "state": "ready", "megabytes": 0}, entry],
        }

    start = order_text(page)
    page.route("**/v1/models/neural", lambda route: route.fulfill(json=listing("loading", 30)))
    held = hold(page, "**/v1/models")
    page.get_by_role("combobox", name="Model").select_option("neural")
    expect(page.locator("#model-task")).to_contain_text("30 of 90 MB")
    first_of(page, held).fulfill(json=listing("failed", 30, "the disk is full"))
    expect(alert(page)).to_contain_text("The disk is full.")
    expect(page.get_by_role("combobox", name="Model")).to_have_value("lite")
    assert settled(page) == start


def test_another_model_orders_again_and_keeps_the_choices(page):
    expected = shipped("neural").order(TEXT, last=0, explain=True)
    order_text(page)
    choose(button(page, "Options for sentence 1"), "Lock last")
    with page.expect_response("**/v1/order?model=neural"):
        page.get_by_role("combobox", name="Model").select_option("neural")
    assert settled(page) == expected.order
    expect(page.locator(".why b").first).to_have_text(
        f"{expected.explanation.reasons[0].probability:.0%} sure"
    )


def test_a_dropped_file_with_several_texts(page):
    files = "text => { const data = new DataTransfer(); data.items.add(new File([text], 'report.md')); return data; }"
    page.dispatch_event("#order-form", "drop", {"dataTransfer": page.evaluate_handle(files, REPORT)})
    expect(rows(page)).to_have_count(2)
    page.get_by_text("Left out: 1 heading").click()
    expect(page.locator("#order-reading")).to_contain_text("Harbour")
    expect(page.locator("#order-reading")).not_to_contain_text("--verbose")
    choose(button(page, "Options for sentence 2"), "Lock first")
    for label, count in ((2, 5), (1, 3), (0, 2)):
        page.get_by_role("combobox", name="Which one?").select_option(index=label)
        expect(rows(page)).to_have_count(count)
        assert choices(page) == (["2 comes first"] if label == 0 else [])


def test_it_asks_when_lines_could_be_prose_and_offers_to_split_paragraphs(page):
    page.get_by_role("textbox", name="Your text").fill(WRAPPED)
    for answer, count in (("Each line is a sentence", 3), ("They run on", 1)):
        button(page, "Put it in order").click()
        button(page, answer).click()
        expect(rows(page)).to_have_count(count)
        button(page, "Change the text").click()
    assert len(order_text(page, [" ".join(TEXT[:2]), " ".join(TEXT[2:])])) == 2
    button(page, "Split into sentences").click()
    expect(rows(page)).to_have_count(5)


def test_input_that_cannot_be_ordered_says_why_and_keeps_the_result(page):
    button(page, "Put it in order").click()
    expect(alert(page)).to_contain_text("Paste some text")
    button(page, "Try an example").click()
    start = settled(page)
    button(page, "Change the text").click()
    page.get_by_role("textbox", name="Your text").fill("\n".join(f"Room {at} is warm." for at in range(301)))
    button(page, "Put it in order").click()
    expect(alert(page)).to_contain_text("301")
    page.locator("#order-file").set_input_files(as_file("broken.pdf", "%PDF-1.4 and no more"))
    expect(alert(page)).to_contain_text("broken.pdf")
    button(page, "Remove broken.pdf").click()
    assert page.get_by_role("textbox", name="Your text").input_value().startswith("Room 0")
    assert shown_order(page) == start
