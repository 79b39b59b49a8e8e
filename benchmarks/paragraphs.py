"""How many paragraphs are understandable: with a motion's own debate among the sources, without, and on other sources.

It scores today's paragraphs by the stored labels. Those that have none are written to a blind sheet, if one is named.
"""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, product
from pathlib import Path

import click

import ordering
from benchmarks.speeches import SIDES, SYSTEMS, options_of, writer_over
from ordering.corpora.motions import reserved_motions
from ordering.corpora.registry import load_corpus
from ordering.speeches.assembly import PARAGRAPHS, SENTENCES
from ordering.speeches.draft import Side
from ordering.speeches.motion import analyse
from ordering.speeches.wording import as_sentence
from wrappers.common.files import write_text
from wrappers.common.progress import progress, show_progress

LABELS = Path(__file__).parent / "data" / "paragraph-labels.json"

_SOURCES = ("debatabase", "debatabase-rebuttals", "bbc-paragraphs")
_DEBATES = LABELS.parent / "debates"


@dataclass(frozen=True, slots=True)
class Item:
    motion: str
    side: Side
    sentences: Sequence[str]

    @property
    def id(self) -> str:
        """The labels name a paragraph by this, as its text may not be copied into the project."""
        return hashlib.sha256(json.dumps([self.motion, self.side, self.sentences]).encode()).hexdigest()[:8]


def on_reserved_motions(system: str, *, own_debates: bool) -> Iterator[Item]:
    """The motions take turns at the two sides."""
    motions = sorted(reserved_motions(load_corpus("debatabase")))
    if own_debates:
        name, texts = "points", list(load_corpus("debatabase").texts)
    else:
        name = "other-debates"
        texts = [text for each in _SOURCES for text in load_corpus(each).texts if text.motion not in motions]
    with writer_over(name, texts, system) as (writer, _), progress(system, len(motions), "motion") as advance:
        for motion, side in zip(motions, cycle(SIDES)):
            for point in writer.write(analyse(motion), side, PARAGRAPHS, SENTENCES).points:
                yield Item(motion, side, [each.text for each in point.sentences])
            advance(1)


def on_other_sources(system: str) -> Iterator[Item]:
    """Both sides of ten motions, from news, official pages, columns and notes."""
    for (folder, motion), side in product(
        json.loads((_DEBATES / "motions.json").read_bytes()).items(), SIDES
    ):
        for paragraph in ordering.speech(motion, side, _DEBATES / folder, **options_of(system)).paragraphs:
            yield Item(motion, side, [each["text"] for each in paragraph["sentences"]])


# Each test's paragraphs, the number asked for, and the fewest sentences that count.
_TESTS: dict[str, tuple[Callable[[str], Iterator[Item]], int, int]] = {
    "own": (partial(on_reserved_motions, own_debates=True), 150, 3),
    "without": (partial(on_reserved_motions, own_debates=False), 150, 3),
    "other": (on_other_sources, 60, 1),
}


@click.command(help=__doc__)
@click.option(
    "--system", "systems", type=click.Choice(SYSTEMS), multiple=True, default=["arguments", "patterns"]
)
@click.option("--test", "tests", type=click.Choice(list(_TESTS)), multiple=True, default=list(_TESTS))
@click.option("--sheet", type=click.Path(dir_okay=False, path_type=Path))
def main(systems: tuple[str, ...], tests: tuple[str, ...], sheet: Path | None) -> None:
    show_progress()
    labels = json.loads(LABELS.read_bytes())["votes"]
    unlabelled: dict[str, Item] = {}
    for test, system in product(tests, systems):
        paragraphs, asked, fewest = _TESTS[test]
        items = list(paragraphs(system))
        long_enough = [item for item in items if len(item.sentences) >= fewest]
        missing = {item.id: item for item in long_enough if item.id not in labels}
        good = [
            item for item in long_enough if 2 * (votes := labels.get(item.id, "")).count("y") > len(votes)
        ]
        unlabelled |= missing
        click.echo(
            f"{system}, {test}: {len(items)} of {asked} given, {len(long_enough)} long enough; {len(good)} "
            f"understandable, model-labelled, and {sum(len(item.sentences) >= 4 for item in good)} of those have "
            f"four sentences or more; {len(missing)} have no label"
        )
    if sheet:  # the order of the ids mixes the systems
        blocks = (
            f"## {name}\nMotion: {item.motion}\nSide: {item.side}\n\n{' '.join(map(as_sentence, item.sentences))}\n"
            for name, item in sorted(unlabelled.items())
        )
        write_text(sheet, "\n".join(blocks))


if __name__ == "__main__":
    main()
