"""Fits the stance model of `speech` in about 15 minutes of one core, and scores it on debates that were kept back."""

from collections.abc import Iterator, Sequence

import click
import numpy as np
from scipy import optimize, special

from benchmarks.stance_examples import FOR, NEITHER, Example, examples
from ordering.pretrained.download import ANLI_DEBERTA
from ordering.pretrained.runtime import on_threads
from ordering.speeches.arguments.stance import PROBE, features_of
from ordering.speeches.encoders import Encoders, Vectors

_PENALTY = 500  # chosen by cross-validation over debates
_WEIGHTS = {"point": 1.5, "stranger": 1.5, "written": 1.0, "reversed": 0.5}  # most motions propose a change
_SURE = 1.0  # log odds


def fit(shown: Sequence[Example], features: Vectors) -> Vectors:
    """Return two logistic regressions: for against against, and either against neither."""
    labels, weights = (
        np.array([each.label for each in shown]),
        np.array([_WEIGHTS[each.kind] for each in shown]),
    )
    sided = labels != NEITHER
    return np.array(
        [_regression(features, labels == FOR, weights * sided), _regression(features, sided, weights)]
    )


def _regression(features: Vectors, truth: Vectors, weights: Vectors) -> Vectors:
    mean, spread = features.mean(axis=0), features.std(axis=0)
    signed = np.where(truth, 1, -1)[:, None] * np.column_stack(
        [(features - mean) / spread, np.full(len(truth), 10)]
    )

    def loss(found: Vectors) -> tuple[float, Vectors]:
        margins = signed @ found
        value = weights @ np.logaddexp(0, -margins) + _PENALTY * found @ found / 2
        return value, _PENALTY * found - (weights * special.expit(-margins)) @ signed

    found = optimize.minimize(loss, np.zeros(signed.shape[1]), jac=True, method="L-BFGS-B", tol=1e-7).x
    return np.append(found[:-1] / spread, 10 * found[-1] - found[:-1] / spread @ mean)


def report(shown: Sequence[Example], verdicts: Vectors) -> Iterator[str]:
    for kind in ("point", "written", "reversed"):
        at = [at for at, each in enumerate(shown) if each.kind == kind and each.label != NEITHER]
        margins = verdicts[at, 0] * [1 if shown[each].label == FOR else -1 for each in at]
        sure = np.abs(margins) >= _SURE
        yield (
            f"{kind}: {np.mean(margins > 0):.1%} of {len(at)} right; "
            f"{np.mean(margins[sure] > 0):.1%} of the {sure.mean():.0%} with log odds of {_SURE:g} or more"
        )


def train(shown: Sequence[Example], features: Vectors) -> None:
    held_out = np.array([each.held_out for each in shown])
    probe = fit([each for each in shown if not each.held_out], features[~held_out]).astype(np.float32)
    np.save(PROBE, probe)
    verdicts = features[held_out] @ probe[:, :-1].T + probe[:, -1]
    click.echo("\n".join(report([each for each in shown if each.held_out], verdicts)))


@click.command(help=__doc__)
def main() -> None:
    shown, deberta = examples(), Encoders(ANLI_DEBERTA, "the stance model").deberta
    features = on_threads(lambda each: features_of(deberta, each.passage, each.statement), shown)
    train(shown, np.array(features, dtype=float))


if __name__ == "__main__":
    main()
