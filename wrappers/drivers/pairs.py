"""The pairs of a ranking problem, counted and numbered without being listed."""

import numpy as np

from wrappers.drivers.feature_rows import query_numbers
from wrappers.drivers.interface import Floats, Integers


class Pairs:
    """Within a query, each row is paired with every row of a lower target.

    Rows are put in `order`: by query, then by rising target. The row at place p of that order beats
    the `beaten[p]` rows from place `firsts[p]` on.
    """

    def __init__(self, targets: Floats, groups: Integers) -> None:
        self.queries = query_numbers(groups)  # the same before and after sorting
        self.order = np.lexsort((targets, self.queries))
        ordered = targets[self.order]
        opens_query = np.diff(self.queries, prepend=-1) != 0
        opens_level = opens_query.copy()
        opens_level[1:] |= ordered[1:] != ordered[:-1]
        places = np.arange(len(targets))
        self.firsts: Integers = np.maximum.accumulate(places * opens_query)
        self.beaten: Integers = np.maximum.accumulate(places * opens_level) - self.firsts
        self.per_query: Integers = np.add.reduceat(self.beaten, places[opens_query])

    def numbered(self, numbers: Integers) -> tuple[Integers, Integers]:
        """Return the higher and the lower row of the pairs with these numbers, which run query by query from 0."""
        ends = np.cumsum(self.beaten)
        higher = np.searchsorted(ends, numbers, side="right")
        lower = self.firsts[higher] + numbers - (ends[higher] - self.beaten[higher])
        return self.order[higher], self.order[lower]
