"""Runs the network with ONNX Runtime."""

from collections.abc import Sequence
from itertools import chain, islice, pairwise

import numpy as np

from ordering.methods.accurate.inputs import Layout, Passage, lay_out
from ordering.pretrained.bert import Weights
from ordering.pretrained.runtime import on_threads, quantize
from ordering.pretrained.session import Arrays, open_session
from ordering.search.scores import TERMS
from wrappers.drivers.interface import Floats

Terms = dict[str, Floats]

_OUTPUTS = (*TERMS, "together")
_TOKENS_IN_A_RUN = 160  # fewer leave the products waiting for the weights; more waste attention
_MASKED = np.float32(-1e4)


class Runtime:
    def __init__(self, graph: bytes, weights: Weights, start_token: int) -> None:
        self._session = open_session(graph, quantize(weights), threads=1)
        self._start_token = start_token

    def terms(self, texts: Sequence[Sequence[Passage]]) -> list[list[Terms]]:
        """Return the terms of each passage of each text, as log odds. No run holds passages of two texts."""
        runs = [run for passages in texts for run in self._runs(passages)]
        found = chain.from_iterable(on_threads(self._run, runs))
        return [list(islice(found, len(passages))) for passages in texts]

    def _runs(self, passages: Sequence[Passage]) -> list[list[Layout]]:
        runs: list[list[Layout]] = []
        for passage in passages:
            layout = lay_out(passage, self._start_token)
            if not runs or sum(len(each.tokens) for each in (*runs[-1], layout)) > _TOKENS_IN_A_RUN:
                runs.append([])
            runs[-1].append(layout)
        return runs

    def _run(self, layouts: Sequence[Layout]) -> list[Terms]:
        terms = dict(zip(_OUTPUTS, self._session.run(_OUTPUTS, _end_to_end(layouts)), strict=True))
        bounds = np.cumsum([0, *(len(each.starts) for each in layouts)])
        return [
            {name: term[(slice(*ends),) * term.ndim].astype(np.float64) for name, term in terms.items()}
            for ends in pairwise(bounds)
        ]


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
