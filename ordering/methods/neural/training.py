"""Training: fine-tune on most of the texts, shrink the result, then calibrate that on the rest."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from ordering.corpora.shuffling import drawn
from ordering.methods.calibration import LONGEST_FITTED, calibrate, scores_of
from ordering.methods.neural.base import WEIGHTS, Base
from ordering.methods.neural.graph import graph
from ordering.methods.neural.inputs import Text
from ordering.methods.neural.link_calibration import fit_correction
from ordering.methods.neural.model_files import Learnt, changes_of, joined
from ordering.methods.neural.optimiser import Recipe, fine_tune
from ordering.methods.neural.runtime import Runtime
from ordering.paragraph import Paragraph
from wrappers.common.files import cache_home

_RECIPE_VERSION = 1  # raise it whenever training changes, so that no older checkpoint is resumed
_SHARE_TO_CALIBRATE = 0.05
_ENOUGH_TO_CALIBRATE = 500
_MOTIONS_TO_SPLIT_BY = 40


def fit(paragraphs: Sequence[Paragraph], base: Base, settings: Mapping[str, str], seed: int) -> Learnt:
    shape, vocabulary, pretrained = base.shape(), base.vocabulary(), base.weights()
    learnt, kept = ([vocabulary.read(each) for each in part] for part in divide(paragraphs, seed))
    recipe = Recipe(int(settings["epochs"]), float(settings["learning-rate"]), seed, vocabulary.mask_token)
    checkpoint = _checkpoint(learnt, recipe, base.digests[WEIGHTS])
    changes = changes_of(fine_tune(shape, pretrained, learnt, recipe, checkpoint), pretrained)
    weights = joined(pretrained, changes)
    network = graph(shape, weights)
    openings = [Text(text.sentences[:LONGEST_FITTED], text.motion) for text in kept]
    terms = Runtime(network, weights).terms(openings)
    calibration = calibrate(terms)
    correction = fit_correction([scores_of(each, calibration) for each in terms])
    return Learnt(base.name, base.digests, network, changes, calibration, correction)


def divide(paragraphs: Sequence[Paragraph], seed: int) -> tuple[list[Paragraph], list[Paragraph]]:
    """Texts to learn from, and texts to calibrate on. Those on one motion stay together."""
    by_motion = len({paragraph.motion for paragraph in paragraphs}) >= _MOTIONS_TO_SPLIT_BY
    units: dict[str, list[Paragraph]] = {}
    for paragraph in paragraphs:
        marks = [paragraph.motion] if by_motion and paragraph.motion else paragraph.sentences
        units.setdefault(json.dumps([mark.text for mark in marks]), []).append(paragraph)
    wanted = min(_SHARE_TO_CALIBRATE * len(paragraphs), _ENOUGH_TO_CALIBRATE)
    learnt: list[Paragraph] = []
    kept: list[Paragraph] = []
    for unit in drawn(units, seed):
        (kept if len(kept) + len(units[unit]) <= wanted else learnt).extend(units[unit])
    return learnt, kept


def _checkpoint(texts: Sequence[Text], recipe: Recipe, base_digest: str) -> Path:
    key = hashlib.sha256(json.dumps([_RECIPE_VERSION, asdict(recipe), base_digest]).encode())
    for text in texts:
        parts = [None if part is None else part.tolist() for part in (text.motion, *text.sentences)]
        key.update(json.dumps(parts).encode())
    return cache_home() / "checkpoints" / f"{key.hexdigest()[:16]}.safetensors"
