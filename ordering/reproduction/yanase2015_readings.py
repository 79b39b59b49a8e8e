"""The readings of Yanase et al. 2015 that we run, and the Ranking baselines that have the same features."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Reading:
    """One way to fill in what the paper leaves open, with its baseline: step 2 on all sentences (section 5.1)."""

    name: str  # as a verdict quotes it
    row: str
    method: str
    baseline_row: str | None = None  # without one, only the claims that compare nothing are tried
    baseline: str | None = None
    table: str | None = None  # where its scores are, if not in Tables 4 and 5

    @property
    def rows(self) -> dict[str, str]:
        baseline = {self.baseline_row: self.baseline} if self.baseline_row and self.baseline else {}
        return {self.row: self.method} | baseline

    @property
    def differences(self) -> str:
        return "differences" if self.table is None else f"differences-{self.table}"


def _other(how: str, setting: str, baseline: str | None = None) -> Reading:
    row, method = f"Proposed, {how}", f"yanase2015:{setting}"
    return Reading(f"with {how}", row, method, baseline and f"Ranking, {how}", baseline, "readings")


DEFAULT = Reading(
    "with word features in both steps",
    "Proposed",
    "yanase2015",
    "Ranking with word features",
    "ranking:words",
)
LITERAL = Reading(
    "with the literal P(w)",
    "Proposed, literal P(w)",
    "yanase2015:literal",
    "Ranking with the literal P(w)",
    "ranking:literal",
)
MAIN = (
    DEFAULT,
    Reading(
        "with word features in step 1 only",
        "Proposed, words in step 1 only",
        "yanase2015:first-step-only",
        "Ranking",
        "ranking",
    ),
    LITERAL,
    Reading(
        "with items weighted equally",
        "Proposed, items weighted equally",
        "yanase2015:loss=2",
        "Ranking with word features, items weighted equally",
        "ranking:loss=2,words",
    ),
)
OTHERS = (
    _other("a feature for each lemma", "per-lemma"),
    _other("mean log P(w | first) / P(w)", "first-ratio", "ranking:first-ratio"),
    _other("transitions not divided by P(b)", "conditional"),
    _other("the value taken from the title", "title-value"),
    _other("greedy search", "greedy"),
)
BY_MOTION = replace(DEFAULT, name="with folds by motion", table="motions")
ALL = (*MAIN, *OTHERS, BY_MOTION)
