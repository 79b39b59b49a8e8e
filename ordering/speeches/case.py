"""What a method makes of the sources for one side of a motion."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from ordering.speeches.draft import Side
from ordering.speeches.index import Quote
from ordering.speeches.motion import Motion

OTHER_SIDE = "supports the other side"
NO_SIDE = "takes no side"
OFF_TOPIC = "its passage is about something else"
NOT_REACHED = "other passages were closer to the motion"
NEAR_DUPLICATE = "nearly repeats another"
NO_ROOM = "its paragraph was full"


@dataclass(frozen=True, slots=True)
class Quoted:
    quote: Quote
    text: str  # as it is spoken
    reason: str


@dataclass(frozen=True, slots=True)
class Point:
    value: str
    heading: str
    sentences: list[Quoted]  # the claim first; none needs one that comes after it


@dataclass(frozen=True, slots=True)
class Case:
    points: list[Point]  # the strongest first
    spare: list[Quoted]  # evidence that no point uses, the strongest first
    dropped: list[tuple[Quote, str]]  # every sentence that was looked at and not used, with the reason
    on_topic: int  # sentences
    stages: list[tuple[str, list[str]]]


class Writer(Protocol):
    """A method of drafting, with its sources and models."""

    @property
    def extractor_name(self) -> str: ...

    @property
    def signature(self) -> str: ...

    def write(self, motion: Motion, side: Side, paragraphs: int, sentences: int) -> Case:
        """Return at most `paragraphs` points of at most `sentences` sentences."""

    def answers(
        self, motion: Motion, side: Side, points: Sequence[Point], sentences: int
    ) -> list[list[Quoted]]:
        """Return the side's best answer to each of the other side's points. It is empty if the sources have none."""
