"""Trains a model: fine-tunes on most of the texts, quantizes the result, and calibrates it on the rest."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass

import numpy as np
import torch
from torch import Tensor

from ordering.methods.calibration import LONGEST_FITTED
from ordering.methods.fine_tuning.base import Base
from ordering.methods.fine_tuning.held_out import calibrations, split
from ordering.methods.fine_tuning.model_files import StoredModel, apply_changes, encode_changes
from ordering.methods.fine_tuning.optimiser import Task, checkpoint_path, fine_tune
from ordering.methods.fine_tuning.start import Start
from ordering.methods.neural.graph import network_graph
from ordering.methods.neural.inputs import Text, read_base
from ordering.methods.neural.loss import loss
from ordering.methods.neural.network import Network, initial_weights, make_batch
from ordering.methods.neural.runtime import Runtime
from ordering.methods.neural.training_examples import epoch_batches
from ordering.paragraph import Paragraph
from ordering.pretrained.bert import Shape, Weights
from ordering.pretrained.download import WEIGHTS

_RECIPE_VERSION = 1  # raise it whenever training changes, so that no older checkpoint is resumed
_LAYER_DECAY = 0.9  # each layer's learning rate, as a share of the one above
_NEW_RATE, _RELATION_RATE = 7e-4, 1e-2
_DROPOUT = 0.1
_TEXTS_IN_A_BATCH = 8  # roughly


@dataclass(frozen=True, slots=True)
class _Recipe:
    epochs: int
    learning_rate: float
    seed: int
    mask_token: int


def fit(
    paragraphs: Sequence[Paragraph], base: Base, start: Start, settings: Mapping[str, str], seed: int
) -> StoredModel:
    shape, vocabulary, pretrained = read_base(base)
    parts = split(paragraphs, seed)
    train, held_out = ([vocabulary.tokenize(each) for each in part] for part in parts)
    recipe = _Recipe(int(settings["epochs"]), float(settings["learning-rate"]), seed, vocabulary.mask_token)
    tokens = (
        [None if part is None else part.tolist() for part in (each.motion, *each.sentences)] for each in train
    )
    checkpoint = checkpoint_path(
        [[_RECIPE_VERSION, asdict(recipe), base.digests[WEIGHTS], *start.digests], *tokens]
    )
    task = _task(shape, apply_changes(pretrained, start.changes), train, recipe, start.random(seed))
    changes = encode_changes(fine_tune(task, checkpoint), pretrained)
    weights = apply_changes(pretrained, changes)
    network = network_graph(shape, weights)
    openings = [Text(text.sentences[:LONGEST_FITTED], text.motion) for text in held_out]
    terms = Runtime(network, weights).terms(openings)
    return StoredModel(base.name, base.digests, network, changes, *calibrations(terms, parts[1]))


def _task(
    shape: Shape, initial: Weights, texts: Sequence[Text], recipe: _Recipe, random: np.random.Generator
) -> Task:
    batches = [batch for _ in range(recipe.epochs) for batch in epoch_batches(texts, random)]

    def batch_loss(weights: Mapping[str, Tensor], precision: torch.dtype, step: int) -> Tensor:
        random = np.random.default_rng([recipe.seed, step])
        layouts = [example.masked_layout(recipe.mask_token, random) for example in batches[step]]
        network = Network(shape, weights, precision, _dropout(random))
        terms = network.terms(make_batch(layouts, weights["words"].device))
        return loss(terms, batches[step]) / _TEXTS_IN_A_BATCH

    weights = {name: torch.tensor(array) for name, array in initial.items()}
    weights |= {
        name: each for name, each in initial_weights(shape, recipe.seed).items() if name not in weights
    }
    rates = {name: rate for name in weights if (rate := _rate(name, shape, recipe.learning_rate))}
    return Task("neural", weights, rates, len(batches), batch_loss)


def _rate(name: str, shape: Shape, learning_rate: float) -> float:
    """Return a weight's learning rate, which is 0 if it is frozen."""
    if name.endswith(".relations"):
        return _RELATION_RATE
    if name == "roles" or name.startswith("head."):
        return _NEW_RATE
    layer = int(name.partition(".")[0].removeprefix("layer")) if name.startswith("layer") else -1
    return learning_rate * _LAYER_DECAY ** (shape.layers - 1 - layer) if layer >= shape.frozen_layers else 0.0


def _dropout(random: np.random.Generator) -> Callable[[Tensor], Tensor]:
    """Return a dropout function. Random numbers are slow on a CPU, so each mask is a slice of one shared pool."""
    pool: list[Tensor] = []

    def drop(states: Tensor) -> Tensor:
        size = states.numel()
        if not pool:
            kept = random.random(2 * size, dtype=np.float32) >= _DROPOUT
            pool.append(torch.from_numpy(kept).to(states) / (1 - _DROPOUT))
        start = int(random.integers(size))
        return states * pool[0][start : start + size].view_as(states)

    return drop
