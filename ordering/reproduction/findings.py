"""What reproducing one paper finds: the contents of PAPER.json."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Literal, Self

from wrappers.common.files import write_text

Status = Literal["ok", "miss", "unchecked"]
Verdict = Literal["held", "held only under a stated reading", "did not hold"]

SIGNIFICANCE = 0.01  # Yanase et al. section 5.1


class NotMeasured(LookupError):
    """The run did not make this figure."""


@dataclass(slots=True)
class Figure:
    """One cell of a table. Shares are fractions; `low` and `high` bound its 95% interval."""

    table: str
    row: str
    metric: str
    value: float
    paper: float | None = None
    expected: float | None = None
    tolerance: float | None = None
    status: Status = "unchecked"
    low: float | None = None
    high: float | None = None
    method: str | None = None  # its name in the predictions file
    signature: str | None = None  # of the row's model, on its first figure, if no predictions file lists it
    p: float | None = None  # of a difference that the paper tests, by its own test


@dataclass(slots=True)
class Table:
    title: str
    notes: list[str] = field(default_factory=list)
    kept_from: str | None = None  # in our record: the signature of the earlier run that made it


@dataclass(frozen=True, slots=True)
class Omission:
    """Figures that a run could not make."""

    lacking: Literal["corpus", "model"]
    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what} could not be made: {self.why}"


@dataclass(frozen=True, slots=True)
class Claim:
    claim: str
    verdict: Verdict
    evidence: str
    readings: dict[str, bool] = field(default_factory=dict)  # whether it holds under each one tried


@dataclass(frozen=True, slots=True)
class Example:
    id: str
    motion: str | None
    tau: float
    order: list[int]  # true positions
    sentences: list[str]  # in the method's order


@dataclass(slots=True)
class Findings:
    paper: str
    citation: str
    signature: str = ""
    sample: bool = False
    data: dict[str, str] = field(default_factory=dict)  # each corpus's hash
    rows: list[Figure] = field(default_factory=list)
    tables: dict[str, Table] = field(default_factory=dict)
    claims: list[Claim] = field(default_factory=list)
    signatures: dict[str, str] = field(default_factory=dict)  # of each method in the predictions file
    heaviest: dict[str, list[tuple[str, float]]] = field(
        default_factory=dict
    )  # weight times spread, in fold 0
    examples: dict[str, list[Example]] = field(default_factory=dict)  # "well" and "badly"
    full: bool = False
    omissions: list[Omission] = field(default_factory=list)

    def figure(self, table: str, row: str, metric: str) -> Figure:
        for each in self.rows:
            if (each.table, each.row, each.metric) == (table, row, metric):
                return each
        raise NotMeasured(f"table {table}, {row}, {metric}")

    @property
    def misses(self) -> list[Figure]:
        return [figure for figure in self.rows if figure.status == "miss"]

    def save(self, path: Path) -> None:
        write_text(path, json.dumps(asdict(self), indent=1, allow_nan=False) + "\n")

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        findings = cls(**stored)
        findings.rows = [Figure(**row) for row in stored["rows"]]
        findings.tables = {name: Table(**table) for name, table in stored["tables"].items()}
        findings.claims = [Claim(**claim) for claim in stored["claims"]]
        findings.omissions = [Omission(**each) for each in stored.get("omissions", ())]
        findings.examples = {
            kind: [Example(**each) for each in texts] for kind, texts in stored.get("examples", {}).items()
        }
        return findings
