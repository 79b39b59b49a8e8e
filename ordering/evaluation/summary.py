"""Turns systems' orders into their scores, with intervals and paired differences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ordering.evaluation.folds import Split
from ordering.evaluation.metrics import METRICS, POOLED
from ordering.evaluation.runs import Run, length_bands
from ordering.evaluation.significance import Estimate, estimate
from wrappers.drivers.interface import Floats

_LENGTH_BANDS = (2, 3, 4, 5, 6, 8, 11, 16)


@dataclass(frozen=True, slots=True)
class Evaluation:
    """One system's scores, as `evaluate` returns them.

    Attributes:
        name: The model's or method's name, or the system's in a file of predictions.
        signature: Names the system's data, settings and tools, and the texts that it was tested on.
        texts: How many texts it was tested on.
        metrics: An estimate of each metric, such as "tau" or "perfect", and with shuffles of "discrimination".
            Each has a `value`, the `low` and `high` ends of its 95% bootstrap interval, and the `p` of its being 0.
        differences: Each metric minus the first system's, by paired bootstrap. Empty for the first system.
        invalid: How many of its answers were not permutations, and were repaired.
        by_length: The evaluation of each band of text length, such as "4 sentences", if it was asked for.
        per_text: Each text's id, fold, order and scores, if they were asked for.

    Example:
        >>> (chance,) = ordering.evaluate("sample", methods=["random"])
        >>> tau = chance.metrics["tau"]
        >>> chance.name, chance.texts, tau.low < tau.value < tau.high
        ('random', 64, True)
    """

    name: str
    signature: str
    texts: int
    metrics: dict[str, Estimate]
    differences: dict[str, Estimate]
    invalid: int = 0
    by_length: dict[str, "Evaluation"] = field(default_factory=dict)
    per_text: list[dict[str, Any]] = field(default_factory=list, repr=False)


def compare(
    runs: Sequence[Run], split: Split, *, by_length: bool = False, per_text: bool = False
) -> list[Evaluation]:
    """Return each run's result, and its differences from the first. All runs list the same texts."""
    units = np.array([split.units[prediction.id] for prediction in runs[0].predictions])
    sizes = np.array([len(prediction.order) for prediction in runs[0].predictions])
    weights = {metric: weight(sizes) for metric, weight in POOLED.items()}
    scores = [{metric: run.scores(metric) for metric in METRICS} for run in runs]
    if all(run.predictions[0].discrimination is not None for run in runs):  # a file of orders has no scores
        for run, own in zip(runs, scores, strict=True):
            own["discrimination"] = np.array([each.discrimination for each in run.predictions])

    def evaluation(run: Run, own: Mapping[str, Floats], chosen: Any) -> Evaluation:
        def mean(metric: str, values: Floats) -> Estimate:
            weight = weights[metric][chosen] if metric in weights else None
            return estimate(values[chosen], units[chosen], weight)

        return Evaluation(
            run.label,
            run.signature,
            len(units[chosen]),
            {metric: mean(metric, own[metric]) for metric in own},
            {metric: mean(metric, own[metric] - scores[0][metric]) for metric in own if own is not scores[0]},
            int(np.array([each.invalid for each in run.predictions])[chosen].sum()),
        )

    bands = length_bands(sizes, _LENGTH_BANDS) if by_length else {}
    return [
        replace(
            evaluation(run, own, slice(None)),
            by_length={name: evaluation(run, own, chosen) for name, chosen in bands.items()},
            per_text=_rows(run, own) if per_text else [],
        )
        for run, own in zip(runs, scores, strict=True)
    ]


def _rows(run: Run, scores: Mapping[str, Floats]) -> list[dict[str, Any]]:
    """Return a row for each text, which `evaluate` can also read back as a prediction."""
    return [
        {
            "method": run.label,
            "id": each.id,
            "fold": each.fold,
            "length": len(each.order),
            "order": list(each.order),
            "positions": "true",
            "invalid": each.invalid,
            **{metric: float(values[place]) for metric, values in scores.items()},
        }
        for place, each in enumerate(run.predictions)
    ]
