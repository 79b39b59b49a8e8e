"""Whatever a reader is given ends in a permutation of its sentences, or in a clean error."""

import io
import zipfile
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ordering
from ordering.errors import BadRecord
from ordering.record import Record
from tests.readers.helpers import A, B, D, E, documents, records
from tests.readers.printing import by_hand, row, rows
from tests.readers.test_reading import KINDS, PIECES, check, seeded
from tests.readers.test_word import saved
from tests.readers.writing import rich_text

W = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
MARKUP = """
    <p> </p> <br> <li> <ul> <h1> </h1> <table> <td> <th> <main> </main> <nav> <script> </script> <sup> </sup>
    <q> <code> <!-- --> <html> </html> <?xml <meta\tcharset=utf-7> <meta\tcharset=idna> <o:p> &#0; &#xd800; &#10;
    &shy; ** ~~ ` # > [^1] ](x) [x] === |---| \\ 2
"""
BITS = st.lists(
    st.sampled_from([*PIECES, *MARKUP.encode().replace(b"\n", b"").split(b" "), b"\n\n"]), max_size=25
)
WORDS = st.sampled_from(
    [A, B, "and so", "well-", "•", "1.", "7", "²", "-", "Table 1: x", "The", "\xad", "\x01"]
)
ROWS = st.builds(
    row,
    WORDS,
    st.sampled_from([-5, 30, 692, 706, 710, 720, 770]),
    x=st.sampled_from([0, 72, 90, 300]),
    size=st.sampled_from([0, 0.01, 7, 11, 11, 20, -11]),
    font=st.sampled_from(["plain", "plain", "bold", "mono"]),
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), st.binary(max_size=4)), min_size=1, max_size=3)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("bytes")


def survive(folder, name, data, kind="auto"):
    try:
        found = records(data, name, kind=kind)
    except ordering.InputError as error:
        message = str(error)
    else:
        message = f"{name}: "
        check(found)
        for record in (record for record in found if isinstance(record, Record)):
            assert sorted(ordering.order(record.sentences).sentences) == sorted(record.sentences)
    assert message.startswith((f"{name}: ", f"{name}, line "))
    try:
        sources = documents(folder, name, data)
    except ordering.InputError:
        return
    for source in sources:
        if not isinstance(source, BadRecord):
            assert source.sentences
            assert all(sentence.text.strip().encode() for sentence in source.sentences)


def edited(data, edits):
    for share, length, replacement in edits:
        start = int(share * len(data))
        data = data[:start] + replacement + data[start + length :]
    return data


@cache
def word_parts():
    with zipfile.ZipFile(io.BytesIO(saved(("Cars", "Title"), A, (B, "List Bullet")))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    # The template's styles take most of the time.
    return parts | {name: b"<w:styles xmlns:w='%s'/>" % W for name in parts if "word/styles" in name}


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.jsonl", "a.csv"])
@settings(seeded, max_examples=150)
@given(data=st.binary(max_size=40) | BITS.map(b"".join), kind=KINDS)
def test_text(folder, name, data, kind):
    survive(folder, name, data, kind)


@settings(seeded, max_examples=150)
@given(pages=st.lists(st.lists(ROWS, max_size=8).map(b"".join), min_size=1, max_size=3))
def test_a_pdf_with_any_layout(folder, pages):
    survive(folder, "a.pdf", by_hand(*pages))


@settings(seeded, max_examples=100)
@given(edits=EDITS)
def test_a_damaged_pdf(folder, edits):
    survive(folder, "a.pdf", edited(by_hand(rows(A, B), rows(D, E)), edits))


@settings(seeded, max_examples=60)
@given(edits=EDITS, part=st.sampled_from([None, None, "word/document.xml", "[Content_Types].xml"]))
def test_a_damaged_word_file(folder, edits, part):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, data in word_parts().items():
            archive.writestr(zipfile.ZipInfo(name), edited(data, edits) if name == part else data)
    survive(folder, "a.docx", stream.getvalue() if part else edited(stream.getvalue(), edits))


RTF = rb"""
    { } \par \super \v \plain \cell \intbl \row \f1 \'e9 \'zz \u-10179? \u99999999? \uc \bin9 \footnote \* \ansicpg0
    \u64976?7\u64977? \listtext Hello. \fonttbl
"""


@settings(seeded, max_examples=150)
@given(parts=st.lists(st.sampled_from(RTF.split()), max_size=12))
def test_any_rtf(folder, parts):
    survive(folder, "a.rtf", rich_text(b" ".join(parts).decode()))
