"""Our recorded figures, which every run is checked against and which the documentation shows."""

import json
import logging
from dataclasses import asdict, replace
from pathlib import Path

import msgspec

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
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Findings])


def check(findings: Findings, recorded: Findings | None) -> bool:
    """Mark each figure ok or miss, above its record or below. Return False, marking none, if the data differ."""
    if recorded is None or not _same_data(findings, recorded):
        return False
    records = {each.key: each for each in recorded.rows}
    for figure in findings.rows:
        record = records.get(figure.key)
        if record is None or record.tolerance is None:
            _log.warning("we have no record of table %s, %s, %s", *figure.key)
        else:
            figure.expected, figure.tolerance = record.value, record.tolerance
            figure.status = "ok" if _matches(figure.value, record) else "miss"
    return True


def leave_unchecked(findings: Findings, table: str, why: str) -> None:
    """Mark a table's figures unchecked, and note why. The recorded values stay beside them."""
    findings.tables[table].notes.append(why)
    for figure in findings.rows:
        if figure.table == table:
            figure.status = "unchecked"


def _same_data(findings: Findings, recorded: Findings) -> bool:
    """Return whether the corpora that both runs read are the same, and there is at least one."""
    shared = findings.data.keys() & recorded.data.keys()
    return bool(shared) and all(findings.data[name] == recorded.data[name] for name in shared)


def with_kept_tables(findings: Findings, recorded: Findings | None) -> Findings:
    """Return a default run with the recorded tables that it did not make. Its own figures must match the record."""
    if findings.full or recorded is None:
        return findings
    kept = {
        name: replace(table, kept_from=table.kept_from or recorded.signature)
        for name, table in recorded.tables.items()
        if name not in findings.tables
    }
    if not kept:
        return findings
    if cause := _disagreement(findings, recorded):
        raise InputError(
            f"this run of {findings.paper} did not make the tables {', '.join(kept)}, and the recorded ones cannot "
            f"be kept: {cause}. Record a run of: ordering reproduce {findings.paper} --full"
        )
    merged = replace(
        findings,
        data=recorded.data | findings.data,
        tables=findings.tables | kept,
        rows=findings.rows + [figure for figure in recorded.rows if figure.table in kept],
    )
    return replace(merged, claims=CLAIMS[findings.paper](merged))  # the kept tables hold further readings


def _disagreement(findings: Findings, recorded: Findings) -> str | None:
    """Return how a run differs from the record. Its own statuses may come from another record, so are ignored."""
    if not _same_data(findings, recorded):
        return "its data differ"
    values = {each.key: each.value for each in findings.rows}
    shared = [each for each in recorded.rows if each.key in values]
    for each in shared:
        if not _matches(values[each.key], each):
            return f"it misses table {each.table}, {each.row}, {each.metric}"
    return None if shared else "it has no figure in common with them"


def _matches(value: float, record: Figure) -> bool:
    return record.tolerance is not None and abs(value - record.value) <= record.tolerance


def record(findings: Findings, path: Path = EXPECTED) -> None:
    """Make these the expected figures. Nothing that quotes a corpus is kept."""
    papers = read_expected(path)
    rows = list(map(_as_recorded, findings.rows))
    papers[findings.paper] = replace(findings, rows=rows, signatures={}, heaviest={}, examples={})
    members = ",\n".join(f"{json.dumps(name)}: {_one_row_a_line(each)}" for name, each in papers.items())
    write_text(path, f"{{\n{members}\n}}\n")


def _as_recorded(figure: Figure) -> Figure:
    measured = {name: getattr(figure, name) for name in ("value", "low", "high", "p")}
    rounded = {name: round(value, 6) for name, value in measured.items() if value is not None}
    tolerance = 0.0 if figure.metric in COUNTS else _TOLERANCE
    return replace(figure, expected=None, status="unchecked", tolerance=tolerance, **rounded)


def _one_row_a_line(findings: Findings) -> str:
    """Return the findings as JSON whose changes are easy to read."""
    stored = asdict(findings)
    for table in stored["tables"].values():
        if table["kept_from"] is None:
            del table["kept_from"]
    rows = [
        {name: value for name, value in row.items() if value not in (None, "unchecked")}
        for row in stored.pop("rows")
    ]
    head = json.dumps(stored, indent=1, ensure_ascii=False).removesuffix("\n}")
    lines = ",\n".join(f"  {json.dumps(row, ensure_ascii=False)}" for row in rows)
    return f'{head},\n "rows": [\n{lines}\n ]\n}}'
