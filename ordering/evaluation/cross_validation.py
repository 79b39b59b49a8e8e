"""Trains and tests methods on the folds of a split."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from multiprocessing.pool import ThreadPool
from typing import Any

from ordering import pipeline
from ordering.corpora.corpus import Corpus
from ordering.evaluation.folds import Fold, Split
from ordering.evaluation.runs import Prediction, Run, as_records, describe, fit_and_score, predict
from ordering.evaluation.step_cache import load_step, save_step, step_key
from ordering.methods.spec import Spec
from ordering.methods.toolbox import Toolbox
from ordering.signature import signature
from wrappers.common.progress import progress

# The learners run as programs, so threads keep the cores busy while sharing the features. More would cost memory.
_MOST_THREADS = 3


@dataclass(frozen=True, slots=True)
class _Step:
    """One fit, shared by methods that differ only in their search."""

    fold: Fold
    keys: dict[Spec, str]  # each method's key in the step cache


def cross_validate(
    specs: Sequence[Spec],
    corpus: Corpus,
    split: Split,
    tools: Toolbox,
    *,
    seed: int,
    extra: Corpus | None = None,
) -> dict[Spec, Run]:
    """Return each method's predictions over all folds. Steps that were finished before come from the cache."""
    signatures = {
        spec: signature(describe(spec, tools, corpus, extra, seed) | {"split": split.name}) for spec in specs
    }
    ids = {fold.number: step_key(fold.ids) for fold in split.folds}
    keys = {(spec, number): step_key(signatures[spec], ids[number]) for spec in signatures for number in ids}
    # A user's method may depend on files that we cannot see, and kept files must really be made.
    reusable = {key for (spec, _), key in keys.items() if spec.is_builtin and tools.choice.keep_files is None}
    results = {key: result for key in reusable if (result := load_step(key))}

    steps: dict[tuple[Spec, int], _Step] = {}
    for spec in signatures:
        for fold in split.folds:
            if (key := keys[spec, fold.number]) not in results:
                steps.setdefault((spec.for_training, fold.number), _Step(fold, {})).keys[spec] = key
    for key, result in _run_steps(list(steps.values()), corpus.name, tools, seed):
        results[key] = result
        if key in reusable:
            save_step(key, result)

    def run_of(spec: Spec) -> Run:
        folds = [results[keys[spec, number]] for number in ids]
        rows = (row for fold in folds for row in fold["predictions"])
        predictions = [Prediction(name, number, tuple(order), *rest) for name, number, order, *rest in rows]
        return Run(spec.label, signatures[spec], predictions, [fold["learnt"] for fold in folds])

    return {spec: run_of(spec) for spec in signatures}


def _run_steps(steps: Sequence[_Step], corpus: str, tools: Toolbox, seed: int) -> Iterator[tuple[str, Any]]:
    if not steps:
        return
    specs = list(dict.fromkeys(next(iter(step.keys)) for step in steps))
    texts = list(dict.fromkeys(text for step in steps for text in (*step.fold.train, *step.fold.test)))
    for spec in specs:
        method = spec.create(tools, seed)
        pipeline.annotate(method, as_records(method, texts, shuffled=False))
    tools.stop_servers()

    title = f"Training and testing on {corpus}"
    with progress(title, len(steps), "fold") as advance, fold_pool(specs, tools) as pool:
        for results in pool.imap_unordered(lambda step: _run_step(step, tools, seed), steps):
            yield from results.items()
            advance(1)


def fold_pool(specs: Sequence[Spec], tools: Toolbox) -> ThreadPool:
    """Return a pool for fitting these methods' folds, side by side where that is safe."""
    alone = any(spec.kind._slow_to_fit or not spec.is_builtin for spec in specs) or tools.choice.keep_files
    return ThreadPool(1 if alone else min(_MOST_THREADS, (os.cpu_count() or 1) + 1))


def _run_step(step: _Step, tools: Toolbox, seed: int) -> dict[str, dict[str, Any]]:
    scored, learnt = fit_and_score(next(iter(step.keys)), step.fold, tools, seed)
    results = {}
    for spec, key in step.keys.items():
        predictions = predict(step.fold, scored, spec.search(seed))
        results[key] = {"predictions": list(map(astuple, predictions)), "learnt": learnt}
    return results
