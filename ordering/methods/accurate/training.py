"""Trains a model: fine-tunes on most of the texts, quantizes the result, and calibrates it on the rest."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from ordering.methods.accurate.graph import network_graph, pair_graph
from ordering.methods.accurate.inputs import Passage, Tokens, lay_out, read_base
from ordering.methods.accurate.link_training import fit_probe, with_guess
from ordering.methods.accurate.links import LinkReader, Probe, load_probe
from ordering.methods.accurate.loss import loss
from ordering.methods.accurate.network import Network, initial_weights
from ordering.methods.accurate.runtime import PairRuntime, Runtime, Terms
from ordering.methods.accurate.scoring import terms_of
from ordering.methods.accurate.training_examples import epoch_batches
from ordering.methods.calibration import LONGEST_FITTED
from ordering.methods.fine_tuning.base import Base
from ordering.methods.fine_tuning.held_out import calibrations, split
from ordering.methods.fine_tuning.model_files import StoredModel, apply_changes, encode_changes
from ordering.methods.fine_tuning.optimiser import Task, checkpoint_path, fine_tune
from ordering.methods.fine_tuning.start import Start
from ordering.paragraph import Paragraph
from ordering.pretrained.bert import Shape, Weights
from ordering.pretrained.download import WEIGHTS
from ordering.search.pins import NO_PINS

_RECIPE_VERSION = 2  # raise it whenever training changes, so that no older checkpoint is resumed
_HEAD_RATE = 5e-4
_BATCHES_IN_A_STEP = 2  # a batch holds one length, and so often only pairs
# Larger batches run faster, so they grow with the training, as far as leaves it this many.
_ENOUGH_BATCHES = 3000
_TOKENS_IN_A_BATCH = (560, 5000)
_TOKENS_IN_A_TEXT = 112  # roughly


def fit(
    paragraphs: Sequence[Paragraph], base: Base, start: Start, settings: Mapping[str, str], seed: int
) -> tuple[StoredModel, Probe | None]:
    shape, vocabulary, pretrained = read_base(base)
    _, kept_back = split(paragraphs, seed)
    # The rest stay in the corpus's order, where neighbours tend to be of one kind.
    unused = set(map(id, kept_back))
    train, held_out = (
        [[vocabulary.encode(sentence.text) for sentence in each.sentences] for each in part]
        for part in ([each for each in paragraphs if id(each) not in unused], kept_back)
    )
    epochs, rate = float(settings["epochs"]), float(settings["learning-rate"])
    recipe = ["accurate", _RECIPE_VERSION, epochs, rate, seed, base.digests[WEIGHTS], *start.digests]
    checkpoint = checkpoint_path([recipe, *([each.tolist() for each in text] for text in train)])
    heads = {name: each.numpy() for name, each in initial_weights(shape, seed).items()}
    initial = heads | apply_changes(pretrained, start.changes)
    task = _task(shape, initial, train, vocabulary.start, epochs, rate, start.random(seed))
    changes = encode_changes(fine_tune(task, checkpoint), pretrained)
    weights = apply_changes(pretrained, changes)
    network = network_graph(shape, weights)
    runtime = Runtime(network, weights, vocabulary.start)
    # The network does better on a text that it reads in its true order, which would leave it too sure.
    random = np.random.default_rng(seed)
    orders = [random.permutation(min(len(text), LONGEST_FITTED)) for text in held_out]
    held_out = [[text[at] for at in order] for text, order in zip(held_out, orders, strict=True)]
    terms, probe = terms_of(held_out, runtime), load_probe(start.folder) if start.folder else None
    if held_out:
        if probe:  # the start's may be of an older version, so only what was fitted is kept
            probe = Probe(pair_graph(shape, pretrained), probe.weights, probe.guess)
        else:
            probe = fit_probe(shape, pretrained, vocabulary.start, train, seed)
        reader = LinkReader(probe, PairRuntime(probe.graph, pretrained, vocabulary.start))
        reader = with_guess(reader, held_out, terms, seed)
        terms, probe = reader.with_links(held_out, terms, [NO_PINS] * len(terms)), reader.probe
    fitted = calibrations(list(map(_in_true_order, terms, orders)), kept_back)
    return StoredModel(base.name, base.digests, network, changes, *fitted), probe


def _in_true_order(terms: Terms, order: Tokens) -> Terms:
    return {name: term[np.ix_(*[np.argsort(order)] * term.ndim)] for name, term in terms.items()}


def _task(
    shape: Shape,
    initial: Weights,
    texts: Sequence[Passage],
    start: int,
    epochs: float,
    rate: float,
    random: np.random.Generator,
) -> Task:
    shown = epochs * sum(len(sentence) for text in texts for sentence in text)
    tokens = int(np.clip(shown / _ENOUGH_BATCHES, *_TOKENS_IN_A_BATCH))
    batches = [batch for _ in range(math.ceil(epochs)) for batch in epoch_batches(texts, tokens, random)]
    del batches[math.ceil(len(batches) * epochs / math.ceil(epochs)) :]
    steps = [batches[at : at + _BATCHES_IN_A_STEP] for at in range(0, len(batches), _BATCHES_IN_A_STEP)]

    def step_loss(weights: Mapping[str, Tensor], precision: torch.dtype, step: int) -> Tensor:
        network = Network(shape, weights, precision)
        losses = [
            loss(network.terms([lay_out(each.passage, start) for each in batch]), batch)
            for batch in steps[step]
        ]
        return torch.stack(losses).sum() * _TOKENS_IN_A_TEXT / (_BATCHES_IN_A_STEP * tokens)

    rates = {name: rate for name in initial if name.startswith("layer") and not name.startswith("layer0")}
    rates |= {name: _HEAD_RATE for name in initial if name.startswith("head.")}
    weights = {name: torch.tensor(array) for name, array in initial.items()}
    return Task("accurate", weights, rates, len(steps), step_loss)
