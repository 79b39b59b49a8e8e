"""The four stages of Yanase et al.'s Figure 4, from a motion to a case."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ordering.evaluation.formatting import count_of
from ordering.features.values import ValueDictionary
from ordering.model import Model
from ordering.speeches.case import Case, Point, Quoted
from ordering.speeches.draft import Side
from ordering.speeches.index import Index
from ordering.speeches.motion import Motion
from ordering.speeches.paper.extraction import OTHER_VALUE, Evidence, Extraction, extract
from ordering.speeches.paper.extractors.base import Extractor
from ordering.speeches.paper.passages import passages_of
from ordering.speeches.paper.retrieval import hits_for, marker_for
from ordering.speeches.paper.selection import select
from ordering.speeches.quotability import spoken

_VALUES_SHOWN = 10


@dataclass(frozen=True, slots=True)
class PaperWriter:
    index: Index
    values: ValueDictionary
    extractor: Extractor
    model: Model

    @property
    def extractor_name(self) -> str:
        return self.extractor.name

    @property
    def signature(self) -> str:
        return f"{self.model.signature}|extractor:{self.extractor.identity()}|values:{self.values.digest}"

    def write(self, motion: Motion, side: Side, paragraphs: int, sentences: int) -> Case:
        hits, extraction = self._extract(motion, side)
        selection = select(extraction.kept, paragraphs, sentences)
        points = [
            Point(value, value, list(map(_quoted, self._claim_first(value, draft, motion))))
            for value, draft in selection.paragraphs
        ]
        left = {quote for quote, _ in selection.dropped}
        spare = [_quoted(each) for each in _openers(extraction) if each.quote in left]
        counts = sorted(selection.counts.items(), key=lambda item: (-item[1], item[0]))[:_VALUES_SHOWN]
        values = [
            f"Sentences of evidence: {', '.join(f'{name} {count}' for name, count in counts) or 'none'}",
            f"Chosen: {', '.join(point.value for point in points) or 'none'}",
        ]
        read = f"The search found {count_of(hits, 'sentence')}. Extractor: {self.extractor.name}."
        stages = [
            ("Value selection", values),
            ("Extraction", [read]),
            ("Ordering", ["Each paragraph opens with a claim."]),
        ]
        return Case(points, spare, extraction.dropped + selection.dropped, hits, stages)

    def answers(
        self, motion: Motion, side: Side, points: Sequence[Point], sentences: int
    ) -> list[list[Quoted]]:
        """Answer each point with the strongest evidence on the same value."""
        ours = _openers(self._extract(motion, side)[1])
        return [
            [_quoted(each) for each in ours if point.value in set(each.values) - {OTHER_VALUE}][:sentences]
            for point in points
        ]

    def _extract(self, motion: Motion, side: Side) -> tuple[int, Extraction]:
        marker = marker_for(motion, self.values, self.index)
        hits = hits_for(marker, self.values, self.index)
        passages = passages_of(hits, self.index, marker)
        return len(hits), extract(passages, _wanted(motion, side), marker, self.extractor)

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


def _openers(extraction: Extraction) -> list[Evidence]:
    """Return the evidence that can stand alone, the strongest first."""
    alone = (each for each in extraction.kept if each.role != "follower")
    return sorted(alone, key=lambda each: (-each.strength, each.quote.text))


def _quoted(evidence: Evidence) -> Quoted:
    return Quoted(evidence.quote, spoken(evidence.quote.text), evidence.reason)
