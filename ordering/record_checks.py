"""Checks a text against the limits, before any work is done on it."""

from ordering.errors import InputError
from ordering.limits import MAX_PINNED, MAX_SENTENCE_CHARACTERS
from ordering.record import Record


def check_record(record: Record, max_sentences: int) -> None:
    """Raise InputError if the text is empty or too long, or if no order obeys its pins."""
    size = len(record.sentences)
    if not size:
        raise InputError("there are no sentences to order")
    if size > max_sentences:
        raise InputError(f"the text has {size:,} sentences; this model's limit is {max_sentences} a text")
    named = {f"sentence {number}": text for number, text in enumerate(record.sentences, record.numbered_from)}
    for name, text in {**named, "the motion": record.motion or ""}.items():
        if len(text) > MAX_SENTENCE_CHARACTERS:
            raise InputError(f"{name} has {len(text):,} characters; the limit is {MAX_SENTENCE_CHARACTERS:,}")
    pinned = sum(map(len, (*record.before, *record.chains, *record.blocks)))
    if pinned > MAX_PINNED:
        raise InputError(f"the pins name {pinned:,} sentences; the limit is {MAX_PINNED:,}")
    record._given_pins.check(size, counting_from=record.numbered_from)
