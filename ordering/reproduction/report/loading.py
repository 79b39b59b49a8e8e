"""Reads saved findings, and refuses any that could not be presented."""

import json
import logging
import math
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin, get_type_hints

from ordering.errors import InputError
from ordering.reproduction.findings import Findings

PAPERS = ("yanase2015", "tan2013")

_log = logging.getLogger(__name__)
_field_types = cache(get_type_hints)


def saved_files(folder: Path) -> list[Path]:
    return [path for paper in PAPERS if (path := folder / f"{paper}.json").exists()]


def read_folder(folder: Path) -> list[Findings]:
    """One paper's damaged file must not cost the other its report."""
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
        findings = Findings.from_json(json.loads(path.read_bytes()))
        fault = _fault(findings, path.stem)
    except OSError as error:
        fault = f"it cannot be read: {error.strerror}"
    except (ValueError, RecursionError, OverflowError):
        fault = "it is not valid JSON"
    except (TypeError, KeyError, AttributeError):
        fault = "it has other fields"
    if fault:
        raise InputError(
            f"{path} does not hold the findings of {path.stem} ({fault}); "
            f"remake it with: ordering reproduce {path.stem}"
        )
    return findings


def _fault(findings: Findings, paper: str) -> str | None:
    if not _has_type(findings, Findings):
        return "a field has the wrong type"
    if findings.paper != paper:
        return f"it is about {findings.paper!r}"
    if any(figure.table not in findings.tables for figure in findings.rows):
        return "a figure belongs to no table"
    examples = (example for texts in findings.examples.values() for example in texts)
    if any(sorted(example.order) != list(range(len(example.sentences))) for example in examples):
        return "an example's order does not fit its sentences"
    return None


def _has_type(value: Any, hint: Any) -> bool:
    kind, parts = get_origin(hint), get_args(hint)
    if kind is UnionType:
        return any(_has_type(value, part) for part in parts)
    if kind is Literal:
        return value in parts
    if kind is dict:
        return isinstance(value, dict) and all(_has_type(each, parts[1]) for each in value.values())
    if kind is list:
        return isinstance(value, list) and all(_has_type(each, parts[0]) for each in value)
    if kind is tuple:  # a list in JSON
        return isinstance(value, list) and len(value) == len(parts) and all(map(_has_type, value, parts))
    if hint is float:
        return type(value) in (int, float) and math.isfinite(value)
    fields = _field_types(hint) if is_dataclass(value) else {}
    return type(value) is hint and all(_has_type(getattr(value, name), part) for name, part in fields.items())
