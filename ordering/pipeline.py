"""From records to scores: sort the sentences by a hash of their text, annotate them, and ask the method."""

import hashlib
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ordering.errors import InputError
from ordering.features.cues import Cue, date_cues, written_cues
from ordering.methods.method import Method
from ordering.paragraph import Paragraph, Sentence
from ordering.record import Record
from ordering.search.pins import NO_PINS, Pins
from ordering.search.scores import Scores
from ordering.search.settings import is_whole_number


@dataclass(frozen=True, slots=True)
class Scored:
    """A record as the method saw it. Everything but `source` counts sentences as `paragraph` lists them."""

    source: tuple[int, ...]  # the record's index of each sentence
    paragraph: Paragraph
    scores: Scores
    pins: Pins  # the record's, and the opening that a two-step method chose
    openings: np.ndarray | None = None  # a two-step method's scores, -inf where the pins forbid
    cues: Sequence[Cue] = ()  # they are part of the scores

    def input_indices(self, order: Iterable[int]) -> list[int]:
        return [self.source[index] for index in order]

    def in_input_order(self) -> Scores:
        """Return the scores, numbered as in the record. A two-step method's opening becomes one of their terms."""
        scores = self.scores
        if self.openings is not None:
            allowed = np.isfinite(self.openings)  # one that the pins forbid counts as the worst of the others
            openings = np.where(allowed, self.openings, self.openings[allowed].min())
            scores = replace(scores, first=openings if scores.first is None else openings + scores.first)
        return scores.reordered(np.argsort(self.source).tolist())


def annotate(method: Method, records: Sequence[Record]) -> list[Paragraph]:
    """Return the records as paragraphs, in the order given, with the annotations that the method reads."""
    titles = [record.title if method._reads_titles() else None for record in records]
    known: dict[str | None, Sentence] = method._tools.remember(("annotated", method.annotations), dict)
    wanted = [text for record in records for text in (*record.sentences, record.motion)] + titles
    if new := [text for text in dict.fromkeys(wanted) if text is not None and text not in known]:
        annotator = method._tools.annotator(method.annotations) if method.annotations else None
        known.update(zip(new, annotator.annotate(new) if annotator else map(Sentence, new), strict=True))
    return [
        Paragraph(tuple(known[text] for text in record.sentences), known.get(record.motion), known.get(title))
        for record, title in zip(records, titles, strict=True)
    ]


def score(method: Method, records: Sequence[Record]) -> list[Scored]:
    """Score records that have passed `check_record`. A lone sentence needs no method and no tool."""
    answers = iter(_score(method, [record for record in records if len(record.sentences) > 1]))
    return [next(answers) if len(record.sentences) > 1 else _alone(record) for record in records]


def _alone(record: Record) -> Scored:
    return Scored((0,), Paragraph((Sentence(record.sentences[0]),)), Scores(first=np.zeros(1)), NO_PINS)


def _score(method: Method, records: Sequence[Record]) -> list[Scored]:
    if not records:
        return []
    sources = [_by_content(record.sentences) for record in records]
    shuffled, pins = [], []
    for record, source in zip(records, sources, strict=True):
        sentences = tuple(record.sentences[index] for index in source)
        shuffled.append(Record(sentences, motion=record.motion, title=record.title))
        pins.append(record._pins.relabelled(np.argsort(source).tolist()))
    paragraphs = annotate(method, shuffled)
    openings: list[np.ndarray | None] = [None] * len(records)
    if (first_step := method.score_openings(paragraphs)) is not None:
        _check_sizes(method, [len(values) for values in first_step], paragraphs)
        for index, values in enumerate(first_step):
            allowed = np.isin(np.arange(len(values)), pins[index].allowed_openings(len(values)))
            openings[index] = masked = np.where(allowed, values, -np.inf)
            paragraphs[index] = replace(paragraphs[index], opening=int(masked.argmax()))
            pins[index] = replace(pins[index], first=paragraphs[index].opening)
    scores = [_as_scores(method, answer) for answer in method._score_pinned(paragraphs, pins)]
    _check_sizes(method, [each.size for each in scores], paragraphs)
    return list(
        map(partial(_with_cues, method), records, map(Scored, sources, paragraphs, scores, pins, openings))
    )


def _with_cues(method: Method, record: Record, scored: Scored) -> Scored:
    scores = scored.scores
    precedes = np.zeros((scores.size, scores.size)) if scores.precedes is None else scores.precedes
    cues = date_cues([record._origins[index].time for index in scored.source]) if record._origins else []
    if method._follows_cues():
        cues += written_cues([sentence.text for sentence in scored.paragraph.sentences], precedes)
    if not cues:
        return scored
    return replace(
        scored, scores=replace(scores, precedes=precedes + sum(cue.precedes for cue in cues)), cues=cues
    )


def _as_scores(method: Method, answer: object) -> Scores:
    """Turn an order into a point for each pair that agrees with it, so that pins move few sentences."""
    if isinstance(answer, Scores):
        return answer
    order = answer.tolist() if isinstance(answer, np.ndarray) else answer
    if not (
        isinstance(order, Sequence)
        and all(map(is_whole_number, order))
        and sorted(order) == list(range(len(order)))
    ):
        raise InputError(
            f"{type(method).__name__} must return Scores for each paragraph, or an order that lists each of its "
            f"sentences once, counting from 0; it returned {reprlib.repr(answer)}"
        )
    places = np.argsort(order)
    return Scores(precedes=np.less.outer(places, places).astype(np.float64))


def _by_content(sentences: Sequence[str]) -> tuple[int, ...]:
    """Sort by hash, which unlike the alphabet says nothing of the true order, so that ties cannot leak it."""
    digests = [hashlib.sha256(text.encode(errors="surrogatepass")).digest() for text in sentences]
    return tuple(sorted(range(len(sentences)), key=digests.__getitem__))


def _check_sizes(method: Method, sizes: list[int], paragraphs: Sequence[Paragraph]) -> None:
    if sizes != [len(paragraph) for paragraph in paragraphs]:
        raise InputError(
            f"{type(method).__name__} must return Scores for each paragraph, or an order, covering all its sentences"
        )
