"""Trains a model: fine-tunes on most of the texts, quantizes the result, and calibrates it on the rest."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from ordering.methods.accurate.graph import network_graph
from ordering.methods.accurate.inputs import Passage, lay_out, read_base
from ordering.methods.accurate.loss import loss
from ordering.methods.accurate.network import Network, initial_weights
from ordering.methods.accurate.runtime import Runtime
from ordering.methods.accurate.scoring import terms_of
from ordering.methods.accurate.training_examples import epoch_batches
from ordering.methods.calibration import LONGEST_FITTED
from ordering.methods.fine_tuning.base import Base
from ordering.methods.fine_tuning.held_out import calibrations, split
from ordering.methods.fine_tuning.model_files import StoredModel, apply_changes, encode_changes
from ordering.methods.fine_tuning.optimiser import Task, checkpoint_path, fine_tune
from ordering.paragraph import Paragraph
from ordering.pretrained.bert import Shape, Weights
from ordering.pretrained.download import WEIGHTS

_RECIPE_VERSION = 1  # raise it whenever training changes, so that no older checkpoint is resumed
_HEAD_RATE = 5e-4
_BATCHES_IN_A_STEP = 2  # a batch holds one length, and so often only pairs
_TEXTS_IN_A_STEP = 10  # roughly


def fit(paragraphs: Sequence[Paragraph], base: Base, settings: Mapping[str, str], seed: int) -> StoredModel:
    shape, vocabulary, pretrained = read_base(base)
    _, kept_back = split(paragraphs, seed)
    # The rest stay in the corpus's order, where neighbours tend to be of one kind.
    unused = set(map(id, kept_back))
    train, held_out = (
        [[vocabulary.encode(sentence.text) for sentence in each.sentences] for each in part]
        for part in ([each for each in paragraphs if id(each) not in unused], kept_back)
    )
    epochs, rate = float(settings["epochs"]), float(settings["learning-rate"])
    recipe = ["accurate", _RECIPE_VERSION, epochs, rate, seed, base.digests[WEIGHTS]]
    checkpoint = checkpoint_path([recipe, *([each.tolist() for each in text] for text in train)])
    task = _task(shape, pretrained, train, vocabulary.start, epochs, rate, seed)
    changes = encode_changes(fine_tune(task, checkpoint), pretrained)
    weights = apply_changes(pretrained, changes)
    network = network_graph(shape, weights)
    runtime = Runtime(network, weights, vocabulary.start)
    terms = terms_of([text[:LONGEST_FITTED] for text in held_out], runtime)
    return StoredModel(base.name, base.digests, network, changes, *calibrations(terms, kept_back))


def _task(
    shape: Shape,
    pretrained: Weights,
    texts: Sequence[Passage],
    start: int,
    epochs: float,
    rate: float,
    seed: int,
) -> Task:
    random = np.random.default_rng(seed)
    batches = [batch for _ in range(math.ceil(epochs)) for batch in epoch_batches(texts, random)]
    del batches[math.ceil(len(batches) * epochs / math.ceil(epochs)) :]
    steps = [batches[at : at + _BATCHES_IN_A_STEP] for at in range(0, len(batches), _BATCHES_IN_A_STEP)]

    def step_loss(weights: Mapping[str, Tensor], precision: torch.dtype, step: int) -> Tensor:
        network = Network(shape, weights, precision)
        losses = [
            loss(network.terms([lay_out(each.passage, start) for each in batch]), batch)
            for batch in steps[step]
        ]
        return torch.stack(losses).sum() / _TEXTS_IN_A_STEP

    heads = initial_weights(shape, seed)
    rates = {name: rate for name in pretrained if name.startswith("layer") and not name.startswith("layer0")}
    weights = {name: torch.tensor(array) for name, array in pretrained.items()} | heads
    return Task("accurate", weights, rates | dict.fromkeys(heads, _HEAD_RATE), len(steps), step_loss)
