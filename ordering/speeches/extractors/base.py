"""What tells the extractors apart: how they judge a passage's topic and side, and how they read a hit."""

from collections.abc import Sequence

from ordering.speeches.extractors import patterns
from ordering.speeches.finding import Finding
from ordering.speeches.marking import Marker
from ordering.speeches.motion import Motion
from ordering.speeches.passages import Passage
from ordering.speeches.words import tokens_of


class Extractor:
    """By word patterns alone. The others replace one part each."""

    name = "patterns"
    most_judged = 60  # passages
    on_topic = 0.5  # the least topicality
    trusted = 0.55  # the least log odds at which a whole passage counts as on a side

    def identity(self) -> str:
        return self.name

    def topicality(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """From 0 to 1."""
        return [passage.coverage for passage in passages]

    def leans(self, passages: Sequence[Passage], motion: Motion) -> list[float]:
        """The log odds that each is for the motion's subject."""
        return [passage.lean for passage in passages]

    def find(self, texts: Sequence[str], marker: Marker) -> list[Finding]:
        return [patterns.find(marker.mark(tokens_of(text)), marker.motion.polarity) for text in texts]

    def close(self) -> None:
        """Stops any server."""
