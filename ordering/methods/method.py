"""The interface of every method, a user's own included."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

from ordering.methods.settings import Setting
from ordering.methods.toolbox import Toolbox
from ordering.paragraph import Annotations, Paragraph
from ordering.search.scores import Scores
from wrappers.drivers.interface import Floats


@dataclass(frozen=True, slots=True)
class Context:
    """What a method is made with."""

    settings: Mapping[str, str]
    groups: tuple[str, ...]  # the feature groups in use
    seed: int
    tools: Toolbox


class Method:
    """A way to score orders. Override `score`, and `fit` and `load` if it learns.

    `fit` is given texts in their true order and writes what it learnt into a folder. Scoring is done by a new
    instance, after `load`, possibly from several threads. It is given sentences in an order that depends
    only on their text.
    """

    annotations: ClassVar[Annotations | None] = None  # "tags" or "dependencies", to have CoreNLP's

    _declared_settings: ClassVar[Mapping[str, Setting]] = {}
    _declared_groups: ClassVar[tuple[str, ...]] = ()
    _max_sentences: ClassVar[int] = 100
    _slow_to_fit: ClassVar[bool] = (
        False  # if so, `train` keeps the model that it checked instead of fitting again
    )
    _expects_motion: ClassVar[bool] = False
    _calibrated: ClassVar[bool] = False  # whether exp(value) is proportional to an order's real probability

    def __init__(self, context: Context) -> None:
        self.seed = context.seed
        self._settings = context.settings
        self._groups = context.groups
        self._tools = context.tools

    def fit(self, paragraphs: Sequence[Paragraph], folder: Path) -> None:
        """Learn from well-ordered paragraphs, and write the result into `folder`."""

    def load(self, folder: Path) -> None:
        """Read what `fit` wrote."""

    def score(self, paragraph: Paragraph) -> Scores | Sequence[int]:
        """Return the paragraph's `Scores`, or an order: the indices of its sentences, from first to last."""
        raise NotImplementedError(f"{type(self).__name__} must override score or score_many")

    def score_many(self, paragraphs: Sequence[Paragraph]) -> Sequence[Scores | Sequence[int]]:
        """Override this instead of `score` if batches are cheaper. Each paragraph has at least two sentences."""
        return [self.score(paragraph) for paragraph in paragraphs]

    def score_openings(self, paragraphs: Sequence[Paragraph]) -> list[Floats] | None:
        """A two-step method scores each sentence as the opening here, then finds the winner in `paragraph.opening`."""
        return None

    def _identities(self) -> dict[str, str]:
        """The tools and word lists that results depend on, CoreNLP aside. Fails if one is missing."""
        return {}

    def _reads_titles(self) -> bool:
        return False

    def _reasons(self, paragraph: Paragraph, order: Sequence[int]) -> list[dict[str, float]]:
        """For each place in `order`, what each feature adds to its sentence opening, or following the one before."""
        return [{} for _ in order]

    def _link_chances(self, chances: Floats) -> Floats:
        """The probabilities to show for the chosen order's links, given those that the scores imply."""
        return chances

    def _learnt(self) -> dict[str, object]:
        """What training chose and found, as JSON, for reports."""
        return {}
