"""What a reader sees on the page is what we read, in every format."""

from collections import Counter
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ordering.readers.inline import Span, joined
from tests.readers import writing
from tests.readers.helpers import A, B, D, E, read, texts
from tests.readers.printing import by_chromium, by_hand, row, rows
from tests.readers.test_reading import seeded
from tests.readers.writing import open_document, rich_text, run, word_file

# Each is written as the spans, is to be read as the text, and leaves the omission.
FEATURES = [
    ([("4x10", ""), ("9", "sup")], "4x10⁹", None),
    ([("mol s", ""), ("-1", "sup")], "mol s⁻¹", None),
    ([("nine metres", ""), ("2", "sup")], "nine metres²", None),
    ([("the ", ""), ("235", "sup"), ("U", "")], "the ²³⁵U", None),
    ([("Ca", ""), ("2+", "sup")], "Ca²⁺", None),
    ([("2", ""), ("n", "sup")], "2ⁿ", None),
    ([("N", ""), ("2", "sub"), ("O", "")], "N₂O", None),
    ([("the 4", ""), ("th", "sup")], "the 4th", None),
    ([("harbour,", ""), ("12", "sup")], "harbour,", "note mark"),
    ([("harbour", ""), ("3,4", "sup")], "harbour", "note mark"),
    ([("old ", ""), ("wrong ", "struck"), ("boats", "")], "old boats", "struck-out passage"),
    ([("old ", ""), ("wrong", "struck"), (" nets", "")], "old nets", "struck-out passage"),
    ([("new", ""), (" secret", "hidden")], "new", "hidden passage"),
    ([("3 ", ""), ("m", "symbol"), ("m", "")], "3 µm", None),
    ([("“café” & <b> {x} \\n", "")], "“café” & <b> {x} \\n", None),
    ([("山 👩", "")], "山 👩", None),
]
# Each writer, and the looks that its format lacks.
WRITERS = {
    "a.docx": (writing.as_docx, ()),
    "strict.docx": (partial(writing.as_docx, strict=True), ()),
    "a.odt": (writing.as_odt, ()),
    "a.rtf": (writing.as_rtf, ()),
    "a.html": (writing.as_html, ()),
    "styled.html": (writing.as_styled_html, ()),
    "a.md": (writing.as_markdown, ("symbol",)),
    "a.xlsx": (writing.as_xlsx, ("hidden",)),
    "a.pdf": (writing.as_pdf, ("hidden", "symbol", "山 👩")),
}


def features_of(name):
    lacking = WRITERS[name][1]
    return [each for each in FEATURES if not any(part in lacking for span in each[0] for part in span)]


def composed(paragraphs):
    """The spans of each paragraph, its sentences, and the omissions."""
    spans = [
        [
            span
            for place, sentence in enumerate(paragraph)
            for span in [
                (" " * bool(place) + "They saw", ""),
                *(span for feature in sentence for span in [(" its ", ""), *feature[0]]),
                (" there.", ""),
            ]
        ]
        for paragraph in paragraphs
    ]
    sentences = [
        [f"They saw{''.join(f' its {feature[1]}' for feature in sentence)} there." for sentence in paragraph]
        for paragraph in paragraphs
    ]
    kinds = Counter(feature[2] for paragraph in paragraphs for sentence in paragraph for feature in sentence)
    return spans, sentences, {kind: count for kind, count in kinds.items() if kind}


@pytest.mark.parametrize("name", WRITERS)
@settings(seeded, max_examples=25)
@given(data=st.data())
def test_random_paragraphs_come_back(name, data):
    sentence = st.lists(st.sampled_from(features_of(name)), min_size=1, max_size=3)
    paragraphs = data.draw(st.lists(st.lists(sentence, min_size=2, max_size=2), min_size=1, max_size=3))
    spans, sentences, omitted = composed(paragraphs)
    reading = read(WRITERS[name][0](spans), name)
    assert [list(record.sentences) for record in reading] == sentences
    assert Counter(each.kind for each in reading.omitted) == omitted


def test_a_page_printed_by_chromium():
    spans, sentences, _ = composed([[[each], [each]] for each in features_of("a.pdf")])
    [printed] = by_chromium("<meta charset=utf-8>" + writing.as_html(spans).decode())
    assert texts(printed) == sentences


@pytest.mark.parametrize(
    ("before", "script", "after", "expected"),
    [
        ("(a+b)", "2", "", "(a+b)²"),
        ("r", "0.5", "", "r^(0.5)"),
        ("e", "iq", "", "e^iq"),
        ("in 1990", "7", " it", "in 1990 it"),
        ("It sank.", "b", " It", "It sank. It"),
        ("It sank", "[4]", ".", "It sank."),
        ("It sank", "*", ".", "It sank."),
        ("", "1", "In the start", "In the start"),
        ("It ends. ", "2", "Er ging", "It ends. Er ging"),
        ("heavy ", "2", "H", "heavy ²H"),
        ("L", "A", "TEX", "LATEX"),
        ("Acme", "TM", "", "Acme™"),
        ("the UN", "4", " says", "the UN⁴ says"),
        ("", "Prices include all the taxes.", "", "Prices include all the taxes."),
    ],
)
def test_only_a_real_note_mark_is_set_aside(before, script, after, expected):
    assert joined([Span(before), Span(script, "raised"), Span(after)], lambda *_: None) == expected


def math(text):
    return f"<m:r><m:t>{text}</m:t></m:r>"


@pytest.mark.parametrize(
    ("omml", "mathml", "expected"),
    [
        (math("v=3t"), "<mi>v</mi> <mo>=</mo><mn>3</mn><mo>&#x2062;</mo><mi>t</mi>", "v=3t"),
        (
            f"{math(2)}<m:f><m:num>{math('a+b')}</m:num><m:den>{math('2c')}</m:den></m:f>",
            "<mn>2</mn><mfrac><mrow><mi>a</mi><mo>+</mo><mi>b</mi></mrow><mi>2c</mi></mfrac>",
            "2((a+b)/(2c))",
        ),
        (
            f"<m:sSubSup><m:e>{math('x')}</m:e><m:sub>{math('i')}</m:sub><m:sup>{math(2)}</m:sup></m:sSubSup>",
            "<msubsup><mi>x</mi><mi>i</mi><mn>2</mn></msubsup>",
            "xᵢ²",
        ),
        (f"<m:rad><m:deg/><m:e>{math('n-1')}</m:e></m:rad>", "<msqrt><mi>n-1</mi></msqrt>", "√(n-1)"),
        (f"<m:d><m:e>{math('p')}</m:e></m:d>", "<mfenced><mi>p</mi></mfenced>", "(p)"),
    ],
)
def test_equations(omml, mathml, expected):
    word = word_file(f"<w:p>{run('So ')}<m:oMath>{omml}</m:oMath>{run(' holds.')}</w:p>")
    element = f"<math><semantics><mrow>{mathml}</mrow><annotation>tex</annotation></semantics></math>"
    drawn = f"<span style='display:none'>{element}</span><img aria-hidden=true alt=tex>"
    assert texts(word) == [[f"So {expected} holds."]]
    for page in (element, drawn):
        assert texts(f"<p>So {page} holds.", "a.html") == [[f"So {expected} holds."]]


def test_word_styles_are_inherited_and_can_be_turned_off():
    styles = (
        '<w:style w:styleId="a"><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="b"><w:basedOn w:val="a"/></w:style>'
    )
    hidden, shown = '<w:rStyle w:val="b"/>', '<w:rStyle w:val="b"/><w:vanish w:val="0"/>'
    signs = '<w:r><w:sym w:font="Symbol" w:char="F0B3"/><w:sym w:font="Webdings" w:char="F021"/></w:r>'
    body = f"<w:p>{run(A, shown)}</w:p><w:p>{run(D, hidden)}</w:p><w:p>{run('So x')}{signs}{run('1.')}</w:p>"
    reading = read(word_file(body, styles))
    assert [list(record.sentences) for record in reading] == [[A, "So x≥1."]]
    assert [(each.kind, each.line) for each in reading.omitted] == [("hidden passage", 2), ("symbol", 3)]


def documents_with_a_table(cells):
    before, after = f"{A} {B}", f"{D} {E}"
    word = "".join(f"<w:tc><w:p>{run(cell)}</w:p></w:tc>" for cell in cells)
    odf = "".join(f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in cells)
    rtf = "".join(rf"\pard\intbl {cell}\cell " for cell in cells)
    return [
        word_file(f"<w:p>{run(before)}</w:p><w:tbl><w:tr>{word}</w:tr></w:tbl><w:p>{run(after)}</w:p>"),
        open_document(
            f"<text:p>{before}</text:p><table:table><table:table-row>{odf}</table:table-row></table:table>"
            f"<text:p>{after}</text:p>"
        ),
        rich_text(rf"{A} The caf\'e9\rquote s terrace is empty.\par\trowd{rtf}\row\pard {after}\par"),
    ]


@pytest.mark.parametrize(
    ("cells", "kept", "omitted"),
    [
        (["Bus", "12", "Tram", "9"], [], ["table"]),
        (["1", "It rained.", "2", "We left."], [["It rained.", "We left."]], ["table cell"] * 2),
    ],
)
def test_a_table_does_not_stop_the_prose_from_being_split(cells, kept, omitted):
    for data in documents_with_a_table(cells):
        reading = read(data)
        assert [list(record.sentences) for record in reading] == [[A, B], *kept, [D, E]]
        assert [each.kind for each in reading.omitted] == omitted


def test_an_item_keeps_its_further_paragraphs():
    listed = '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr>'
    files = {
        "a.md": f"1. {A}\n\n   ```\n   code\n   ```\n\n   {B}\n\n2. {D}\n\n3. {E}",
        "a.txt": f"- {A}\n\n  {B}\n\n- {D}\n\n- {E}",
        "a.html": f"<ul><li><p>{A}<pre>code</pre><p>{B}<li>{D}<li>{E}</ul>",
        "a.odt": open_document(
            "<text:list>"
            + "".join(
                f"<text:list-item><text:p>{each}</text:p></text:list-item>"
                for each in (f"{A}</text:p><text:p>{B}", D, E)
            )
            + "</text:list>"
        ),
        "a.docx": word_file(
            f'<w:p>{listed}{run(A)}</w:p><w:p><w:pPr><w:pStyle w:val="c"/></w:pPr>{run(B)}</w:p>'
            f"<w:p>{listed}{run(D)}</w:p><w:p>{listed}{run(E)}</w:p>",
            '<w:style w:styleId="c"><w:name w:val="List Continue"/></w:style>',
        ),
    }
    for name, data in files.items():
        assert texts(data, name) == [[f"{A} {B}", D, E]], name


@pytest.mark.parametrize(
    "name",
    ["age-of-consent", "cookies", "share", "comments", "references", "menu", "with-sidebar", "copyright"],
)
def test_no_section_is_dropped_for_its_name(name):
    page = f"<section id={name}><p>{A} <a href=x>It</a> is so.</section><div class={name}>{D} {E}</div><p>{B} {B}"
    assert texts(page, "a.html") == [[A, "It is so."], [D, E], [B, B]]


@pytest.mark.parametrize(
    ("initial", "rest", "expected"),
    [("F", "rost", "Frost"), ("A", "storm", "A storm"), ("A", "fter", "After"), ("I", "think", "I think")],
)
@pytest.mark.parametrize("drawn_first", [True, False])
def test_a_drop_cap_joins_its_word(initial, rest, expected, drawn_first):
    cap = row(initial, 692, size=44)
    text = rows(
        f"{rest} came over the hills and it",
        "lay on the fields for a week or",
        "more, until the wind turned to",
        x=106,
    )
    last = row("the south.", 678)
    sentence = (
        f"{expected} came over the hills and it lay on the fields for a week or more, "
        "until the wind turned to the south."
    )
    assert texts(by_hand(cap + text + last if drawn_first else text + last + cap)) == [[sentence]]


def test_a_narrow_justified_column_is_no_table():
    prose = [
        "We spoke with the Environmental Commissioner Northamptonshire Conservatives named in 2019.",
        "Responsibilities for 12 Intergovernmental Organisations remain unclear to all of us.",
    ]
    style = "width: 15em; text-align: justify; font: 10pt sans-serif"
    capped = "<style>p::first-letter { float: left; font-size: 36pt; line-height: 30pt }</style>"
    page = f"<p style='{style}'>{' '.join(prose)}</p>"
    for printed in by_chromium(page, capped + page):
        assert texts(printed) == [prose]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_rtf_that_a_script_wrote_without_escapes(encoding):
    assert texts(rich_text(B).decode().encode(encoding)) == [[B]]


def test_words_drop_cap_and_a_deleted_space():
    cap = (
        '<w:p><w:pPr><w:framePr w:dropCap="drop"/></w:pPr>' + run("E", '<w:position w:val="-9"/>') + "</w:p>"
    )
    deleted = '<w:del><w:r><w:delText xml:space="preserve"> </w:delText></w:r></w:del>'
    assert texts(word_file(f"{cap}<w:p>{run('very')}{deleted}{run('one left.')}</w:p>")) == [
        ["Everyone left."]
    ]
