"""Rebuilds the weights that tell which way a passage leans, from Debatabase without its reserved motions."""

import json
from collections import Counter
from collections.abc import Sequence

import click
import numpy as np
from scipy import optimize, sparse, special

from benchmarks.stance_examples import training_texts
from ordering.corpora.corpus import Text
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.speeches.motion import analyse
from ordering.speeches.paper.extractors import patterns
from ordering.speeches.paper.marking import Marker
from ordering.speeches.paper.stance import WEIGHTS, Read, features_of
from ordering.speeches.words import stem_of, tokens_of
from wrappers.common.files import write_text

_CREDIT = (
    "Trained on the ArguAna Counterargs corpus (Wachsmuth, Syed and Stein 2018, CC BY 4.0), "
    "whose text is by the authors of idebate.org's Debatabase."
)
_FEWEST_MOTIONS = 10  # that a word must occur under, so that it is about sides and not about a topic
_PENALTY = 50


def fit(texts: Sequence[Text]) -> dict[str, float]:
    """Logistic regression without a bias, so that turning a motion round turns every answer."""
    sentences = [tokens_of(sentence) for text in texts for sentence in text.sentences]
    counts = Counter(stem for tokens in sentences for stem in set(map(stem_of, tokens)))
    values = read_values(BUILTIN_VALUES)
    markers = {
        motion: Marker(analyse(motion), values, lambda word: counts[stem_of(word)] / len(sentences))
        for motion in {text.motion or "" for text in texts}
    }
    rows = []
    for text in texts:
        marker = markers[text.motion or ""]
        polarity = marker.motion.polarity
        marked = (marker.mark(tokens_of(sentence)) for sentence in text.sentences)
        features = features_of([Read(each, patterns.find(each, polarity)) for each in marked], marker)
        label = polarity if text.side == "pro" else -polarity
        rows.append({name: label * value for name, value in features.items() if value})
    motions = Counter(
        name for name, _ in {(n, text.motion) for row, text in zip(rows, texts, strict=True) for n in row}
    )
    columns = {
        name: at for at, name in enumerate(sorted(n for n in motions if motions[n] >= _FEWEST_MOTIONS))
    }
    cells = [
        (value, at, columns[name])
        for at, row in enumerate(rows)
        for name, value in row.items()
        if name in columns
    ]
    data, *places = zip(*cells, strict=True)
    matrix = sparse.csr_array((data, tuple(places)), shape=(len(rows), len(columns)))

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        margins = matrix @ weights
        value = np.logaddexp(0, -margins).sum() + _PENALTY * weights @ weights / 2
        return value, _PENALTY * weights - matrix.T @ special.expit(-margins)

    found = optimize.minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B").x.round(3)
    return {name: weight for name, weight in zip(columns, found.tolist(), strict=True) if abs(weight) >= 0.01}


@click.command(help=__doc__)
def main() -> None:
    weights = fit(training_texts())
    write_text(WEIGHTS, json.dumps({"credit": _CREDIT, "weights": weights}, indent=0) + "\n")
    click.echo(f"Wrote {len(weights):,} weights to {WEIGHTS}")


if __name__ == "__main__":
    main()
