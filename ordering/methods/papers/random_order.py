"""The Random baseline of both papers."""

import hashlib

import numpy as np

from ordering.methods.method import Method
from ordering.paragraph import Paragraph
from ordering.search.scores import Scores


def random_scores(paragraph: Paragraph, seed: int) -> Scores:
    """Return scores whose best order is uniformly random, and fixed by the seed and the sentences."""
    content = repr((seed, [sentence.text for sentence in paragraph.sentences])).encode()
    ranks = np.random.default_rng(list(hashlib.sha256(content).digest())).permutation(len(paragraph))
    return Scores(precedes=np.less.outer(ranks, ranks).astype(np.float64))


class Chance(Method):
    def score(self, paragraph: Paragraph) -> Scores:
        return random_scores(paragraph, self.seed)
