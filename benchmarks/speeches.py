"""Speeches on the reserved motions: whether they take the side asked for, and how long one takes."""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import click
import numpy as np

import ordering
from benchmarks.measure import ORDERING, against, measure
from ordering.corpora.corpus import Text
from ordering.corpora.motions import reserved_motions
from ordering.corpora.registry import load_corpus
from ordering.evaluation.export import write_lines
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.speeches.index import open_index
from ordering.speeches.motion import analyse
from ordering.speeches.paper.compose import Side, Writer
from ordering.speeches.paper.extractors.registry import EXTRACTORS, extractor_named
from wrappers.common.files import cache_home
from wrappers.common.progress import progress, show_progress

SIDES: dict[Side, str] = {"for": "pro", "against": "con"}

_TIMED_MOTION = "This House would ban smoking in public places"
_TIMED_SENTENCES = 100_000
_RESAMPLES = 2000


def opaque_id(text: Text) -> str:
    return hashlib.sha256(text.id.encode()).hexdigest()[:12]


def write_sources(path: Path, texts: Iterable[Text]) -> None:
    """Bodies alone, in an order that tells nothing."""
    write_lines(
        path, ({"id": opaque_id(text), "sentences": text.sentences} for text in sorted(texts, key=opaque_id))
    )


@contextmanager
def writer_over(name: str, texts: Iterable[Text], extractor: str) -> Iterator[Writer]:
    path = cache_home() / "benchmarks" / f"{name}.jsonl"  # a fixed place, so that one index serves every run
    path.parent.mkdir(parents=True, exist_ok=True)
    write_sources(path, texts)
    index = open_index([path])
    with ordering.load() as model, closing(extractor_named(extractor)) as reader:
        yield Writer(index, read_values(BUILTIN_VALUES), reader, model)


def sides(extractor: str) -> str:
    corpus = load_corpus("debatabase")
    motions = sorted(reserved_motions(corpus))
    by_id = {opaque_id(text): text for text in corpus.texts}
    right, own = np.zeros((2, len(motions)))
    quoted = 0
    with (
        writer_over("points", corpus.texts, extractor) as writer,
        progress(extractor, len(motions), "motion") as advance,
    ):
        for at, motion in enumerate(motions):
            for side, label in SIDES.items():
                points = writer.write(analyse(motion), side).points
                texts = [
                    by_id[each.quote.source.rpartition("#")[2]]
                    for point in points
                    for each in point.sentences
                ]
                quoted += len(texts)
                own[at] += sum(text.motion == motion for text in texts)
                right[at] += sum(text.motion == motion and text.side == label for text in texts)
            advance(1)
    drawn = np.random.default_rng(0).integers(len(motions), size=(_RESAMPLES, len(motions)))
    low, high = 100 * np.percentile(right[drawn].sum(axis=1) / own[drawn].sum(axis=1), [2.5, 97.5])
    return (
        f"{extractor}: {quoted:,} sentences; {against(own.sum(), 500, 'from the own debate', at_least=True)}; "
        f"{against(100 * right.sum() / own.sum(), 75, '% on the side', at_least=True)}, "
        f"95% interval over motions {low:.1f} to {high:.1f}"
    )


def times(extractors: Iterable[str]) -> Iterator[str]:
    """Cold is with nothing but the downloads: no index, no parse."""
    texts: list[Text] = []
    for name in ("debatabase", "debatabase-rebuttals", "bbc-paragraphs", "reuters"):
        texts += load_corpus(name).texts
    sizes = np.cumsum([len(text.sentences) for text in texts])
    enough = int(np.searchsorted(sizes, _TIMED_SENTENCES))
    with TemporaryDirectory() as scratch:
        sources, home = Path(scratch, "sources.jsonl"), Path(scratch, "home")
        write_sources(sources, texts[: enough + 1])
        for extractor in extractors:
            home.mkdir()
            (home / "corenlp").symlink_to(cache_home() / "corenlp")
            options: list[str | Path] = [
                "--side",
                "for",
                "--sources",
                sources,
                "--extractor",
                extractor,
                "-o",
                Path(scratch, "speech"),
            ]
            environment = os.environ | {"ORDERING_HOME": str(home)}
            cold, warm = (
                measure([*ORDERING, "speech", _TIMED_MOTION, *options], environment) for _ in range(2)
            )
            shutil.rmtree(home)
            yield (
                f"{extractor}, over {sizes[enough]:,} sentences: cold {against(cold.seconds, 60, 's')}, "
                f"{cold.peak_gigabytes:.2f} GB; again {against(warm.seconds, 5, 's')}"
            )


@click.command(help=__doc__)
@click.option(
    "--extractor", "extractors", type=click.Choice(EXTRACTORS[1:]), multiple=True, default=EXTRACTORS[1:]
)
@click.option("--only", type=click.Choice(["sides", "times"]))
def main(extractors: tuple[str, ...], only: str | None) -> None:
    show_progress()
    if only != "times":
        for extractor in extractors:
            click.echo(sides(extractor))
    if only != "sides":
        for line in times(extractors):
            click.echo(line)


if __name__ == "__main__":
    main()
