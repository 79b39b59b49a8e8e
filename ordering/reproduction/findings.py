"""What reproducing one paper finds: the contents of PAPER.json."""

import json
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from wrappers.common.files import write_text

Finite = Annotated[float, Meta(ge=-sys.float_info.max, le=sys.float_info.max)]  # checked when a file is read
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
    value: Finite
    paper: int | Finite | None = None  # a count stays a whole number in the files
    expected: Finite | None = None
    tolerance: Finite | None = None
    status: Status = "unchecked"
    low: Finite | None = None
    high: Finite | None = None
    method: str | None = None  # its name in the predictions file
    signature: str | None = None  # of the row's model, on its first figure, if no predictions file lists it
    p: Finite | None = None  # of a difference that the paper tests, by its own test

    @property
    def key(self) -> tuple[str, str, str]:
        return self.table, self.row, self.metric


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
    tau: Finite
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
    heaviest: dict[str, list[tuple[str, Finite]]] = field(default_factory=dict)  # weight × spread, in fold 0
    examples: dict[str, list[Example]] = field(default_factory=dict)  # "well" and "badly"
    full: bool = False
    omissions: list[Omission] = field(default_factory=list)

    def figure(self, table: str, row: str, metric: str) -> Figure:
        for each in self.rows:
            if each.key == (table, row, metric):
                return each
        raise NotMeasured(f"table {table}, {row}, {metric}")

    def column(self, table: str, metric: str) -> list[Figure]:
        return [figure for figure in self.rows if (figure.table, figure.metric) == (table, metric)]

    @property
    def misses(self) -> list[Figure]:
        return [figure for figure in self.rows if figure.status == "miss"]

    @property
    def check_summary(self) -> str:
        statuses = [figure.status for figure in self.rows]
        if set(statuses) <= {"unchecked"}:
            return (
                "No figure was checked: our record is for the real corpus, seed 0 and the default settings."
            )
        return f"{statuses.count('ok')} of {len(statuses)} figures match our record."

    def save(self, path: Path) -> None:
        write_text(path, json.dumps(asdict(self), indent=1, allow_nan=False) + "\n")
