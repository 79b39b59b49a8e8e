"""`ordering speech`."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import ordering
from ordering import InputError
from ordering.cli.demo import examples_folder
from ordering.cli.options import alone_in_output, corenlp_option, encoding_option, output_file_option
from ordering.cli.terminal import echo
from ordering.speeches.compose import PARAGRAPHS, SENTENCES
from ordering.speeches.extractors.registry import EXTRACTORS
from ordering.speeches.speech import FORMATS, MOST
from wrappers.common.files import write_text

_BY_SUFFIX = {".jsonl": "jsonl", ".html": "html", ".htm": "html"}

_log = logging.getLogger(__name__)


@click.command()
@click.argument("motion")
@click.option("--side", type=click.Choice(["for", "against"], case_sensitive=False), required=True)
@click.option(
    "--sources",
    multiple=True,
    metavar="PATH|NAME",
    help="A file, a folder or a corpus; repeat it for more. Default: our examples on smoking and gambling.",
)
@click.option(
    "--format",
    "output_format",
    type=click.Choice(list(FORMATS)),
    help="Default: by FILE's suffix, else text.",
)
@output_file_option
@click.option(
    "--extractor",
    type=click.Choice(EXTRACTORS),
    default=EXTRACTORS[0],
    help="entailment is the most accurate, and needs the neural extra and 830 MB; auto takes it if it can. "
    "patterns needs nothing; corenlp needs Java.",
)
@click.option("--model", default="lite", metavar="NAME|DIR", help="Orders each paragraph.")
@click.option("--paragraphs", type=click.IntRange(1, MOST), default=PARAGRAPHS, metavar="N")
@click.option(
    "--sentences",
    type=click.IntRange(1, MOST),
    default=SENTENCES,
    metavar="N",
    help="At most, in a paragraph.",
)
@click.option(
    "--values",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Your own value dictionary.",
)
@click.option("--explain", is_flag=True, help="Show each stage, and why candidates were dropped.")
@encoding_option
@corenlp_option
@alone_in_output
def speech(
    sources: Sequence[str], output_format: Any, output: Path | None, explain: bool, **options: Any
) -> None:
    """Draft a speech on MOTION from sentences of your sources, each quoted word for word."""
    target = None if output == Path("-") else output
    output_format = output_format or _BY_SUFFIX.get(target.suffix.lower() if target else "", "text")
    if not sources:
        sources = [str(examples_folder() / "sources")]
        _log.info("No --sources were named, so these are the examples in %s", sources[0])
    if target:
        _check_target(target, [*sources, *filter(None, [options["values"]])])
    made = ordering.speech(sources=sources, **options)
    text = made.render(output_format, explain=explain)
    if target:
        write_text(target, text.encode(errors="backslashreplace").decode())
    else:
        echo(text, nl=False)
    if explain and output_format == "jsonl":  # each line must stay a paragraph
        echo(made.explanation(), nl=False, err=True)
    if made.shortfall and (target or output_format != "text"):
        _log.warning("%s", made.shortfall)


def _check_target(target: Path, inputs: Sequence[str | Path]) -> None:
    if not target.resolve().parent.is_dir():
        raise InputError(f"cannot write {target}: there is no folder {target.parent}")
    for given in inputs:
        path = Path(given).expanduser()
        if not path.exists() or not target.resolve().is_relative_to(path.resolve()):
            continue
        if target.exists():
            raise InputError(f"writing to {target} would replace one of the sources; name another file")
        _log.warning("%s lies among the sources, so later speeches may quote it", target)
