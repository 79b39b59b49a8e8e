"""The entity grid of Barzilay and Lapata 2008, section 3: each entity's role in each sentence."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from ordering.paragraph import Sentence
from wrappers.drivers.interface import Floats

ROLES = "SOX-"  # subject, object, other, absent; an entity keeps its highest role in a sentence
TRANSITIONS = tuple(
    f"{before} to {after} ({salience})"
    for salience in ("salient", "not salient")
    for before, after in product(ROLES, repeat=2)
)

_SALIENT = 2  # mentions in the text
# A passive's subject counts as an object, and its agent as a subject.
_ROLE_OF = {"nsubj": "S", "obl:agent": "S", "obj": "O", "iobj": "O", "nsubj:pass": "O"}
_SHARING_A_ROLE = ("compound", "flat", "conj", "appos")


def mentions(sentence: Sentence) -> list[tuple[str, str]]:
    """Return the lemma and role of each noun. Nouns with one lemma are one entity: there is no coreference."""
    nouns = (token for token, tag in enumerate(sentence.tags) if tag.startswith("NN"))
    return [(sentence.lemmas[noun], _role(sentence, noun)) for noun in nouns]


def _role(sentence: Sentence, noun: int) -> str:
    relations, heads = sentence.relations, sentence.heads
    while relations[noun] in _SHARING_A_ROLE and sentence.tags[heads[noun]].startswith("NN"):
        noun = heads[noun]
    return _ROLE_OF.get(relations[noun], "X")


def transition_shares(sentences: Sequence[Sentence]) -> Floats:
    """Return [u, v, transition]: what v directly after u adds to each transition's probability in the grid.

    An order's feature vector is the sum over its neighbouring pairs.
    """
    by_sentence = list(map(mentions, sentences))
    counts = Counter(entity for found in by_sentence for entity, _ in found)
    columns = {entity: column for column, entity in enumerate(counts)}
    grid = np.full((len(sentences), len(counts)), ROLES.index("-"))
    for row, found in enumerate(by_sentence):
        for entity, role in found:
            grid[row, columns[entity]] = min(grid[row, columns[entity]], ROLES.index(role))
    has_role = np.eye(len(ROLES))[grid]
    salient = np.array([count >= _SALIENT for count in counts.values()], dtype=np.bool_)
    shares = [
        np.einsum("uea,veb->uvab", has_role[:, chosen], has_role[:, chosen]) / max(chosen.sum(), 1)
        for chosen in (salient, ~salient)
    ]
    size = len(sentences)
    return np.asarray(np.stack(shares, axis=2).reshape(size, size, -1) / (size - 1), dtype=np.float64)
