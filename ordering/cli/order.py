"""`ordering order`."""

from collections.abc import Container, Sequence
from functools import partial
from typing import Any

import click

from ordering import InputError, Record, Result
from ordering.batch.jobs import Job
from ordering.cli.streams import StreamOptions, answer_stream, stream_options
from ordering.escaping import on_one_line
from ordering.limits import MAX_TOP

_SENTENCE_NUMBER = click.IntRange(min=1)


@click.command()
@click.option("--first", type=_SENTENCE_NUMBER, metavar="N", help="Sentence N opens. Flags count from 1.")
@click.option("--last", type=_SENTENCE_NUMBER, metavar="N", help="Sentence N closes.")
@click.option("--before", multiple=True, metavar="A:B", help="Sentence A comes somewhere before B.")
@click.option("--chain", "chains", multiple=True, metavar="A,B,...", help="These keep their relative order.")
@click.option(
    "--block", "blocks", multiple=True, metavar="A,B,...", help="These stay together, in this order."
)
@click.option("--paragraphs", is_flag=True, help="Order the file's paragraphs, each of which stays as it is.")
@click.option("--group", is_flag=True, help="Sort the sentences into topics, and order each as a paragraph.")
@click.option(
    "--top", type=click.IntRange(1, MAX_TOP), default=1, metavar="K", help="Give the K best orders."
)
@click.option("--explain", is_flag=True, help="Show how sure each link is, and what weighed most.")
@stream_options
def order(
    first: int | None,
    last: int | None,
    before: Sequence[str],
    chains: Sequence[str],
    blocks: Sequence[str],
    group: bool,
    top: int,
    explain: bool,
    **options: Any,
) -> int:
    """Put the sentences of each text in FILE, or on standard input, in order."""
    pairs = [_numbers("--before", "A:B", pair, ":") for pair in before]
    if wrong := [given for given, pair in zip(before, pairs, strict=True) if len(pair) != 2]:
        raise InputError(f"--before takes two sentence numbers as A:B, not {wrong[0]!r}")
    job = Job(
        top=top,
        explain=explain,
        first=None if first is None else first - 1,
        last=None if last is None else last - 1,
        before=tuple((a, b) for a, b in pairs),
        chains=tuple(_numbers("--chain", "A,B,...", chain, ",") for chain in chains),
        blocks=tuple(_numbers("--block", "A,B,...", block, ",") for block in blocks),
        group=group,
    )
    if group and top > 1:
        raise InputError("--group gives one answer, so it cannot be combined with --top")
    given = StreamOptions(**options)
    return answer_stream(given, job, partial(_as_text, paragraphs=given.paragraphs))


def _numbers(flag: str, form: str, given: str, separator: str) -> tuple[int, ...]:
    parts = [part.strip() for part in given.split(separator)]
    if not all(part.isdecimal() and int(part) >= 1 for part in parts):
        raise InputError(f"{flag} takes sentence numbers from 1 as {form}, not {given!r}")
    return tuple(int(part) - 1 for part in parts)


def _as_text(record: Record, result: Result[Any], *, paragraphs: bool) -> str:
    starts = {run[0] for run in result.groups or (record.blocks if paragraphs else ())}
    if result.top == 1:
        return as_lines(record.sentences, result, starts)
    return "\n\n".join(
        f"# Order {rank}, score {each.score:.3f}\n{as_lines(record.sentences, each, starts)}"
        for rank, each in enumerate((result, *result.alternatives), 1)
    )


def as_lines(sentences: Sequence[str], result: Result[Any], starts: Container[int] = ()) -> str:
    """Return the sentences in order, one a line, with any explanation. A blank line precedes each of `starts`."""
    ordered = [on_one_line(sentences[index]) for index in result.order]
    gaps = ["\n" * (place > 0 and index in starts) for place, index in enumerate(result.order)]
    if not result.explanation:
        return "\n".join(map(str.__add__, gaps, ordered))
    lines = []
    for place, (sentence, reason) in enumerate(zip(ordered, result.explanation.reasons, strict=True)):
        opens = not place or (result.groups and gaps[place])
        link = f"{'opens' if opens else f'follows {place}'}, {reason.probability:.0%} sure"
        weights = "; ".join(f"{name} {weight:+.2f}" for name, weight in reason.features)
        lines += [
            f"{gaps[place]}{place + 1}. {sentence}",
            f"     {link}: {weights}" if weights else f"     {link}",
        ]
    if not result.explanation.calibrated:
        lines.append("This model's percentages rank the links; they are not calibrated.")
    return "\n".join(lines)
