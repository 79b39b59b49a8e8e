"""The one rule that turns figures into a verdict on a paper's claim.

A claim is a list of conditions on figures. The same conditions are tried under every reading that a run
measured. The claim held if they are all met under every reading, and did not hold if under none.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from ordering.reproduction.findings import SIGNIFICANCE, Claim, Figure, NotMeasured, Verdict
from ordering.reproduction.layout import cell

Reading = TypeVar("Reading")


@dataclass(frozen=True, slots=True)
class Condition:
    met: bool
    evidence: str


def above(name: str, figure: Figure, bar: float = 0.0) -> Condition:
    """Require the whole 95% interval to lie above the bar."""
    return Condition(interval(figure)[0] > bar, f"{name} {cell(figure)}")


def below(name: str, figure: Figure, bar: float) -> Condition:
    """Require the whole 95% interval to lie below the bar."""
    return Condition(interval(figure)[1] < bar, f"{name} {cell(figure)}")


def reaches(name: str, figure: Figure, bar: float) -> Condition:
    """Require the 95% interval not to lie wholly below the bar."""
    return Condition(interval(figure)[1] >= bar, f"{name} {cell(figure)}")


def significant(name: str, lead: Figure) -> Condition:
    """Require the lead to be positive, and to pass the paper's own test."""
    tested = not_significant(name, lead)
    return Condition(lead.value > 0 and not tested.met, tested.evidence)


def not_significant(name: str, lead: Figure) -> Condition:
    """Require the paper's own test to find no difference, in either direction."""
    if lead.p is None:
        raise ValueError(f"{lead.row} has no p-value")
    return Condition(lead.p >= SIGNIFICANCE, f"{name} {cell(lead)} at {p_value(lead.p)}")


def interval(figure: Figure) -> tuple[float, float]:
    if figure.low is None or figure.high is None:
        raise ValueError(f"{figure.row} has no interval, so no verdict can rest on it")
    return figure.low, figure.high


def judge(
    claim: str, readings: Mapping[str, Reading], conditions: Callable[[Reading], Iterable[Condition]]
) -> list[Claim]:
    """Return the claim with its verdict, or nothing if no reading was measured. The default reading is first."""
    tried: dict[str, list[Condition]] = {}
    for name, reading in readings.items():
        with suppress(NotMeasured):
            tried[name] = list(conditions(reading))
    if not tried:
        return []
    holds = {name: all(each.met for each in found) for name, found in tried.items()}
    return [Claim(claim, _verdict(list(holds.values())), _evidence(tried, holds), holds)]


def _verdict(holds: Sequence[bool]) -> Verdict:
    return "held" if all(holds) else "held only under a stated reading" if any(holds) else "did not hold"


def _evidence(tried: Mapping[str, Sequence[Condition]], holds: Mapping[str, bool]) -> str:
    """Return the figures that decide the default reading, and for each other that fails, the first cause."""
    default, *others = tried
    figures = "; ".join(each.evidence for each in tried[default] if each.met == holds[default])
    parts = [f"It {'holds' if holds[default] else 'fails'} {default}: {figures}."]
    if holding := [name for name in others if holds[name]]:
        parts.append(f"It holds {'; '.join(holding)}.")
    if failing := [name for name in others if not holds[name]]:
        reasons = (
            f"{name} ({next(each.evidence for each in tried[name] if not each.met)})" for name in failing
        )
        parts.append(f"It fails {'; '.join(reasons)}.")
    return " ".join(parts)


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
