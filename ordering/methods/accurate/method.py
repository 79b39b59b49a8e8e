"""The method `accurate`."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import MappingProxyType
from typing import cast

from ordering.methods.accurate.explanation import word_contributions
from ordering.methods.accurate.inputs import read_base
from ordering.methods.accurate.links import LinkReader, load_probe
from ordering.methods.accurate.runtime import PairRuntime, Runtime
from ordering.methods.accurate.scoring import read_again, terms_of
from ordering.methods.calibration import scores_of
from ordering.methods.fine_tuning import model_files
from ordering.methods.fine_tuning.base import ACCURATE_BASES
from ordering.methods.fine_tuning.method import FineTuned
from ordering.methods.fine_tuning.start import START
from ordering.methods.settings import CUES, SEARCH_SETTINGS, Setting
from ordering.paragraph import Paragraph
from ordering.search.pins import NO_PINS, Pins
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

# Most pairs in training came from one text. Without these log odds, both answers are equally likely beforehand.
_TOGETHER_IN_TRAINING = 1.6
_WORDS = 0.8  # the weight of shared words beside the network, which makes too little of rare ones


@dataclass(frozen=True, slots=True, eq=False)
class _Scores(Scores):
    together: Floats | None = field(default=None, repr=False)


class Accurate(FineTuned):
    _bases = ACCURATE_BASES
    _declared_settings = MappingProxyType(
        {
            "base": Setting(ACCURATE_BASES.default),
            "start": START,
            "epochs": Setting("3", between=(0.01, 100)),
            "learning-rate": Setting("5e-05", between=(1e-7, 0.01)),
            "exact-limit": replace(SEARCH_SETTINGS["exact-limit"], default="14"),
            "cues": CUES,
        }
    )

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        base = self._base  # first, as it names the libraries that are missing
        from ordering.methods.accurate.training import fit

        stored, probe = fit(paragraphs, base, self._start, self._settings, self.seed)
        model_files.save(stored, folder, "accurate")
        if probe:
            probe.save(folder)

    def load(self, folder: Path) -> None:
        stored = self._load_stored(folder)
        _, self._vocabulary, pretrained = read_base(self._base)
        weights = model_files.apply_changes(pretrained, stored.changes)
        self._runtime = Runtime(stored.graph, weights, self._vocabulary.start)
        self._links = None
        if probe := load_probe(folder):
            self._links = LinkReader(probe, PairRuntime(probe.graph, pretrained, self._vocabulary.start))

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        return self._score_pinned(paragraphs, [NO_PINS] * len(paragraphs))

    def _score_pinned(self, paragraphs: Sequence[Paragraph], pins: Sequence[Pins]) -> list[Scores]:
        texts = [
            [self._vocabulary.encode(sentence.text) for sentence in each.sentences] for each in paragraphs
        ]
        found = terms_of(texts, self._runtime)
        found = (
            self._links.with_links(texts, found, pins)
            if self._links
            else read_again(texts, found, self._runtime)
        )
        return [
            _Scores(**scores_of(terms, self._calibration).terms(), together=terms["together"])
            for terms in found
        ]

    def _affinities(self, paragraph: Paragraph, scores: Scores) -> Floats:
        together = cast(Floats, cast(_Scores, scores).together) - _TOGETHER_IN_TRAINING
        return together + _WORDS * super()._affinities(paragraph, scores)

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        return word_contributions(
            [paragraph.sentences[at].text for at in order], self._vocabulary, self._runtime, self._links
        )
