"""The manual's examples run, and its links and paths lead somewhere."""

import re
import shlex
import shutil

import pytest

import ordering
from tests.cli.running import parsed, run
from tests.needs import ROOT

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


@pytest.fixture
def beside_the_examples(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORDERING_HOME", str(tmp_path / "home"))
    return tmp_path


def test_the_before_and_after_is_what_the_default_model_does():
    _, before, after = re.split(r"\$ .*\n", blocks(README, "console")[0])
    assert before == (ROOT / "examples" / "gambling.txt").read_text(encoding="utf-8")
    assert ordering.order(before.splitlines()).sentences == after.splitlines()


def test_the_commands_run(beside_the_examples):
    speech, grade = (shlex.split(line)[1:] for line in blocks(README, "sh")[1].splitlines())
    assert "[examples/sources/" in run(*speech).stdout
    run(*grade)
    assert (beside_the_examples / "study" / "page.html").is_file()


def test_the_commands_that_order_text_run(beside_the_examples):
    for line in "".join(blocks(DOCS / "ordering.md", "sh")).splitlines():
        run(*shlex.split(line)[1:])
    assert all("order" in each for each in parsed((beside_the_examples / "ordered.jsonl").read_text("utf-8")))


@pytest.mark.usefixtures("beside_the_examples")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_the_python_examples_run(page):
    names = {"sentences": ["So it matters.", "Sleep is good."], "__name__": "__main__"}
    for block in blocks(page, "python"):
        exec(block, names)
    if page in (README, DOCS / "ordering.md"):
        assert sorted(names["result"].order) == [0, 1]


def test_links_lead_to_files_and_headings():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            if anchor:
                headings = re.findall(r"^#+ (.*)", prose(target), flags=re.MULTILINE)
                slugs = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
                assert slugs.count(anchor) == 1, f"{page.name} links to {path}#{anchor}"


def test_the_readme_links_to_every_page():
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in prose(README)] == []


def test_the_source_files_that_are_named_exist():
    for page in PAGES:
        pattern = r"`((?:ordering|wrappers|benchmarks|tests)/[\w./-]*(?<!\.zip))`"
        assert [path for path in re.findall(pattern, prose(page)) if not (ROOT / path).exists()] == [], (
            page.name
        )
