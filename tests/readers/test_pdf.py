from collections import namedtuple

import pytest

from ordering.errors import BadRecord, InputError
from ordering.readers.formats.pdf_hyphens import Hyphenation
from tests.needs import ROOT
from tests.readers.helpers import A, B, D, E, documents, quoted, read, texts
from tests.readers.printing import PICTURE, by_chromium, by_hand, by_latex, row, rows

OPENING = "Buses carry many people at once, and a town that runs enough of them has no need to"
LOCKED = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>]"


OnPage = namedtuple("OnPage", ["text", "page"])


def located(folder, data):
    [document] = documents(folder, "a.pdf", data)
    return [OnPage(each.text, each.page) for each in document.sentences]


@pytest.fixture(scope="module")
def paragraphs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prose")
    sentences = [
        sentence.replace("'", "’")
        for path in sorted((ROOT / "examples" / "sources").glob("*.txt"))
        for sentence in quoted(folder, path.name, path.read_bytes())
    ]
    sentences += [B, "Second-hand smoke is an office affliction."]
    return [sentences[start : start + 6] for start in range(0, len(sentences), 6)]


def test_paragraphs_are_texts_and_items_are_units():
    data = by_hand(row("Cars", 745, size=16) + rows(f"{A} {B}", "", f"• {D} {E}", "• no stop"))
    assert read(data).format == "pdf"
    assert texts(data) == [[A, B], [f"{D} {E}", "no stop"]]
    assert texts(by_hand(rows(A, B, D))) == [[A, B, D]]


@pytest.mark.parametrize("rest", ["widen its roads.", "Americanise its roads."])
def test_a_sentence_across_pages_is_whole_and_cited_by_the_first(rest, tmp_path):
    def page(number, *lines):
        head = row("A report on the traffic of one town", 760) + row("Do not copy this.", 45)
        return head + rows(*lines) + row(f"Page {number} of 2", 30, x=280)

    note = row("1 This is a footnote.", 90, size=8)
    data = by_hand(page(1, A, OPENING) + note, page(2, f"{rest} {D}"))
    assert located(tmp_path, data) == [(A, 1), (f"{OPENING} {rest}", 1), (D, 2)]


def test_what_is_not_prose(tmp_path):
    page = (
        row("Why should cars go?", 734, font="bold")
        + rows(A, OPENING, "widen its roads.", "", "Table 1: It is a caption.")
        + row("Bus", 636)
        + row("It is a cell.", 636, x=200)
        + row("Tram", 622)
        + row("So is this.", 622, x=200)
        + row("It is code.", 590, font="mono")
        + row("2.1", 560)
        + row(D, 560, x=100)
        + b"BT /plain 40 Tf 0.7 0.7 -0.7 0.7 100 400 Tm (It is a draft.) Tj ET\n"
    )
    assert quoted(tmp_path, "a.pdf", by_hand(page)) == [A, f"{OPENING} widen its roads.", D]


def test_numbered_lines(tmp_path):
    lines = [A, OPENING, "widen its roads.", B, D, E]
    page = b"".join(
        row(str(n), 720 - 14 * n, x=40) + row(line, 720 - 14 * n) for n, line in enumerate(lines, 1)
    )
    assert quoted(tmp_path, "a.pdf", by_hand(page)) == [A, f"{OPENING} widen its roads.", B, D, E]


@pytest.mark.parametrize(
    ("line", "following", "producer", "joined"),
    [
        ("in res-", "taurants", "pdfTeX", "in restaurants"),
        ("with-", "out it", "pdfTeX", "without it"),
        ("second-", "hand", "pdfTeX", "second-hand"),
        ("smoke-", "free", "pdfTeX", "smoke-free"),
        ("up-to-", "date", "pdfTeX", "up-to-date"),
        ("anti-", "American", "pdfTeX", "anti-American"),
        ("pre-", "and post-war", "pdfTeX", "pre- and post-war"),
        ("1990-", "1995", "pdfTeX", "1990-1995"),
        ("so re-", "cover", "pdfTeX", "so re-cover"),
        ("late-", "night", "Microsoft Word", "late-night"),
        ("govern-", "ment", "Microsoft Word", "government"),
        ("gam‐", "bling", "Skia/PDF", "gambling"),
    ],
)
def test_hyphens(line, following, producer, joined):
    hyphenation = Hyphenation(["They re-cover chairs.", line, following], producer)
    assert "".join(hyphenation.joint(line, following)) + following == joined


def test_scans(tmp_path, caplog):
    with pytest.raises(InputError, match=r"holds no text; if it is a scan, run text recognition"):
        read(by_hand(PICTURE))
    assert documents(tmp_path, "a.pdf", by_hand(PICTURE, PICTURE)) == []
    assert located(tmp_path, by_hand(PICTURE, rows(A), b"", PICTURE)) == [(A, 2)]
    assert caplog.messages == [f"{tmp_path / 'a.pdf'}: there are only pictures on pages 1, 4"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (by_hand(rows(A), trailer=LOCKED), "encrypted; open it with its password"),
        (by_hand(rows(A))[:200], "PDF is damaged"),
        (by_hand(), "PDF is damaged"),
        (b"<html>Please log in.</html>", r"not a \.pdf file"),
    ],
    ids=["encrypted", "cut", "no pages", "misnamed"],
)
def test_refusals(data, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        read(data, "a.pdf")
    with pytest.raises(InputError, match=cause):
        documents(tmp_path, "a.pdf", data)


def test_a_damaged_page_costs_only_itself(tmp_path):
    bad, good = documents(tmp_path, "a.pdf", by_hand(rows(A), rows(B)).replace(b"6 0 R]", b"9 0 R]"))
    assert isinstance(bad, BadRecord)
    assert bad.error.startswith("page 2 of this PDF cannot be read")
    assert [(each.text, each.page) for each in good.sentences] == [(A, 1)]


@pytest.mark.parametrize("options", ["12pt", "twocolumn,12pt"])
def test_a_paper_by_pdflatex(options, paragraphs, tmp_path):
    table = r"\begin{tabular}{lr}Bars&It is a cell.\\Large halls&So is this.\end{tabular}\caption{It is one.}"
    body = ""
    for number, (first, *rest) in enumerate(paragraphs):
        body += "\\section{Matters that arise in this part}\n" * (number % 4 == 0)
        note = r"\footnote{This remark is only a footnote. It goes on.}" * (number % 3 == 0)
        if number == 5:
            body += rf"\begin{{enumerate}}\item {first} \item {' '.join(rest)}\end{{enumerate}}"
        else:
            body += f"{first}{note} {' '.join(rest)}\n\n"
        body += f"\\begin{{table}}[t]{table}\\end{{table}}\n\n" * (number == 7)
    source = (
        rf"\documentclass[{options}]{{article}}\pagestyle{{headings}}\begin{{document}}{body}\end{{document}}"
    )
    found = located(tmp_path, by_latex(source, tmp_path))
    assert [sentence.text for sentence in found] == [text for paragraph in paragraphs for text in paragraph]
    assert found[0].page == 1 < found[-1].page


def test_pages_printed_by_chromium(paragraphs, tmp_path):
    body = "<!DOCTYPE html><title>It is the title.</title><h1>Should it go?</h1>" + "".join(
        f"<h4>Matters that arise in this part</h4><p>{first}<sup>3</sup> {' '.join(rest)}"
        for first, *rest in paragraphs
    )
    columns = "<style>body { columns: 2; text-align: justify; font: 9pt/1.5 sans-serif }</style>"
    for data in by_chromium(body, body.replace("moking", "mok&shy;ing") + columns):
        found = located(tmp_path, data)
        assert [sentence.text for sentence in found] == [
            text for paragraph in paragraphs for text in paragraph
        ]
        assert found[0].page == 1 < found[-1].page
