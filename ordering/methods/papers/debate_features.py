"""The feature groups of Yanase et al. Table 2, as far as they need no training."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial

from ordering.errors import InputError
from ordering.features.claims import (
    concreteness,
    expanded_motion_similarity,
    sentiment,
    similarity_to,
    value_relevance,
)
from ordering.features.lexicon import Lexicon
from ordering.features.similarity import expanded_similarity, overlap, similarity
from ordering.features.values import ValueDictionary
from ordering.features.words import word_lemmas
from ordering.methods.toolbox import Toolbox
from ordering.paragraph import Paragraph
from wrappers.drivers.interface import Floats

Features = dict[str, Floats]

PAIR_GROUPS = ("similarity", "expanded-similarity", "overlap")
SENTENCE_GROUPS = ("motion", "expanded-motion", "value", "sentiment", "concreteness")


@dataclass(frozen=True, slots=True)
class DebateFeatures:
    groups: Collection[str]
    lexicon: Lexicon
    values: ValueDictionary
    value_from_title: bool
    tools: Toolbox

    def of_pairs(self, paragraph: Paragraph) -> Features:
        return self._select(PAIR_GROUPS, paragraph, self._pair_groups)

    def of_sentences(self, paragraph: Paragraph) -> Features:
        return self._select(SENTENCE_GROUPS, paragraph, self._sentence_groups)

    def _select(
        self, wanted: tuple[str, ...], paragraph: Paragraph, compute: Callable[[Paragraph], list[Features]]
    ) -> Features:
        """All groups are computed and remembered together, because ablations ask for each in turn."""
        key = (
            wanted,
            paragraph.sentences,
            paragraph.motion,
            paragraph.title,
            self.lexicon,
            self.values.digest,
        )
        computed = self.tools.remember(key, partial(compute, paragraph))
        return {
            name: values
            for group, features in zip(wanted, computed, strict=True)
            if group in self.groups
            for name, values in features.items()
        }

    def _pair_groups(self, paragraph: Paragraph) -> list[Features]:
        sentences = paragraph.sentences
        return [similarity(sentences), expanded_similarity(sentences, self.lexicon), overlap(sentences)]

    def _sentence_groups(self, paragraph: Paragraph) -> list[Features]:
        sentences, motion = paragraph.sentences, paragraph.motion
        return [
            {"motion similarity": similarity_to(sentences, motion)},
            {"expanded motion similarity": expanded_motion_similarity(sentences, motion, self.lexicon)},
            {"value relevance": value_relevance(sentences, self._values_for(paragraph))},
            sentiment(sentences, self.lexicon),
            concreteness(sentences),
        ]

    def _values_for(self, paragraph: Paragraph) -> ValueDictionary:
        if not self.value_from_title:
            return self.values
        if paragraph.title is None:
            raise InputError(
                "the title-value reading needs each text's title, which only debate corpora have"
            )
        return self.values.named_in(word_lemmas(paragraph.title))
