"""The feature groups of Yanase et al. Table 2 that need no training."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from ordering.errors import InputError
from ordering.features import claims
from ordering.features.lexicon import Lexicon
from ordering.features.similarity import expanded_similarity, overlap, similarity
from ordering.features.values import ValueDictionary
from ordering.features.words import word_lemmas
from ordering.methods.papers.feature_rows import Features
from ordering.methods.toolbox import Toolbox
from ordering.paragraph import Paragraph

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
        sentences = paragraph.sentences

        def compute() -> list[Features]:
            return [similarity(sentences), expanded_similarity(sentences, self.lexicon), overlap(sentences)]

        return self._in_use(PAIR_GROUPS, paragraph, compute)

    def of_sentences(self, paragraph: Paragraph) -> Features:
        sentences, motion, lexicon = paragraph.sentences, paragraph.motion, self.lexicon

        def compute() -> list[Features]:
            return [
                {"motion similarity": claims.similarity_to(sentences, motion)},
                {"expanded motion similarity": claims.expanded_motion_similarity(sentences, motion, lexicon)},
                {"value relevance": claims.value_relevance(sentences, self._values_for(paragraph))},
                claims.sentiment(sentences, lexicon),
                claims.concreteness(sentences),
            ]

        return self._in_use(SENTENCE_GROUPS, paragraph, compute)

    def _in_use(
        self, groups: tuple[str, ...], paragraph: Paragraph, compute: Callable[[], list[Features]]
    ) -> Features:
        """Return the features of the groups in use. All are computed and cached, as ablations need each in turn."""
        text = (paragraph.sentences, paragraph.motion, paragraph.title)
        computed = self.tools.remember((groups, text, self.lexicon, self.values.digest), compute)
        used = (features for group, features in zip(groups, computed, strict=True) if group in self.groups)
        return {name: values for features in used for name, values in features.items()}

    def _values_for(self, paragraph: Paragraph) -> ValueDictionary:
        if not self.value_from_title:
            return self.values
        if paragraph.title is None:
            raise InputError(
                "the title-value reading needs each text's title, which only debate corpora have"
            )
        return self.values.named_in(word_lemmas(paragraph.title))
