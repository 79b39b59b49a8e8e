"""The scores that every method returns and search maximises."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ordering.errors import InputError

_DIMENSIONS = {"precedes": 2, "follows": 2, "first": 1, "last": 1}
TERMS = tuple(_DIMENSIONS)
# Far beyond any real score, and far enough below the largest float that no sum of them overflows.
LARGEST_SCORE = 1e250


@dataclass(frozen=True, slots=True, eq=False)
class Scores:
    """A method's scores for n sentences. An order's value is the sum of the entries that it satisfies.

    Give one or more of the four terms. Each is copied into a float64 array. Diagonals never count.

    Attributes:
        precedes: An n × n array. Entry [u, v] is earned if u comes anywhere before v.
        follows: An n × n array. Entry [u, v] is earned if v comes directly after u.
        first: n numbers. Entry u is earned if u opens the text.
        last: n numbers. Entry u is earned if u closes it.

    Raises:
        InputError: There is no term, the shapes disagree, or an entry is not a finite number within ±1e250.

    Example:
        >>> scores = ordering.Scores(precedes=[[0, 2], [1, 0]], first=[0, 5])
        >>> scores.value([0, 1]), scores.value([1, 0])
        (2.0, 6.0)
    """

    precedes: NDArray[np.float64] | None = None
    follows: NDArray[np.float64] | None = None
    first: NDArray[np.float64] | None = None
    last: NDArray[np.float64] | None = None

    def __post_init__(self) -> None:
        terms = {name: _as_array(name, term) for name, term in self.terms().items()}
        if not terms:
            raise InputError("Scores needs at least one of precedes, follows, first and last")
        if len({len(term) for term in terms.values()}) > 1:
            sizes = ", ".join(f"{name} has {len(term)}" for name, term in terms.items())
            raise InputError(f"the score terms disagree on the number of sentences: {sizes}")
        for name, term in terms.items():
            object.__setattr__(self, name, term)

    def terms(self) -> dict[str, NDArray[np.float64]]:
        """Return the terms that were given.

        Returns:
            Each term's array, by its name.

        Example:
            >>> ordering.Scores(last=[1, 2]).terms()
            {'last': array([1., 2.])}
        """
        return {name: term for name in _DIMENSIONS if (term := getattr(self, name)) is not None}

    @property
    def size(self) -> int:
        """The number of sentences."""
        return len(next(iter(self.terms().values())))

    def value(self, order: Sequence[int]) -> float:
        """Return the value of an order.

        Args:
            order: The indices of the sentences, from first to last.

        Returns:
            The sum of the entries that it satisfies, rounded once, so that the same entries tie exactly.

        Raises:
            InputError: The order does not list each sentence once, counting from 0.

        Example:
            >>> ordering.Scores(follows=[[0, 3], [1, 0]], last=[0, 0.5]).value([0, 1])
            3.5
        """
        at = _permutation(order, self.size)
        parts: list[float] = []
        if self.precedes is not None:
            position = at.argsort()
            parts += self.precedes[position[:, None] < position].tolist()
        if self.follows is not None:
            parts += self.follows[at[:-1], at[1:]].tolist()
        if self.first is not None:
            parts += self.first[at[:1]].tolist()
        if self.last is not None:
            parts += self.last[at[-1:]].tolist()
        return math.fsum(parts)

    def reordered(self, order: Sequence[int]) -> "Scores":
        """Renumber the sentences.

        Args:
            order: The indices of the sentences. Sentence `order[k]` becomes sentence k.

        Returns:
            New scores, in which 0, 1, 2, ... has the value that `order` has in these.

        Raises:
            InputError: The order does not list each sentence once, counting from 0.

        Example:
            >>> ordering.Scores(first=[1, 2, 3]).reordered([2, 0, 1]).first
            array([3., 1., 2.])
        """
        at = _permutation(order, self.size)
        return Scores(**{name: term[np.ix_(*[at] * term.ndim)] for name, term in self.terms().items()})


def _permutation(order: Sequence[int], size: int) -> NDArray[np.intp]:
    try:
        if sorted(order) == list(range(size)):
            return np.array(order, dtype=np.intp)
    except TypeError:
        pass
    raise InputError(f"an order must list each of the {size} sentences once, counting from 0; got {order!r}")


def _as_array(name: str, term: ArrayLike) -> NDArray[np.float64]:
    try:
        array = np.asarray(term)
    except ValueError as error:
        raise InputError(f"the rows of the score term {name} differ in length") from error
    if array.dtype.kind not in "biuf":
        raise InputError(f"the score term {name} must hold real numbers, not {array.dtype.name} values")
    if array.ndim != _DIMENSIONS[name] or len(set(array.shape)) != 1:
        shape = "(n, n)" if _DIMENSIONS[name] == 2 else "(n,)"
        raise InputError(f"the score term {name} must have shape {shape} for n sentences, not {array.shape}")
    array = array.astype(np.float64, order="C")
    usable = np.abs(array) <= LARGEST_SCORE
    if not usable.all():
        place = np.argwhere(~usable)[0].tolist()
        raise InputError(
            f"the score {name}{place} is {array[tuple(place)]}; scores must be finite and at most "
            f"{LARGEST_SCORE:g} in size (to forbid an order, use pins)"
        )
    return array
