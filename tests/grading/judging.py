"""Works the judges' page as a judge would."""

import json
import time

from ordering.grading.design import write_study


def open_study(page, study, folder):
    write_study(study, folder)
    page.goto((folder / "page.html").as_uri())


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, judge):
    page.fill("#name", judge)
    page.keyboard.press("Enter")


def heading(page):
    return page.inner_text("section:not([hidden]) h1")


def rows(page):
    return tuple(page.locator("#sentences p").all_text_contents())


def text_shown(page, study):
    shown = sorted(rows(page))
    return next(text for text in study.texts if sorted(text.sentences) == shown)


def arrange(page, sentences):
    """By keyboard: each sentence in turn is sent to the end."""
    for done, sentence in enumerate(sentences):
        page.locator(".grip").nth(rows(page)[: len(sentences) - done].index(sentence)).focus()
        page.keyboard.press("End")


def order_all(page, study, wrong=()):
    for _ in study.texts:
        text = text_shown(page, study)
        arrange(page, text.sentences[::-1] if text.id in wrong else text.sentences)
        page.press("#ordered", "Enter")
    page.press("#close", "Enter")


def grade_all(page, key_for):
    """Returns the paragraphs that were shown. `key_for` gives each one's key, from 1 (perfect) to 4."""
    seen = []
    while heading(page).startswith("Order "):
        seen.append(page.text_content("#paragraph"))
        page.keyboard.press(str(key_for(seen[-1])))
        page.keyboard.press("Enter")
    return seen


def save(page, folder, button="Save answers"):
    with page.expect_download() as started:
        press(page, button)
    path = folder / started.value.suggested_filename
    started.value.save_as(path)
    return path


def paragraph(text, order):
    return " ".join(text.sentences[place] for place in order)


def load(page, content):
    buffer = json.dumps(content).encode()
    page.set_input_files("#file", {"name": "a.json", "mimeType": "application/json", "buffer": buffer})
    page.wait_for_function("() => !document.getElementById('file').value")


def kept(page):
    """The answers that the browser keeps for its one judge."""
    return json.loads(page.evaluate("Object.values(localStorage)[0] ?? 'null'"))


class Hand:
    """Real touch or mouse events. They carry times of their own, so the machine's speed does not matter."""

    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self.screen = page.context.new_cdp_session(page)
        self.clock = time.time()

    def aim(self, selector):
        return self.page.locator(selector).first.evaluate(
            """(element) => {
                element.scrollIntoView({ block: "nearest" });
                const { x, y, width, height } = element.getBoundingClientRect();
                return [x + width / 2 - visualViewport.offsetLeft, y + height / 2 - visualViewport.offsetTop];
            }"""
        )

    def tap(self, x, y, after=2.0, count=1):
        """`after` is the seconds since the last tap, and `count` the system's count of a mouse's clicks."""
        self.clock += after
        if self.touch:
            method = "Input.dispatchTouchEvent"
            down = {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
            up = {"type": "touchEnd", "touchPoints": []}
        else:
            method = "Input.dispatchMouseEvent"
            down = {"type": "mousePressed", "x": x, "y": y, "button": "left", "clickCount": count}
            up = down | {"type": "mouseReleased"}
        for event in (down, up):
            self.clock += 0.03
            self.screen.send(method, event | {"timestamp": self.clock})
        # A tap's click follows its touches, and input is handled before a frame is drawn.
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
