"""Fits a method to a corpus and stores the model."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.user_texts import CorpusSource, open_corpus
from ordering.critique import calibrate
from ordering.evaluation.cross_validation import fold_pool
from ordering.evaluation.folds import Split, make_split, usable_extra
from ordering.evaluation.metrics import METRICS, POOLED, chance
from ordering.evaluation.runs import Run, describe, fit, in_true_order, predict, score_texts
from ordering.methods.method import Method
from ordering.methods.spec import Spec, for_corpus
from ordering.methods.toolbox import Toolbox, ToolChoice
from ordering.model import Model
from ordering.readers.language import looks_english
from ordering.search.settings import check_count
from ordering.signature import signature
from ordering.storage.model_folder import Manifest, fingerprint, new_model_folder, write_manifest, write_seen

_FEWEST_TO_HOLD_OUT = 20
_FEWEST_MOTIONS = 10
_SAMPLED_FOR_LANGUAGE = 500
_MOSTLY = 0.9

_log = logging.getLogger(__name__)


def train(
    corpus: CorpusSource,
    method: str | type[Method],
    output: str | Path,
    *,
    settings: Mapping[str, object] | None = None,
    without: Iterable[str] = (),
    extra: CorpusSource | None = None,
    held_out: bool = True,
    seed: int = 0,
    ranker: str | Path | None = None,
    classifier: str | Path | None = None,
    corenlp: str | None = None,
    keep_files: str | Path | None = None,
    encoding: str | None = None,
) -> Model:
    """Train a model on well-ordered texts, and store it.

    Args:
        corpus: A corpus name, a file, a folder, or a list of texts as for `Model.order_many`.
        method: A method's name, such as "lite" or "tan2013:greedy", or a subclass of `Method`.
        output: The model's folder. It may be new, or hold an earlier model, which is replaced.
        settings: Changes to the method's settings, by name.
        without: Feature groups to leave out.
        extra: More texts, which are trained on and never held out.
        held_out: Whether to score a first model on a fifth of the texts, and calibrate `Model.score` on them.
        seed: Seeds the split and the learners.
        ranker: The SVM-rank programs: "builtin", "liblinear" or a folder that holds them.
        classifier: The Classias programs, named in the same way.
        corenlp: The address of your own CoreNLP server. By default, a method that needs one starts it.
        keep_files: A folder in which to leave the learners' feature files, models and logs.
        encoding: The encoding of the corpus's files, if it is not to be detected.

    Returns:
        The trained model.

    Raises:
        InputError: The texts, the method or a setting is wrong, or `output` holds other files.
        ResourceError: A corpus, a word list or an extra is missing.
        ToolError: A learner or CoreNLP is missing or failed.

    Example:
        >>> model = ordering.train([["It rained.", "So we left."]], "random", "my-model", held_out=False)
        >>> model.folder.name
        'my-model'
    """
    check_count("the seed", seed, 0)
    spec = Spec.parse(method).changing(settings, without)
    choice = ToolChoice(ranker, classifier, corenlp, Path(keep_files) if keep_files else None)
    texts = open_corpus(corpus, encoding)
    extra_texts = None if extra is None else open_corpus(extra, encoding)
    spec = for_corpus(spec, texts.name)
    with Toolbox(choice, seed=seed, reuse=True) as tools:
        store_model(spec, texts, Path(output), tools, seed=seed, extra=extra_texts, held_out=held_out)
    return Model(Path(output).absolute(), choice, spec=spec)


def store_model(
    spec: Spec,
    corpus: Corpus,
    output: Path,
    tools: Toolbox,
    *,
    seed: int,
    extra: Corpus | None = None,
    held_out: bool,
    side_by_side: bool = False,
) -> None:
    """Train a model into `output`. `side_by_side` fits the held-out model at the same time, in twice the memory."""
    fields = describe(spec, tools, corpus, extra, seed)
    # A benchmark's test texts are never trained on, or its scores would mean nothing.
    test_ids = corpus.splits.get("test", frozenset())
    tested = [text for text in corpus.texts if text.id in test_ids]
    extra = extra and Corpus(extra.name, tuple(usable_extra(extra, tested)))
    texts = [text for text in corpus.texts if text.id not in test_ids] + list(extra.texts if extra else ())
    split = _held_out_split(corpus, extra, seed) if held_out else None
    with new_model_folder(output) as folder:
        measured: dict[str, Any] = {}
        if split and spec.kind._slow_to_fit:
            texts = list(split.folds[0].train)
            fields["split"] = f"without-{split.name}"
            measured = _measure(spec, split, folder, tools, seed)
        elif split and side_by_side:
            with TemporaryDirectory() as scratch, fold_pool([spec], tools) as pool:
                measuring = pool.apply_async(_measure, (spec, split, Path(scratch), tools, seed))
                pool.apply(fit, (spec, texts, folder, tools, seed))
                measured = measuring.get()
        else:
            if split:
                with TemporaryDirectory() as scratch:
                    measured = _measure(spec, split, Path(scratch), tools, seed)
                tools.forget()
            fit(spec, texts, folder, tools, seed)
        seen = {fingerprint(text.sentences) for text in texts}
        write_seen(folder, seen | spec.create(tools, seed)._seen_before())
        sample = texts[:: len(texts) // _SAMPLED_FOR_LANGUAGE + 1]
        english = sum(looks_english(text.sentences) for text in sample) >= _MOSTLY * len(sample)
        manifest = Manifest(
            signature(fields),
            spec.name,
            spec.settings,
            list(spec.without),
            seed,
            tools.formats,
            measured,
            english,
        )
        write_manifest(folder, manifest)


def _held_out_split(corpus: Corpus, extra: Corpus | None, seed: int) -> Split | None:
    if {"train", "validation"} <= corpus.splits.keys():
        return make_split(corpus, only="validation", extra=extra)
    usable = tuple(text for text in corpus.texts if text.id not in corpus.splits.get("test", ()))
    if (distinct := len({fingerprint(text.sentences) for text in usable})) < _FEWEST_TO_HOLD_OUT:
        _log.warning("%d different texts are too few to hold some out, so the model has no score", distinct)
        return None
    motions = {text.motion for text in usable}
    by_motion = all(motions) and len(motions) >= _FEWEST_MOTIONS
    corpus = Corpus(corpus.name, usable)
    return make_split(corpus, by="motion" if by_motion else "item", only="0", seed=seed, extra=extra)


def _measure(spec: Spec, split: Split, folder: Path, tools: Toolbox, seed: int) -> dict[str, Any]:
    """Fit a model into `folder` without the held-out texts, and return what it scores on them."""
    fold = split.folds[0]
    scored = score_texts(fit(spec, fold.train, folder, tools, seed), fold.test)
    run = Run(spec.label, "", predict(fold, scored, spec.search(seed)))
    return {
        "texts": len(fold.test),
        "split": split.name,
        "scores": {metric: float(run.scores(metric).mean()) for metric in METRICS if metric not in POOLED},
        "chance": _mean_chance(fold.test),
        **calibrate(list(map(in_true_order, scored, fold.test))),
    }


def _mean_chance(texts: Sequence[Text]) -> dict[str, float]:
    each = [chance(len(text.sentences)) for text in texts]
    return {metric: sum(scores[metric] for scores in each) / len(each) for metric in each[0]}
