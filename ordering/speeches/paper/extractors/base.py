"""The base class of the extractors, which is also the extractor `patterns`."""

from collections.abc import Sequence

from ordering.speeches.motion import Motion
from ordering.speeches.paper.extractors import patterns
from ordering.speeches.paper.finding import Finding
from ordering.speeches.paper.marking import Marker
from ordering.speeches.paper.passages import Passage
from ordering.speeches.words import tokens_of


class Extractor:
    """Judges passages and sentences by word patterns alone. Each subclass replaces one part."""

    name = "patterns"
    most_judged = 60  # passages
    on_topic = 0.5  # the least topicality
    trusted = 0.55  # the least log odds at which a whole passage counts as on a side

    def identity(self) -> str:
        return self.name

    def topicality(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """Return how closely each passage concerns the motion, from 0 to 1."""
        return [passage.coverage for passage in passages]

    def leans(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """Return each passage's stance: the log odds that it is for the motion's subject."""
        return [passage.lean for passage in passages]

    def find(self, texts: Sequence[str], marker: Marker) -> list[Finding]:
        """Return the mention, sentiment and relation of each sentence."""
        return [patterns.find(marker.mark(tokens_of(text)), marker.motion.polarity) for text in texts]

    def close(self) -> None:
        """Stop any server that the extractor started."""
