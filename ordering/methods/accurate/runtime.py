"""Runs the networks with ONNX Runtime."""

from collections.abc import Callable, Sequence
from itertools import chain, islice, pairwise
from typing import TypeVar

import numpy as np

from ordering.methods.accurate.inputs import Layout, Passage, lay_out, without_copies
from ordering.pretrained.bert import Weights
from ordering.pretrained.runtime import on_threads, quantize
from ordering.pretrained.session import Arrays, open_session
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

Terms = dict[str, Floats]
_Found = TypeVar("_Found")

_OUTPUTS = (*TERMS, "together")
_TOKENS_IN_A_RUN = 160  # fewer leave the products waiting for the weights; more waste attention
_MASKED = np.float32(-1e4)


class Runtime:
    def __init__(self, graph: bytes, weights: Weights, start_token: int) -> None:
        self._session = open_session(graph, quantize(weights), threads=1)
        self._start_token = start_token

    def terms(self, texts: Sequence[Sequence[Passage]]) -> list[list[Terms]]:
        """Return the terms of each passage of each text, as log odds."""
        return _for_each_passage(self._run, texts, self._start_token, _TOKENS_IN_A_RUN)

    def _run(self, layouts: Sequence[Layout]) -> list[Terms]:
        terms = dict(zip(_OUTPUTS, self._session.run(_OUTPUTS, _end_to_end(layouts)), strict=True))
        bounds = np.cumsum([0, *(len(each.starts) for each in layouts)])
        return [
            {name: term[(slice(*ends),) * term.ndim].astype(np.float64) for name, term in terms.items()}
            for ends in pairwise(bounds)
        ]


class PairRuntime:
    """Runs the encoder as it was pretrained."""

    def __init__(self, graph: bytes, pretrained: Weights, start_token: int) -> None:
        self._session = open_session(graph, quantize(without_copies(pretrained)), threads=1)
        self._start_token = start_token
        self._inputs = [each.name for each in self._session.get_inputs()]

    def pooled(self, texts: Sequence[Sequence[Passage]]) -> list[list[Floats]]:
        """Return the pooler's output for each pair of each text."""
        # A graph of version 0.4.0 has a mask, and reads several pairs in a run. Later ones read each alone.
        tokens = _TOKENS_IN_A_RUN if "mask" in self._inputs else 0
        return _for_each_passage(self._run, texts, self._start_token, tokens)

    def _run(self, layouts: Sequence[Layout]) -> list[Floats]:
        given = _end_to_end(layouts)
        inputs = {name: given[name] for name in self._inputs} | {"summaries": given["summaries"][::2].copy()}
        [pooled] = self._session.run(None, inputs)
        return list(pooled.astype(np.float64))


def _for_each_passage(
    run: Callable[[Sequence[Layout]], list[_Found]],
    texts: Sequence[Sequence[Passage]],
    start_token: int,
    tokens: int,
) -> list[list[_Found]]:
    """Short passages share a run of so many tokens, but never those of two texts."""
    runs = [each for passages in texts for each in _runs(passages, start_token, tokens)]
    found = chain.from_iterable(on_threads(run, runs))
    return [list(islice(found, len(passages))) for passages in texts]


def _runs(passages: Sequence[Passage], start_token: int, tokens: int) -> list[list[Layout]]:
    runs: list[list[Layout]] = []
    for passage in passages:
        layout = lay_out(passage, start_token)
        if not runs or sum(len(each.tokens) for each in (*runs[-1], layout)) > tokens:
            runs.append([])
        runs[-1].append(layout)
    return runs


def _end_to_end(layouts: Sequence[Layout]) -> Arrays:
    """Return the graph's inputs. A token attends only to its own passage."""
    lengths, sizes = [len(each.tokens) for each in layouts], np.array([len(each.starts) for each in layouts])
    summaries, firsts = np.cumsum([0, *lengths[:-1]]), np.cumsum([0, *sizes[:-1]])
    passages, places = np.repeat(np.arange(len(layouts)), lengths), np.arange(sizes.sum())
    owners = np.concatenate([each.owners for each in layouts])
    offsets = (places - places[:, None]).clip(-2, 2)
    return {
        "tokens": np.concatenate([each.tokens for each in layouts]),
        "token_types": np.concatenate([each.token_types for each in layouts]),
        "token_positions": np.arange(len(passages)) - summaries[passages],
        "mask": _MASKED * (passages[:, None] != passages),
        "members": ((places[:, None] == owners + firsts[passages]) & (owners >= 0)).astype(np.float32),
        "starts": np.concatenate([each.starts for each in layouts]) + summaries.repeat(sizes),
        "summaries": summaries.repeat(sizes),
        "offsets": offsets + 2,
        "pair_offsets": (offsets * (sizes == 2).repeat(sizes)[:, None]).astype(np.float32),
    }
