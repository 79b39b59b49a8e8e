"""Trains lite: word scores, then forests on out-of-fold word scores, then the calibration on held-out texts."""

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ordering.errors import InputError, ResourceError
from ordering.methods.calibration import LONGEST_FITTED, calibrate
from ordering.methods.lite.boosting import grow_forests
from ordering.methods.lite.features import Features, features_of
from ordering.methods.lite.model_files import LiteModel
from ordering.methods.lite.sentence_features import ParsedSentence, read, read_motion
from ordering.methods.lite.trees import Terms
from ordering.methods.lite.word_scores import WordScores
from ordering.methods.lite.word_training import FOLDS, fit_words
from ordering.paragraph import Paragraph
from wrappers.common.extras import how_to_add
from wrappers.common.progress import progress
from wrappers.drivers.interface import Floats

_WITHOUT_MOTION = 0.3
_IN_LOWER_CASE = 0.1
_WITH_EXCERPT = 0.45
_MOST_SENTENCES = 100_000  # for the forests; the word scores use all
_ENOUGH_TO_CALIBRATE = 300
_MOST_TO_CALIBRATE = 1500


@dataclass(frozen=True, slots=True)
class _Text:
    parsed: list[ParsedSentence]
    motion: ParsedSentence | None
    fold: int

    def features(self, words: Sequence[WordScores], start: int = 0, size: int | None = None) -> Features:
        return features_of(self.parsed[start:][:size], self.motion, words[self.fold])


def fit(paragraphs: Sequence[Paragraph], seed: int) -> LiteModel:
    _need_lightgbm()
    paragraphs = [paragraph for paragraph in paragraphs if len(paragraph) > 1]
    if len({paragraph.sentences for paragraph in paragraphs}) < 2:
        raise InputError("lite needs at least two different texts of two or more sentences to train on")
    random = np.random.default_rng(seed)
    kept: list[_Text] = []

    def texts_and_folds() -> Iterator[tuple[list[ParsedSentence], int]]:
        sentences = 0
        for text in _augmented_texts(paragraphs, random):
            if (sentences := sentences + len(text.parsed)) <= _MOST_SENTENCES:
                kept.append(text)
            yield text.parsed, text.fold

    with progress("Training lite", 3, "stage") as advance:
        words, unseen = fit_words(texts_and_folds())
        advance(1)
        examples = [(each, text.fold) for text in kept for each in _examples(text, unseen, random)]
        advance(1)
        terms, scored = _fit_forests(kept, examples, unseen, seed)
        advance(1)
    return LiteModel(words, terms, calibrate(scored))


def _fit_forests(
    texts: Sequence[_Text], examples: Sequence[tuple[Features, int]], words: Sequence[WordScores], seed: int
) -> tuple[Terms, list[dict[str, Floats]]]:
    """Return the forests, and the terms of held-out texts to calibrate on.

    A large corpus holds out one fold. A small one holds out several in turn, and is then fitted again in full.
    """
    folds = sorted({text.fold for text in texts})
    # The likelihood is tractable only for short texts. If most are long, their beginnings are used.
    mostly_long = 2 * sum(len(text.parsed) > LONGEST_FITTED for text in texts) > len(texts)
    usable = [text for text in texts if mostly_long or len(text.parsed) <= LONGEST_FITTED]
    scored: list[dict[str, Floats]] = []
    for fold in folds:
        terms = grow_forests([each for each, at in examples if at != fold], seed)
        scored += [terms.of(text.features(words, 0, LONGEST_FITTED)) for text in usable if text.fold == fold]
        if len(scored) >= _ENOUGH_TO_CALIBRATE:
            break
    if fold != folds[0]:
        terms = grow_forests([each for each, _ in examples], seed)
    return terms, scored[:_MOST_TO_CALIBRATE]


def _need_lightgbm() -> None:
    try:
        importlib.import_module("lightgbm")
    except (ImportError, OSError) as error:
        raise ResourceError(f"training lite needs LightGBM ({error}); {how_to_add('train')}") from error


def _augmented_texts(paragraphs: Sequence[Paragraph], random: np.random.Generator) -> Iterator[_Text]:
    """Yield the texts in a random order, some without their motion or capitals. A motion's texts share a fold."""
    by_motion = len({paragraph.motion for paragraph in paragraphs}) >= 5 * FOLDS
    folds: dict[object, int] = {}
    for at in random.permutation(len(paragraphs)):
        sentences, motion = [each.text for each in paragraphs[at].sentences], paragraphs[at].motion
        unit = motion if by_motion and motion else tuple(sentences)
        if random.random() < _IN_LOWER_CASE:
            sentences = [sentence.lower() for sentence in sentences]
        shown = read_motion(motion.text) if motion and random.random() >= _WITHOUT_MOTION else None
        yield _Text(list(map(read, sentences)), shown, folds.setdefault(unit, len(folds) % FOLDS))


def _examples(text: _Text, words: Sequence[WordScores], random: np.random.Generator) -> Iterator[Features]:
    """Yield the whole text, and sometimes a short excerpt. Half of the excerpts start at its beginning."""
    yield text.features(words)
    if len(text.parsed) > 5 and random.random() < _WITH_EXCERPT:
        size = int(random.integers(3, 6))
        start = 0 if random.random() < 0.5 else int(random.integers(len(text.parsed) - size + 1))
        yield text.features(words, start, size)
