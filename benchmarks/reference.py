"""Regenerate docs/library.md from the docstrings of the names in `ordering.__all__`."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import click

import ordering

PAGE = Path(__file__).resolve().parent.parent / "docs" / "library.md"

_INTRODUCTION = """\
# Library reference

<!-- Generated from the docstrings by `python -m benchmarks.reference`. Edit those, not this page. -->

These names and `ordering.__version__` are the public interface, with the commands and their formats. Everything in a
submodule, in `wrappers`, or with a leading underscore is private and may change. The examples assume `import ordering`
and `from pathlib import Path`. For an introduction, see [ordering your text](ordering.md#from-python)."""

_SECTION = re.compile(r"^(Args|Attributes|Returns|Yields|Raises|Example):\n", re.MULTILINE)
_LISTS = {"Args": "Arguments", "Attributes": "Attributes", "Raises": "Raises"}
_WIDTH = 100


def reference() -> str:
    """Return the page's text."""
    groups: dict[str, dict[str, Any]] = {"Functions": {}, "Classes": {}, "Errors": {}}
    for name in ordering.__all__:
        value = getattr(ordering, name)
        if inspect.isclass(value):
            groups["Errors" if issubclass(value, Exception) else "Classes"][f"class {name}"] = value
        elif callable(value):
            groups["Functions"][name] = value
    contents = [f"- {group}: {', '.join(map(_link, members))}" for group, members in groups.items()]
    blocks = [_INTRODUCTION, "\n".join(contents)]
    for group, members in groups.items():
        blocks.append(f"## {group}")
        for heading, value in members.items():
            blocks.append(f"### {heading}")
            blocks += _class(value) if inspect.isclass(value) else _function(f"ordering.{heading}", value)
    return "\n\n".join(blocks) + "\n"


def docstring_as_markdown(docstring: str) -> list[str]:
    """Return the Markdown blocks of a docstring in Google's style."""
    summary, *sections = _SECTION.split(inspect.cleandoc(docstring))
    blocks = [summary.strip()]
    for title, indented in zip(sections[::2], sections[1::2], strict=True):
        body = textwrap.dedent(indented).strip()
        if title == "Example":
            blocks.append(f"```pycon\n{body}\n```")
        elif title in _LISTS:
            entries = (" ".join(entry.split()).partition(": ") for entry in re.split(r"\n(?=\S)", body))
            blocks += [f"**{_LISTS[title]}**", "\n".join(f"- `{name}`: {text}" for name, _, text in entries)]
        else:
            blocks.append(f"**{title}:** {body}")
    return [block for block in blocks if block]


def _link(heading: str) -> str:
    return f"[`{heading.removeprefix('class ')}`](#{heading.lower().replace(' ', '-')})"


def _class(cls: type) -> Iterator[str]:
    yield from docstring_as_markdown(cls.__doc__ or "")
    if bases := [f"`{base.__name__}`" for base in cls.__bases__ if issubclass(base, Exception)]:
        yield f"A subclass of {' and '.join(bases)}."
    for name, member in vars(cls).items():
        if not name.startswith("_") and (inspect.isroutine(member) or isinstance(member, property)):
            yield f"#### {cls.__name__}.{name}"
            if isinstance(member, property):
                yield from docstring_as_markdown(member.__doc__ or "")
            else:
                yield from _function(name, getattr(cls, name))


def _function(name: str, function: Callable[..., object]) -> list[str]:
    return [f"```text\n{_signature(name, function)}\n```", *docstring_as_markdown(function.__doc__ or "")]


def _signature(name: str, function: Callable[..., object]) -> str:
    """Leave out the arguments' types, which are mostly private aliases that the docstring puts in words."""
    parameters = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "self"]
    # As written in the source, since Python's versions print the same annotation differently.
    (definition,) = ast.parse(textwrap.dedent(inspect.getsource(function))).body
    returns = getattr(definition, "returns", None)
    line = f"{name}{inspect.Signature(bare)}" + (f" -> {ast.unparse(returns)}" if returns else "")
    return textwrap.fill(line, _WIDTH, subsequent_indent="    ")


@click.command(help=__doc__)
def main() -> None:
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
    click.echo(f"Wrote {PAGE}", err=True)


if __name__ == "__main__":
    main()
