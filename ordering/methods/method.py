"""The interface of every method, a user's own included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ordering.methods.settings import CUES, Setting
from ordering.methods.toolbox import Toolbox
from ordering.paragraph import Annotations, Paragraph
from ordering.search.pins import Pins
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats


@dataclass(frozen=True, slots=True)
class Context:
    """The argument of a method's constructor."""

    settings: Mapping[str, str]
    groups: tuple[str, ...]  # the feature groups in use
    seed: int
    tools: Toolbox


class Method:
    """A way to score orders. Override `score`, and `fit` and `load` if it learns.

    Scoring is done by a new instance, after `load`, possibly from several threads. It is given the sentences in
    an order that depends only on their text.

    Attributes:
        annotations: Set it on the class to "tags" or "dependencies", and each sentence has CoreNLP's annotations.
        seed: The seed given to `train` or `evaluate`.

    Example:
        >>> class Alphabetical(ordering.Method):
        ...     def score(self, paragraph):
        ...         return sorted(range(len(paragraph)), key=lambda index: paragraph.sentences[index].text)
        >>> ordering.load(Alphabetical).order(["Bees hum.", "Ants dig."]).sentences
        ['Ants dig.', 'Bees hum.']
    """

    annotations: ClassVar[Annotations | None] = None

    _declared_settings: ClassVar[Mapping[str, Setting]] = {}
    _declared_groups: ClassVar[tuple[str, ...]] = ()  # the feature groups, which a user may leave out
    _max_sentences: ClassVar[int] = 100
    _slow_to_fit: ClassVar[bool] = False  # if so, `train` keeps the held-out model and does not fit again
    _expects_motion: ClassVar[bool] = False
    _calibrated: ClassVar[bool] = False  # whether exp(value) is proportional to an order's real probability

    def __init__(self, context: Context) -> None:
        self.seed = context.seed
        self._settings = context.settings
        self._groups = context.groups
        self._tools = context.tools

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        """Learn from well-ordered texts, and write the result to files.

        Args:
            paragraphs: The texts, each in its true order.
            folder: An empty folder, which becomes the model's.

        Example:
            >>> class Counting(ordering.Method):
            ...     def fit(self, paragraphs, folder):
            ...         (folder / "count.txt").write_text(str(len(paragraphs)))
            >>> model = ordering.train([["It rained.", "So we left."]], Counting, "counted", held_out=False)
            >>> Path("counted/count.txt").read_text()
            '1'
        """

    def load(self, folder: Path) -> None:
        """Read what `fit` wrote. It is called once, before any scoring.

        Args:
            folder: The model's folder.

        Example:
            >>> class Listing(ordering.Method):
            ...     def load(self, folder):
            ...         print((folder / "model.json").is_file())
            >>> model = ordering.load(Listing)
            True
        """

    def score(self, paragraph: Paragraph) -> Scores | Sequence[int]:
        """Score one text.

        Args:
            paragraph: The text, which has at least two sentences.

        Returns:
            Its `Scores`, or an order: the indices of its sentences, from first to last.

        Raises:
            InputError: Raise it to refuse this text and no other.
            NotImplementedError: Neither this nor `score_many` is overridden.

        Example:
            >>> class ShortestLast(ordering.Method):
            ...     def score(self, paragraph):
            ...         return ordering.Scores(last=[-len(each.text) for each in paragraph.sentences])
            >>> ordering.load(ShortestLast).order(["We left.", "It rained all day."]).order
            [1, 0]
        """
        raise NotImplementedError(f"{type(self).__name__} must override score or score_many")

    def score_many(self, paragraphs: Sequence[Paragraph]) -> Sequence[Scores | Sequence[int]]:
        """Score several texts. Override this instead of `score` if batches are cheaper.

        Args:
            paragraphs: The texts, each of at least two sentences.

        Returns:
            For each text, what `score` would return.

        Example:
            >>> class Indifferent(ordering.Method):
            ...     def score_many(self, paragraphs):
            ...         return [ordering.Scores(first=[0] * len(paragraph)) for paragraph in paragraphs]
            >>> ordering.load(Indifferent).order(["We left.", "It rained."]).score
            0.0
        """
        return [self.score(paragraph) for paragraph in paragraphs]

    def score_openings(self, paragraphs: Sequence[Paragraph]) -> list[Floats] | None:
        """Score each sentence as the opening. The best that the pins allow reaches `score` as `paragraph.opening`.

        Args:
            paragraphs: The texts, each of at least two sentences.

        Returns:
            For each text, a score for each sentence. None, the default, if the method has no such first step.

        Example:
            >>> class LongestFirst(ordering.Method):
            ...     def score_openings(self, paragraphs):
            ...         return [[len(each.text) for each in paragraph.sentences] for paragraph in paragraphs]
            ...
            ...     def score(self, paragraph):
            ...         return range(len(paragraph))
            >>> ordering.load(LongestFirst).order(["We left.", "It rained all day."]).order
            [1, 0]
        """
        return None

    def _score_pinned(
        self, paragraphs: Sequence[Paragraph], pins: Sequence[Pins]
    ) -> Sequence[Scores | Sequence[int]]:
        """As `score_many`, for a method that saves work on the orders that the pins forbid."""
        return self.score_many(paragraphs)

    def _identities(self) -> dict[str, str]:
        """Return the versions of the tools and word lists in use, CoreNLP aside. Raise if one is missing."""
        return {}

    def _seen_before(self) -> frozenset[str]:
        """Return the fingerprints of the texts that it had learnt from before `fit`."""
        return frozenset()

    def _reads_titles(self) -> bool:
        return False

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        """Return what each feature adds to the opening of `order`, and then to each of its links."""
        return [{} for _ in order]

    def _affinities(self, paragraph: Paragraph, scores: Scores) -> Floats:
        """Return [u, v]: the log odds that two sentences come from one text. `scores` is the method's own answer."""
        from ordering.methods.lite.affinity import word_affinities

        return word_affinities([sentence.text for sentence in paragraph.sentences], {})

    def _follows_cues(self) -> bool:
        return self._declared_settings.get("cues") is CUES and self._settings["cues"] == "on"

    def _link_chances(self, chances: Floats, paragraph: Paragraph) -> Floats:
        """Return the probabilities to show for the chosen order's links, given those that the scores imply."""
        return chances

    def _learnt(self) -> dict[str, object]:
        """Return what training chose and found, as JSON values, for reports."""
        return {}
