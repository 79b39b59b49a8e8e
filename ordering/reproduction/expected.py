"""Our recorded figures, which every run is checked against and which the documentation shows."""

import json
import logging
from dataclasses import asdict, replace
from pathlib import Path

from ordering.errors import InputError
from ordering.evaluation.formatting import COUNTS
from ordering.reproduction import tan2013_claims, yanase2015_claims
from ordering.reproduction.findings import Figure, Findings
from wrappers.common.files import write_text

EXPECTED = Path(__file__).parent / "data" / "expected.json"

CLAIMS = {"yanase2015": yanase2015_claims.claims, "tan2013": tan2013_claims.claims}

_TOLERANCE = 0.01

_log = logging.getLogger(__name__)


def read_expected(path: Path = EXPECTED) -> dict[str, Findings]:
    return {paper: Findings.from_json(stored) for paper, stored in json.loads(path.read_bytes()).items()}


def check(findings: Findings, recorded: Findings | None) -> bool:
    """Mark each figure ok or miss: one far above its record is as suspect as one below. False if the data differ."""
    if recorded is None or not _same_data(findings, recorded):
        return False
    records = {(each.table, each.row, each.metric): each for each in recorded.rows}
    for figure in findings.rows:
        record = records.get((figure.table, figure.row, figure.metric))
        if record is None or record.tolerance is None:
            _log.warning("we have no record of table %s, %s, %s", figure.table, figure.row, figure.metric)
        else:
            figure.expected, figure.tolerance = record.value, record.tolerance
            figure.status = "ok" if _matches(figure.value, record) else "miss"
    return True


def leave_unchecked(findings: Findings, table: str, why: str) -> None:
    """The recorded values stay beside the figures, for comparison by eye."""
    findings.tables[table].notes.append(why)
    for figure in findings.rows:
        if figure.table == table:
            figure.status = "unchecked"


def _same_data(findings: Findings, recorded: Findings) -> bool:
    """A corpus that only one of them read says nothing against the figures of the others."""
    shared = findings.data.keys() & recorded.data.keys()
    return bool(shared) and all(findings.data[name] == recorded.data[name] for name in shared)


def with_kept_tables(findings: Findings, recorded: Findings | None) -> Findings:
    """A default run, and the recorded tables that it did not make, provided that it vouches for them."""
    if findings.full or recorded is None:
        return findings
    kept = {
        name: replace(table, kept_from=table.kept_from or recorded.signature)
        for name, table in recorded.tables.items()
        if name not in findings.tables
    }
    if not kept:
        return findings
    if doubt := _doubt(findings, recorded):
        raise InputError(
            f"this run of {findings.paper} did not make the tables {', '.join(kept)}, and the recorded ones cannot "
            f"be kept: {doubt}. Record a run of: ordering reproduce {findings.paper} --full"
        )
    merged = replace(
        findings,
        data=recorded.data | findings.data,
        tables=findings.tables | kept,
        rows=findings.rows + [figure for figure in recorded.rows if figure.table in kept],
    )
    return replace(merged, claims=CLAIMS[findings.paper](merged))  # the kept tables hold further readings


def _doubt(findings: Findings, recorded: Findings) -> str | None:
    """The run's own statuses are not trusted, as it may have been checked against another record."""
    if not _same_data(findings, recorded):
        return "its data differ"
    values = {(each.table, each.row, each.metric): each.value for each in findings.rows}
    shared = [each for each in recorded.rows if (each.table, each.row, each.metric) in values]
    for each in shared:
        if not _matches(values[each.table, each.row, each.metric], each):
            return f"it misses table {each.table}, {each.row}, {each.metric}"
    return None if shared else "it has no figure in common with them"


def _matches(value: float, record: Figure) -> bool:
    return record.tolerance is not None and abs(value - record.value) <= record.tolerance


def record(findings: Findings, path: Path = EXPECTED) -> None:
    """Make these the expected figures. Nothing that quotes a corpus is kept."""
    rows = [
        replace(
            figure,
            expected=None,
            status="unchecked",
            tolerance=0.0 if figure.metric in COUNTS else _TOLERANCE,
            **{
                name: round(value, 6)
                for name in ("value", "low", "high", "p")
                if (value := getattr(figure, name)) is not None
            },
        )
        for figure in findings.rows
    ]
    papers = read_expected(path) | {
        findings.paper: replace(findings, rows=rows, signatures={}, heaviest={}, examples={})
    }
    write_text(
        path,
        "{\n"
        + ",\n".join(f"{json.dumps(name)}: {_one_row_a_line(each)}" for name, each in papers.items())
        + "\n}\n",
    )


def _one_row_a_line(findings: Findings) -> str:
    stored = asdict(findings)
    for table in stored["tables"].values():
        if table["kept_from"] is None:
            del table["kept_from"]
    rows = [
        {name: value for name, value in row.items() if value not in (None, "unchecked")}
        for row in stored.pop("rows")
    ]
    lines = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in rows)
    return (
        json.dumps(stored, indent=1, ensure_ascii=False).removesuffix("\n}")
        + f',\n "rows": [\n{lines}\n ]\n}}'
    )
