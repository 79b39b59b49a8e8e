"""`ordering speech`."""

import logging
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import ordering
from ordering import InputError
from ordering.cli.demo import examples_folder
from ordering.cli.options import alone_in_output, corenlp_option, encoding_option, output_file_option
from ordering.cli.terminal import echo
from ordering.speeches.assembly import MOST, SENTENCES
from ordering.speeches.draft import PACE
from ordering.speeches.formats import word
from ordering.speeches.methods import EXTRACTORS, METHODS
from ordering.speeches.speech import FORMATS, MINUTES, PACES
from wrappers.common.files import write_bytes

_BY_SUFFIX = {
    ".jsonl": "jsonl",
    ".html": "html",
    ".htm": "html",
    ".md": "markdown",
    ".markdown": "markdown",
    ".docx": "docx",
}
_NOT_WRITTEN = (".doc", ".odt", ".pages", ".pdf", ".pptx", ".rtf", ".xlsx")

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
    type=click.Choice([*FORMATS, "docx"]),
    help="Default: by FILE's suffix, else text.",
)
@output_file_option
@click.option(
    "--minutes", type=click.FloatRange(*MINUTES), metavar="M", help="The longest that it may take to say."
)
@click.option("--pace", type=click.FloatRange(*PACES), default=PACE, metavar="N", help="Your words a minute.")
@click.option(
    "--rebuttal", is_flag=True, help="Also list the other side's strongest points, each with an answer."
)
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default=METHODS[0],
    help="arguments is the better, and needs the neural extra and 470 MB; auto takes it if it can. "
    "yanase2015 is the paper's pipeline.",
)
@click.option(
    "--extractor",
    type=click.Choice(EXTRACTORS),
    default=EXTRACTORS[0],
    help="Naming one chooses yanase2015. patterns needs nothing; entailment needs the neural extra and 830 MB; "
    "corenlp needs Java.",
)
@click.option(
    "--model",
    default="auto",
    metavar="NAME|DIR",
    help="Orders each paragraph; auto is the best that is installed.",
)
@click.option(
    "--paragraphs",
    type=click.IntRange(1, MOST),
    metavar="N",
    help="At most. Default: 3, or what --minutes needs.",
)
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
    output_format = output_format or _format_of(target)
    if output_format == "docx":
        word.check_available()
        if not target and sys.stdout.isatty():
            raise InputError("a Word file cannot be shown in a terminal; name one with -o speech.docx")
    if not sources:
        sources = [str(examples_folder() / "sources")]
        _log.info("No --sources were named, so these are the examples in %s", sources[0])
    if target:
        _check_target(target, [*sources, *filter(None, [options["values"]])])
    made = ordering.speech(sources=sources, **options)
    if output_format == "docx":
        data = made.to_docx(explain=explain)
    else:
        text = made.render(output_format, explain=explain)
        data = text.encode(errors="backslashreplace")
    if target:
        write_bytes(target, data)
    elif output_format == "docx":
        sys.stdout.buffer.write(data)
    else:
        echo(text, nl=False)
    if explain and output_format in ("jsonl", "docx"):  # which have no place for it
        echo(made.explanation(), nl=False, err=True)
    if made.shortfall and (target or output_format != "text"):
        _log.warning("%s", made.shortfall)


def _format_of(target: Path | None) -> str:
    suffix = target.suffix.lower() if target else ""
    if suffix in _NOT_WRITTEN:
        raise InputError(
            f"cannot write a {suffix} file; name one that ends in .docx, .md, .html, .jsonl or .txt"
        )
    return _BY_SUFFIX.get(suffix, "text")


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
