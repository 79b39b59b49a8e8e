"""The Hessian of the smoothed ranking objective: I + Σ cost / width · z·zᵀ over the pairs on a parabola."""

from collections.abc import Sequence

import numpy as np

from wrappers.compat.matrix import Matrix, Values, row_slices
from wrappers.compat.rank_pairs import Band
from wrappers.compat.scan import Floats, Positions

Bands = Sequence[tuple[Band, float]]  # each with the width of its parabola

_SAMPLED_PAIRS = 8_000


def dense_block(dense: Values, bands: Bands, row_costs: Floats) -> tuple[Floats, bool]:
    """Return the dense columns' block from an even sample of the pairs, and whether that was all of them."""
    counts = [band.ends - band.starts for band, _ in bands]
    bends = [row_costs.take(band.upper) / width for band, width in bands]
    complete = sum(int(count.sum()) for count in counts) <= _SAMPLED_PAIRS
    spacing = sum(float(bend @ count) for bend, count in zip(bends, counts, strict=True)) / _SAMPLED_PAIRS
    block = np.eye(dense.shape[1])
    for (band, _), bend in zip(bands, bends, strict=True):
        owners, lower = _sample(band, np.ones(len(bend)) if complete else bend / spacing)
        roots = np.sqrt(bend[owners] if complete else np.full(len(owners), spacing))
        for part in row_slices(len(owners), dense.shape[1]):
            differences = dense[band.upper[owners[part]]].astype(np.float64)
            differences -= dense[lower[part]]
            differences *= roots[part, None]
            block += differences.T @ differences
    return block, complete


def _sample(band: Band, sizes: Floats) -> tuple[Positions, Positions]:
    """Lay the pairs end to end, `sizes` long, and take one a unit: its place in `upper`, its lower row."""
    counts = band.ends - band.starts
    totals = np.cumsum(counts * sizes)
    marks = np.arange(0.5, totals.max(initial=0))
    marks = marks[marks < totals.max(initial=0)]
    owners = np.searchsorted(totals, marks)
    from_end = np.minimum(((totals[owners] - marks) / sizes[owners]).astype(np.intp), counts[owners] - 1)
    return owners, band.lower[band.ends[owners] - 1 - from_end]


def sparse_diagonal(matrix: Matrix, bands: Bands, row_costs: Floats) -> Floats:
    """Return the sparse columns' diagonal, as if the two rows of a pair shared no sparse feature."""
    degrees = np.zeros(len(row_costs))
    for (upper, lower, starts, ends), width in bands if matrix.runs else []:
        size = len(lower) + 1
        covering = np.cumsum(np.bincount(starts, minlength=size) - np.bincount(ends, minlength=size))
        np.add.at(degrees, upper, (ends - starts) / width)
        np.add.at(degrees, lower, covering[:-1] / width)
    return 1.0 + matrix.sparse_squares(degrees * row_costs)
