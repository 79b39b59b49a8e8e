"""From sentences to scores: put them in an order that depends only on their text, annotate them, ask the method."""

import hashlib
import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ordering.errors import InputError
from ordering.methods.method import Method
from ordering.search.pins import NO_PINS, Pins, is_whole_number
from ordering.search.scores import Scores
from ordering.text.paragraph import Paragraph, Sentence

MAX_SENTENCE_CHARACTERS = 5_000


@dataclass(frozen=True, slots=True)
class Request:
    """One text to order. The pins index `sentences`."""

    sentences: tuple[str, ...]
    motion: str | None = None
    title: str | None = None
    pins: Pins = NO_PINS


@dataclass(frozen=True, slots=True)
class Scored:
    """A request as the method saw it. Everything but `source` counts sentences as `paragraph` lists them."""

    source: tuple[int, ...]  # the request's index of each sentence
    paragraph: Paragraph
    scores: Scores
    pins: Pins  # the request's, and the opening that a two-step method chose
    openings: np.ndarray | None = None  # a two-step method's scores, -inf where the pins forbid

    def as_requested(self, order: Iterable[int]) -> tuple[int, ...]:
        return tuple(self.source[index] for index in order)


def check_request(request: Request, max_sentences: int, *, counting_from: int = 0) -> None:
    size = len(request.sentences)
    if not size:
        raise InputError("there are no sentences to order")
    if size > max_sentences:
        raise InputError(f"the text has {size:,} sentences; this model's limit is {max_sentences} a text")
    named = {f"sentence {number}": text for number, text in enumerate(request.sentences, counting_from)}
    for name, text in {**named, "the motion": request.motion or ""}.items():
        if len(text) > MAX_SENTENCE_CHARACTERS:
            raise InputError(f"{name} has {len(text):,} characters; the limit is {MAX_SENTENCE_CHARACTERS:,}")
    request.pins.check(size, counting_from=counting_from)


def annotate(method: Method, requests: Sequence[Request]) -> list[Paragraph]:
    """The requests' sentences, in the order given, with what the method reads."""
    titles = [request.title if method._reads_titles() else None for request in requests]
    known: dict[str | None, Sentence] = method._tools.remember(("annotated", method.annotations), dict)
    wanted = [text for request in requests for text in (*request.sentences, request.motion)] + titles
    if new := [text for text in dict.fromkeys(wanted) if text is not None and text not in known]:
        annotator = method._tools.annotator(method.annotations) if method.annotations else None
        known.update(zip(new, annotator.annotate(new) if annotator else map(Sentence, new), strict=True))
    return [
        Paragraph(
            tuple(known[text] for text in request.sentences), known.get(request.motion), known.get(title)
        )
        for request, title in zip(requests, titles, strict=True)
    ]


def score(method: Method, requests: Sequence[Request]) -> list[Scored]:
    """Requests must have passed `check_request`. A lone sentence needs no method and no tool."""
    answers = iter(_score(method, [request for request in requests if len(request.sentences) > 1]))
    return [next(answers) if len(request.sentences) > 1 else _alone(request) for request in requests]


def _alone(request: Request) -> Scored:
    return Scored((0,), Paragraph((Sentence(request.sentences[0]),)), Scores(first=np.zeros(1)), NO_PINS)


def _score(method: Method, requests: Sequence[Request]) -> list[Scored]:
    if not requests:
        return []
    sources = [_by_content(request.sentences) for request in requests]
    shuffled = [
        replace(
            request,
            sentences=tuple(request.sentences[index] for index in source),
            pins=request.pins.relabelled(np.argsort(source).tolist()),
        )
        for request, source in zip(requests, sources, strict=True)
    ]
    paragraphs, pins = annotate(method, shuffled), [request.pins for request in shuffled]
    openings: list[np.ndarray | None] = [None] * len(requests)
    if (first_step := method.score_openings(paragraphs)) is not None:
        _check_sizes(method, [len(values) for values in first_step], paragraphs)
        for index, values in enumerate(first_step):
            allowed = np.isin(np.arange(len(values)), pins[index].allowed_openings(len(values)))
            openings[index] = masked = np.where(allowed, values, -np.inf)
            paragraphs[index] = replace(paragraphs[index], opening=int(masked.argmax()))
            pins[index] = replace(pins[index], first=paragraphs[index].opening)
    scores = [_as_scores(method, answer) for answer in method.score_many(paragraphs)]
    _check_sizes(method, [each.size for each in scores], paragraphs)
    return list(map(Scored, sources, paragraphs, scores, pins, openings))


def _as_scores(method: Method, answer: object) -> Scores:
    """An order becomes a point for each pair that agrees with it, so pins move as few sentences as they must."""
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
    """A hash, unlike the alphabet, says nothing of the true order; so ties in the search cannot leak it."""
    digests = [hashlib.sha256(text.encode(errors="surrogatepass")).digest() for text in sentences]
    return tuple(sorted(range(len(sentences)), key=digests.__getitem__))


def _check_sizes(method: Method, sizes: list[int], paragraphs: Sequence[Paragraph]) -> None:
    if sizes != [len(paragraph) for paragraph in paragraphs]:
        raise InputError(
            f"{type(method).__name__} must return Scores for each paragraph, or an order, covering all its sentences"
        )
