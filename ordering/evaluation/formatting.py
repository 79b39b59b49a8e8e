"""Figures as text, and grids of text as tables for the terminal and Markdown."""

from collections.abc import Sequence

METRIC_TITLES = {
    "tau": "τ",
    "tau_200": "τ on 200 texts",
    "spearman": "Spearman",
    "continuity": "Average Continuity",
    "first": "First sentence",
    "first_std": "Std. over folds",
    "perfect": "Perfect orders",
    "position": "Position accuracy",
    "last": "Last sentence",
    "pooled_position": "Position accuracy, pooled",
    "lcs": "Longest common subsequence",
    "rouge_s": "ROUGE-S",
    "displacement": "Mean displacement",
    "within_1": "Within 1 position",
    "within_2": "Within 2 positions",
    "within_3": "Within 3 positions",
    "discrimination": "Original over shuffle",
    "exact": "Solved exactly",
    "optimal": "Optimal answers",
    "gap": "τ minus exhaustive",
    "std": "Std.",
}
SHARES = {"first", "first_std", "perfect", "position", "discrimination", "exact", "optimal"}
SHARES |= {"last", "pooled_position", "lcs", "rouge_s", "within_1", "within_2", "within_3"}
COUNTS = {"items", "sentences", "motions", "texts"}

Grid = list[list[str]]  # the first row is the header


def metric_title(metric: str) -> str:
    return METRIC_TITLES.get(metric, metric.replace("_", " ").capitalize())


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
