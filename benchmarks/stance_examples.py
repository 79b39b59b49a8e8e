"""The stance model's examples: Debatabase without its reserved motions, and model-written passages."""

import hashlib
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ordering.corpora.cleaning import words_of
from ordering.corpora.corpus import Text
from ordering.corpora.motions import reserved_motions
from ordering.corpora.registry import load_corpus
from ordering.speeches.motion import analyse

FOR, AGAINST, NEITHER = "entailment", "contradiction", "neutral"

_WRITTEN = Path(__file__).parent / "data" / "stance"
_LABELS = {
    "+": (FOR, AGAINST),
    "-": (AGAINST, FOR),
    "0": (NEITHER, NEITHER),
}  # under a motion and its opposite
_LOTS, _USED = 10, 4  # debates fall into lots; Debatabase's others are left to set thresholds on
_REVERSED = 0.25  # of the written passages are also shown under the opposite motion
_STRANGERS = 0.2  # of the points are also shown under a like motion, as neither side's
_COMMON = 12  # motions; a word in more says nothing of a topic


@dataclass(frozen=True, slots=True)
class Example:
    passage: str
    statement: str
    label: str
    kind: str  # "point", "title", "stranger", "written", or "reversed" for a written one under the opposite motion
    debate: str

    @property
    def held_out(self) -> bool:
        return is_held_out(self.debate)


def is_held_out(debate: str) -> bool:
    """Return whether a debate is kept from training, to set thresholds on."""
    return _lot(debate) == 0


def _lot(debate: str) -> int:
    return int(hashlib.sha256(debate.encode()).hexdigest(), 16) % _LOTS


def training_texts() -> list[Text]:
    """Points and rebuttals, without the reserved motions or any that are alike."""
    points = load_corpus("debatabase")
    reserved = reserved_motions(points)
    texts = [*points.texts, *load_corpus("debatabase-rebuttals").texts]
    groups = {text.group for text in texts if text.motion in reserved}
    return [text for text in texts if text.group not in groups]


def examples() -> list[Example]:
    points = [text for text in training_texts() if text.title and _lot(text.group or "") < _USED]
    statements = {motion: analyse(motion).statement for motion in {text.motion or "" for text in points}}
    found, titles = [], []
    for text in points:
        label = FOR if text.side == "pro" else AGAINST
        found.append(
            Example(" ".join(text.sentences), statements[text.motion or ""], label, "point", text.group or "")
        )
        titles.append(replace(found[-1], passage=text.title or "", kind="title"))
    chance = random.Random(0)
    written = [each for each in _written() if each.kind == "written" or chance.random() < _REVERSED]
    return [*found, *titles, *_strangers(found), *written]


def _strangers(points: Sequence[Example]) -> Iterator[Example]:
    """Yield points under other debates' motions that share a rare word with them, as a search would find them."""
    chance = random.Random(0)
    motions = sorted({(each.statement, each.debate, each.held_out) for each in points})
    by_word = defaultdict(list)
    for motion in motions:
        for word in sorted(set(words_of(motion[0]))):
            by_word[word].append(motion)
    for point in points:
        shared = Counter(
            (statement, debate)
            for word in words_of(point.passage)
            if len(by_word[word]) <= _COMMON
            for statement, debate, held_out in by_word[word]
            if debate != point.debate and held_out == point.held_out
        )
        if shared and chance.random() < _STRANGERS:
            (statement, _), _ = chance.choice(shared.most_common(4))
            yield replace(point, statement=statement, label=NEITHER, kind="stranger")


def _written() -> Iterator[Example]:
    for path in sorted(_WRITTEN.glob("*.txt")):
        for debate in path.read_text(encoding="utf-8").strip().split("\n\n"):
            motion, opposite, *passages = debate.split("\n")
            statements = [analyse(each[2:]).statement for each in (motion, opposite)]
            for line in passages:
                for statement, label, kind in zip(
                    statements, _LABELS[line[0]], ("written", "reversed"), strict=True
                ):
                    yield Example(line[2:], statement, label, kind, motion[2:])
