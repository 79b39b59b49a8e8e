"""Keeps some texts back from fine-tuning, and calibrates on them."""

import json
from collections.abc import Mapping, Sequence

from ordering.corpora.shuffling import drawn
from ordering.methods.calibration import calibrate, scores_of
from ordering.methods.fine_tuning.link_calibration import fit_correction
from ordering.paragraph import Paragraph
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

_SHARE_TO_CALIBRATE = 0.05
_ENOUGH_TO_CALIBRATE = 500
_MOTIONS_TO_SPLIT_BY = 40


def split(paragraphs: Sequence[Paragraph], seed: int) -> tuple[list[Paragraph], list[Paragraph]]:
    """Return the texts to train on and those to calibrate on. Those on one motion stay together."""
    by_motion = len({paragraph.motion for paragraph in paragraphs}) >= _MOTIONS_TO_SPLIT_BY
    groups: dict[str, list[Paragraph]] = {}
    for paragraph in paragraphs:
        key = [paragraph.motion] if by_motion and paragraph.motion else paragraph.sentences
        groups.setdefault(json.dumps([sentence.text for sentence in key]), []).append(paragraph)
    wanted = min(_SHARE_TO_CALIBRATE * len(paragraphs), _ENOUGH_TO_CALIBRATE)
    train: list[Paragraph] = []
    held_out: list[Paragraph] = []
    for group in drawn(groups, seed):
        (held_out if len(held_out) + len(groups[group]) <= wanted else train).extend(groups[group])
    return train, held_out


def calibrations(
    texts: Sequence[Mapping[str, Floats]], paragraphs: Sequence[Paragraph]
) -> tuple[Floats, Floats]:
    """Return the terms' calibration and the links' correction, from the terms of texts in their true order."""
    calibration = calibrate([{name: text[name] for name in TERMS} for text in texts])
    scores = [scores_of(each, calibration) for each in texts]
    return calibration, fit_correction(scores, [each.motion is not None for each in paragraphs])
