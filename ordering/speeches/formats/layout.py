"""The headings and paragraphs of a speech, in the order in which every format shows them."""

from collections.abc import Iterator
from typing import NamedTuple

from ordering.speeches import wording
from ordering.speeches.draft import Draft, Sentence


class Heading(NamedTuple):
    text: str
    level: int = 1


class Line(NamedTuple):
    """A paragraph. A sentence without a source is ours, or the speaker's."""

    sentences: list[Sentence]
    stands_apart: bool = False  # whether it belongs under no heading


def lay_out(draft: Draft) -> Iterator[Heading | Line]:
    if opening := wording.opening(draft):
        yield Line([Sentence(opening)], stands_apart=True)
    for lead, paragraph in wording.spoken_paragraphs(draft):
        yield Heading(_capitalised(paragraph.heading))
        yield Line([Sentence(lead), *paragraph.sentences] if lead else paragraph.sentences)
    if closing := wording.closing(draft):
        yield Line([Sentence(closing)], stands_apart=True)
    if draft.rebuttal:
        yield Heading("Rebuttal")
    for each in draft.rebuttal:
        yield Heading(_capitalised(each.heading), 2)
        yield Line([Sentence(wording.THEY_SAY), *each.rebuts])
        yield Line([Sentence(wording.WE_ANSWER if each.sentences else wording.NO_ANSWER), *each.sentences])


def note_on(sentence: Sentence, *, explain: bool = False) -> str:
    """Return a quotation's note: its file and place, and its source's words if some were left out."""
    parts = [
        f"{sentence.citation}.",
        sentence.original and f"There: “{sentence.original}”",
        f"Chosen as it {sentence.reason}." if explain and sentence.reason else None,
    ]
    return " ".join(filter(None, parts))


def legend(draft: Draft, ours: str) -> str:
    """Say how long the speech is, and how the words that are not quoted can be told."""
    return (
        f"{wording.length(draft)} Headings and {ours} were added. The rest is quoted word for word; "
        "check it in its source."
    )


def _capitalised(heading: str) -> str:
    return heading[:1].upper() + heading[1:]
