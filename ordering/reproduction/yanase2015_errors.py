"""The error analysis of Yanase et al. 2015: conclusions taken for the opening, and the unbalanced classes."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from ordering.corpora.corpus import Corpus
from ordering.evaluation.cross_validation import fold_pool
from ordering.evaluation.folds import Fold, Split
from ordering.evaluation.runs import Run, describe, fit_and_score, presented
from ordering.evaluation.step_cache import load_step, save_step, step_key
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
_Choices = list[tuple[int, list[float]]]


def add_conclusions(study: Study, runs: Mapping[str, Run], split: Split) -> None:
    """Add the table of how often a method opens with the conclusion (section 5.2)."""
    table = study.table(
        "conclusions",
        "How often the conclusion is taken for the opening",
        "The conclusion is an item’s final sentence. The last three columns count only the items whose opening the "
        "method missed; by chance, each of their other sentences is as likely to be taken.",
        split=split,
    )
    table.add_mean("Chance", "last", runs["Random"].scores(lambda order: 1 / len(order)))
    for row in _CONCLUSION_ROWS:
        run = runs[row]
        table.add_scores(row, "last", run, run.scores(lambda order: order[0] == len(order) - 1).astype(float))
        missed = subset(run, run.scores("first") == 0)
        taken = missed.scores(lambda order: order[0] == len(order) - 1).astype(float)
        chance = missed.scores(lambda order: 1 / (len(order) - 1))
        table.add_scores(row, "last_of_errors", missed, taken)
        table.add(row, "by_chance", float(chance.mean()))
        table.add_scores(row, "over_chance", missed, taken - chance)


def add_class_weights(study: Study, debates: Corpus, split: Split) -> None:
    """Add the table of step 1 with and without balanced classes (section 5.1)."""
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
            choices: _Choices = []
            spec = study.spec(method)
            with fold_pool([spec], study.tools) as pool:
                for of_fold in pool.imap(partial(_first_step, study, spec, debates), folds):
                    choices += of_fold
                    advance(1)
            return _first_step_scores(choices)

        for row, method in _FIRST_STEPS.items():
            plain, balanced = measure(method), measure(f"{method},balanced")
            for metric in plain:
                table.add_mean(row, metric, plain[metric])
                table.add_mean(f"{row}, classes balanced", metric, balanced[metric])
                table.add_mean(f"{row}: the change", metric, balanced[metric] - plain[metric])


def _first_step_scores(choices: _Choices) -> dict[str, Floats]:
    return {
        "first": np.array([opening == 0 for opening, _ in choices], float),
        "last": np.array([opening == len(odds) - 1 for opening, odds in choices], float),
        "first_positive": np.array([odds[0] > 0 for _, odds in choices], float),
        "others_positive": np.array([np.mean(np.greater(odds[1:], 0)) for _, odds in choices]),
    }


def _first_step(study: Study, spec: Spec, debates: Corpus, fold: Fold) -> _Choices:
    """Fit step 1 again and return its choices, since cross-validation keeps orders but not their scores."""
    tools, seed = study.tools, study.plan.seed
    key = step_key("log-odds of step 1", signature(describe(spec, tools, debates, None, seed)), fold.ids)
    if tools.choice.keep_files is None and (kept := load_step(key)):
        return [(opening, odds) for opening, odds in kept]
    scored, _ = fit_and_score(spec, fold, tools, seed)
    choices = []
    for text, each in zip(fold.test, scored, strict=True):
        true_position, odds = np.take(presented(text), each.source), np.asarray(each.openings)
        choices.append((int(true_position[odds.argmax()]), odds[true_position.argsort()].tolist()))
    save_step(key, choices)
    return choices
