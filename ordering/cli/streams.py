"""What `order`, `insert` and `score` share: their options, and the way from the input's records to printed answers."""

import errno
import logging
import os
import stat
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any, BinaryIO, cast

import click
from click.core import ParameterSource

import ordering
from ordering import BadRecord, InputError
from ordering.batch.jobs import Entry, Job
from ordering.batch.resumable_output import OutputFile, job_identity
from ordering.batch.run import run_job
from ordering.cli.hint import mention_accurate
from ordering.cli.options import (
    combined,
    corenlp_option,
    encoding_option,
    learner_options,
    output_file_option,
)
from ordering.cli.terminal import shown
from ordering.cli.transcript import Transcript
from ordering.storage.claim import claimed
from wrappers.common.files import naming

_Write = Callable[[bytes, Sequence[Entry], int], None]  # the output, its records, and how many of them failed

_log = logging.getLogger(__name__)

stream_options = combined(
    click.argument("file", default="-", metavar="[FILE|-]"),
    click.option(
        "--motion", metavar="TEXT", help="The debate's motion, for texts that do not name their own."
    ),
    click.option(
        "--model",
        default="lite",
        metavar="NAME|DIR",
        help="lite, neural, accurate, yanase2015, tan2013 or a folder.",
    ),
    click.option(
        "--input", "kind", type=click.Choice(["auto", "lines", "prose", "jsonl", "csv"]), default="auto"
    ),
    click.option("--one-text", is_flag=True, help="Blank lines do not separate texts."),
    encoding_option,
    click.option(
        "--format",
        "output_format",
        type=click.Choice(["text", "jsonl"]),
        help="Default: jsonl for JSON input, else text.",
    ),
    output_file_option,
    click.option("--resume", is_flag=True, help="Continue an interrupted job from FILE.partial."),
    click.option("--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Worker processes."),
    click.option("--scheduler", metavar="ADDRESS", help="Use the workers of this Dask scheduler instead."),
    learner_options,
    corenlp_option,
)


@dataclass(frozen=True, slots=True)
class StreamOptions:
    file: str
    motion: str | None
    model: str
    kind: Any
    one_text: bool
    encoding: str | None
    output_format: str | None
    output: Path | None
    resume: bool
    jobs: int
    scheduler: str | None
    ranker: str | None
    classifier: str | None
    corenlp: str | None
    paragraphs: bool = False

    @property
    def name(self) -> str:
        return "standard input" if self.file == "-" else self.file


def answer_stream(options: StreamOptions, job: Job, as_text: Callable[[ordering.Record, Any], str]) -> int:
    """Print an answer for each text of the input, and return the exit code."""
    if options.scheduler is not None and options.jobs > 1:
        raise InputError("--jobs uses this machine's cores and --scheduler a cluster's; give only one")
    with ExitStack() as stack:
        model = stack.enter_context(
            ordering.load(
                options.model, ranker=options.ranker, classifier=options.classifier, corenlp=options.corenlp
            )
        )
        cluster = None
        if options.scheduler is not None:
            from ordering.batch.cluster import connect

            cluster = stack.enter_context(connect(options.scheduler))
        records = _read(options)
        from_json = records.format == "jsonl"
        has_pins = (job.first, job.last, job.before, job.chains, job.blocks) != (None, None, (), (), ())
        job = replace(job, motion=options.motion, numbered_from=1 if has_pins or not from_json else 0)
        as_json = _prints_json(options, from_json)
        transcript = Transcript(options.name, None if as_json else as_text)
        if job.criticise and "margins" not in model.held_out:
            _log.warning("this model was not calibrated on held-out texts, so it suggests no moves")
        entries = _as_blocks(records, options.name) if options.paragraphs else records
        write = _open_output(stack, options, transcript, entries, job_identity(model.signature, job, as_json))
        done = run_job(model, job, entries, processes=options.jobs, cluster=cluster)
        for batch, answers in stack.enter_context(closing(done)):
            failures = transcript.failures
            write(transcript.printed(batch, answers), batch, transcript.failures - failures)
        if transcript.failures == transcript.count and not (from_json or as_json):
            raise InputError(
                transcript.first_error if transcript.count == 1 else "none of the texts could be used"
            )
    if click.get_current_context().get_parameter_source("model") is ParameterSource.DEFAULT:
        mention_accurate()
    return transcript.exit_code()


def _read(options: StreamOptions) -> ordering.Reading[Entry]:
    source: str | BinaryIO = options.file
    if options.file == "-":
        if sys.stdin.isatty():
            _log.info(
                "Type or paste the sentences, then press Ctrl-%s", "Z" if sys.platform == "win32" else "D"
            )
        # Unbuffered, because Python aborts at exit if a thread is waiting inside its buffered stdin.
        source = cast(Any, sys.stdin.buffer).raw
    reading = ordering.read(
        source,
        input=options.kind,
        one_text=options.one_text,
        encoding=options.encoding,
        errors="return",
        name=options.name,
    )
    if sys.stderr.isatty():
        _log.info("%s: %s", options.name, reading.description)
    return reading


def _as_blocks(entries: Iterator[Entry], name: str) -> Iterator[Entry]:
    """Yield one text, in which each of these is a block."""
    paragraphs = []
    for entry in entries:
        if isinstance(entry, BadRecord):
            raise InputError(f"{name}, {entry}")
        if entry.fields:
            raise InputError(
                f"{name}, line {entry.line}: --paragraphs makes one text of all, which would lose this record's "
                'own keys; give one record with "blocks" instead'
            )
        paragraphs.append(entry)
    if len(paragraphs) == 1:  # the readers make one text of paragraphs that are each one sentence
        _log.warning(
            "%s has no paragraph of several sentences beside another, so its sentences are ordered", name
        )
        yield from paragraphs
        return
    ends = list(accumulate((len(each.sentences) for each in paragraphs), initial=0))
    yield ordering.Record(
        tuple(sentence for each in paragraphs for sentence in each.sentences),
        tuple(item for each in paragraphs for item in each.items or each.sentences),
        blocks=tuple(tuple(range(start, end)) for start, end in pairwise(ends)),
    )


def _prints_json(options: StreamOptions, from_json: bool) -> bool:
    if options.output_format:
        return options.output_format == "jsonl"
    return from_json or (options.output is not None and options.output.suffix.lower() == ".jsonl")


def _open_output(
    stack: ExitStack, options: StreamOptions, transcript: Transcript, records: Iterator[Entry], identity: str
) -> _Write:
    """Return the function that writes. With --resume, this skips the `records` that are done."""
    source = sys.stdin.fileno() if options.file == "-" else Path(options.file)
    target = None if options.output == Path("-") else options.output
    if target is None or (target.exists() and not target.is_file()):  # a pipe or a device
        if options.resume:
            raise InputError("--resume needs -o FILE, the file whose writing was interrupted")
        sink = stack.enter_context(target.open("wb", buffering=0)) if target else sys.stdout.buffer
        if _is_the_file(sink, source):  # `>> FILE` would feed us our own answers for ever
            raise InputError(f"the output goes into the input, {options.name}; send it to another file")

        def write_now(data: bytes, _records: Sequence[Entry], _failures: int) -> None:
            try:
                with naming(target or "standard output"):
                    rest = memoryview(shown(data.decode()).encode() if sink.isatty() else data)
                    while rest:  # without a buffer, which would fail once more on closing
                        rest = rest[sink.write(rest) :]
                    sink.flush()
            except OSError as error:
                if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
                    raise BrokenPipeError from error
                raise

        return write_now
    file = OutputFile(target, source, identity)
    stack.enter_context(claimed(target))
    if options.resume:
        file.resume(records)
        transcript.count, transcript.failures = file.state.records, file.state.failures
    return stack.enter_context(file).write


def _is_the_file(sink: BinaryIO, source: Path | int) -> bool:
    with suppress(OSError):  # it has no descriptor
        found = os.fstat(sink.fileno())
        return stat.S_ISREG(found.st_mode) and os.path.samestat(found, os.stat(source))  # noqa: PTH116
    return False
