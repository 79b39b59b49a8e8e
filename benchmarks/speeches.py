"""Speeches on the reserved motions: whether they take the side asked for, and how long one takes."""

import hashlib
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
import numpy as np

from benchmarks.measure import ORDERING, against, measure
from ordering.corpora.corpus import Text
from ordering.corpora.motions import reserved_motions
from ordering.corpora.registry import load_corpus
from ordering.evaluation.export import write_lines
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.speeches.assembly import PARAGRAPHS, SENTENCES
from ordering.speeches.case import Writer
from ordering.speeches.draft import Side
from ordering.speeches.index import Index, open_index
from ordering.speeches.methods import open_writer
from ordering.speeches.motion import analyse
from ordering.speeches.paper.extractors.registry import EXTRACTORS
from wrappers.common.files import cache_home, write_text
from wrappers.common.progress import progress, show_progress

SYSTEMS = ("arguments", *EXTRACTORS)
SIDES: dict[Side, str] = {"for": "pro", "against": "con"}

_TIMED_MOTION = "This House would ban smoking in public places"
_TIMED_PAGES, _WORDS_ON_A_PAGE = (50, 500), 500
_RESAMPLES = 2000


def opaque_id(text: Text) -> str:
    return hashlib.sha256(text.id.encode()).hexdigest()[:12]


def write_sources(path: Path, texts: Iterable[Text]) -> None:
    """Bodies alone, in an order that tells nothing."""
    write_lines(
        path, ({"id": opaque_id(text), "sentences": text.sentences} for text in sorted(texts, key=opaque_id))
    )


def options_of(system: str) -> dict[str, Any]:
    return {"method": system} if system == "arguments" else {"extractor": system}


@contextmanager
def writer_over(name: str, texts: Iterable[Text], system: str) -> Iterator[tuple[Writer, Index]]:
    path = cache_home() / "benchmarks" / f"{name}.jsonl"  # a fixed place, so that one index serves every run
    path.parent.mkdir(parents=True, exist_ok=True)
    write_sources(path, texts)
    index, options = open_index([path]), {"method": "auto", "extractor": "auto"} | options_of(system)
    with open_writer(model="auto", values=read_values(BUILTIN_VALUES), corenlp=None, **options) as over:
        yield over(index), index


def sides(system: str) -> str:
    corpus = load_corpus("debatabase")
    motions = sorted(reserved_motions(corpus))
    by_id = {opaque_id(text): text for text in corpus.texts}
    right, own = np.zeros((2, len(motions)))
    quoted = 0
    with (
        writer_over("points", corpus.texts, system) as (writer, _),
        progress(system, len(motions), "motion") as advance,
    ):
        for at, motion in enumerate(motions):
            for side, label in SIDES.items():
                points = writer.write(analyse(motion), side, PARAGRAPHS, SENTENCES).points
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
        f"{system}: {quoted:,} sentences; {against(own.sum(), 500, 'from the own debate', at_least=True)}; "
        f"{against(100 * right.sum() / own.sum(), 92, '% on the side', at_least=True)}, "
        f"95% interval over motions {low:.1f} to {high:.1f}"
    )


def times(systems: Iterable[str]) -> Iterator[str]:
    """Cold is with nothing but the downloads. The pages include all of Debatabase's on the motion's subject."""
    debates = [text for name in ("debatabase", "debatabase-rebuttals") for text in load_corpus(name).texts]
    reserved = reserved_motions(load_corpus("debatabase"))
    texts = [text for text in debates if text.motion not in reserved]
    texts.sort(key=lambda text: (not re.search("smok|tobacco|cigarette", text.motion or ""), text.id))
    words = np.cumsum([sum(len(each.split()) for each in text.sentences) for text in texts])
    for system in systems:
        seconds = []
        for pages in _TIMED_PAGES:
            with TemporaryDirectory() as scratch:
                sources, home = Path(scratch, "sources.txt"), Path(scratch, "home")
                some = texts[: int(np.searchsorted(words, pages * _WORDS_ON_A_PAGE))]
                write_text(sources, "\n\n".join(" ".join(text.sentences) for text in some))
                home.mkdir()
                (home / "corenlp").symlink_to(cache_home() / "corenlp")
                [(flag, value)] = options_of(system).items()
                command = [
                    *ORDERING,
                    "speech",
                    _TIMED_MOTION,
                    "--side",
                    "for",
                    f"--{flag}",
                    value,
                    "--sources",
                ]
                cold, warm = (
                    measure(
                        [*command, sources, "-o", home / "speech"], os.environ | {"ORDERING_HOME": str(home)}
                    )
                    for _ in range(2)
                )
            seconds.append(cold.seconds)
            scale = pages / _TIMED_PAGES[0]
            yield (
                f"{system}, {pages} pages: cold {against(cold.seconds, 20 * scale, 's')}, "
                f"{cold.peak_gigabytes:.2f} GB; again {against(warm.seconds, 5 * scale, 's')}"
            )
        yield f"{system}, ten times the pages: {against(seconds[1] / seconds[0], 10, 'times as long')}"


@click.command(help=__doc__)
@click.option("--system", "systems", type=click.Choice(SYSTEMS), multiple=True, default=SYSTEMS)
@click.option("--only", type=click.Choice(["sides", "times"]))
def main(systems: tuple[str, ...], only: str | None) -> None:
    show_progress()
    if only != "times":
        for system in systems:
            click.echo(sides(system))
    if only != "sides":
        for line in times(systems):
            click.echo(line)


if __name__ == "__main__":
    main()
