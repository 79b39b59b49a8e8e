"""`ordering demo`."""

from pathlib import Path
from typing import Any, cast

import click

import ordering
from ordering.cli.order import as_lines

_PACKAGE = Path(__file__).resolve().parent.parent


def examples_folder() -> Path:
    """Return the folder of examples, which a wheel carries inside the package."""
    return _PACKAGE / "examples" if (_PACKAGE / "examples").is_dir() else _PACKAGE.parent / "examples"


@click.command()
def demo() -> None:
    """Order the bundled examples, and show why."""
    for record in ordering.read(examples_folder() / "paragraphs.jsonl"):
        given = [
            each if isinstance(each, str) else f"[{each['source']}] {each['text']}"
            for each in cast(Any, record.items)
        ]
        click.secho(record.motion or str(record.id).replace("-", " ").capitalize(), bold=True)
        click.echo("\n".join(["Given:", *(f" - {sentence}" for sentence in given)]))
        click.echo("Ordered, keeping each source's own order:" if record.chains else "Ordered:")
        click.echo(as_lines(given, ordering.order(record, explain=True)) + "\n")
    click.echo("Now try your own sentences, one a line: ordering order FILE")
