"""The four stages of Yanase et al.'s Figure 4, from a motion to a speech."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ordering.features.values import ValueDictionary
from ordering.model import Model
from ordering.speeches.extraction import Evidence, extract
from ordering.speeches.extractors.base import Extractor
from ordering.speeches.index import Census, Index, Quote
from ordering.speeches.motion import Motion
from ordering.speeches.passages import passages_of
from ordering.speeches.retrieval import hits_for, marker_for
from ordering.speeches.selection import select

Side = Literal["for", "against"]

PARAGRAPHS, SENTENCES = 3, 7  # as in the paper


@dataclass(frozen=True, slots=True)
class Point:
    value: str
    sentences: list[Evidence]


@dataclass(frozen=True, slots=True)
class Draft:
    motion: Motion
    side: Side
    points: list[Point]
    shortfall: str | None  # says so if the evidence was too thin for the length asked
    extractor: str
    signature: str
    census: Census
    hits: int
    counts: Counter[str]  # sentences of evidence for each value
    dropped: list[tuple[Quote, str]]

    @property
    def favours_subject(self) -> bool:
        return _wanted(self.motion, self.side) > 0


@dataclass(frozen=True, slots=True)
class Writer:
    index: Index
    values: ValueDictionary
    extractor: Extractor
    model: Model

    def write(
        self, motion: Motion, side: Side, paragraphs: int = PARAGRAPHS, sentences: int = SENTENCES
    ) -> Draft:
        marker = marker_for(motion, self.values, self.index)
        hits = hits_for(marker, self.values, self.index)
        extraction = extract(
            passages_of(hits, self.index, marker), _wanted(motion, side), marker, self.extractor
        )
        selection = select(extraction.kept, paragraphs, sentences)
        points = [
            Point(value, self._claim_first(value, draft, motion)) for value, draft in selection.paragraphs
        ]
        return Draft(
            motion,
            side,
            points,
            _shortfall(points, paragraphs, sentences, len(hits), motion),
            self.extractor.name,
            f"{self.model.signature}|extractor:{self.extractor.identity()}|values:{self.values.digest}",
            self.index.census,
            len(hits),
            selection.counts,
            extraction.dropped + selection.dropped,
        )

    def _claim_first(self, value: str, draft: Sequence[Evidence], motion: Motion) -> list[Evidence]:
        """Order a paragraph. The model picks the opening from among the claims, and orders the rest."""
        units = _units(draft)
        ranks = [
            (
                unit[0].role == "claim",
                unit[0].role == "mention",
                unit[0].role == "backing",
                value in unit[0].values,
            )
            for unit in units
        ]
        claims = [at for at, rank in enumerate(ranks) if rank == max(ranks)]
        by_document = defaultdict(list)
        for at, unit in enumerate(units):
            by_document[unit[0].quote.document].append(at)
        texts = [
            {
                "sentences": [" ".join(each.quote.text for each in unit) for unit in units],
                "motion": motion.text,
                "first": first,
                # A writer's own order is better than any model's.
                "chains": [[at for at in chain if at != first] for chain in by_document.values()],
            }
            for first in claims
        ]
        best = max(self.model.order_many(texts), key=lambda result: result.score)
        return [each for at in best.order for each in units[at]]


def _wanted(motion: Motion, side: Side) -> int:
    return motion.polarity if side == "for" else -motion.polarity


def _units(draft: Sequence[Evidence]) -> list[list[Evidence]]:
    """Group the sentences in the sources' order, each with any that cannot stand without it."""
    units: list[list[Evidence]] = []
    for each in sorted(draft, key=lambda each: each.quote.id):
        if each.follows:
            units[-1].append(each)
        else:
            units.append([each])
    return units


def _shortfall(
    points: Sequence[Point], paragraphs: int, sentences: int, hits: int, motion: Motion
) -> str | None:
    if not hits:
        subject = " ".join(motion.words("subject"))
        return (
            f"No speech: no sentence of the sources is about “{subject}”. Add sources, or reword the motion."
        )
    if not points:
        return f"No speech: the evidence is too thin. Of {hits} sentences found, none makes a point for this side."
    found = sum(len(point.sentences) for point in points)
    if found == paragraphs * sentences:
        return None
    return (
        f"The evidence is thin, so this speech is shorter than it could be: {len(points)} of {paragraphs} paragraphs, "
        f"{found} of {paragraphs * sentences} sentences."
    )
