"""The argumentative microtexts: short arguments in which people marked the claim and what argues for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal
from xml.etree import ElementTree

from ordering.corpora.archives import read_members
from ordering.corpora.cleaning import is_finished, tidy, with_full_stop
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.sources import Source, locate_all, reading
from ordering.readers.full_stops import split_corpus_text

Role = Literal["claim", "support", "other"]  # other: an objection, or outside the argument

PARTS = {
    1: Source(
        "Argumentative microtexts, part 1",
        "arg-microtexts.zip",
        "https://github.com/peldszus/arg-microtexts/archive/6707c13.zip",
    ),
    2: Source(
        "Argumentative microtexts, part 2",
        "arg-microtexts-part2.zip",
        "https://github.com/discourse-lab/arg-microtexts-part2/archive/99b6523.zip",
    ),
}
NAMES = {"microtexts": (1, 2), "microtexts-1": (1,), "microtexts-2": (2,)}

_GRAPHS = r"corpus/(?:en/)?micro_\w+\.xml"  # part 1 has the German originals in corpus/de/
_TOPICS = r"topics_triggers\.md"
# A topic listed with a German question alone has none that fits: part 2 has one, copied from another topic.
_QUESTION = re.compile(r"^\* `(\S+)`\s+(?:de:[^\n]+\s+en: *)?(?!de:)(\w[^\n]*)", re.MULTILINE)
_LISTED_AS = {"hunting_improves_environment": "hunting_improve_environment"}
_PRECEDENCE: tuple[Role, ...] = ("claim", "support", "other")


@dataclass(frozen=True, slots=True)
class Segment:
    """A clause, or now and then two sentences."""

    text: str
    role: Role


@dataclass(frozen=True, slots=True)
class Argument:
    """A text with a role for each sentence. It has no claim if the writer left the claim implicit."""

    text: Text
    roles: tuple[Role, ...]
    part: int


def read_microtexts(name: str) -> Corpus:
    return Corpus(name, tuple(argument.text for argument in read_arguments(NAMES[name])))


def read_arguments(parts: Sequence[int] = tuple(PARTS)) -> list[Argument]:
    locate_all([PARTS[part] for part in parts])
    arguments = []
    for part in parts:
        with reading(PARTS[part]) as archive:
            topics = "\n".join(read_members(archive, _TOPICS).values())
            questions = {topic: tidy(question) for topic, question in _QUESTION.findall(topics)}
            for file, xml in read_members(archive, _GRAPHS).items():
                try:
                    arguments.append(_argument(ElementTree.fromstring(xml), questions, part))
                except (ElementTree.ParseError, ValueError) as error:
                    raise ValueError(f"{file}: {error}") from error
    return [argument for argument in arguments if len(argument.roles) >= 2]


def _argument(graph: ElementTree.Element, questions: Mapping[str, str], part: int) -> Argument:
    name, topic, stance = graph.get("id"), graph.get("topic_id", ""), graph.get("stance")
    sentences = sentences_of(segments_of(graph))
    if not (name and sentences):
        raise ValueError("it lacks an id or text")
    text = Text(
        name,
        tuple(sentence.text for sentence in sentences),
        motion=questions.get(_LISTED_AS.get(topic, topic)),
        side=stance if stance in ("pro", "con") else None,
        group=topic or None,
    )
    return Argument(text, tuple(sentence.role for sentence in sentences), part)


def segments_of(graph: ElementTree.Element) -> list[Segment]:
    """Return the segments that the writer wrote, without the claims that annotators supplied."""
    edges = graph.findall("edge")
    unit_of = {edge.get("src"): edge.get("trg") for edge in edges if edge.get("type") == "seg"}
    roles: dict[str | None, Role] = {
        unit.get("id"): "support" if unit.get("type") == "pro" else "other" for unit in graph.findall("adu")
    }
    # No tag says so: the main claim is the one unit that supports, attacks and extends nothing.
    claims = roles.keys() - {edge.get("src") for edge in edges}
    if len(claims) != 1:
        raise ValueError(f"it has {len(claims)} main claims, not one")
    roles[claims.pop()] = "claim"
    return [
        Segment(text, roles.get(unit_of.get(segment.get("id")), "other"))
        for segment in graph.findall("edu")
        if segment.get("implicit") != "true" and (text := tidy(segment.text or ""))
    ]


def sentences_of(segments: Sequence[Segment]) -> list[Segment]:
    """Join and split the segments into sentences. Each takes the strongest role among its parts."""
    sentences = []
    for clauses in _finished_runs(segments):
        joined = " ".join(clause.text for clause in clauses)
        role_at = [clause.role for clause in clauses for _ in range(len(clause.text) + 1)]
        for start, end in pairwise([*_sentence_starts(joined), len(joined)]):
            role = min(role_at[start:end], key=_PRECEDENCE.index)
            sentences.append(Segment(with_full_stop(joined[start:end]), role))
    return sentences


def _sentence_starts(text: str) -> Iterator[int]:
    """Yield where each sentence starts. Inside a segment, a full stop before a number ends an abbreviation."""
    start = 0
    for sentence in split_corpus_text(text):
        start = text.index(sentence, start)
        if not (start and sentence[0].isdigit()):
            yield start
        start += len(sentence)


def _finished_runs(segments: Sequence[Segment]) -> Iterator[Sequence[Segment]]:
    start = 0
    for end, segment in enumerate(segments, 1):
        if is_finished(segment.text) or end == len(segments):
            yield segments[start:end]
            start = end
