"""How many paragraphs are understandable, without a motion's own debate among the sources and with it.

It scores today's paragraphs by the stored labels. Those that have none are written to a blind sheet, if one is named.
"""

import hashlib
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import click

from benchmarks.speeches import SIDES, writer_over
from ordering.corpora.motions import reserved_motions
from ordering.corpora.registry import load_corpus
from ordering.speeches.motion import analyse
from ordering.speeches.paper.compose import PARAGRAPHS, SENTENCES, Side, Writer
from wrappers.common.files import write_text
from wrappers.common.progress import progress, show_progress

LABELS = Path(__file__).parent / "data" / "paragraph-labels.json"

_SOURCES = ("debatabase", "debatabase-rebuttals", "bbc-paragraphs")
_KEYWORD_SEARCH = "keyword search"
_FEWEST_SENTENCES = 4


@dataclass(frozen=True, slots=True)
class Item:
    motion: str
    side: Side
    sentences: Sequence[str]

    @property
    def id(self) -> str:
        """The labels name a paragraph by this, as its text may not be copied into the project."""
        return hashlib.sha256(json.dumps([self.motion, self.side, self.sentences]).encode()).hexdigest()[:8]


def by_keyword_search(writer: Writer, motion: str) -> list[list[str]]:
    """The best hits for the motion's keywords, seven at a time, ordered by the same model."""
    keywords = [keyword.word for keyword in analyse(motion).keywords]
    hits = list(
        dict.fromkeys(hit.text for hit in writer.index.search([keywords], 2 * PARAGRAPHS * SENTENCES))
    )
    runs = [hits[start : start + SENTENCES] for start in range(0, len(hits), SENTENCES)][:PARAGRAPHS]
    return [writer.model.order(run, motion).sentences for run in runs]


def items_of(system: str, own_debates: bool) -> Iterator[Item]:
    """The motions take turns at the two sides."""
    motions = sorted(reserved_motions(load_corpus("debatabase")))
    if own_debates:
        name, texts = "points", list(load_corpus("debatabase").texts)
    else:
        name = "other-debates"
        texts = [text for each in _SOURCES for text in load_corpus(each).texts if text.motion not in motions]
    extractor = "patterns" if system == _KEYWORD_SEARCH else system
    with (
        writer_over(name, texts, extractor) as writer,
        progress(system, len(motions), "motion") as advance,
    ):
        for at, motion in enumerate(motions):
            side = list(SIDES)[at % 2]
            if system == _KEYWORD_SEARCH:
                paragraphs = by_keyword_search(writer, motion)
            else:
                points = writer.write(analyse(motion), side).points
                paragraphs = [[each.quote.text for each in point.sentences] for point in points]
            yield from (Item(motion, side, each) for each in paragraphs if len(each) >= _FEWEST_SENTENCES)
            advance(1)


@click.command(help=__doc__)
@click.option("--sheet", type=click.Path(dir_okay=False, path_type=Path))
def main(sheet: Path | None) -> None:
    show_progress()
    labels = json.loads(LABELS.read_bytes())["votes"]
    unlabelled: dict[str, Item] = {}
    for own_debates, system in product((False, True), ("entailment", "patterns", _KEYWORD_SEARCH)):
        items = list(items_of(system, own_debates))
        sources = "with the own debates" if own_debates else "without the own debates (target: 100)"
        votes = [labels[item.id] for item in items if item.id in labels]
        unlabelled |= {item.id: item for item in items if item.id not in labels}
        understood = sum(2 * each.count("y") > len(each) for each in votes)
        click.echo(
            f"{system}, {sources}: {understood} of 150 understandable, model-labelled; {len(items)} have "
            f"{_FEWEST_SENTENCES} sentences or more, and {len(items) - len(votes)} of those have no label"
        )
    if sheet:  # the order of the ids mixes the systems
        blocks = (
            f"## {name}\nMotion: {item.motion}\nSide: {item.side}\n\n{' '.join(item.sentences)}\n"
            for name, item in sorted(unlabelled.items())
        )
        write_text(sheet, "\n".join(blocks))


if __name__ == "__main__":
    main()
