"""The corpora `mix` and `mix-large`, which the bundled models are trained on: open prose, everyday texts, debates."""

from collections.abc import Sequence
from dataclasses import replace

from ordering.corpora import open_prose
from ordering.corpora.corpus import Corpus, Text
from ordering.corpora.everyday import read_everyday
from ordering.corpora.shuffling import drawn
from ordering.corpora.sources import locate_all

# How many paragraphs are drawn from each file, for `mix` and `mix-large`. Old books and formulaic pages get few.
_DRAWN = {
    "wikinews": (4200, 9000),
    "digitalgov": (3200, 6000),
    "pratham-stories": (1800, 2200),
    "office-support": (1500, 2100),
    "books-fiction": (1200, 2200),
    "pm-speeches": (1100, 2000),
    "cookery-books": (800, 1600),
    "medquad": (800, 1100),
    "pm-releases": (800, 1200),
    "state-of-the-union": (800, 1400),
    "acl-abstracts": (700, 800),
    "elife": (600, 700),
    "books-children": (600, 1200),
    "books-essay": (400, 500),
}
_ONLY_IN_THE_LARGE = ("procedures-4", "recipes")  # files of `everyday`
_FEWEST_SENTENCES = 4  # shorter paragraphs teach less, and are drawn last
_DEBATE_FOLDS = 5
_VALIDATION_TEXTS = 700
_LARGEST_HELD_OUT_GROUP = 20  # a whole book would fill the validation split
_TELLING_LENGTH = 50  # characters; a sentence this long is not repeated by chance


def read_mix(name: str, debates: Corpus) -> Corpus:
    """Return the mix. Its test split is fold 0 of the debates by motion, so no model trains on that."""
    locate_all(list(open_prose.FILES.values()))
    unseen = {
        sentence
        for file in open_prose.HELD_OUT
        for text in open_prose.read_file(file)
        for sentence in text.sentences
        if len(sentence) >= _TELLING_LENGTH
    }
    everyday = read_everyday("everyday").texts
    texts = [text for text in everyday if not text.id.startswith(_ONLY_IN_THE_LARGE)]
    more = [text for text in everyday if text.id.startswith(_ONLY_IN_THE_LARGE)]
    for file, (count, large_count) in _DRAWN.items():
        # The two government blogs share some posts.
        usable = {text.id: text for text in open_prose.read_file(file) if unseen.isdisjoint(text.sentences)}
        ids = sorted(drawn(usable, 0), key=lambda each: len(usable[each].sentences) < _FEWEST_SENTENCES)
        texts += [usable[each] for each in ids[:count]]
        more += [usable[each] for each in ids[count:large_count]]
    texts += [replace(text, side=None) for text in debates.texts]  # without a side, a group stays in one fold
    test = _fold_zero(debates.texts)
    validation = _validation([text for text in texts if text.id not in test])
    if name == "mix-large":  # both have the same validation texts, so a model can go on from one to the other
        held_out = {text.group for text in texts if text.id in validation}
        texts += [text for text in more if text.group not in held_out]
    train = frozenset(text.id for text in texts) - test - validation
    return Corpus(name, tuple(texts), {"train": train, "validation": validation, "test": test})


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
