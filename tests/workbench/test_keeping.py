"""Nothing typed is lost: reloads, restarts, failed requests, two tabs, and the saved file."""

import json

from tests.workbench.using import (
    SAVED,
    SOURCES,
    TEXT,
    Server,
    alert,
    as_file,
    best,
    button,
    choices,
    choose,
    downloaded,
    expect,
    fill_speech_form,
    go_to,
    open_saved,
    options,
    order_text,
    part,
    rows,
    said,
    saved_work,
    sentences,
    settled,
    shown_order,
    visiting,
)

NO_STORAGE = """
Storage.prototype.setItem = IDBFactory.prototype.open = () => { throw new DOMException("", "QuotaExceededError"); };
"""


def field(page, name):
    return page.get_by_role("textbox", name=name)


def with_files_in_place(work):
    """Return saved work without its files' ids, which change when it is opened."""
    work = json.loads(json.dumps(work))
    contents = work.pop("files")
    for file in filter(None, [work["orderForm"]["file"], *work["speechForm"]["files"]]):
        file["id"] = contents[file["id"]]
    return work


def test_a_reload_keeps_fields_files_results_and_the_steps_to_undo(page):
    start = order_text(page)
    choose(button(page, "Options for sentence 1"), "Lock last")
    chosen = settled(page)
    button(page, "Change the text").click()
    field(page, "Motion").press_sequentially("This Hou")
    fill_speech_form(page)
    page.get_by_role("radio", name="Against").check()
    field(page, "Length").fill("2:")
    page.locator("#speech-file").set_input_files(SOURCES)
    expect(said(page)).to_contain_text("Added 2 files")

    page.reload()
    expect(field(page, "Length")).to_have_value("2:")
    button(page, "Draft the speech").click()
    expect(alert(page)).to_contain_text("Give a length")
    field(page, "Length").fill("1")
    button(page, "Draft the speech").click()
    expect(page.locator("#speech-body")).to_contain_text("Against the motion")
    expect(page.locator("#speech-body")).to_contain_text("let-people-bet.md")
    button(page, "Add my words: Paragraph 1").click()
    page.keyboard.type("Half a thou")

    page.reload()
    expect(field(page, "Your words")).to_have_value("Half a thou")
    go_to(page, "Order my text")
    expect(field(page, "Your text")).to_have_value("\n".join(TEXT))
    expect(field(page, "Motion")).to_have_value("This Hou")
    assert (shown_order(page), choices(page)) == (chosen, ["1 comes last"])
    button(page, "Undo").click()
    assert settled(page) == start


def test_work_goes_on_across_a_restart_of_the_server(browser, tmp_path):
    with Server(tmp_path) as server, visiting(browser, server) as page:
        order_text(page)
        server.close()
        choose(button(page, "Options for sentence 1"), "Lock first")
        expect(alert(page)).to_contain_text("The server did not answer")
        choose(button(page, "Options for sentence 3"), "Lock last")
        expect(page.locator("#order-rank")).to_have_text("Not ordered")
        server.start()
        page.reload()
        assert settled(page) == best(page, first=0, last=2)


def test_each_failed_request_can_be_tried_again(page):
    def failing_once(path, action):
        busy = {"error": "16 such requests are waiting; try again in a moment", "field": None}
        page.route(f"**{path}", lambda route: route.fulfill(status=503, json=busy), times=1)
        action()
        expect(alert(page)).to_contain_text("16 such requests are waiting")
        with page.expect_response(lambda response: response.url.endswith(path) and response.ok):
            button(page, "Try again").click()
        expect(alert(page)).to_have_count(0)

    field(page, "Your text").fill("\n".join(TEXT))
    failing_once("/v1/read", button(page, "Put it in order").click)
    settled(page)
    failing_once("/v1/order", lambda: choose(button(page, "Options for sentence 1"), "Lock first"))
    assert settled(page) == best(page, first=0)
    go_to(page, "Draft my speech")
    failing_once("/v1/speech", button(page, "Try an example").click)
    text = downloaded(
        page, lambda: failing_once("/v1/export", lambda: choose(button(page, "Export"), "Markdown"))
    )
    assert sentences(page, "Paragraph 1")[0] in text.decode()


def test_two_tabs_share_the_work_and_neither_undoes_the_other(page):
    open_saved(page)
    go_to(page, "Draft my speech")
    other = page.context.new_page()
    other.goto(page.url)
    field(page, "Heading of paragraph 1").fill("From the first")
    expect(field(other, "Heading of paragraph 1")).to_have_value("From the first")
    field(other, "Heading of paragraph 2").fill("From the second")
    expect(field(page, "Heading of paragraph 2")).to_have_value("From the second")
    other.close()
    page.reload()
    expect(field(page, "Heading of paragraph 1")).to_have_value("From the first")
    expect(field(page, "Heading of paragraph 2")).to_have_value("From the second")


def test_without_storage_it_warns_works_and_saves(browser, server):
    with visiting(browser, server, NO_STORAGE) as page:
        order_text(page)
        expect(alert(page)).to_contain_text("not keeping all of your work")
        go_to(page, "Draft my speech")
        page.locator("#speech-file").set_input_files(as_file("a.txt", "Kept."))
        expect(button(page, "Remove a.txt")).to_be_visible()
        work = json.loads(downloaded(page, button(page, "Save to a file").click))
        assert (work["arrangement"]["sentences"], list(work["files"].values())) == (TEXT, ["S2VwdC4="])


def test_damaged_storage_loses_only_its_own_part(page):
    order_text(page)
    page.evaluate("""localStorage.setItem("ordering-workbench:1:arrangement", '{"sentences": 3}')""")
    page.reload()
    expect(field(page, "Your text")).to_have_value("\n".join(TEXT))
    expect(rows(page)).to_have_count(0)


def test_clearing_asks_first_and_leaves_nothing(page):
    count_files = """() => new Promise((resolve) => {
      indexedDB.open("ordering-workbench").onsuccess = ({ target }) => {
        const counting = target.result.transaction("files").objectStore("files").count();
        counting.onsuccess = () => resolve(counting.result);
      };
    })"""
    open_saved(page)
    choose(button(page, "Your work"), "Clear everything")
    page.keyboard.press("Escape")
    expect(rows(page)).not_to_have_count(0)
    assert page.evaluate(count_files) == 2
    choose(button(page, "Your work"), "Clear everything")
    button(page, "Clear everything").click()
    expect(said(page)).to_contain_text("Cleared")
    assert (page.evaluate("localStorage.length"), page.evaluate(count_files)) == (0, 0)
    expect(field(page, "Your text")).to_have_value("")
    assert "gambling" not in page.locator("main").text_content().lower()


def test_a_file_of_format_1_opens_whole(page):
    """Never change that file: users have files like it."""
    work = json.loads(SAVED.read_bytes())
    open_saved(page)
    assert with_files_in_place(saved_work(page)) == with_files_in_place(work)

    assert (shown_order(page), choices(page)) == (
        work["arrangement"]["order"],
        ["3 comes first", "4 follows 5"],
    )
    expect(page.locator("#order-rank")).to_have_text("Order 2 of 3")
    page.get_by_role("combobox", name="Which one?").select_option(index=1)
    expect(page.locator(".chip")).to_have_text(["1 comes last"])
    go_to(page, "Draft my speech")
    draft = work["speech"]["draft"]
    lists = {
        "Paragraph 1": draft["paragraphs"][0]["sentences"],
        "Paragraph 2": draft["paragraphs"][1]["sentences"],
        "Their point 1": draft["rebuttal"][0]["rebuts"],
        "Spare sentences": draft["candidates"],
    }
    for name, listed in lists.items():
        assert sentences(page, name) == [each["text"] for each in listed]
    expect(field(page, "Your words")).to_have_value("Ask yourself who pays for all this.")
    expect(button(page, "Go back")).to_be_visible()
    button(page, "Change motion or sources").click()
    expect(field(page, "Notes")).to_have_value(work["speechForm"]["notes"])
    expect(part(page, "Chosen files")).to_contain_text("harms.txt")


def test_a_bad_file_says_why_and_a_good_one_asks_before_it_replaces(page):
    def changed(*path, to):
        work = place = json.loads(SAVED.read_bytes())
        for key in path[:-1]:
            place = place[key]
        place[path[-1]] = to
        return json.dumps(work)

    files = json.loads(SAVED.read_bytes())["files"]
    bad = [
        ("is not work that was saved", "Cars are loud."),
        ("is not work that was saved", "null"),
        ("was saved by a newer version", changed("format", to=2)),
        ("is damaged", SAVED.read_text()[:2000]),
        ("is damaged", changed("arrangement", "order", to=[0, 0, 1, 2, 3])),
        ("is damaged", changed("arrangement", "choices", "last", to=2)),
        ("is damaged", changed("speech", "draft", "paragraphs", 0, "sentences", to=[None])),
        ("is damaged", changed("speech", "draft", "pace", to=0)),
        ("is damaged", changed("files", to={})),
        ("is damaged", changed("files", to={key: text[:8] for key, text in files.items()})),
    ]
    open_saved(page)
    go_to(page, "Draft my speech")
    choose(options(page, "Paragraph 1", 0), "Remove")
    before, edited = saved_work(page), sentences(page, "Paragraph 1")
    for number, (cause, text) in enumerate(bad):
        page.locator("#work-file").set_input_files(as_file(f"{number}.json", text))
        expect(alert(page)).to_contain_text(f"{number}.json {cause}")
    page.locator("#work-file").set_input_files(SAVED)
    button(page, "Cancel").click()
    assert saved_work(page) == before
    page.locator("#work-file").set_input_files(SAVED)
    button(page, "Replace my work").click()
    expect(part(page, "Paragraph 1").get_by_role("listitem")).to_have_count(len(edited) + 1)
