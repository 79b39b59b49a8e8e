"""The few words that we add to a speech, and how long it takes to say."""

from ordering.readers.line_breaks import ends_sentence
from ordering.speeches.draft import Draft, Paragraph

THEY_SAY, WE_ANSWER, NO_ANSWER = "They may say:", "We answer:", "The sources have no answer to this."

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


def title(draft: Draft) -> str:
    return f"{draft.side.capitalize()}: {draft.motion}"


def opening(draft: Draft) -> str | None:
    if not (draft.signposts and spoken_paragraphs(draft)):
        return None
    return f"We {'support' if draft.side == 'for' else 'oppose'} the motion: {as_sentence(draft.motion)}"


def spoken_paragraphs(draft: Draft) -> list[tuple[str | None, Paragraph]]:
    """Return each paragraph that has something to say, after the words that lead into it."""
    filled = [each for each in draft.paragraphs if each.sentences]
    return [
        (_lead(at, len(filled), each) if draft.signposts else None, each) for at, each in enumerate(filled)
    ]


def closing(draft: Draft) -> str | None:
    if not opening(draft):
        return None
    return f"That is why we ask you to vote {draft.side} the motion."


def as_sentence(text: str) -> str:
    """Return a note with the capital and the full stop that it needs in a paragraph."""
    text = text.strip()
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.islower() and "/" not in first else text  # but "eBay"
    return text if not text or ends_sentence(text) or text.endswith(":") else f"{text.rstrip(',;')}."


def count_words(draft: Draft) -> int:
    """Return the number of words in the speech as it is given, which leaves out the rebuttal."""
    texts = [opening(draft), closing(draft)]
    for lead, paragraph in spoken_paragraphs(draft):
        texts += [lead, *(each.text for each in paragraph.sentences)]
    return sum(len(text.split()) for text in texts if text)


def duration(minutes: float) -> str:
    return "{}:{:02}".format(*divmod(round(60 * minutes), 60))


def length(draft: Draft) -> str:
    words = count_words(draft)
    return f"{words:,} words: about {duration(words / draft.pace)} at {draft.pace:g} words a minute."


def _lead(at: int, count: int, paragraph: Paragraph) -> str:
    if count == 1:
        lead = "Our point"
    else:
        lead = f"Our {'last' if at == count - 1 else _ORDINALS[at] if at < len(_ORDINALS) else 'next'} point"
    heading = paragraph.heading.strip()
    return f"{lead}: {heading}{'' if ends_sentence(heading) else '.'}" if heading else f"{lead} is this."
