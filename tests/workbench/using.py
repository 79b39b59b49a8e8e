"""The real server, and what a user sees and does on its page."""

import json
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser import fresh_page
from tests.cli.running import running
from tests.needs import ROOT

SAVED = Path(__file__).parent / "format-1" / "work.json"
SOURCES = [
    ROOT / "examples" / "sources" / name for name in ("gambling-harms-briefing.md", "let-people-bet.md")
]
TEXT = (ROOT / "examples" / "gambling.txt").read_text().splitlines()
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": True, "has_touch": True}

_DESKTOP = {"viewport": {"width": 1200, "height": 1100}}
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`the page broke its policy: ${event.violatedDirective} ${event.blockedURI}`);
})"""


def expect(subject):
    from playwright.sync_api import expect  # so that the tests skip if it is absent

    return expect(subject)


class Server(ExitStack):
    def __init__(self, home):
        super().__init__()
        self._home, self._port = home, 0
        self.start()

    def start(self):
        """Start it, after `close` on the port that it had."""
        process = self.enter_context(running("serve", "--port", self._port, ORDERING_HOME=str(self._home)))
        self.address = process.stdout.readline().strip()
        assert self.address, process.stderr.read()
        self._port = urlsplit(self.address).port


@contextmanager
def visiting(browser, server, script="", **options):
    """Yield the page in a new profile. A request to another origin, or a breach of the policy, fails the test."""
    asked = []
    with fresh_page(browser, **{"offline": False, "reduced_motion": "reduce", **_DESKTOP, **options}) as page:
        page.context.on("request", lambda request: asked.append(request.url))
        page.context.add_init_script(f"{_REPORT_VIOLATIONS};{script}")
        page.goto(server.address)
        yield page
    elsewhere = [url for url in asked if not url.removeprefix("blob:").startswith(server.address)]
    assert not elsewhere, elsewhere


def call(page, path, body):
    response = page.request.post(urlsplit(page.url)._replace(path=path, fragment="").geturl(), data=body)
    assert response.ok, response.text()
    return response


def button(page, name, **options):
    return page.get_by_role("button", name=name, **options)


def choose(opener, item):
    opener.click()
    opener.page.get_by_role("menuitem", name=item).click()


def alert(page):
    return page.get_by_role("alert")


def said(page):
    return page.locator("#announcements")


def focused(page):
    return page.locator(":focus")


def go_to(page, screen):
    page.get_by_role("link", name=screen).click()
    expect(page.get_by_role("heading", name=screen)).to_be_visible()


def as_file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def downloaded(page, action):
    with page.expect_download() as download:
        action()
    return download.value.path().read_bytes()


def saved_work(page):
    return json.loads(downloaded(page, lambda: choose(button(page, "Your work"), "Save to a file")))


def open_saved(page, file=SAVED):
    page.locator("#work-file").set_input_files(file)
    expect(said(page)).to_contain_text("Opened")


def hold(page, pattern):
    """Return the list that gathers the requests to `pattern`, which wait until they are let go."""
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def first_of(page, held):
    while not held:
        page.wait_for_timeout(20)
    return held.pop(0)


def tab_to(page, target, key="Tab"):
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{key} does not reach {target}")


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def drag(handle, target, side, *, touch=False, midway=lambda: None):
    """Drag by real input events, until the row is on that `side` of `target`: "above", "below" or "inside"."""
    page, handle = handle.page, handle.element_handle()
    target, session = target.element_handle(), page.context.new_cdp_session(page)

    def point(element, share):
        box = element.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] * share}

    def send(kind, at):
        if touch:
            points = [] if kind == "End" else [at]
            session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        else:
            page.mouse.move(**at)
            {"Start": page.mouse.down, "Move": lambda: None, "End": page.mouse.up}[kind]()

    has_arrived = """(target, side) => {
      const place = { above: [target.previousElementSibling], below: [target.nextElementSibling] };
      return (place[side] ?? [...target.children]).some((row) => row?.matches(".gap"));
    }"""
    start = point(handle, 0.5)
    send("Start", start)
    for step in (20, 30, 40):
        send("Move", start | {"x": start["x"] + step})
    for turn in range(300):
        at = point(target, {"above": 0.1, "inside": 0.5, "below": 0.9}[side])
        send("Move", at | {"x": at["x"] + turn % 2})
        page.wait_for_timeout(60)  # the library looks under the pointer every 50 ms
        if target.evaluate(has_arrived, side):
            break
    else:
        raise AssertionError("the row did not get there")
    midway()
    send("End", at)
    expect(page.locator(".dragged")).to_have_count(0)


def rows(page):
    return page.locator("#order-proposed .step")


def row(page, sentence):
    return page.locator(f'#order-proposed .step[data-item="{sentence}"]')


def shown_order(page):
    """Return the sentences' indices as they stand, by the numbers that they show."""
    return [int(each) - 1 for each in rows(page).locator(".number").all_inner_texts()]


def settled(page):
    expect(page.locator("#order-rank")).to_have_text("Best order")
    return shown_order(page)


def choices(page):
    return page.locator(".chip").all_inner_texts()


def order_text(page, lines=TEXT):
    page.get_by_role("textbox", name="Your text").fill("\n".join(lines))
    button(page, "Put it in order").click()
    expect(page.locator("#order-form")).to_be_hidden()
    return settled(page)


def best(page, sentences=TEXT, **pins):
    return call(page, "/v1/order", {"sentences": sentences, **pins}).json()["order"]


def fill_speech_form(page, motion="This House would ban gambling"):
    go_to(page, "Draft my speech")
    page.get_by_role("textbox", name="Motion").fill(motion)
    page.get_by_text("More options").click()
    page.get_by_role("radio", name="Quick").check()


def part(page, name):
    return page.get_by_role("list", name=name, exact=True)


def sentences(page, name):
    """Return what one list of the speech says."""
    words = part(page, name).locator(".said > p.writing, textarea")
    return words.evaluate_all("all => all.map((each) => each.value ?? each.textContent)")


def sentence(page, name, at):
    return part(page, name).get_by_role("listitem").nth(at)


def options(page, name, at):
    return button(sentence(page, name, at), "Options for")


def exported(page, kind="Markdown"):
    return downloaded(page, lambda: choose(button(page, "Export"), kind))


def assert_time_is_the_servers(page):
    words, time = (page.locator(f"#speech-clock {each}").inner_text() for each in (".hint", "b"))
    text = exported(page).decode()
    assert f"\n{words}: about {time} at " in text, (words, time, text)
