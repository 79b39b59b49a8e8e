"""From a motion to a case: retrieval, stance, grouping and ordering."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ordering.evaluation.formatting import count_of
from ordering.features.values import ValueDictionary
from ordering.model import Model
from ordering.speeches.arguments import grouping
from ordering.speeches.arguments.chains import chains_of
from ordering.speeches.arguments.evidence import Evidence, Weighed, weigh
from ordering.speeches.arguments.headings import name_paragraph
from ordering.speeches.arguments.paragraph import Builder
from ordering.speeches.arguments.retrieval import ALL_COMPARED, Retrieved, retrieve
from ordering.speeches.arguments.stance import StanceModel
from ordering.speeches.case import NO_ROOM, OTHER_SIDE, Case, Point, Quoted
from ordering.speeches.draft import Side
from ordering.speeches.index import Index, Quote
from ordering.speeches.motion import Motion
from ordering.speeches.quotability import LEANS

WEAKER = "makes a point that there was no paragraph for"

_FULL, _SPARE_TRIES = 3, 2  # sentences; further paragraphs that are built in search of a full one
_ANSWERING = 0.2  # the least cosine between a point and its answer


@dataclass(frozen=True, slots=True)
class ArgumentWriter:
    index: Index
    values: ValueDictionary
    stance: StanceModel
    model: Model
    _retrieved: dict[Motion, Retrieved] = field(default_factory=dict)

    @property
    def extractor_name(self) -> str:
        return self.stance.name

    @property
    def signature(self) -> str:
        return f"{self.model.signature}|extractor:{self.stance.identity}|values:{self.values.digest}"

    def write(self, motion: Motion, side: Side, paragraphs: int, sentences: int) -> Case:
        weighed = self._weigh(motion, paragraphs)
        ours = _on_side(weighed, side)
        theirs = [(each.passage, OTHER_SIDE) for each in weighed.evidence if each not in ours]
        dropped = {
            quote: _own_fault(passage.faults[quote]) or reason
            for passage, reason in [
                *weighed.rejected.items(),
                *theirs,
                *((each.passage, WEAKER) for each in ours),
            ]
            for quote in passage.quotes
        }
        points: list[Point] = []
        for paragraph in self._paragraphs(motion, ours, paragraphs, sentences, dropped):
            taken = [point.heading for point in points]
            points.append(
                Point(*name_paragraph(paragraph, motion, self.values, self.stance.encoders, taken), paragraph)
            )
        for point in points:
            for each in point.sentences:
                del dropped[each.quote]
        on_topic = sum(len(each.quotes) for each in weighed.on_topic)
        stages = self._stages(motion, weighed, len(ours), points)
        return Case(points, _spare(ours, dropped), list(dropped.items()), on_topic, stages)

    def answers(
        self, motion: Motion, side: Side, points: Sequence[Point], sentences: int
    ) -> list[list[Quoted]]:
        """Answer each point with this side's passage that is closest to it."""
        weighed, builder = self._weigh(motion, len(points)), Builder(motion, self.stance, self.model)
        ours = _on_side(weighed, side)
        owners = {quote: each for each in weighed.evidence for quote in each.passage.quotes}
        answers = []
        for point in points:
            theirs = owners[point.sentences[0].quote].point
            close = [each for each in ours if each.point @ theirs >= _ANSWERING]
            close.sort(key=lambda each: -float(each.point @ theirs) * each.strength**0.3)
            built = ((each, builder.build([each], sentences, [])[0]) for each in close)
            used, answer = next((pair for pair in built if pair[1]), (None, []))
            answers.append(answer)
            ours = [each for each in ours if each is not used]
        return answers

    def _paragraphs(
        self, motion: Motion, ours: Sequence[Evidence], count: int, sentences: int, dropped: dict[Quote, str]
    ) -> list[list[Quoted]]:
        """Return the best paragraphs, each on a point of its own. Why a sentence is in none is noted in `dropped`."""
        builder, left = Builder(motion, self.stance, self.model), list(ours)
        full: list[list[Quoted]] = []
        short: list[list[Quoted]] = []
        while left and len(full) < count and len(full + short) < count + _SPARE_TRIES:
            group = grouping.best_group(left, sentences)
            paragraph, reasons = builder.build(
                group, sentences, [each.text for made in full + short for each in made]
            )
            dropped |= reasons
            left = [each for each in left if each not in group]
            if paragraph:
                (full if len(paragraph) >= min(sentences, _FULL) else short).append(paragraph)
                left = [each for each in left if not grouping.makes_the_same_point(group[0], each)]
        return (full + short)[:count]

    def _weigh(self, motion: Motion, paragraphs: int) -> Weighed:
        if motion not in self._retrieved:
            self._retrieved[motion] = retrieve(motion, self.index, self.stance.encoders)
        return weigh(self._retrieved[motion], motion, self.stance, paragraphs)

    def _stages(
        self, motion: Motion, weighed: Weighed, ours: int, points: Sequence[Point]
    ) -> list[tuple[str, list[str]]]:
        retrieved = self._retrieved[motion]
        compared = [
            f"Compared {count_of(retrieved.compared, 'passage')} with “{motion.statement}” by meaning, "
            f"and found {len(weighed.on_topic):,} on its topic."
        ]
        if retrieved.sentences > ALL_COMPARED:
            compared.append(f"Keywords chose those, as the sources have over {ALL_COMPARED:,} sentences.")
        sides = (
            f"Judged the closest {weighed.judged:,}. With those under a side's heading, this side has {ours:,} "
            f"and the other {len(weighed.evidence) - ours:,}."
        )
        return [
            ("Retrieval", compared),
            ("Stance", [sides]),
            ("Arguments", [f"Chosen: {', '.join(point.heading for point in points) or 'none'}"]),
        ]


def _on_side(weighed: Weighed, side: Side) -> list[Evidence]:
    ours = [each for each in weighed.evidence if (each.lean > 0) == (side == "for")]
    return sorted(ours, key=lambda each: -each.strength)


def _own_fault(fault: str | None) -> str | None:
    return None if fault == LEANS else fault


def _spare(ours: Sequence[Evidence], dropped: dict[Quote, str]) -> list[Quoted]:
    """Return the side's unused sentences that can stand alone."""
    return [
        Quoted(chain.quotes[0], chain.texts[0], "comes from a passage on this side")
        for each in ours
        for chain in chains_of(each.passage, {})[0]
        if chain.ends[0] == 1 and dropped.get(chain.quotes[0]) in (WEAKER, NO_ROOM)
    ]
