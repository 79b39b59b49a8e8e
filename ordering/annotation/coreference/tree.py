"""One sentence's dependency parse, as a tree to walk."""

from collections.abc import Iterator

from ordering.paragraph import Sentence

SUBJECTS = ("nsubj", "nsubj:pass")


class Tree:
    def __init__(self, sentence: Sentence) -> None:
        self.words = [word.lower() for word in sentence.words]
        self.lemmas = sentence.lemmas
        self.tags = sentence.tags
        self.entities = sentence.entities
        self.heads = sentence.heads
        self.relations = sentence.relations
        self.children: list[list[int]] = [[] for _ in sentence.words]
        for token, head in enumerate(sentence.heads):
            if head >= 0:
                self.children[head].append(token)

    def dependents(self, token: int, *relations: str) -> list[int]:
        return [child for child in self.children[token] if self.relations[child] in relations]

    def ancestors(self, token: int) -> Iterator[int]:
        """Yield the token's ancestors, the nearest first."""
        for _ in self.heads:  # bounded, so that a faulty parse with a cycle cannot hang
            token = self.heads[token]
            if token < 0:
                return
            yield token
