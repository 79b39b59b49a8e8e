"""The error analysis of Yanase et al. 2015: conclusions taken for the opening, and the unbalanced classes."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from ordering.corpora.corpus import Corpus
from ordering.evaluation import step_cache
from ordering.evaluation.cross_validation import fold_pool
from ordering.evaluation.folds import Fold, Split
from ordering.evaluation.runs import Run, describe, fit, presented, score_texts
from ordering.methods.spec import Spec
from ordering.reproduction.study import Study, subset
from ordering.signature import signature
from wrappers.common.progress import progress
from wrappers.drivers.interface import Floats

_CONCLUSION_ROWS = ("Ranking", "Proposed", "Proposed, literal P(w)", "Ranking with word features")
_FIRST_STEPS = {
    "Proposed": "yanase2015:random-rest",
    "Proposed, literal P(w)": "yanase2015:random-rest,literal",
}
_PAPER_IMBALANCE = 6.2

# For each text: the true position of the chosen opening, and every sentence's log-odds in the true order.
Verdicts = list[tuple[int, list[float]]]


def conclusions(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    """Section 5.2."""
    table = study.table(
        "conclusions",
        "How often the conclusion is taken for the opening",
        "The conclusion is an item’s final sentence. The last three columns count only the items whose opening the "
        "method missed; by chance, each of their other sentences is as likely to be taken.",
        split=split,
    )
    table.average("Chance", "last", runs["Random"].scores(lambda order: 1 / len(order)))
    for row in _CONCLUSION_ROWS:
        run = runs[row]
        table.mean(row, "last", run, run.scores(lambda order: order[0] == len(order) - 1).astype(float))
        missed = subset(run, run.scores("first") == 0)
        taken = missed.scores(lambda order: order[0] == len(order) - 1).astype(float)
        chance = missed.scores(lambda order: 1 / (len(order) - 1))
        table.mean(row, "last_of_errors", missed, taken)
        table.number(row, "by_chance", float(chance.mean()))
        table.mean(row, "over_chance", missed, taken - chance)


def class_weights(study: Study, debates: Corpus, split: Split) -> None:
    """Section 5.1."""
    imbalance = sum(len(text.sentences) for text in debates.texts) / len(debates.texts) - 1
    table = study.table(
        "weights",
        "Step 1 with its two classes balanced",
        f"Other sentences outnumber first ones {imbalance:.1f} to 1; in the paper, {_PAPER_IMBALANCE} to 1. "
        "Balancing counts each first sentence that many times in training, to the nearest whole number.",
        "A sentence is classed +1 if its probability is over a half. The opening is the most probable sentence, "
        "whatever its class. Shares are means over items.",
    )
    folds = split.folds[:1] if study.plan.sample else split.folds  # each fit costs a smoke test the same
    with progress("Weighting the classes of step 1", 2 * len(_FIRST_STEPS) * len(folds), "fold") as advance:

        def measure(method: str) -> dict[str, Floats]:
            verdicts: Verdicts = []
            spec = study.spec(method)
            with fold_pool([spec], study.tools) as pool:
                for of_fold in pool.imap(partial(_first_step, study, spec, debates), folds):
                    verdicts += of_fold
                    advance(1)
            return first_step_scores(verdicts)

        for row, method in _FIRST_STEPS.items():
            plain, balanced = measure(method), measure(f"{method},balanced")
            for metric in plain:
                table.average(row, metric, plain[metric])
                table.average(f"{row}, classes balanced", metric, balanced[metric])
                table.average(f"{row}: the change", metric, balanced[metric] - plain[metric])


def first_step_scores(verdicts: Verdicts) -> dict[str, Floats]:
    return {
        "first": np.array([opening == 0 for opening, _ in verdicts], float),
        "last": np.array([opening == len(odds) - 1 for opening, odds in verdicts], float),
        "first_positive": np.array([odds[0] > 0 for _, odds in verdicts], float),
        "others_positive": np.array([np.mean(np.greater(odds[1:], 0)) for _, odds in verdicts]),
    }


def _first_step(study: Study, spec: Spec, debates: Corpus, fold: Fold) -> Verdicts:
    """Cross-validation keeps orders alone, and the classes need the scores."""
    tools, seed = study.tools, study.plan.seed
    ids = [[text.id for text in part] for part in (fold.train, fold.test)]
    key = step_cache.step_key(
        "log-odds of step 1", signature(describe(spec, tools, debates, None, seed)), ids
    )
    if tools.choice.keep_files is None and (kept := step_cache.recall(key)):
        return [(opening, odds) for opening, odds in kept]
    with TemporaryDirectory(prefix="ordering-") as folder:
        scored = score_texts(fit(spec, fold.train, Path(folder), tools, seed), fold.test)
    verdicts = []
    for text, each in zip(fold.test, scored, strict=True):
        true_position, odds = np.take(presented(text), each.source), np.asarray(each.openings)
        verdicts.append((int(true_position[odds.argmax()]), odds[true_position.argsort()].tolist()))
    step_cache.keep(key, verdicts)
    return verdicts
