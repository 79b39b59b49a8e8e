"""The corpus `mix`, which the bundled models are trained on: open prose, everyday texts and debates."""

from collections.abc import Sequence
from dataclasses import replace

from ordering.corpora import open_prose
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.everyday import read_everyday
from ordering.corpora.shuffling import drawn
from ordering.corpora.sources import locate_all

# How many paragraphs are drawn from each file. Old books and formulaic pages get few.
_DRAWN = {
    "wikinews": 4200,
    "digitalgov": 3200,
    "pratham-stories": 1800,
    "office-support": 1500,
    "books-fiction": 1200,
    "pm-speeches": 1100,
    "cookery-books": 800,
    "medquad": 800,
    "pm-releases": 800,
    "state-of-the-union": 800,
    "acl-abstracts": 700,
    "elife": 600,
    "books-children": 600,
    "books-essay": 400,
}
_FEWEST_SENTENCES = 4  # shorter paragraphs teach less, and are drawn last
_DEBATE_FOLDS = 5
_VALIDATION_TEXTS = 700
_LARGEST_HELD_OUT_GROUP = 20  # a whole book would fill the validation split
_TELLING_LENGTH = 50  # characters; a sentence this long is not repeated by chance


def read_mix(debates: Corpus) -> Corpus:
    """Return the mix. Its test split is fold 0 of the debates by motion, so no model trains on that."""
    locate_all(list(open_prose.FILES.values()))
    unseen = {
        sentence
        for name in open_prose.HELD_OUT
        for text in open_prose.read_file(name)
        for sentence in text.sentences
        if len(sentence) >= _TELLING_LENGTH
    }
    texts = list(read_everyday("everyday").texts)
    for name, count in _DRAWN.items():
        # The two government blogs share some posts.
        usable = {text.id: text for text in open_prose.read_file(name) if unseen.isdisjoint(text.sentences)}
        ids = sorted(drawn(usable, 0), key=lambda each: len(usable[each].sentences) < _FEWEST_SENTENCES)
        texts += [usable[each] for each in ids[:count]]
    texts += [replace(text, side=None) for text in debates.texts]  # without a side, a group stays in one fold
    test = _fold_zero(debates.texts)
    validation = _validation([text for text in texts if text.id not in test])
    train = frozenset(text.id for text in texts) - test - validation
    return Corpus("mix", tuple(texts), {"train": train, "validation": validation, "test": test})


def _fold_zero(debates: Sequence[Text]) -> frozenset[str]:
    """Return the texts that `evaluate debatabase --by motion --split 0` tests on."""
    units: dict[str | None, str] = {}
    for text in debates:
        units.setdefault(text.group, text.id)
    tested = set(drawn(units.values(), 0)[::_DEBATE_FOLDS])
    return frozenset(text.id for text in debates if units[text.group] in tested)


def _validation(texts: Sequence[Text]) -> frozenset[str]:
    groups: dict[str, list[str]] = {}
    for text in texts:
        groups.setdefault(str(text.group), []).append(text.id)
    chosen: list[str] = []
    for group in drawn(groups, 0):
        if len(chosen) < _VALIDATION_TEXTS and len(groups[group]) <= _LARGEST_HELD_OUT_GROUP:
            chosen += groups[group]
    return frozenset(chosen)
