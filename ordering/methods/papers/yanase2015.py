"""Yanase et al. 2015: pick the claim, then rank the support. And its Ranking baseline, which only ranks."""

import json
import shutil
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import ClassVar

import numpy as np

from ordering.features.claims import similarity_to
from ordering.features.lexicon import load_lexicon
from ordering.features.transitions import Transitions, or_mean
from ordering.features.values import BUILTIN_VALUES, read_values
from ordering.methods.method import Method
from ordering.methods.papers.debate_features import PAIR_GROUPS, SENTENCE_GROUPS, DebateFeatures
from ordering.methods.papers.feature_rows import (
    Block,
    Columns,
    pair_block,
    pair_contrasts,
    pair_matrix,
    sentence_block,
    sentence_contrast,
)
from ordering.methods.papers.linear import RANKER_SETTINGS, LinearClassifier, PairRanker
from ordering.methods.papers.random_order import random_scores
from ordering.methods.papers.transition_tables import TRANSITION_SETTING, StoredTransitions
from ordering.methods.settings import Setting, choice
from ordering.paragraph import Paragraph, Sentence
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats

_COSTS = {1: (0.0001, 0.001, 0.01), 2: (0.1, 1.0, 10.0)}  # under loss 1, a query's thousands of pairs add up
# Readings of "in the case of the first sentence, we used P(w)" (section 4.2).
_INDICATOR_READINGS = ("per-word", "per-lemma")
_PROBABILITY_READINGS = ("first-ratio", "literal")
_SHARED_SETTINGS = RANKER_SETTINGS | {
    "transition": TRANSITION_SETTING,
    "value": choice("any-value", "title-value"),
    "values": Setting("builtin"),
    "lexicon": choice("wordnet", "sample"),
}


class Ranking(Method):
    """Section 4.4's ranking of sentence pairs. Applied to all sentences, it is the baseline of section 5.1."""

    annotations = "tags"
    _expects_motion = True
    _declared_groups: ClassVar[tuple[str, ...]] = (*PAIR_GROUPS, "transition", *SENTENCE_GROUPS)
    _declared_settings = _SHARED_SETTINGS | {
        # Step 1's word features, in any reading of `first-words`; `words` is its `per-word`.
        "pair-words": choice("none", "words", "per-lemma", *_PROBABILITY_READINGS)
    }

    _values_file: Path | None = None

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        shutil.copyfile(self._values_path(), folder / "values.toml")
        counted = self._word_reading() in _INDICATOR_READINGS and "transition" in self._groups
        sentences = (sentence for paragraph in paragraphs for sentence in paragraph.sentences if counted)
        vocabulary = sorted({word for sentence in sentences for word in self._words(sentence)})
        (folder / "vocabulary.json").write_text(json.dumps(vocabulary), encoding="utf-8")
        self.load(folder)
        self._table.fit(paragraphs)
        self._fit_steps(paragraphs, self._table.out_of_fold(paragraphs))

    def load(self, folder: Path) -> None:
        self._values_file = folder / "values.toml"
        lexicon, values = load_lexicon(self._settings["lexicon"]), read_values(self._values_file)
        self._features = DebateFeatures(self._groups, lexicon, values, self._reads_titles(), self._tools)
        self._table = StoredTransitions("lemma", folder, self._tools)
        words = json.loads((folder / "vocabulary.json").read_bytes())
        self._vocabulary = {word: column for column, word in enumerate(words)}  # one indicator feature each
        names = [f"“{word}” ({side})" for side in ("earlier", "later") for word in words]
        self._ranker = PairRanker(self._tools, folder / "pairs.model", names if self._ranks_words() else ())

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        blocks = [self._pair_block(paragraph, self._table.measure(paragraph)) for paragraph in paragraphs]
        found = []
        for paragraph, block, values in zip(paragraphs, blocks, self._ranker.score(blocks), strict=True):
            rest = _to_be_ranked(paragraph)
            precedes = np.zeros((len(paragraph), len(paragraph)))
            precedes[np.ix_(rest, rest)] = pair_matrix(values, block.size)
            found.append(Scores(precedes=precedes))  # equation 3
        return found

    def _fit_steps(self, paragraphs: Sequence[Paragraph], transitions: Sequence[Transitions]) -> None:
        blocks = list(map(self._pair_block, paragraphs, transitions))
        self._ranker.fit(blocks, settings=self._settings, grid=_COSTS, seed=self.seed)

    def _pair_block(self, paragraph: Paragraph, transitions: Transitions) -> Block:
        pairs, own = self._features.of_pairs(paragraph), self._features.of_sentences(paragraph)
        if "transition" in self._groups:
            pairs["transitions"] = transitions.geometric_mean(ratio=self._settings["transition"] == "ratio")
        if self._ranks_words():
            own |= self._word_probability(paragraph, transitions)
        if paragraph.opening is not None and "first-similarity" in self._groups:
            sentences, opening = paragraph.sentences, paragraph.sentences[paragraph.opening]
            own["similarity to the opening"] = self._tools.remember(
                ("first-similarity", sentences, opening), partial(similarity_to, sentences, opening)
            )
        rest = _to_be_ranked(paragraph)
        among_rest = np.ix_(rest, rest)
        words = None
        if self._ranks_words() and self._vocabulary:
            words = [self._word_columns(paragraph.sentences[index]) for index in rest], len(self._vocabulary)
        pairs = {name: values[among_rest] for name, values in pairs.items()}
        return pair_block(len(rest), pairs, {name: values[rest] for name, values in own.items()}, words)

    def _word_columns(self, sentence: Sentence) -> Columns:
        columns = {self._vocabulary[word] for word in self._words(sentence) if word in self._vocabulary}
        return np.array(sorted(columns), dtype=np.int32)

    def _words(self, sentence: Sentence) -> Sequence[str]:
        return sentence.lemmas if self._word_reading() == "per-lemma" else sentence.words

    def _word_probability(self, paragraph: Paragraph, transitions: Transitions | None) -> dict[str, Floats]:
        """Return P(w) as one number for each sentence, in the readings that have no feature for each word."""
        reading = self._word_reading()
        if "transition" not in self._groups or reading not in _PROBABILITY_READINGS:
            return {}
        transitions = transitions or self._table.measure(paragraph)
        logs = transitions.log_prior if reading == "literal" else transitions.start_log_ratio
        return {"word probability": or_mean(logs)}

    def _word_reading(self) -> str:
        reading = self._settings["pair-words"]
        return "per-word" if reading == "words" else reading

    def _ranks_words(self) -> bool:
        return self._word_reading() != "none"

    def _values_path(self) -> Path:
        named = self._settings["values"]
        return self._values_file or (BUILTIN_VALUES if named == "builtin" else Path(named))

    def _reads_titles(self) -> bool:
        return self._settings["value"] == "title-value"

    def _identities(self) -> dict[str, str]:
        return {
            "ranker": self._tools.ranker.identity(),
            "lexicon": load_lexicon(self._settings["lexicon"]).identity,
            "values": read_values(self._values_path()).digest,
        }

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        block = self._pair_block(paragraph, self._table.measure(paragraph))
        return self._ranker.contrast(block, pair_contrasts(order))

    def _learnt(self) -> dict[str, object]:
        return {"pairs": self._ranker.notes()}


class TwoSteps(Ranking):
    """The proposed method (section 4.1)."""

    _declared_groups = (*Ranking._declared_groups, "first-similarity")
    _declared_settings = _SHARED_SETTINGS | {
        "first-words": choice(*_INDICATOR_READINGS, *_PROBABILITY_READINGS),
        # Section 4.4 gives step 2 "the same features as the first step".
        "word-features": Setting(
            "both-steps", ("both-steps", "first-step-only"), if_absent="first-step-only"
        ),
        # How many times a first sentence counts in step 1. Section 5.1 leaves this as future work.
        "opening-weight": Setting("1", ("balanced",), between=(1, 100), whole=True),
        "rest": choice("ranked", "random-rest"),
    }

    def load(self, folder: Path) -> None:
        super().load(folder)
        names = [f"“{word}”" for word in self._vocabulary]
        self._classifier = LinearClassifier(self._tools, folder / "first.model", names)

    def score_openings(self, paragraphs: Sequence[Paragraph]) -> list[Floats]:
        """Return the log-odds of section 4.3, which rank the sentences as their posterior probabilities do."""
        if not self._has_first_step():
            return [np.zeros(len(paragraph)) for paragraph in paragraphs]
        return self._classifier.score([self._first_block(paragraph) for paragraph in paragraphs])

    def score_many(self, paragraphs: Sequence[Paragraph]) -> list[Scores]:
        if self._ranks_the_rest():
            return super().score_many(paragraphs)
        return [random_scores(paragraph, self.seed) for paragraph in paragraphs]

    def _fit_steps(self, paragraphs: Sequence[Paragraph], transitions: Sequence[Transitions]) -> None:
        if self._has_first_step():
            is_first = [np.arange(len(paragraph)) == 0 for paragraph in paragraphs]  # equation 1
            blocks = list(map(self._first_block, paragraphs, transitions))
            self._classifier.fit(blocks, is_first, weight=self._opening_weight(paragraphs))
        if self._ranks_the_rest():
            super()._fit_steps([replace(paragraph, opening=0) for paragraph in paragraphs], transitions)

    def _first_block(self, paragraph: Paragraph, transitions: Transitions | None = None) -> Block:
        features = self._features.of_sentences(paragraph) | self._word_probability(paragraph, transitions)
        return sentence_block(len(paragraph), features, list(map(self._word_columns, paragraph.sentences)))

    def _opening_weight(self, paragraphs: Sequence[Paragraph]) -> int:
        if (weight := self._settings["opening-weight"]) != "balanced":
            return int(weight)
        return max(1, round(sum(map(len, paragraphs)) / len(paragraphs)) - 1)  # others for each opening

    def _has_first_step(self) -> bool:
        """Return False if an ablation keeps only features of the second step. The opening is then arbitrary."""
        return any(group in self._groups for group in (*SENTENCE_GROUPS, "transition"))

    def _ranks_the_rest(self) -> bool:
        return self._settings["rest"] == "ranked"

    def _word_reading(self) -> str:
        return self._settings["first-words"]

    def _ranks_words(self) -> bool:
        return self._settings["word-features"] == "both-steps"

    def _identities(self) -> dict[str, str]:
        return {"classifier": self._tools.classifier.identity()} | super()._identities()

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        reasons: list[dict[str, float]] = [{} for _ in order]
        if self._has_first_step():
            contrast = sentence_contrast(len(order), order[0])
            reasons[:1] = self._classifier.contrast(self._first_block(paragraph), [contrast])
        if self._ranks_the_rest() and len(order) > 2:
            rest = _to_be_ranked(paragraph)
            reasons[1:] = super()._reasons(paragraph, [rest.index(sentence) for sentence in order[1:]])
        return reasons

    def _learnt(self) -> dict[str, object]:
        first: dict[str, object] = {"first": self._classifier.notes()} if self._has_first_step() else {}
        return first | (super()._learnt() if self._ranks_the_rest() else {})


def _to_be_ranked(paragraph: Paragraph) -> list[int]:
    """Return S of equations 6 and 7: the sentences other than the chosen opening."""
    return [index for index in range(len(paragraph)) if index != paragraph.opening]
