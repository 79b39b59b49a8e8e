"""Users' text stays text. Every test also fails on a breach of the policy, or a request to another origin."""

import json

import pytest

from tests.workbench.using import (
    SAVED,
    alert,
    as_file,
    button,
    choose,
    expect,
    go_to,
    open_saved,
    options,
    order_text,
    rows,
    visiting,
)

MARKUP = (
    """</textarea>"><img class=planted src=x onerror=alert(1)><script class=planted>alert(1)</script>&amp;"""
)
WORDS = {
    "text",
    "heading",
    "motion",
    "source",
    "place",
    "before",
    "after",
    "reason",
    "name",
    "notes",
    "shortfall",
}


def marked(value, key=None):
    if isinstance(value, dict):
        return {name: marked(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [MARKUP] if key == "warnings" else [marked(each, key) for each in value]
    return f"{MARKUP} {value}" if isinstance(value, str) and key in WORDS | {"sentences"} else value


def test_typed_markup_and_file_names_stay_text(page):
    lines = [f"She wrote {MARKUP} on the wall.", "Then <b class=planted>he</b> read it."]
    order_text(page, lines)
    assert sorted(rows(page).locator(".writing").all_inner_texts()) == lines
    page.locator("#order-file").set_input_files(as_file("<i class=planted>.pdf", "%PDF-1.4 and no more"))
    expect(alert(page)).to_contain_text("class=planted")
    expect(page.locator("#order-files")).to_contain_text("<i class=planted>.pdf")
    expect(page.locator(".planted")).to_have_count(0)


def test_markup_in_every_field_of_a_saved_file_stays_text(page):
    open_saved(page, as_file("work.json", json.dumps(marked(json.loads(SAVED.read_bytes())))))
    expect(rows(page).first).to_contain_text(MARKUP)
    go_to(page, "Draft my speech")
    choose(options(page, "Paragraph 1", 0), "Swap")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    for place in (
        "dialog",
        "#draft-title",
        "#speech-notices",
        ".source summary",
        ".context",
        "#sheet h2",
        "#sheet li",
    ):
        expect(page.locator(place).first).to_contain_text(MARKUP)
    expect(page.locator(".planted")).to_have_count(0)


def test_a_breach_of_the_policy_would_be_noticed(browser, server):
    with (
        pytest.raises(AssertionError),
        visiting(browser, server) as page,
        page.context.expect_event("weberror", lambda event: "broke its policy" in str(event.error)),
    ):
        button(page, "Your work").evaluate("element => element.setAttribute('style', 'color: red')")
