"""Estimates the probabilities of links by sampling, for texts too long to sum over all orders."""

import numpy as np

from ordering.search.alternatives import with_runners_up
from ordering.search.local import local_optima
from ordering.search.problem import Flags, Floats, Indices, Problem
from ordering.search.settings import DEFAULT_SEARCH

_STARTS = 24
_SWEEPS = 60  # how often each sentence is moved, on average
_WARM_UP_SWEEPS = 20
_BLOCK_LENGTHS = (1, 2, 1, 3, 1, 4)


def sampled_links(problem: Problem) -> Floats:
    """Return the share of sampled orders that hold each entry of `problem.links`.

    Many Markov chains start from the best orders that local search finds. A step lifts out a block and puts it
    back at a place drawn in proportion to exp(value), which leaves the wanted distribution unchanged.
    """
    size = problem.size
    random = np.random.default_rng(0)
    starts = np.array(with_runners_up(problem, local_optima(problem, DEFAULT_SEARCH), _STARTS))
    # Under sharp scores a chain hardly moves, so each starting order gets its due share of the chains.
    values = problem.values(starts)
    weights = np.exp(values - values.max())
    orders = random.choice(starts, min(256, max(16, 6000 // size)), p=weights / weights.sum())
    margin = problem.precedes - problem.precedes.T
    counts = np.zeros((size + 1) ** 2)
    for step in range(_SWEEPS * size):
        length = min(_BLOCK_LENGTHS[step % len(_BLOCK_LENGTHS)], size - 1)
        orders = _reinsert_block(problem, margin, orders, length, random)
        if step >= _WARM_UP_SWEEPS * size and step % (size // 8 + 1) == 0:
            path = problem.between_edges(orders)
            counts += np.bincount((path[:, :-1] * (size + 1) + path[:, 1:]).ravel(), minlength=len(counts))
    shares: Floats = counts.reshape(size + 1, size + 1) * ((size + 1) / counts.sum())
    return shares


def _reinsert_block(
    problem: Problem, margin: Floats, orders: Indices, length: int, random: np.random.Generator
) -> Indices:
    count, size = orders.shape
    lifted = _block_mask(random.integers(size - length + 1, size=count), length, size)
    block, rest = orders[lifted].reshape(count, length), orders[~lifted].reshape(count, -1)
    values = _values_by_cut(problem, margin, block, rest)
    running = np.exp(values - values.max(axis=1, keepdims=True)).cumsum(axis=1)
    cut = (running <= random.random((count, 1)) * running[:, -1:]).sum(axis=1)
    placed = _block_mask(cut, length, size)
    result = np.empty_like(orders)
    result[placed], result[~placed] = block.ravel(), rest.ravel()
    return result


def _block_mask(starts: Indices, length: int, size: int) -> Flags:
    offsets = np.arange(size) - starts[:, None]
    return (offsets >= 0) & (offsets < length)


def _values_by_cut(problem: Problem, margin: Floats, block: Indices, rest: Indices) -> Floats:
    """Return the value, up to a constant for each row, of putting the block in at each cut of the rest."""
    pairs = block.T[:, :, None] * problem.size + rest
    values = np.zeros((len(rest), rest.shape[1] + 1))
    values[:, 1:] = -margin.take(pairs).sum(axis=0).cumsum(axis=1)
    if (links := problem.links) is not None:
        path = problem.between_edges(rest)
        left, right = path[:, :-1] * len(links), path[:, 1:]
        values += links.take(left + block[:, :1]) + links.take(block[:, -1:] * len(links) + right)
        values -= links.take(left + right)
    if problem.required is not None:
        later = np.logical_or.reduce(problem.required.take(pairs))
        earlier = np.logical_or.reduce(problem.required[rest, block.T[:, :, None]])
        values[:, 1:][np.logical_or.accumulate(later, axis=1)] = -np.inf
        values[:, :-1][np.logical_or.accumulate(earlier[:, ::-1], axis=1)[:, ::-1]] = -np.inf
    return values
