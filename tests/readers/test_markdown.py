import json

import pytest

from ordering.errors import BadRecord, InputError
from tests.readers.helpers import A, B, C, D, E, quoted, read, texts


@pytest.mark.parametrize(
    ("source", "visible"),
    [
        ("Zoos **save** _rare_ `species`.", "Zoos save rare species."),
        ('Zoos [save](<a b> "Title") [species][1].\n\n[1]: page.html', "Zoos save species."),
        (
            "Zoos ~~harm~~ save ![a panda](panda.png) species.[^1]\n\n[^1]: It is a note.",
            "Zoos save species.",
        ),
        ("Zoos <b>save</b> <!-- check --> species.<sup>2</sup>", "Zoos save species."),
        ("<p align=center>Zoos save species.</p>", "Zoos save species."),
        ("> [!NOTE]\n> Zoos save\n> species.", "Zoos save species."),
        ("- [x] Zoos save\n  species.", "Zoos save species."),
        ("---\ntitle: It is a title.\n---\nZoos save species.", "Zoos save species."),
        ("\ufeffZoos save species.\r\n---\r\n", "Zoos save species."),
        (r"So 2 * 3 &lt; 10<sup>2</sup> in my_own_words \*.", "So 2 * 3 < 10² in my_own_words *."),
        ("The <script>alert(1)</script> tag is text.", "The <script>alert(1)</script> tag is text."),
    ],
)
def test_markup_is_reduced_to_what_is_seen(source, visible, tmp_path):
    assert texts(source, "a.md") == [[visible]]
    assert quoted(tmp_path, "a.md", source) == [visible]


@pytest.mark.parametrize(
    "plain",
    [
        f"{A}\n{B}\n{C}",
        f"{A}\n{B}\n\n{D}\n{E}",
        f"{A}\n\n{B}\n\n{C}",
        f"3. {A} {B}\n1. no stop\n\n- {D}\n- {E}",
        f"{A} {B}\n\n---\n\n{D} {E}",
        f"{D}\n- {A}\n  - {B}",
    ],
)
def test_it_is_read_like_its_plain_twin(plain):
    assert read(plain, "a.md").format == "markdown"
    assert texts(plain, "a.md") == texts(plain, "a.txt")


def test_what_is_not_prose_is_left_out_with_a_warning(caplog, tmp_path):
    page = (
        f"# Why cars?\n{A}\n{B}\n\nZoos\n====\n{D}\n{E}\n```\nIt is code.\n```\n\n"
        "| Kind | Remark |\n|---|---|\n| Bus | It is a cell. |\n\n<script>\nIt.is(script).\n</script>\n"
    )
    assert quoted(tmp_path, "a.md", page) == [A, B, D, E]
    assert caplog.messages == []
    assert texts(page, "a.md") == [[A, B], [D, E]]
    assert caplog.messages == ["a.md: left out 2 headings, 2 code blocks and 1 table; --verbose lists what"]


@pytest.mark.parametrize(
    "page",
    [
        f"```\n{D}\n{E}\n```",
        f"    {D}\n    {E}",
        f"```json\n{json.dumps({'sentences': [D, E]})}\n```",
        f"| id | sentence |\n|---|---|\n| 1 | {D} |\n| 1 | {E} |",
    ],
)
def test_with_no_prose_a_table_or_fenced_block_is_the_input(page):
    assert texts(page, "a.md") == [[D, E]]


def test_headings_alone_are_not_a_text():
    with pytest.raises(InputError, match="no sentences"):
        read("# Cars\n## Zoos", "a.md")


def test_bad_bytes_cost_only_their_own_text():
    good, bad = texts(f"{D}\n{E}\n\n{A}\nIt is \0 bad.", "a.md")
    assert good == [D, E]
    assert isinstance(bad, BadRecord)
