"""`ordering score`."""

from typing import Any

import click

from ordering import Critique, Record
from ordering.batch.jobs import Job
from ordering.cli.streams import StreamOptions, answer_stream, stream_options
from ordering.escaping import on_one_line


@click.command()
@stream_options
def score(**options: Any) -> int:
    """Say how good the given order of each text is, and point to a stray sentence or a move that helps."""
    return answer_stream(StreamOptions(**options), Job(criticise=True), _as_text)


def _as_text(record: Record, found: Critique[Any]) -> str:
    if len(record.sentences) == 1:
        return "One sentence has only one order."
    theirs = " ".join(str(index + 1) for index in found.model_order)
    lines = [
        f"Your order scores higher than {found.percentile:.0%} of the other orders of these sentences.",
        "The model would choose it too."
        if found.tau == 1
        else f"The model would choose {theirs}; its agreement with yours is τ = {found.tau:.2f}.",
    ]
    if found.stray_reported and found.stray is not None:
        lines += [
            f"Sentence {found.stray + 1} may not belong here:",
            f"  {on_one_line(record.sentences[found.stray])}",
        ]
    if (move := found.move) is None:
        return "\n".join([*lines, "No single move clearly helps."])
    where = f"{'after' if move.target > move.source else 'before'} sentence {move.target + 1}"
    advice = f"Consider moving sentence {move.source + 1} {where}:"
    return "\n".join([*lines, advice, f"  {on_one_line(record.sentences[move.source])}"])
