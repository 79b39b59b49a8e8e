"""A speech as plain data. Every format is made from it, and a user may edit it and hand it back."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

Side = Literal["for", "against"]

FORMAT = 1
PACE = 140  # words a minute


class Sentence(Struct, frozen=True):
    text: str  # as it is spoken
    source: str | None = None  # None for the speaker's own words
    page: int | None = None
    place: str | None = None  # such as "line 12" or "page 3"
    original: str | None = None  # the source's sentence, if marks or an opening word were left out
    reason: str = ""
    before: str = ""  # its neighbours in the source
    after: str = ""

    @property
    def citation(self) -> str:
        return ", ".join(filter(None, [self.source, self.place]))


class Paragraph(Struct, frozen=True):
    heading: str
    sentences: list[Sentence]
    value: str = ""
    rebuts: list[Sentence] = []  # the other side's point, if the sentences answer one


class Draft(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    motion: str
    side: Side
    paragraphs: list[Paragraph]
    rebuttal: list[Paragraph] = []
    candidates: list[Sentence] = []  # evidence for the side that is not in the speech
    signposts: bool = True  # whether we add an opening, a lead into each paragraph, and a close
    pace: Annotated[float, Meta(ge=40, le=400)] = PACE
    shortfall: str | None = None
    extractor: str = ""
    signature: str = ""


@dataclass(frozen=True, slots=True)
class Workings:
    """How a draft was made."""

    stages: list[tuple[str, list[str]]]
    dropped: dict[str, list[Sentence]]  # by reason, the commonest first
    census: str
