"""Hostile text stays text, as judged by real readers of each format."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import lxml.html
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from ordering.escaping import latex, markdown, one_line, with_minus
from ordering.evaluation.formatting import as_markdown
from ordering.reproduction.findings import Example, Table
from ordering.reproduction.report.write import write_report
from tests.needs import need
from tests.report.fixtures import HOSTILE, debates, figure, hostile, news, save

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
PIECES = [*"\\`*_[]()<>&$~#|!-+=.:,a1 \n", "[0.1, 0.2]", "&amp;", "123", "http://", "---"]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    findings = debates()
    findings.sample = True
    findings.tables["wide"] = Table("A wide table")
    findings.rows += [figure("wide", "Row", f"metric_{count}", -0.5, 0.1) for count in range(8)]
    return write_report(save(tmp_path_factory.mktemp("hostile"), findings, hostile())).parent


def texts(page, path):
    return [element.text_content() for element in page.xpath(path)]


def test_in_chromium(folder, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    need(browser, "Chromium is not on PATH")
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync --dump-dom"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    command = [browser, *flags.split(), f"--user-data-dir={tmp_path}", (folder / "report.html").as_uri()]
    shown = subprocess.run(command, capture_output=True, check=True, timeout=120, encoding="utf-8")
    page = lxml.html.fromstring(shown.stdout)
    assert page.xpath("//script | //img | //i | //*[@onerror]") == []
    assert texts(page, "//title") == ["SAMPLE: Sentence ordering: a replication"]
    for path in ("//article//span", "//*[@class='claim']", "//*[@class='note']", "//tbody/tr/th", "//dt"):
        assert set(HOSTILE) <= set(texts(page, path)), path
    assert set(HOSTILE) <= set(texts(page, "//svg//text"))


def test_in_plot_files(folder):
    plot = ElementTree.parse(folder / "figures" / "tan2013-features-1.svg")
    assert set(HOSTILE) <= {text.text for text in plot.findall(".//{*}text")}


def test_in_markdown(folder):
    page = lxml.html.fromstring(MARKDOWN.render((folder / "report.md").read_text(encoding="utf-8")))
    assert page.xpath("//script | //a | //code | //i | //b | //img[not(starts-with(@src, 'figures/'))]") == []
    assert len(page.xpath("//img")) == len(list((folder / "figures").iterdir()))
    assert set(HOSTILE) <= set(texts(page, "//td")) & set(texts(page, "//p"))
    assert {f"{place} {text}" for place, text in enumerate(HOSTILE, 1)} <= set(texts(page, "//li"))


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join).filter(str.strip))
def test_any_text_survives_markdown_as_a_paragraph_and_as_a_cell(text):
    for source in (markdown(text), as_markdown([[""], [markdown(text)]])):
        [token] = [token for token in MARKDOWN.parse(source) if token.content]
        assert [(part.type, part.content) for part in token.children] == [("text", one_line(text))]


def test_markdown_guards_against_githubs_extensions():
    assert markdown("$x$ http://a.example www.a.example") == r"\$x\$ http\://a.example www\.a.example"


def test_latex_compiles_and_fits_the_page(folder, tmp_path):
    need(shutil.which("pdflatex"), "pdflatex is not on PATH")
    shutil.copy(folder / "tables.tex", tmp_path)
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape", "tables.tex"]
    status = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120).returncode
    log = (tmp_path / "tables.log").read_text(encoding="latin-1")
    assert status == 0, log
    assert [fault for fault in ("Overfull", "Missing character", "too large") if fault in log] == []


def test_every_character_that_gets_a_command_compiles_without_packages(tmp_path):
    need(shutil.which("pdflatex"), "pdflatex is not on PATH")
    escaped = [each for each in map(latex, map(chr, range(0x3000))) if "U+" not in each]
    source = r"\documentclass{article}\begin{document}" + "a\n".join(escaped) + r"\end{document}"
    (tmp_path / "all.tex").write_text(source, encoding="ascii")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape", "all.tex"]
    status = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120).returncode
    log = (tmp_path / "all.log").read_text(encoding="latin-1")
    assert (status, "Missing character" in log) == (0, False), log


def test_latex_is_ascii_without_the_texts_commands(folder):
    source = (folder / "tables.tex").read_text(encoding="ascii")
    assert r"\textbackslash{}input\{x\} 5\% \#1 \_\textasciicircum{}\textasciitilde{} &" in source
    assert r"\input" not in source


@pytest.mark.parametrize(
    ("text", "escaped"),
    [
        ("τ − 1 ≥ 0", r"$\tau$ $-$ 1 $\geq$ 0"),
        ("$a & b$", r"\$a \& b\$"),
        ("<|>", r"\textless{}\textbar{}\textgreater{}"),
        ("[*]", "{[}{*}{]}"),
        ("--full", "-{}-full"),
        ("cafe\u0301\n\nñ", r"caf\'e \~n"),
        ("“ß’", r"\textquotedblleft{}\ss{}\textquoteright{}"),
        ("«я", "{[}U+00AB{]}{[}U+044F{]}"),  # pylatexenc's commands for these need other fonts
        ("中\x00", "{[}U+4E2D{]}{[}U+FFFD{]}"),
    ],
)
def test_latex(text, escaped):
    assert latex(text) == escaped


def test_only_negative_numbers_get_a_minus():
    assert with_minus("-1 [-2, -3] Reuters-21578 (-l 2)") == "−1 [−2, −3] Reuters-21578 (-l 2)"


def test_control_characters_and_half_surrogates_are_replaced(tmp_path):
    findings = news()
    findings.examples = {"well": [Example("id", None, 1.0, [0], ["a\x00\x1b\u202e\ud83db"])]}
    write_report(save(tmp_path, findings))
    for page in ("report.html", "report.md"):
        assert "a\ufffd\ufffd\ufffd\ufffdb" in (tmp_path / page).read_text(encoding="utf-8")
