"""The method `lite`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from types import MappingProxyType

from ordering.methods.calibration import scores_of
from ordering.methods.lite import model_files
from ordering.methods.lite.affinity import word_affinities
from ordering.methods.lite.features import features_of
from ordering.methods.lite.sentence_features import ParsedSentence, read, read_motion
from ordering.methods.method import Method
from ordering.methods.settings import CUES, SEARCH_SETTINGS
from ordering.paragraph import Paragraph
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats


class Lite(Method):
    # Above this length exact search takes longer than local search.
    _declared_settings = MappingProxyType(
        {"exact-limit": replace(SEARCH_SETTINGS["exact-limit"], default="14"), "cues": CUES}
    )
    _max_sentences = 300
    _calibrated = True

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        from ordering.methods.lite.training import fit

        model_files.save(fit(paragraphs, self.seed), folder)

    def load(self, folder: Path) -> None:
        self._model = model_files.load(folder)

    def score(self, paragraph: Paragraph) -> Scores:
        terms = self._model.terms.of(features_of(*_read(paragraph), self._model.words))
        return scores_of(terms, self._model.calibration)

    def _affinities(self, paragraph: Paragraph, scores: Scores) -> Floats:
        return word_affinities([sentence.text for sentence in paragraph.sentences], self._model.words.rarity)

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        from ordering.methods.lite.explanation import reasons

        return reasons(self._model, *_read(paragraph), order)


def _read(paragraph: Paragraph) -> tuple[list[ParsedSentence], ParsedSentence | None]:
    motion = read_motion(paragraph.motion.text) if paragraph.motion else None
    return [read(sentence.text) for sentence in paragraph.sentences], motion
