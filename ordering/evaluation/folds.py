"""Divides a corpus into training and test texts."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.duplicates import clusters, same_key
from ordering.corpora.shuffling import drawn
from ordering.errors import InputError
from ordering.search.settings import is_whole_number

By = Literal["item", "motion"]

_DEFAULT_FOLDS = 5

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Fold:
    number: int
    train: tuple[Text, ...]
    test: tuple[Text, ...]
    shuffles: int = 0  # how many shuffles of each test text to score against its original

    @property
    def ids(self) -> list[list[str]]:
        return [[text.id for text in part] for part in (self.train, self.test)]


@dataclass(frozen=True, slots=True)
class Split:
    name: str
    folds: tuple[Fold, ...]
    units: Mapping[str, str]  # by id, the group of texts that stays in one fold; intervals resample these


def make_split(
    corpus: Corpus,
    *,
    folds: int | None = None,
    by: By = "item",
    only: str | None = None,
    seed: int = 0,
    extra: Corpus | None = None,
    shuffles: int = 0,
) -> Split:
    """Return folds for cross-validation, or the corpus's own split if it has one and no folds are asked for.

    `only` names the part to test on: one of the corpus's own, or a fold's number.
    """
    units = _units(corpus, by)
    if corpus.splits and folds is None:
        name, parts = only or "test", [_own_part(corpus, only or "test")]
    else:
        count = _DEFAULT_FOLDS if folds is None else folds
        name, parts = f"{count}-folds-by-{by}", _random_folds(corpus, units, count, by, seed)
        if only is not None:
            if only not in map(str, range(count)):
                raise InputError(f"there is no split {only!r}; name a fold from 0 to {count - 1}")
            name, parts = f"fold-{only}-of-{count}-by-{by}", [parts[int(only)]]
        name += f"-seed-{seed}" if seed else ""
    name += f"-{shuffles}-shuffles" if shuffles else ""
    extended = (
        Fold(part.number, (*part.train, *usable_extra(extra, part.test)), part.test, shuffles)
        for part in parts
    )
    return Split(name, tuple(extended), units)


def usable_extra(extra: Corpus | None, tested: Sequence[Text]) -> list[Text]:
    """Return the extra training texts that share no group, motion or wording with a test text."""
    taken = {mark for text in tested for mark in (text.group, text.motion, text.sentences)} - {None}
    texts = extra.texts if extra else ()
    return [text for text in texts if taken.isdisjoint((text.group, text.motion, text.sentences))]


def _units(corpus: Corpus, by: By) -> dict[str, str]:
    if by not in ("item", "motion"):
        raise InputError(f'folds are by "item" or by "motion", not {by!r}')
    if by == "motion" and (lacking := [text.id for text in corpus.texts if not text.motion]):
        raise InputError(f"folds by motion need a motion for every text, and {lacking[0]!r} has none")
    # Texts that share a group, or a motion, stay together. A debate's group is its motion, which items may cross.
    texts = corpus.texts
    links = same_key([text.group if by == "motion" or not text.side else None for text in texts])
    links += same_key([text.motion for text in texts]) if by == "motion" else []
    return {text.id: texts[root].id for text, root in zip(texts, clusters(len(texts), links), strict=True)}


def _random_folds(corpus: Corpus, units: Mapping[str, str], count: int, by: By, seed: int) -> list[Fold]:
    distinct = drawn(set(units.values()), seed)
    if not is_whole_number(count) or count < 2:
        raise InputError(f"cross-validation needs at least 2 folds, not {count!r}")
    if count > len(distinct):
        raise InputError(
            f"{count} folds need at least {count} different {by}s, and {corpus.name} has {len(distinct)}"
        )
    fold_of = {unit: place % count for place, unit in enumerate(distinct)}
    return [
        Fold(
            number,
            train=tuple(text for text in corpus.texts if fold_of[units[text.id]] != number),
            test=tuple(text for text in corpus.texts if fold_of[units[text.id]] == number),
        )
        for number in range(count)
    ]


def _own_part(corpus: Corpus, tested: str) -> Fold:
    if tested not in corpus.splits:
        raise InputError(f"{corpus.name} has no split {tested!r}; it has {', '.join(corpus.splits)}")
    trained = "train" if "train" in corpus.splits else "validation"
    if trained != "train":
        _log.warning(
            "%s comes without its training split, so methods train on its validation split", corpus.name
        )
    test_ids = corpus.splits[tested]
    train_ids = corpus.splits[trained] - test_ids
    return Fold(
        0,
        train=tuple(text for text in corpus.texts if text.id in train_ids),
        test=tuple(text for text in corpus.texts if text.id in test_ids),
    )
