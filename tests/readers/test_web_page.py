import sys

import pytest

from ordering.errors import InputError, ResourceError
from tests.readers.helpers import A, B, C, D, E, quoted, read, texts

PAGE = f"""<!DOCTYPE html><html><head><title>It is the title.</title><style>p {{ color: red. }}</style></head>
<body class="has-sidebar"><header><p>It is the banner.</p></header><nav><a href=/>Go home.</a></nav>
<div class="page with-sidebar"><div id="cookieNotice">We use cookies.</div>
<ul><li><a href=a>All the news from the town</a><li><a href=b>All the sport from the town</a></ul>
<h1>Should cars go?</h1><p>{A}
   {B}<script>document.write("It is a script.")</script></p>
<figure><img alt="It is a picture."><figcaption>It is a caption.</figcaption></figure>
<table><tr><td>Bus<td>It is a cell.</table><pre>It is code.</pre>
<p hidden>It is hidden.<p style="display: none">It is hidden too.</p><!-- It is a comment. -->
<h2>Zoos</h2>{D} <b>They</b> also <a href=c>teach</a> chil&shy;dren.<sup><a href="#note">a</a></sup>
<p>{C} {A} {B}</p><aside>It is an aside.</aside></div>
<footer><p>All rights are reserved.</footer></body></html>"""


def test_only_the_prose_is_read(tmp_path):
    assert read(PAGE).format == "html"
    assert texts(PAGE) == [[A, B], [D, E], [C, A, B]]
    assert quoted(tmp_path, "a.htm", PAGE) == [A, B, D, E, C, A, B]


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (f"<p>{A}<p>{B}", [A, B]),
        (f"<div>{A}</div><div>{B}</div>", [A, B]),
        (f"{A}<br>{B}<br><br>", [A, B]),
        (f"<ol><li>{A}<li><p>{B}</ol>", [A, B]),
        (f"<div>It is outside.</div><main>{A}</main>It is after.", [A]),
        (f"<html><body><p>{A}</p></body></html><p>{B}", [A, B]),
        (f"<form><table><tr><td><a href=/>Home</a><td><p>{A}<p>{B}</table></form>", [A, B]),
        (f"<nav><a href=/>Home</a><p>{A}<p>{B}", [A, B]),
        ("<font>" * 1200 + A, [A]),
        ("<p>Type &lt;script&gt; &amp;amp; <code>run</code>.", ["Type <script> &amp; run."]),
        (
            "<p>It is 10<sup>6</sup> m<sup>2</sup>.<sup>4</sup> It came 2<sup>nd</sup>.",
            ["It is 10⁶ m².", "It came 2nd."],
        ),
        ("<p>She said <q>no</q> <del>once</del> twice.", ["She said “no” twice."]),
        ("<p><a href=#m>1</a>See rule <a href=#r>2</a>.<a href=#n>[3]</a> <a href=#m>↩</a>", ["See rule 2."]),
    ],
    ids=range(13),
)
def test_markup(page, expected, tmp_path):
    assert texts(page, "a.html") == [expected]
    assert quoted(tmp_path, "a.html", page) == expected


def test_a_list_item_is_one_unit_unless_prose_is_asked_for():
    page = f"<ul><li>{A} {B}<li>{D}</ul>"
    assert texts(page, "a.html") == [[f"{A} {B}", D]]
    assert texts(page, "a.html", kind="prose") == [[A, B, D]]
    assert texts(f"<p>{A} {B}<p>{D}", "a.html", kind="lines") == [[f"{A} {B}", D]]
    with pytest.raises(InputError, match="this is a web page; drop --input csv"):
        read(page, "a.html", kind="csv")


@pytest.mark.parametrize(
    ("label", "encoding", "sentence"),
    [
        ("", "utf-8", B),
        ("", "utf-16", B),
        ("", "cp1252", B),
        ("iso-8859-1", "cp1252", B),
        ("iso-8859-1", "utf-8", B),
        ("utf-8", "cp1252", B),
        ("rot13", "cp1252", B),
        ("windows-1251", "cp1251", "The word is привет."),
    ],
)
def test_encodings(label, encoding, sentence):
    assert texts(f'<html><meta charset="{label}"><p>{sentence}'.encode(encoding)) == [[sentence]]


def test_a_tag_does_not_make_plain_text_a_page(tmp_path):
    sentence = "<script>alert(1)</script> is harmless."
    assert texts(sentence, "a.txt") == [[sentence]]
    assert quoted(tmp_path, "a.txt", sentence) == [sentence]


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "lxml", None)
    with pytest.raises(ResourceError, match=r"HTML needs lxml.*\[documents\]"):
        read(PAGE)
