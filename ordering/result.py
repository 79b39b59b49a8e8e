"""What ordering or scoring a text returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a sentence opens the text, or follows the one before it."""

    probability: float  # that it opens, or directly follows that sentence
    features: tuple[tuple[str, float], ...]  # what weighed most, for (positive) and against


@dataclass(frozen=True, slots=True)
class Explanation:
    reasons: tuple[Reason, ...]  # one for each sentence, in the new order
    calibrated: bool  # whether the probabilities were fitted to held-out texts, or only rank the links


@dataclass(frozen=True, slots=True)
class Result(Generic[T]):
    """The best order of one text.

    Attributes:
        order: `order[k]` is the input index of the sentence put at position k.
        sentences: The objects that were given, reordered.
        score: Comparable only between orders of one text under one model.
        exact: Whether the search proved that no allowed order scores higher.
        signature: Names the model, its settings and its tools.
        alternatives: The next best orders, as results, if `top` asked for them.
        explanation: If it was asked for: `reasons`, one for each sentence in the new order, each with the
            `probability` of its link and the `features` that weighed most; and `calibrated`, which is false
            if the probabilities only rank the links.
        top: How many orders were asked for. A short or pinned text may have fewer.
        groups: If they were asked for, the paragraphs: `order`, cut where a new topic starts.
    """

    order: list[int]
    sentences: list[T]
    score: float
    exact: bool
    signature: str
    alternatives: tuple["Result[T]", ...] = ()
    explanation: Explanation | None = None
    top: int = field(default=1, repr=False, compare=False)
    groups: list[list[int]] | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the keys that `ordering order --format jsonl` adds to a record.

        Example:
            >>> list(ordering.order(["So ban them.", "Cars are loud."]).to_dict())
            ['sentences', 'order', 'score', 'exact', 'signature']
        """
        best, *others = (
            {"sentences": list(each.sentences), "order": list(each.order), "score": each.score}
            for each in (self, *self.alternatives)
        )
        keys: dict[str, Any] = {**best, "exact": self.exact}
        if self.groups is not None:
            keys["groups"] = [list(group) for group in self.groups]
        if self.top > 1:
            keys["alternatives"] = others
        if self.explanation:
            reasons = [
                {"probability": each.probability, "features": dict(each.features)}
                for each in self.explanation.reasons
            ]
            keys["explanation"] = {"calibrated": self.explanation.calibrated, "reasons": reasons}
        return keys | {"signature": self.signature}


@dataclass(frozen=True, slots=True)
class Move:
    """One sentence taken out and put back elsewhere."""

    source: int  # its position now
    target: int  # its position afterwards
    gain: float

    def applied(self, order: Sequence[int]) -> list[int]:
        moved = list(order)
        moved.insert(self.target, moved.pop(self.source))
        return moved


@dataclass(frozen=True, slots=True)
class Critique(Generic[T]):
    """How good the given order of one text is.

    Attributes:
        sentences: The objects that were given, in the given order.
        score: The model's score for that order.
        percentile: The share of other orders that score lower, from 0 to 1.
        model_order: The order that the model would choose, as input indices.
        tau: Kendall's τ between the two orders.
        move: A move that clearly helps, with its `source` and `target` positions and its `gain`; else None.
            A model that was trained without held-out texts suggests none.
        signature: Names the model, its settings and its tools.
        stray: The index of the sentence that fits least with the others; None if there is only one.
        stray_reported: Whether it fits so badly that it probably comes from another text.
    """

    sentences: list[T]
    score: float
    percentile: float
    model_order: list[int]
    tau: float
    move: Move | None
    signature: str
    stray: int | None = None
    stray_reported: bool = False

    def to_dict(self) -> dict[str, Any]:
        """Return the keys that `ordering score --format jsonl` adds to a record.

        Example:
            >>> list(ordering.load().score(["Cars are loud.", "So ban them."]).to_dict())
            ['sentences', 'score', 'percentile', 'model_order', 'tau', 'move', 'stray', 'stray_reported', 'signature']
        """
        move = self.move
        return {
            "sentences": list(self.sentences),
            "score": self.score,
            "percentile": self.percentile,
            "model_order": list(self.model_order),
            "tau": self.tau,
            "move": move and {"from": move.source, "to": move.target, "gain": move.gain},
            "stray": self.stray,
            "stray_reported": self.stray_reported,
            "signature": self.signature,
        }


@dataclass(frozen=True, slots=True)
class Insertion(Generic[T]):
    """The best place for a new sentence in a text that keeps its order.

    Attributes:
        position: The index that the new sentence takes: 0 opens the text.
        sentences: The objects that were given, with the new one in its place.
        probabilities: For each position. It is 0 where a pin forbids it.
        signature: Names the model, its settings and its tools.
    """

    position: int
    sentences: list[T]
    probabilities: list[float]
    signature: str

    def to_dict(self) -> dict[str, Any]:
        """Return the keys that `ordering insert --format jsonl` adds to a record.

        Example:
            >>> list(ordering.load().insert(["Cars are loud."], "So ban them.").to_dict())
            ['sentences', 'position', 'probabilities', 'signature']
        """
        return {
            "sentences": [each for at, each in enumerate(self.sentences) if at != self.position],
            "position": self.position,
            "probabilities": list(self.probabilities),
            "signature": self.signature,
        }
