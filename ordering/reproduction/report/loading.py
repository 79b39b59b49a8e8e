"""Reads saved findings, and refuses any that could not be presented."""

import json
import logging
from pathlib import Path

import msgspec

from ordering.errors import InputError
from ordering.reproduction.findings import Findings

PAPERS = ("yanase2015", "tan2013")

_log = logging.getLogger(__name__)


def saved_files(folder: Path) -> list[Path]:
    return [path for paper in PAPERS if (path := folder / f"{paper}.json").exists()]


def read_folder(folder: Path) -> list[Findings]:
    """Return the findings in the folder. A damaged file is left out, so that the other paper keeps its report."""
    papers = []
    for path in saved_files(folder):
        try:
            papers.append(read_findings(path))
        except InputError as error:
            _log.warning("%s. The report leaves it out.", error)
    if not papers:
        raise InputError(f"{folder} holds no findings to report; make them with: ordering reproduce")
    return papers


def read_findings(path: Path) -> Findings:
    try:
        # msgspec's own parser refuses a lone surrogate, which a quoted sentence may hold.
        findings = msgspec.convert(json.loads(path.read_bytes()), Findings)
        fault = _fault(findings, path.stem)
    except OSError as error:
        fault = f"it cannot be read: {error.strerror}"
    except msgspec.ValidationError as error:
        fault = str(error)
    except (ValueError, RecursionError):
        fault = "it is not valid JSON"
    if fault:
        raise InputError(
            f"{path} does not hold the findings of {path.stem} ({fault}); "
            f"remake it with: ordering reproduce {path.stem}"
        )
    return findings


def _fault(findings: Findings, paper: str) -> str | None:
    if findings.paper != paper:
        return f"it is about {findings.paper!r}"
    if any(figure.table not in findings.tables for figure in findings.rows):
        return "a figure belongs to no table"
    examples = (example for texts in findings.examples.values() for example in texts)
    if any(sorted(example.order) != list(range(len(example.sentences))) for example in examples):
        return "an example's order does not fit its sentences"
    return None
