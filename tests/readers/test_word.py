import io
import sys
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from ordering.errors import InputError, ResourceError
from tests.readers.helpers import A, B, C, D, E, read, texts


def saved(*paragraphs, xml=()):
    """Each paragraph is a text, or a text and a style."""
    document = docx.Document()
    for paragraph in paragraphs:
        document.add_paragraph(*([paragraph] if isinstance(paragraph, str) else paragraph))
    for source in xml:
        document.element.body.insert(-1, parse_xml(source.replace(">", f" {nsdecls('w')}>", 1)))
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def archive(*members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as zipped:
        for member in members:
            zipped.writestr(member, "x")
    return stream.getvalue()


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        ([A, B, C], [[A, B, C]]),
        ([f"{A}\n{B}", C], [[A, B, C]]),
        ([A, B, "", D, E], [[A, B], [D, E]]),
        ([f"{A} {B}", f"{D} {E}"], [[A, B], [D, E]]),
        ([(f"{A} {B}", "List Number"), ("no stop", "List Bullet")], [[f"{A} {B}", "no stop"]]),
        ([f"1. {A} {B}", f"2. {D} {E}"], [[f"{A} {B}", f"{D} {E}"]]),
        ([(A, "Heading 1"), B], [[A, B]]),
    ],
)
def test_paragraphs(paragraphs, expected):
    reading = read(saved(*paragraphs))
    assert reading.format == "docx"
    assert [list(record.sentences) for record in reading] == expected


def test_headings_separate_texts_with_a_warning(caplog):
    assert texts(saved(("Cars", "Title"), A, B, ("Zoos", "Heading 2"), D, E)) == [[A, B], [D, E]]
    assert caplog.messages == ["input: left out 2 headings; --verbose lists what"]


def test_tracked_changes_tables_and_content_controls():
    def run(text):
        return f'<w:r><w:t xml:space="preserve">{text}</w:t></w:r>'

    deleted = "<w:del><w:r><w:delText>harm</w:delText></w:r></w:del>"
    xml = [
        f"<w:p>{run('Zoos ')}{deleted}<w:ins>{run('save')}</w:ins>{run(' species.')}</w:p>",
        f"<w:p>{deleted}</w:p>",
        f"<w:sdt><w:sdtContent><w:p>{run(E)}</w:p></w:sdtContent></w:sdt>",
        f"<w:tbl><w:tr><w:tc><w:p>{run(B)}</w:p></w:tc></w:tr></w:tbl>",
    ]
    assert texts(saved(A, xml=xml)) == [[A, D, E, B]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: archive("xl/workbook.xml"), "damaged"),
        (
            lambda: archive("mimetype", "content.xml"),
            "OpenDocument spreadsheet or presentation; save it as .xlsx",
        ),
        (lambda: archive("notes.txt"), "zip archive; unpack it"),
        (lambda: archive("word/document.xml"), "damaged"),
        (lambda: saved(A)[:2000], "damaged"),
        (saved, "no sentences"),
    ],
)
def test_refusals(make, cause):
    with pytest.raises(InputError, match=cause):
        read(make())


def test_the_missing_extra_is_named(monkeypatch):
    data = saved(A)
    monkeypatch.setitem(sys.modules, "docx", None)
    with pytest.raises(ResourceError, match=r"install .*\[documents\]"):
        read(data)
