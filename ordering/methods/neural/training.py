"""Trains a model: fine-tunes on most of the texts, quantizes the result, and calibrates it on the rest."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path

from ordering.corpora.shuffling import drawn
from ordering.methods.calibration import LONGEST_FITTED, calibrate, scores_of
from ordering.methods.neural.base import Base
from ordering.methods.neural.graph import network_graph
from ordering.methods.neural.inputs import Text
from ordering.methods.neural.link_calibration import fit_correction
from ordering.methods.neural.model_files import StoredModel, apply_changes, encode_changes
from ordering.methods.neural.optimiser import Recipe, fine_tune
from ordering.methods.neural.runtime import Runtime
from ordering.paragraph import Paragraph
from ordering.pretrained.download import WEIGHTS
from wrappers.common.files import cache_home

_RECIPE_VERSION = 1  # raise it whenever training changes, so that no older checkpoint is resumed
_SHARE_TO_CALIBRATE = 0.05
_ENOUGH_TO_CALIBRATE = 500
_MOTIONS_TO_SPLIT_BY = 40


def fit(paragraphs: Sequence[Paragraph], base: Base, settings: Mapping[str, str], seed: int) -> StoredModel:
    shape, vocabulary, pretrained = base.read()
    train, held_out = ([vocabulary.tokenize(each) for each in part] for part in split(paragraphs, seed))
    recipe = Recipe(int(settings["epochs"]), float(settings["learning-rate"]), seed, vocabulary.mask_token)
    checkpoint = _checkpoint_path(train, recipe, base.digests[WEIGHTS])
    changes = encode_changes(fine_tune(shape, pretrained, train, recipe, checkpoint), pretrained)
    weights = apply_changes(pretrained, changes)
    network = network_graph(shape, weights)
    openings = [Text(text.sentences[:LONGEST_FITTED], text.motion) for text in held_out]
    terms = Runtime(network, weights).terms(openings)
    calibration = calibrate(terms)
    correction = fit_correction([scores_of(each, calibration) for each in terms])
    return StoredModel(base.name, base.digests, network, changes, calibration, correction)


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


def _checkpoint_path(texts: Sequence[Text], recipe: Recipe, base_digest: str) -> Path:
    key = hashlib.sha256(json.dumps([_RECIPE_VERSION, asdict(recipe), base_digest]).encode())
    for text in texts:
        parts = [None if part is None else part.tolist() for part in (text.motion, *text.sentences)]
        key.update(json.dumps(parts).encode())
    return cache_home() / "checkpoints" / f"{key.hexdigest()[:16]}.safetensors"
