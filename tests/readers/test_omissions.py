import docx

from ordering import Omission
from ordering.readers.texts import read_folder
from tests.readers.helpers import A, B, D, E, read
from tests.readers.printing import PICTURE, by_hand, row, rows
from tests.readers.writing import open_document, rich_text

PAGE = f"""<nav><a href=/>Home</a></nav>
<main><h1>Cars</h1>
<p>{A}<sup><a href="#n">1</a></sup> {B}<img alt="A bus"><img>
<table><tr><th>Bus<td>12</table>
<ol class=footnotes><li id=n>It is a note.</ol></main>"""


def found(data, name="input"):
    return [(each.kind, each.text) for each in read(data, name).omitted]


def test_they_are_counted_in_one_line_listed_on_request_and_returned(caplog):
    caplog.set_level("DEBUG", "ordering")
    assert read(PAGE, "a.html").omitted == (
        Omission("piece of page furniture", 1, "Home"),
        Omission("heading", 2, "Cars"),
        Omission("note mark", 3, "1"),
        Omission("picture", 3, "A bus"),
        Omission("picture", 3, ""),
        Omission("table", 4, "Bus 12"),
        Omission("note", 5, "It is a note."),
    )
    assert "a.html, line 4: left out (table) Bus 12" in caplog.messages
    assert [record.getMessage() for record in caplog.records if record.levelname != "DEBUG"] == [
        "a.html: left out 2 pictures, 1 piece of page furniture, 1 heading, 1 note mark, 1 table and 1 note; "
        "--verbose lists what"
    ]


def test_a_folder_has_one_line(tmp_path, caplog):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text(f"# Zoos\n\n{D} {E}")
    assert len(list(read_folder(tmp_path))) == 2
    assert caplog.messages == [f"{tmp_path}: left out 2 headings; --verbose lists what"]


def test_word(tmp_path):
    document = docx.Document()
    document.sections[0].footer.paragraphs[0].text = "Draft"
    document.add_paragraph(A)
    document.add_paragraph("Figure 1", "Caption")
    document.save(tmp_path / "a.docx")
    assert found((tmp_path / "a.docx").read_bytes()) == [
        ("piece of page furniture", "Draft"),
        ("caption", "Figure 1"),
    ]


def test_notes_of_other_formats():
    note = "<text:note><text:note-citation>1</text:note-citation><text:p>See below.</text:p></text:note>"
    assert found(open_document(f"<text:p>{A}{note}</text:p>")) == [("note", "See below.")]
    assert found(rich_text(rf"{A}{{\*\footnote See below.}}{{\pict\bin2 }}{{}}")) == [
        ("note", "See below."),
        ("picture", ""),
    ]
    assert found(f"{A}[^a]\n\n[^a]: See below.", "a.md") == [("note mark", "[^a]"), ("note", "See below.")]
    assert found(f"Export\nid,sentence,author\n1,{D},Ann", "a.csv") == [
        ("row", "Export"),
        ("column", "author"),
    ]


def test_pdf():
    page = rows(A, B) + row("1 See below.", 90, size=8) + row("7", 30) + PICTURE
    assert found(by_hand(page)) == [
        ("picture", ""),
        ("piece of page furniture", "7"),
        ("note", "1 See below."),
    ]
