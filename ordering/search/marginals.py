"""The probability of each opening, closing and link, if P(order) is proportional to exp(value)."""

from dataclasses import dataclass

import numpy as np

from ordering.search.blocks import contracted
from ordering.search.pins import NO_PINS, Pins
from ordering.search.problem import Floats, Problem, make_problem
from ordering.search.sampling import sampled_links
from ordering.search.scores import Scores
from ordering.search.subsets import batches, fill_table

_EXACT_LIMIT = 16  # sentences, not counting a pinned first or last one


@dataclass(frozen=True, slots=True, eq=False)
class Marginals:
    """Probabilities over the orders that the pins allow."""

    first: Floats
    last: Floats
    follows: Floats  # [u, v]: v comes directly after u
    exact: bool  # if not, they are estimated by sampling


def marginals(scores: Scores, pins: Pins = NO_PINS) -> Marginals:
    """Return the probabilities: exact for a short text, and sampled for a long one."""
    if pins.blocks:
        return _with_blocks(scores, pins)
    problem = make_problem(scores, pins)
    exact = problem.size <= _EXACT_LIMIT
    edge = scores.size
    links = np.zeros((edge + 1, edge + 1))
    sources = problem.free + (problem.opening or (edge,))
    targets = problem.free + (problem.closing or (edge,))
    links[np.ix_(sources, targets)] = _exact_links(problem) if exact else sampled_links(problem)
    links[edge, list(problem.opening)] = links[list(problem.closing), edge] = 1.0
    links = links.clip(0.0, 1.0)
    return Marginals(links[edge, :edge], links[:edge, edge], links[:edge, :edge], exact)


def _with_blocks(scores: Scores, pins: Pins) -> Marginals:
    text = contracted(scores, pins)
    found = marginals(text.scores, text.pins)
    starts, ends = [unit[0] for unit in text.units], [unit[-1] for unit in text.units]
    first, last, follows = np.zeros(scores.size), np.zeros(scores.size), np.zeros((scores.size, scores.size))
    first[starts], last[ends], follows[np.ix_(ends, starts)] = found.first, found.last, found.follows
    for link in pins.links():
        follows[link] = 1.0
    return Marginals(first, last, follows, found.exact)


def _exact_links(problem: Problem) -> Floats:
    """Return the probability of each entry of `problem.links`.

    The table is the backward pass. It gives the distribution of the next sentence in any state, so the
    forward pass only has to carry the probability from the whole set down to the empty one.
    """
    size = problem.size
    if size == 0:
        return np.ones((1, 1))
    values, links = fill_table(problem, _log_sum_exp)
    probabilities = np.zeros(links.shape)
    reached = np.zeros(values.shape)  # [v, rest]: v has just been placed, and `rest` is left
    *later, whole = batches(size)
    probabilities[size, :size] = _softmax(values.take(whole.cells[:, 0]) + links[size, :size])
    reached.put(whole.cells, probabilities[size, :size])
    for batch in reversed(later):
        link = batch.outsiders * (size + 1) + batch.members[:, None]
        flow = _softmax(links.take(link) + values.take(batch.cells)[:, None])
        flow *= reached[batch.outsiders, batch.subsets]
        reached.put(batch.cells, flow.sum(axis=1))
        probabilities += np.bincount(link.ravel(), flow.ravel(), links.size).reshape(links.shape)
    probabilities[:size, size] = reached[:, 0]
    return probabilities


def _log_sum_exp(options: Floats) -> Floats:
    # The pins always let some member of a subset go first, so the maximum is finite.
    top = options.max(axis=0)
    total: Floats = top + np.log(np.exp(options - top).sum(axis=0))
    return total


def _softmax(options: Floats) -> Floats:
    weights: Floats = np.exp(options - options.max(axis=0))
    weights /= weights.sum(axis=0)
    return weights
