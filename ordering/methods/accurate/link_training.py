"""Fits the probe that tells whether one sentence directly follows another."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations

import numpy as np
from scipy import optimize, special

from ordering.methods.accurate.graph import pair_graph
from ordering.methods.accurate.inputs import Passage
from ordering.methods.accurate.links import LinkReader, Probe
from ordering.methods.accurate.runtime import PairRuntime, Terms
from ordering.pretrained.bert import Shape, Weights
from wrappers.common.progress import progress
from wrappers.drivers.interface import Floats

_LINKS = 1500  # the probe gains little from more
_AT_A_TIME = 50
_PENALTY = 1000
_TEXTS_TO_GUESS_FROM, _PAIRS_OF_EACH = 150, 4


def fit_probe(
    shape: Shape, pretrained: Weights, start_token: int, texts: Sequence[Passage], seed: int
) -> Probe:
    """Return a probe that cannot yet guess."""
    random, graph = np.random.default_rng(seed), pair_graph(shape, pretrained)
    runtime = PairRuntime(graph, pretrained, start_token)
    links = [(text, at) for text in texts for at in range(len(text) - 1)]
    drawn = [links[each] for each in random.permutation(len(links))[:_LINKS]]
    shown = [list(_pairs(text, at, random)) for text, at in drawn]
    states = []
    with progress("Reading pairs", len(shown), "link") as advance:
        for start in range(0, len(shown), _AT_A_TIME):
            states += (some := runtime.pooled(shown[start : start + _AT_A_TIME]))
            advance(len(some))
    truth = np.concatenate([np.arange(len(pairs)) == 0 for pairs in shown])
    return Probe(graph, _regression(np.vstack(states), truth), np.zeros(2))


def with_guess(reader: LinkReader, texts: Sequence[Passage], terms: Sequence[Terms], seed: int) -> LinkReader:
    """Fit the guess for unread links, on texts that the network never saw and its terms for them."""
    random, networks, pairs = np.random.default_rng(seed), [], []
    for text, each in zip(texts[:_TEXTS_TO_GUESS_FROM], terms, strict=False):
        links = random.permutation(list(permutations(range(len(text)), 2)))[:_PAIRS_OF_EACH]
        networks += [each["follows"][u, v] for u, v in links]
        pairs.append([(text[u], text[v]) for u, v in links])
    regressors = np.column_stack([networks, np.ones(len(networks))])
    guess = np.linalg.lstsq(regressors, np.concatenate(reader.odds(pairs)), rcond=None)[0]
    return replace(reader, probe=replace(reader.probe, guess=guess))


def _pairs(text: Passage, at: int, random: np.random.Generator) -> Iterator[Passage]:
    """Yield a true link, the same reversed, and one of its sentences with another that is no neighbour."""
    yield text[at], text[at + 1]
    yield text[at + 1], text[at]
    near = range(max(at - 5, 0), min(at + 7, len(text)))
    if others := [(u, v) for u, v in permutations(near, 2) if abs(u - v) > 1 and (u == at or v == at + 1)]:
        yield [text[each] for each in random.choice(others)]


def _regression(states: Floats, truth: np.ndarray) -> Floats:
    """Return a logistic regression's weights, the bias last."""
    mean, spread = states.mean(axis=0), states.std(axis=0) + 1e-3
    signed = np.where(truth, 1, -1)[:, None] * np.column_stack(
        [(states - mean) / spread, np.full(len(truth), 10)]
    )

    def loss(found: Floats) -> tuple[float, Floats]:
        margins = signed @ found
        value = np.logaddexp(0, -margins).sum() + _PENALTY * found @ found / 2
        return value, _PENALTY * found - special.expit(-margins) @ signed

    found = optimize.minimize(loss, np.zeros(signed.shape[1]), jac=True, method="L-BFGS-B", tol=1e-7).x
    return np.append(found[:-1] / spread, 10 * found[-1] - found[:-1] / spread @ mean)
