"""Formats figures and tables as text. Every metric's title is here, for `evaluate` and the papers' tables."""

from collections.abc import Sequence

# These metrics are written as percentages.
SHARES = {
    "first": "First sentence",
    "first_std": "Std. over folds",
    "perfect": "Perfect orders",
    "position": "Position accuracy",
    "last": "Last sentence",
    "pooled_position": "Position accuracy, pooled",
    "lcs": "Longest common subsequence",
    "rouge_s": "ROUGE-S",
    "within_1": "Within 1 position",
    "within_2": "Within 2 positions",
    "within_3": "Within 3 positions",
    "discrimination": "Original over shuffle",
    "exact": "Solved exactly",
    "optimal": "Optimal answers",
    "claim": "Claim",
    "support": "Support",
    "claim_part_1": "Claim, part 1",
    "claim_part_2": "Claim, part 2",
    "support_part_1": "Support, part 1",
    "support_part_2": "Support, part 2",
    "claim_first": "Opens with the claim",
    "over_chance": "Lead over chance",
    "last_of_errors": "Share of the errors",
    "by_chance": "By chance",
    "first_positive": "First sentences classed +1",
    "others_positive": "Others classed +1",
}
_TITLES = SHARES | {
    "tau": "τ",
    "tau_200": "τ on 200 texts",
    "continuity": "Average Continuity",
    "displacement": "Mean displacement",
    "gap": "τ minus exhaustive",
    "std": "Std.",
    "control": "Sentences 2 to 6",
    "bbc_paragraphs": "BBC’s paragraphs",
    "conditional": "Not divided by P(b)",
    "loss_2": "Texts weighted equally",
    "range": "Best minus worst",
}
COUNTS = {"items", "sentences", "motions", "texts"}

Grid = list[list[str]]  # the first row is the header


def metric_title(metric: str) -> str:
    return _TITLES.get(metric, metric.replace("_", " ").capitalize())


def count_of(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def number(value: float, metric: str) -> str:
    if metric in COUNTS:
        return f"{value:,.0f}"
    if metric in SHARES:
        return f"{round(100 * value, 1) + 0.0:.1f}%"  # adding 0.0 turns -0.0 into 0.0
    return f"{round(value, 3) + 0.0:.3f}" if abs(value) < 2 else f"{value:.2f}"


def with_interval(value: float, low: float, high: float, metric: str) -> str:
    bounds = ", ".join(number(bound, metric).rstrip("%") for bound in (low, high))
    return f"{number(value, metric)} [{bounds}]"


def as_text(lines: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    ruled = [lines[0], ["-" * width for width in widths], *lines[1:]]
    return "\n".join(
        "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]).rstrip()
        for line in ruled
    )


def as_markdown(lines: Sequence[Sequence[str]]) -> str:
    ruled = [lines[0], ["---", *["---:"] * (len(lines[0]) - 1)], *lines[1:]]
    return "\n".join("| " + " | ".join(text.replace("|", r"\|") for text in line) + " |" for line in ruled)
