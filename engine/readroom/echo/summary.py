"""A lab's quality figures, from one light row for each report."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from statistics import fmean, median
from sys import intern
from typing import NamedTuple, Self

from readroom.echo.audit import FULL_MARKS, Audit, is_unsigned
from readroom.echo.guidelines import Deadlines, Guidelines
from readroom.echo.staff import one_spelling
from readroom.echo.vocabulary import title_of
from readroom.errors import Message

BIN_WIDTH = 10
_SATURDAY, _DAY = 5, timedelta(days=1)
_FAMILIES = {
    "number_vs_grade": Message("Number against grade"),
    "body_vs_conclusion": Message("Body against conclusion"),
    "present_and_absent": Message("Present and absent"),
    "said_twice": Message("Given two ways"),
    "change_called_none": Message("Change called none"),
    "unfilled_field": Message("Unfilled field"),
    "cart": Message("Against the machine's measurements"),
    "arithmetic": Message("Arithmetic"),
    "implausible": Message("Implausible value"),
    "wrong_unit": Message("Wrong unit"),
    "critical": Message("Critical finding"),
    "missing": Message("Not mentioned"),
    "critical_not_communicated": Message("Critical finding not recorded as communicated"),
}


class ScoreRow(NamedTuple):
    """As much of one audited report as the figures need."""

    id: str
    reader: str
    date: str
    """Of the study, in ISO 8601. Like `reader` and `signed`, it may be empty."""
    exam_type: str
    quality: int
    rules: tuple[str, ...]
    signed: str = ""
    patient_class: str = ""
    """`inpatient`, `outpatient`, `emergency` or empty."""
    key: int = 0
    """Its item, if it is in a workspace."""
    is_unsigned: bool = False
    """Whether it is still preliminary. It then counts as late once its deadline has passed."""

    @classmethod
    def of(cls, audit: Audit, dismissed: Collection[str] = ()) -> Self:
        """Make an audit's row. `dismissed` holds the keys of flags that no longer count."""
        # A batch keeps a row for each report, and the same few rules recur.
        rules = tuple(intern(flag.rule) for flag in audit.standing(dismissed))
        names = "reader", "date", "signed", "patient_class"
        reader, date, signed, patient_class = (audit.details.get(name, "") for name in names)
        quality = audit.quality_without(dismissed)
        return cls(
            audit.id,
            reader,
            date,
            audit.exam_type,
            quality,
            rules,
            signed,
            patient_class,
            0,
            is_unsigned(audit.details),
        )


class RuleCount(NamedTuple):
    rule: str
    title: str
    reports: int


class TrendPoint(NamedTuple):
    quarter: str
    """Such as "2024 Q3", or empty for reports without a date."""
    reports: int
    mean_quality: float


class Timeliness(NamedTuple):
    reports: int
    """Those with a study date and a later or equal signing date, and those that are unsigned past their deadline."""
    on_time: int
    median_hours: float
    limit_hours: float
    """For all but outpatients."""
    guideline: str


class ReviewProgress(NamedTuple):
    """How far people have got with a set of echo reports."""

    reviewed: dict[str, int]
    """Reports, by exam type."""
    waiting: int
    """Reports that the model, or changed guidelines, have yet to reach."""
    unscored: int
    """Reports that were refused, as for their language."""
    open: int
    """Flags, as are the rest."""
    accepted: int
    dismissed: int
    set_aside: int = 0
    """Texts that are no reports of their own: earlier versions, and the machines' measurements."""
    unread: int = 0
    """Files that gave no report, and so have no date to put them in a quarter or leave them out of it."""


@dataclass(frozen=True)
class QASummary:
    reports: int
    mean_quality: float
    median_quality: float
    distribution: tuple[int, ...]
    """Reports scoring 0-9, 10-19, ... 90-100."""
    exam_types: dict[str, int]
    faults: tuple[RuleCount, ...]
    """Commonest first."""
    critical: tuple[RuleCount, ...]
    quarters: tuple[TrendPoint, ...]
    """The whole lab's trend."""
    readers: dict[str, tuple[TrendPoint, ...]]
    """Each reader's trend. Reports without a reader are under an empty name."""
    timeliness: Timeliness | None
    timeliness_by_class: dict[str, Timeliness]
    timeliness_by_reader: dict[str, Timeliness]


def summarise(rows: Iterable[ScoreRow], guidelines: Guidelines | None = None) -> QASummary:
    """Work out a lab's quality figures from its reports' rows."""
    rows = list(rows)
    guidelines = guidelines or Guidelines.load()
    scores = [row.quality for row in rows]
    bins = Counter(min(score, FULL_MARKS - 1) // BIN_WIDTH for score in scores)
    rules = Counter(rule for row in rows for rule in dict.fromkeys(row.rules))
    counts = [RuleCount(rule, rule_title(rule, guidelines), count) for rule, count in rules.most_common()]
    by_reader, by_class = _grouped(rows, "reader"), _grouped(rows, "patient_class")
    deadlines = guidelines.timeliness
    return QASummary(
        len(rows),
        fmean(scores or [0]),
        median(scores or [0]),
        tuple(bins[number] for number in range(FULL_MARKS // BIN_WIDTH)),
        dict(Counter(row.exam_type for row in rows).most_common()),
        tuple(count for count in counts if not count.rule.startswith("critical.")),
        tuple(count for count in counts if count.rule.startswith("critical.")),
        _trend(rows),
        {reader: _trend(own) for reader, own in by_reader.items()},
        _timeliness(rows, deadlines),
        *(
            {name: one for name, own in by.items() if (one := _timeliness(own, deadlines))}
            for by in (by_class, by_reader)
        ),
    )


def rule_title(rule: str, guidelines: Guidelines | None = None) -> Message:
    """Return a rule's name for people, such as "Arithmetic: RVSP"."""
    family, _, subject = rule.partition(".")
    title = (guidelines or Guidelines.load()).checklist.title(subject) if family == "missing" else title_of(subject)
    return Message.joined(filter(None, (_FAMILIES.get(family, family), title)), ": ")


def quarter_of(date: str) -> str:
    found = re.match(r"(\d{4})-(0[1-9]|1[0-2])", date)
    return f"{found[1]} Q{(int(found[2]) + 2) // 3}" if found else ""


def _trend(rows: list[ScoreRow]) -> tuple[TrendPoint, ...]:
    months = defaultdict(list)
    for row in rows:
        months[row.date[:7]].append(row.quality)
    scores: dict[str, list[int]] = defaultdict(list)
    for month, found in months.items():
        scores[quarter_of(month)] += found
    ordered = sorted(scores, key=lambda quarter: (not quarter, quarter))
    return tuple(TrendPoint(quarter, len(scores[quarter]), fmean(scores[quarter])) for quarter in ordered)


def hours_to_sign(date: str, signed: str) -> float | None:
    """Return the hours from a study to its signature, in whole days if either lacks its time of day."""
    times = _times(date, signed)
    return (times[1] - times[0]).total_seconds() / 3600 if times else None


def is_late(row: ScoreRow, deadlines: Deadlines) -> bool:
    """Return whether a report was signed after the deadline for its class of patient, or is unsigned after it."""
    if not (times := _times(row.date, _signed_or_now(row))):
        return False
    start, end = times
    if row.patient_class != "outpatient":
        return end > start + timedelta(hours=deadlines.signed_within_hours)
    day = start.date() + _DAY
    while day.weekday() >= _SATURDAY or day in deadlines.holidays:
        day += _DAY
    return end > datetime.combine(day, time.max, start.tzinfo) + timedelta(hours=deadlines.outpatient_hours)


def late_reports(rows: Iterable[ScoreRow], deadlines: Deadlines) -> list[tuple[float, ScoreRow]]:
    """Return the reports that are late, each with its hours to sign or so far, slowest first."""
    late = ((hours_to_sign(row.date, _signed_or_now(row)) or 0, row) for row in rows if is_late(row, deadlines))
    return sorted(late, key=lambda pair: -pair[0])


def _grouped(rows: list[ScoreRow], column: str) -> dict[str, list[ScoreRow]]:
    """In alphabetical order, with the empty name last."""
    groups, names = defaultdict(list), one_spelling(getattr(row, column) for row in rows)
    for row in rows:
        groups[names[getattr(row, column)]].append(row)
    return {name: groups[name] for name in sorted(groups, key=lambda name: (not name, name.casefold()))}


def _timeliness(rows: list[ScoreRow], deadlines: Deadlines) -> Timeliness | None:
    rows = [row for row in rows if not row.is_unsigned or is_late(row, deadlines)]
    delays = [hours for row in rows if (hours := hours_to_sign(row.date, _signed_or_now(row))) is not None]
    if not delays:
        return None
    on_time = len(delays) - sum(is_late(row, deadlines) for row in rows)
    return Timeliness(len(delays), on_time, median(delays), deadlines.signed_within_hours, deadlines.guideline)


def _signed_or_now(row: ScoreRow) -> str:
    return datetime.now().astimezone().isoformat() if row.is_unsigned else row.signed


def _times(date: str, signed: str) -> tuple[datetime, datetime] | None:
    length = None if min(len(date), len(signed)) > len("2024-01-31") else len("2024-01-31")
    try:
        start, end = (datetime.fromisoformat(moment[:length]) for moment in (date, signed))
    except ValueError:
        return None
    if not (start.tzinfo and end.tzinfo):
        start, end = start.replace(tzinfo=None), end.replace(tzinfo=None)
    # Systems write the year 9999 for "not yet".
    return (start, end) if start <= end and end.year < datetime.max.year else None
