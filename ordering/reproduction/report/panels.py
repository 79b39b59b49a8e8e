"""What a plot shows, apart from how it is drawn."""

from dataclasses import dataclass

from ordering.reproduction.findings import Figure


@dataclass(frozen=True, slots=True)
class Panel:
    source: str  # the line above the title
    title: str


@dataclass(frozen=True, slots=True)
class Dots(Panel):
    """A row for each figure, all of one metric, with the paper's value where it has one."""

    figures: list[Figure]


@dataclass(frozen=True, slots=True)
class Lines(Panel):
    """Series of τ over steps along the horizontal axis."""

    axis: str
    steps: dict[str, str]  # each row's label
    series: dict[str, list[Figure]]


@dataclass(frozen=True, slots=True)
class Bars(Panel):
    weights: list[tuple[str, float]]
