"""How the audit does on full-length reports that come with keys."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import msgspec

from readroom.document import Document
from readroom.echo.audit import CONFLICT, CRITICAL, IMPLAUSIBLE, Audit
from readroom.echo.checks.run import check_report
from readroom.echo.guidelines import Guidelines
from readroom.echo.missed_entities import add_missed_entities
from readroom.errors import InputError
from readroom.job import Job
from readroom.training.records import read_records
from readroom.workstation import Readroom

Scores = dict[str, Any]


@dataclass(frozen=True)
class KeyedValue:
    quantity: str
    low: float | None
    high: float | None


@dataclass(frozen=True)
class KeyedReport:
    text: str
    has_error: bool
    measurements: list[KeyedValue]
    findings: dict[str, str]
    critical: list[str] | None = None
    """The findings that may rightly be flagged as critical, if the key says."""


def score_full_reports(readroom: Readroom, path: Path) -> Scores:
    """Score the audit on a JSON Lines file of keyed reports, as shipped and with the rules alone."""
    keys = msgspec.convert(list(read_records(path)), list[KeyedReport])
    graphs = readroom.extract(Job.AUDIT, [key.text for key in keys])
    bare = [add_missed_entities(Document(graph.id, graph.text), rules_only=True) for graph in graphs]
    return _scores(keys, graphs) | {"rules_only": _scores(keys, bare, rules_only=True)}


def audit_or_nothing(graph: Document, rules_only: bool = False) -> Audit:
    """Audit a graph. A text that is refused has nothing found in it."""
    try:
        return check_report(graph, Guidelines.load(), rules_only)
    except InputError:
        return Audit(graph.id, graph.text)


def agreement(wanted: list[set[Any]], given: list[set[Any]]) -> Scores:
    right = sum(len(first & second) for first, second in zip(wanted, given, strict=True))
    count, found = sum(map(len, wanted)), sum(map(len, given))
    return {
        "count": count,
        "precision": right / max(found, 1),
        "recall": right / count,
        "f1": 2 * right / (count + found),
    }


def _scores(keys: Sequence[KeyedReport], graphs: Sequence[Document], rules_only: bool = False) -> Scores:
    pairs = [(key, audit_or_nothing(graph, rules_only)) for key, graph in zip(keys, graphs, strict=True)]
    wanted = [{_rounded(one.quantity, one.low, one.high) for one in key.measurements} for key in keys]
    labelled = {one.quantity for key in keys for one in key.measurements}
    given = [
        {_rounded(one.quantity, one.low, one.high) for one in audit.measurements if one.quantity in labelled}
        for _, audit in pairs
    ]
    grades = [_is_right(key, audit, name) for key, audit in pairs for name in key.findings]
    flagged = [
        (key.has_error, any(flag.kind in (CONFLICT, IMPLAUSIBLE) for flag in audit.flags)) for key, audit in pairs
    ]
    critical = [
        any(flag.kind == CRITICAL and flag.rule.partition(".")[2] not in key.critical for flag in audit.flags)
        for key, audit in pairs
        if key.critical is not None
    ]
    return {
        "records": len(keys),
        "measurements": agreement(wanted, given),
        "grades_right": _share(grades),
        "errors_flagged": _share([is_flagged for has_error, is_flagged in flagged if has_error]),
        "sound_flagged": _share([is_flagged for has_error, is_flagged in flagged if not has_error]),
        "with_false_critical": _share(critical),
    }


def _rounded(quantity: str, *ends: float | None) -> tuple[object, ...]:
    return quantity, *(end and round(end, 1) for end in ends)


def _is_right(key: KeyedReport, audit: Audit, name: str) -> bool:
    """A report with a planted error may rightly give a second grade."""
    found = {finding.grade for finding in audit.findings if finding.name == name}
    return key.findings[name] in found and (key.has_error or len(found) == 1)


def _share(outcomes: list[bool]) -> Scores:
    return {"count": len(outcomes), "share": fmean(outcomes) if outcomes else None}
