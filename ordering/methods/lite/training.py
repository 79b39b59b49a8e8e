"""Training: word scores, then forests on word scores that never saw their text, then weights on unseen texts."""

import importlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ordering.errors import InputError, ResourceError
from ordering.methods.calibration import LONGEST_FITTED, calibrate
from ordering.methods.lite.boosting import grow_forests
from ordering.methods.lite.features import Features, features_of
from ordering.methods.lite.model_files import Learnt
from ordering.methods.lite.sentence_features import Reading, read, read_motion
from ordering.methods.lite.terms import Terms
from ordering.methods.lite.word_scores import Words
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
    readings: list[Reading]
    motion: Reading | None
    fold: int

    def features(self, words: Sequence[Words], start: int = 0, size: int | None = None) -> Features:
        return features_of(self.readings[start:][:size], self.motion, words[self.fold])


def fit(paragraphs: Sequence[Paragraph], seed: int) -> Learnt:
    _need_lightgbm()
    paragraphs = [paragraph for paragraph in paragraphs if len(paragraph) > 1]
    if len({paragraph.sentences for paragraph in paragraphs}) < 2:
        raise InputError("lite needs at least two different texts of two or more sentences to train on")
    random = np.random.default_rng(seed)
    kept: list[_Text] = []

    def keeping_some() -> Iterator[tuple[list[Reading], int]]:
        sentences = 0
        for text in _texts(paragraphs, random):
            if (sentences := sentences + len(text.readings)) <= _MOST_SENTENCES:
                kept.append(text)
            yield text.readings, text.fold

    with progress("Training lite", 3, "stage") as advance:
        words, unseen = fit_words(keeping_some())
        advance(1)
        examples = [(each, text.fold) for text in kept for each in _examples(text, unseen, random)]
        advance(1)
        terms, scored = _forests_and_unseen_terms(kept, examples, unseen, seed)
        advance(1)
    return Learnt(words, terms, calibrate(scored))


def _forests_and_unseen_terms(
    texts: Sequence[_Text], examples: Sequence[tuple[Features, int]], words: Sequence[Words], seed: int
) -> tuple[Terms, list[dict[str, Floats]]]:
    """One fold of a large corpus is enough to calibrate on. A small one needs several, and then all its texts."""
    folds = sorted({text.fold for text in texts})
    # The likelihood is only within reach for short texts. Where most are long, their beginnings stand in.
    mostly_long = 2 * sum(len(text.readings) > LONGEST_FITTED for text in texts) > len(texts)
    usable = [text for text in texts if mostly_long or len(text.readings) <= LONGEST_FITTED]
    scored: list[dict[str, Floats]] = []
    for fold in folds:
        terms = Terms(grow_forests([each for each, at in examples if at != fold], seed))
        scored += [terms.of(text.features(words, 0, LONGEST_FITTED)) for text in usable if text.fold == fold]
        if len(scored) >= _ENOUGH_TO_CALIBRATE:
            break
    if fold != folds[0]:
        terms = Terms(grow_forests([each for each, _ in examples], seed))
    return terms, scored[:_MOST_TO_CALIBRATE]


def _need_lightgbm() -> None:
    try:
        importlib.import_module("lightgbm")
    except (ImportError, OSError) as error:
        raise ResourceError(f"training lite needs LightGBM ({error}); {how_to_add('train')}") from error


def _texts(paragraphs: Sequence[Paragraph], random: np.random.Generator) -> Iterator[_Text]:
    """In a random order, some without their motion or capitals. Texts on one motion share a fold."""
    by_motion = len({paragraph.motion for paragraph in paragraphs}) >= 5 * FOLDS
    folds: dict[object, int] = {}
    for at in random.permutation(len(paragraphs)):
        sentences, motion = [each.text for each in paragraphs[at].sentences], paragraphs[at].motion
        unit = motion if by_motion and motion else tuple(sentences)
        if random.random() < _IN_LOWER_CASE:
            sentences = [sentence.lower() for sentence in sentences]
        shown = read_motion(motion.text) if motion and random.random() >= _WITHOUT_MOTION else None
        yield _Text(list(map(read, sentences)), shown, folds.setdefault(unit, len(folds) % FOLDS))


def _examples(text: _Text, words: Sequence[Words], random: np.random.Generator) -> Iterator[Features]:
    """The whole text, and now and then a short excerpt, from its beginning as often as not."""
    yield text.features(words)
    if len(text.readings) > 5 and random.random() < _WITH_EXCERPT:
        size = int(random.integers(3, 6))
        start = 0 if random.random() < 0.5 else int(random.integers(len(text.readings) - size + 1))
        yield text.features(words, start, size)
