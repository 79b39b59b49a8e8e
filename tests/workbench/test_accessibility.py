"""axe-core finds nothing serious in the main states."""

from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.needs import need
from tests.workbench.using import (
    PHONE,
    alert,
    button,
    choose,
    expect,
    go_to,
    hold,
    open_saved,
    options,
    visiting,
)

SERIOUS = """async () => {
  const { violations, passes } = await axe.run({ resultTypes: ["violations"] });
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return [passes.map(({ id }) => id), serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))];
}"""


@pytest.mark.parametrize(
    "looks", [{"color_scheme": "light"}, {"color_scheme": "dark", **PHONE}], ids=["light", "dark-phone"]
)
def test_no_state_has_a_serious_finding(browser, server, looks):
    package = find_spec("axe_playwright_python")
    need(package, "axe-playwright-python is not installed")
    found = {}

    def check(state):
        passed, serious = page.evaluate(SERIOUS)
        assert "color-contrast" in passed
        found.update({state: serious} if serious else {})

    with visiting(browser, server, **looks) as page:
        page.evaluate(Path(package.origin).with_name("axe.min.js").read_text())
        button(page, "Put it in order").click()
        check("order: empty and failed")
        go_to(page, "Draft my speech")
        hold(page, "**/v1/speech")
        button(page, "Try an example").click()
        check("speech: busy")
        button(page, "Cancel").click()

        choose(button(page, "Your work"), "Clear everything")
        check("a question")
        button(page, "Clear everything").click()
        open_saved(page)
        page.locator(".source summary").first.click()
        page.get_by_role("spinbutton").fill("40")
        check("speech: filled and too long")
        options(page, "Paragraph 1", 0).click()
        check("a menu")
        page.get_by_role("menuitem", name="Swap").click()
        check("a list to pick from")
        page.keyboard.press("Escape")

        go_to(page, "Order my text")
        page.locator(".why summary").first.click()
        button(page, "Change the text").click()
        check("order: filled")
        page.route("**/v1/order", lambda route: route.abort())
        button(page, "Remove all").click()
        expect(alert(page)).to_be_visible()
        check("order: failed")
    assert found == {}
