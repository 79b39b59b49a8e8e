"""Prints users' text, so that a terminal shows its control codes instead of obeying them."""

import re
import sys

import click

from wrappers.common.files import naming

# All controls but the tab and the line feed, and the two marks that would make what follows read backwards.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]")


def shown(text: str) -> str:
    """Return the text with each control code as JSON escapes it, so that JSON keeps its meaning."""
    return _CONTROLS.sub(lambda code: f"\\u{ord(code[0]):04x}", text)


def echo(text: object, *, nl: bool = True, err: bool = False) -> None:
    """Print like `click.echo`, which would obey colour codes on a terminal and remove them elsewhere."""
    is_terminal = (sys.stderr if err else sys.stdout).isatty()
    with naming("standard error" if err else "standard output"):
        click.echo(shown(str(text)) if is_terminal else str(text), nl=nl, err=err, color=True)
