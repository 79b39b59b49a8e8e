"""The library's reference is generated from the docstrings."""

import ordering
from benchmarks.reference import PAGE, docstring_as_markdown, reference


def test_the_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == reference(), "run: python -m benchmarks.reference"


def test_it_has_every_public_name_and_no_private_one():
    headings = {line.split()[-1] for line in reference().splitlines() if line.startswith("###")}
    assert {name for name in headings if "." not in name} == set(ordering.__all__) - {"__version__"}
    assert {"Model.order", "Model.score_many", "Result.to_dict", "Method.fit"} <= headings
    assert not any("._" in name for name in headings)


def test_each_section_of_a_docstring_becomes_markdown():
    docstring = """Add numbers.

    Args:
        first: A number: any
            will do.
        **more: Others.

    Returns:
        Their sum.

    Example:
        >>> for each in [1]:
        ...     add(each)
        1
    """
    assert docstring_as_markdown(docstring) == [
        "Add numbers.",
        "**Arguments**",
        "- `first`: A number: any will do.\n- `**more`: Others.",
        "**Returns:** Their sum.",
        "```pycon\n>>> for each in [1]:\n...     add(each)\n1\n```",
    ]
