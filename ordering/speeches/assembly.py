"""Turns a method's case into a draft of the length asked for."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from ordering.evaluation.formatting import count_of
from ordering.speeches import wording
from ordering.speeches.case import Case, Point, Quoted, Writer
from ordering.speeches.draft import PACE, Draft, Paragraph, Sentence, Side, Workings
from ordering.speeches.index import Census, Index, Quote
from ordering.speeches.motion import Motion, Role

PARAGRAPHS, SENTENCES = 3, 7  # as in the paper
MOST = 20  # paragraphs, and sentences in each

NO_TIME = "there was no time for it"

_WORDS_IN_A_PARAGRAPH = 55  # few, so that time is filled even if paragraphs are short
_ENOUGH_SENTENCES = 3  # in a paragraph
_ENOUGH_TIME = 0.8
_REBUTTED, _SENTENCES_IN_A_REBUTTAL = 3, 2
_CANDIDATES = 40


@dataclass(frozen=True, slots=True)
class Occasion:
    paragraphs: int | None = None
    sentences: int = SENTENCES
    minutes: float | None = None
    pace: float = PACE
    rebuttal: bool = False

    @property
    def most_paragraphs(self) -> int:
        if self.paragraphs or not self.minutes:
            return self.paragraphs or PARAGRAPHS
        return min(math.ceil(self.minutes * self.pace / _WORDS_IN_A_PARAGRAPH), MOST)


def assemble(
    writer: Writer, index: Index, motion: Motion, side: Side, occasion: Occasion, *, signposts: bool
) -> tuple[Draft, Workings]:
    def paragraph(point: Point, answer: Sequence[Quoted] | None = None) -> Paragraph:
        said = [_in_context(each, index) for each in point.sentences]
        if answer is None:
            return Paragraph(point.heading, said, point.value)
        return Paragraph(
            point.heading, [_in_context(each, index) for each in answer], point.value, rebuts=said
        )

    def words(points: Iterable[Point]) -> int:
        bare = [Paragraph(each.heading, [Sentence(said.text) for said in each.sentences]) for each in points]
        return wording.count_words(Draft(motion=motion.text, side=side, paragraphs=bare, signposts=signposts))

    case = writer.write(motion, side, occasion.most_paragraphs, occasion.sentences)
    points = _fitted(
        case.points, lambda points: not occasion.minutes or words(points) <= occasion.minutes * occasion.pace
    )
    used = {each.quote for point in points for each in point.sentences}
    cut = [each for point in case.points for each in point.sentences if each.quote not in used]
    rebuttal = []
    if occasion.rebuttal:
        other: Side = "against" if side == "for" else "for"
        theirs = writer.write(motion, other, _REBUTTED, _SENTENCES_IN_A_REBUTTAL).points
        rebuttal = list(
            map(paragraph, theirs, writer.answers(motion, side, theirs, _SENTENCES_IN_A_REBUTTAL))
        )
    shortfall = None if cut else _shortfall(case, words(points) / occasion.pace, occasion, motion)
    if occasion.rebuttal and case.on_topic and not rebuttal:
        shortfall = f"{shortfall or ''} The sources make no point for the other side, so there is no rebuttal.".strip()
    draft = Draft(
        motion=motion.text,
        side=side,
        paragraphs=list(map(paragraph, points)),
        rebuttal=rebuttal,
        candidates=[_in_context(each, index) for each in [*cut, *case.spare][:_CANDIDATES]],
        signposts=signposts,
        pace=occasion.pace,
        shortfall=shortfall,
        extractor=writer.extractor_name,
        signature=writer.signature,
    )
    dropped = [*case.dropped, *((each.quote, NO_TIME) for each in cut)]
    totals = (
        f"Of {count_of(len(used) + len(dropped), 'sentence')} looked at, the speech quotes {len(used):,} and "
        f"drops {len(dropped):,}. Signature: {writer.signature}"
    )
    *earlier, (last, lines) = case.stages
    stages = [_motion_analysis(motion, side), *earlier, (last, [*lines, totals])]
    return draft, Workings(stages, _by_reason(dropped), census_line(index.census))


def census_line(census: Census) -> str:
    return (
        f"Read {count_of(census.read, 'file')} ({count_of(census.sentences, 'sentence')}; {census.fresh:,} new or "
        f"changed), skipped {len(census.skipped):,}, and found no text in {len(census.empty):,}."
    )


def _fitted(whole: Sequence[Point], fits: Callable[[Sequence[Point]], bool]) -> list[Point]:
    """Cut the points until they fit, and then put back any sentence for which that left room."""
    points = list(whole)
    while points and not fits(points):
        points = _shortened(points)
    for at, point in enumerate(whole[: len(points)]):
        for size in range(len(points[at].sentences) + 1, len(point.sentences) + 1):
            if fits(
                longer := [*points[:at], replace(point, sentences=point.sentences[:size]), *points[at + 1 :]]
            ):
                points = longer
    return points


def _shortened(points: Sequence[Point]) -> list[Point]:
    """Return the points less one sentence, or less the weakest point. A few full points beat many bare ones."""
    longest = max(reversed(range(len(points))), key=lambda at: len(points[at].sentences), default=0)
    spare = len(points) > PARAGRAPHS or (
        len(points) > 1 and len(points[longest].sentences) <= _ENOUGH_SENTENCES
    )
    at = len(points) - 1 if spare else longest
    if not points or len(points[at].sentences) <= (_ENOUGH_SENTENCES if spare else 1):
        return list(points[:-1])
    return [*points[:at], replace(points[at], sentences=points[at].sentences[:-1]), *points[at + 1 :]]


def _shortfall(case: Case, minutes: float, occasion: Occasion, motion: Motion) -> str | None:
    if not case.on_topic:
        subject = " ".join(motion.words("subject"))
        return (
            f"No speech: no sentence of the sources is about “{subject}”. Add sources, or reword the motion."
        )
    if not case.points:
        found = count_of(case.on_topic, "sentence")
        return f"No speech: the evidence is too thin. Of {found} found, none makes a point for this side."
    count, asked = sum(len(point.sentences) for point in case.points), occasion.most_paragraphs
    is_full = len(case.points) == asked
    if occasion.minutes:
        enough = minutes >= _ENOUGH_TIME * occasion.minutes
        size = f"{wording.duration(minutes)} of {wording.duration(occasion.minutes)}"
    else:
        enough = is_full and count >= asked * min(occasion.sentences, _ENOUGH_SENTENCES)
        size = f"{len(case.points)} of {asked} paragraphs, {count} of {asked * occasion.sentences} sentences"
    if enough:
        return None
    if is_full and case.spare and asked < MOST:
        return f"This speech is short: {size}. The sources have more for this side; ask for more paragraphs."
    return f"The evidence is thin, so this speech is shorter than it could be: {size}."


def _motion_analysis(motion: Motion, side: Side) -> tuple[str, list[str]]:
    roles: dict[Role, str] = {"subject": "Subject", "rival": "Preferred to", "context": "Context"}
    keywords = [
        f"{title}: {', '.join(words)}" for role, title in roles.items() if (words := motion.words(role))
    ]
    wanted = "good" if (motion.polarity > 0) == (side == "for") else "bad"
    polarity = (
        f"Polarity: the motion is {'for' if motion.polarity > 0 else 'against'} its subject, so this side "
        f"needs evidence that the subject is {wanted}."
    )
    return "Motion analysis", [*keywords, polarity]


def _by_reason(dropped: Iterable[tuple[Quote, str]]) -> dict[str, list[Sentence]]:
    groups = defaultdict(list)
    for quote, reason in dropped:
        groups[reason].append(Sentence(quote.text, quote.source, quote.page, _place_of(quote)))
    return dict(sorted(groups.items(), key=lambda item: (-len(item[1]), item[0])))


def _in_context(quoted: Quoted, index: Index) -> Sentence:
    quote, near = quoted.quote, index.around(quoted.quote, 2)
    return Sentence(
        quoted.text,
        quote.source,
        quote.page,
        _place_of(quote),
        None if quoted.text == quote.text else quote.text,
        quoted.reason,
        " ".join(each.text for each in near if each.id < quote.id),
        " ".join(each.text for each in near if each.id > quote.id),
    )


def _place_of(quote: Quote) -> str | None:
    return quote.setting.place if quote.page is None else f"page {quote.page}"
