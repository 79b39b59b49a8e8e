"""Finds the place of a new sentence in a text that keeps its order."""

from dataclasses import replace
from typing import Any

import numpy as np

from ordering.errors import InputError
from ordering.pipeline import Scored
from ordering.record import Origin, Record
from ordering.result import Insertion


def with_new_sentence(record: Record) -> Record:
    """Return the record with its new sentence at the end, and its own sentences as a chain."""
    new, size = record._new, len(record.sentences)
    if new is None or not new.sentences[0].strip():
        raise InputError(
            'there is no sentence to insert: give a string or an object with "text" as "new", or use --new'
        )
    record._given_pins.check(size, counting_from=record.numbered_from)
    if not record._given_pins.allows(range(size)):
        raise InputError(
            "the text keeps its order when a sentence is inserted, and that order breaks its pins"
        )
    longer = replace(
        record,
        sentences=record.sentences + new.sentences,
        items=(record.items or record.sentences) + (new.items or new.sentences),
        chains=(*record.chains, tuple(range(size))),
        _origins=(record._origins or (Origin(),) * size) + (new._origins or (Origin(),)),
    )
    if not longer._given_pins.can_hold(size + 1):
        raise InputError("the pins leave no place for the new sentence")
    return longer


def insertion(record: Record, scored: Scored, signature: str) -> Insertion[Any]:
    """Compare the places of the last sentence of a record from `with_new_sentence`."""
    scores, pins, new = scored.in_input_order(), record._pins, len(record.sentences) - 1
    orders = [[*range(place), new, *range(place, new)] for place in range(new + 1)]
    values = np.array([scores.value(order) if pins.allows(order) else -np.inf for order in orders])
    weights, position = np.exp(values - values.max()), int(values.argmax())
    sentences = [record.items[at] for at in orders[position]]
    return Insertion(position, sentences, (weights / weights.sum()).tolist(), signature)
