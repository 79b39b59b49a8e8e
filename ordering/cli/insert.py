"""`ordering insert`."""

from typing import Any

import click

from ordering import InputError, Insertion, Record
from ordering.batch.jobs import Job
from ordering.cli.streams import StreamOptions, answer_stream, stream_options
from ordering.escaping import on_one_line


@click.command()
@click.option(
    "--new",
    multiple=True,
    metavar="TEXT",
    help='The sentence to insert, for texts without a "new" of their own.',
)
@stream_options
def insert(new: tuple[str, ...], **options: Any) -> int:
    """Put a new sentence into each text, which keeps its order."""
    if len(new) > 1:
        raise InputError("insert takes one new sentence at a time; pipe its output into another insert")
    return answer_stream(StreamOptions(**options), Job(insert=True, new=new[0] if new else None), _as_text)


def _as_text(record: Record, found: Insertion[Any]) -> str:
    at = found.position
    return "\n".join(map(on_one_line, (*record.sentences[:at], found.sentences[at], *record.sentences[at:])))
