"""Scores models, methods and other systems' predictions on the same texts, and compares them."""

import logging
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from ordering.corpora.corpus import Corpus
from ordering.corpora.user_texts import CorpusSource, open_corpus
from ordering.errors import InputError
from ordering.evaluation.cross_validation import cross_validate
from ordering.evaluation.folds import By, Split, make_split
from ordering.evaluation.predictions import Invalid, read_predictions
from ordering.evaluation.runs import Prediction, Run, predict, score_texts
from ordering.evaluation.summary import Evaluation, compare
from ordering.methods.method import Method
from ordering.methods.spec import Spec, change_all, for_corpus
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.model import Model
from ordering.model_lookup import Located, locate
from ordering.search.settings import check_count
from ordering.storage.model_folder import fingerprint, read_seen
from wrappers.common.progress import progress

_STANDARD_SHUFFLES = {"earthquakes": 20, "accidents": 20}  # Barzilay and Lapata 2008

_log = logging.getLogger(__name__)


def evaluate(
    corpus: CorpusSource,
    *,
    models: Iterable[str | Path | Model | type[Method]] = (),
    methods: Iterable[str | type[Method]] = (),
    predictions: Iterable[str | Path] = (),
    folds: int | None = None,
    by: By = "item",
    split: str | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    settings: Mapping[str, object] | None = None,
    without: Iterable[str] = (),
    extra: CorpusSource | None = None,
    ranker: str | Path | None = None,
    classifier: str | Path | None = None,
    corenlp: str | None = None,
    keep_files: str | Path | None = None,
    invalid: Invalid = "refuse",
    by_length: bool = False,
    per_text: bool = False,
    encoding: str | None = None,
) -> list[Evaluation]:
    """Score models, methods and other systems' predictions on the same texts.

    Args:
        corpus: A corpus name, a file, a folder, or a list of well-ordered texts.
        models: Trained models, which are tested as they are.
        methods: Methods, which are trained and tested on each fold.
        predictions: Files with orders of the texts that `ordering export` wrote.
        folds: How many folds. By default the corpus's own split, else 5.
        by: "item" splits text by text, and "motion" keeps each motion's texts in one fold.
        split: Tests on one part only: a fold's number from 0, or a split's name.
        shuffles: Also scores each original against this many shuffles of it.
        seed: Seeds the folds and the learners.
        settings: Changes to the methods' settings, by name.
        without: Feature groups to leave out.
        extra: More texts, which are trained on and never tested on.
        ranker: The SVM-rank programs: "builtin", "liblinear" or a folder that holds them.
        classifier: The Classias programs, named in the same way.
        corenlp: The address of your own CoreNLP server. By default, a method that needs one starts it.
        keep_files: A folder in which to leave the learners' feature files, models and logs.
        invalid: With "repair", predictions that are not permutations are counted and scored, not refused.
        by_length: Whether to fill each result's `by_length`.
        per_text: Whether to fill each result's `per_text`.
        encoding: The encoding of the corpus's files, if it is not to be detected.

    Returns:
        One evaluation for each model, method and system in a file, in that order. Each further one is compared
        with the first by a paired test.

    Raises:
        InputError: The texts, a system or a setting is wrong.
        ResourceError: A model, a corpus, a word list or an extra is missing.
        ToolError: A learner or CoreNLP is missing or failed.

    Example:
        >>> lite, chance = ordering.evaluate("sample", models=["lite"], methods=["random"])
        >>> lite.metrics["tau"].value > chance.metrics["tau"].value
        True
    """
    check_count("the seed", seed, 0)
    if invalid not in get_args(Invalid):
        raise InputError(f'invalid must be "refuse" or "repair", not {invalid!r}')
    models = _as_list("models", models)
    methods = _as_list("methods", methods)
    predictions = _as_list("predictions", predictions)
    if not (models or methods or predictions):
        raise InputError("there is nothing to evaluate; name a model, a method or a file of predictions")
    specs = change_all(map(Spec.parse, methods), settings or {}, without)
    choice = ToolChoice(ranker, classifier, corenlp, Path(keep_files) if keep_files else None)
    found = [model if isinstance(model, Model) else locate(model, choice) for model in models]
    texts = open_corpus(corpus, encoding)
    extra_texts = None if extra is None else open_corpus(extra, encoding)
    specs = [for_corpus(spec, texts.name) for spec in specs]
    shuffles = _STANDARD_SHUFFLES.get(texts.name, 0) if shuffles is None else shuffles
    check_count("shuffles", shuffles, 0)
    only = None if split is None else str(split)
    parts = make_split(texts, folds=folds, by=by, only=only, seed=seed, extra=extra_texts, shuffles=shuffles)
    runs = run_systems(
        texts, parts, found, specs, predictions, choice, seed=seed, extra=extra_texts, invalid=invalid
    )
    return compare(runs, parts, by_length=by_length, per_text=per_text)


def run_systems(
    corpus: Corpus,
    split: Split,
    models: Sequence[Located | Model],
    specs: Sequence[Spec],
    predictions: Sequence[str | Path],
    choice: ToolChoice,
    *,
    seed: int,
    extra: Corpus | None = None,
    needed: Container[str] | None = None,
    invalid: Invalid = "refuse",
) -> list[Run]:
    """Return every system's orders, under names that differ.

    Stored models order only the `needed` ids. Methods still order every test text: their cost is the training,
    and whole folds are what the cache keeps.
    """
    given = [run for path in predictions for run in read_predictions(Path(path), corpus, split, invalid)]
    tested = split if needed is None else _testing_only(needed, split)
    runs = []
    for model in models:
        if isinstance(model, Model):  # the caller's, which stays open
            runs.append(_test_model(model, corpus, tested))
        else:
            with Model(model.folder, choice, spec=model.spec) as loaded:
                runs.append(_test_model(loaded, corpus, tested))
    with Toolbox(choice, seed=seed, reuse=True) as tools:
        runs += cross_validate(specs, corpus, split, tools, seed=seed, extra=extra).values()
    return _number_repeated_labels(runs + given)


def _testing_only(ids: Container[str], split: Split) -> Split:
    folds = (replace(fold, test=tuple(text for text in fold.test if text.id in ids)) for fold in split.folds)
    return replace(split, folds=tuple(fold for fold in folds if fold.test))


def _number_repeated_labels(runs: Sequence[Run]) -> list[Run]:
    labels = [run.label for run in runs]
    return [
        replace(run, label=f"{run.label} ({place})") if labels.count(run.label) > 1 else run
        for place, run in enumerate(runs, 1)
    ]


def _as_list(name: str, given: Iterable[Any]) -> list[Any]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        raise InputError(f"{name} must be a list, such as [{given!r}]")
    return list(given)


def _test_model(model: Model, corpus: Corpus, split: Split) -> Run:
    name, seen = model.folder.name, read_seen(model.folder)
    tested = [text for fold in split.folds for text in fold.test]
    if known := sum(fingerprint(text.sentences) in seen for text in tested):
        _log.warning(
            "%s was trained on %d of these %d texts, so its scores are too high; --method trains on other folds",
            name,
            known,
            len(tested),
        )
    predictions: list[Prediction] = []
    with progress(f"Testing {name}", len(tested), "text") as advance:
        for fold in split.folds:
            predictions += predict(fold, score_texts(model._method, fold.test), model._search)
            advance(len(fold.test))
    signature = f"{model.signature}|tested-on:{corpus.name}@{corpus.digest}|tested-split:{split.name}"
    return Run(name, signature, predictions)
