"""Audits as table rows: one for each report, study, flag and measurement."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from readroom.document import DETAILS
from readroom.echo.audit import FLAG_KINDS, NOT_WELL_SEEN, Audit, set_aside_as
from readroom.echo.case_review import QUESTIONS
from readroom.echo.facts import figure_of, standing_findings
from readroom.echo.summary import hours_to_sign
from readroom.errors import Message

Row = dict[str, Any]
LAPSED = Message("Its critical finding was dismissed")
IDENTIFIERS = ("patient_id", "patient_name")


def report_row(
    audit: Audit,
    dismissed: Mapping[str, str] | None = None,
    identifiers: bool = False,
    answers: Mapping[str, str] | None = None,
) -> Row:
    """Return a report's row: its details, its score and its flags by kind.

    `dismissed` maps the keys of dismissed flags to the reasons. `identifiers` adds the patient's id and name.
    `answers` are those of the case review.
    """
    dismissed = dismissed or {}
    standing = audit.standing(dismissed)
    hours = hours_to_sign(audit.details.get("date", ""), audit.details.get("signed", ""))
    return _lead(audit, identifiers, DETAILS) | {
        "quality": audit.quality_without(dismissed),
        **{kind: sum(flag.kind == kind for flag in standing) for kind in FLAG_KINDS},
        "dismissed": len(audit.flags) - len(standing),
        "rules": "; ".join(dict.fromkeys(flag.rule for flag in standing)),
        "not_well_seen": "; ".join(element.title for element in audit.checklist if element.status == NOT_WELL_SEEN),
        "guidelines": audit.guidelines,
        "patient_class": audit.details.get("patient_class", ""),
        "hours_to_sign": audit.details.get("hours_to_sign", "" if hours is None else f"{hours:.0f}"),
        **{name: (answers or {}).get(name, "") for name in QUESTIONS},
        "since": set_aside_as(audit.details),
    }


def study_row(audit: Audit, identifiers: bool = False, dismissed: Mapping[str, str] | None = None) -> Row:
    """Return a report as one row, with a column for each quantity and each finding that it gives."""
    cells: dict[str, list[str]] = defaultdict(list)
    for one in audit.sound_measurements(dismissed or {}):
        bound = "<" if one.low is None else ">" if one.high is None else ""
        cells[f"{one.quantity} ({one.unit})" if one.unit else one.quantity].append(
            f"{bound}{round(figure_of(one), 4):g}"
        )
    for finding in standing_findings(audit, dismissed or {}):
        cells[finding.name].append(finding.grade + "?" * finding.uncertain)
    lead = _lead(audit, identifiers, ("reader", "date", "sex", *IDENTIFIERS))
    return lead | {column: "; ".join(dict.fromkeys(values)) for column, values in cells.items()}


def flag_rows(
    audit: Audit, dismissed: Mapping[str, str] | None = None, identifiers: bool = False, accepted: Collection[str] = ()
) -> list[Row]:
    """Return a row for each flag. `accepted` holds the keys of the flags that a person has agreed with."""
    standing = {flag.key for flag in audit.standing(dismissed or {})}
    dismissed = {flag.key: (dismissed or {}).get(flag.key, LAPSED) for flag in audit.flags if flag.key not in standing}
    return [
        _lead(audit, identifiers)
        | {
            "kind": flag.kind,
            "rule": flag.rule,
            "points": flag.points,
            "message": flag.message,
            "words": " | ".join(" ".join(words.split()) for words in flag.words),
            "guideline": flag.guideline,
            "dismissed": "yes" if flag.key in dismissed else "no",
            "reason": dismissed.get(flag.key, ""),
            "decision": "dismissed" if flag.key in dismissed else "accepted" if flag.key in accepted else "undecided",
            "since": set_aside_as(audit.details),
        }
        for flag in audit.flags
    ]


def measurement_rows(audit: Audit, identifiers: bool = False, dismissed: Mapping[str, str] | None = None) -> list[Row]:
    """Return a row for each measurement, but for those that a dismissal shows to be misread."""
    entities = audit.entities_by_id()
    return [
        _lead(audit, identifiers)
        | {
            "quantity": measurement.quantity,
            "name": measurement.title,
            "low": measurement.low,
            "high": measurement.high,
            "unit": measurement.unit,
            "band": measurement.band,
            "words": " ".join(entities[measurement.entity].text.split()),
            "made_by": measurement.made_by,
        }
        for measurement in audit.standing_measurements(dismissed or {})
    ]


def _lead(audit: Audit, identifiers: bool, details: tuple[str, ...] = ("reader", "date", *IDENTIFIERS)) -> Row:
    shown = [name for name in details if identifiers or name not in IDENTIFIERS]
    shown += [] if identifiers else ["patient"]  # The pseudonym.
    return {"id": audit.id} | {name: audit.details.get(name, "") for name in shown} | {"exam_type": audit.exam_type}
