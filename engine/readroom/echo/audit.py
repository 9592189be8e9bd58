"""What an audit finds in one report, and a comparison between two."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from readroom.document import Document
from readroom.errors import Message

CONFLICT, IMPLAUSIBLE, CRITICAL, MISSING = FLAG_KINDS = ("conflict", "implausible", "critical", "missing")
TTE, TEE, STRESS = "TTE", "TEE", "stress"
REPORTED, NOT_WELL_SEEN, NOT_MENTIONED = "reported", "not well seen", "not mentioned"
FULL_MARKS = 100
NOT_COMMUNICATED = "critical_not_communicated"
RIGHT_AS_WRITTEN = Message("The report is right as written")
WITHDRAWN = "withdrawn"
"""The detail that says when a report's order was cancelled."""
REPLACED_BY = "replaced_by"
"""The detail that holds the key of the item with a later version of this report."""

Span = tuple[int, int]


def set_aside_as(details: Mapping[str, str]) -> str:
    """Return `corrected` or `cancelled` for a version of a report that no longer stands."""
    return "cancelled" if WITHDRAWN in details else "corrected" if REPLACED_BY in details else details.get("since", "")


def is_unsigned(details: Mapping[str, str]) -> bool:
    """Return whether a report is known to be still preliminary."""
    return details.get("result_status") == "preliminary" and not details.get("signed")


@dataclass(frozen=True)
class Measurement:
    """Today's value of a quantity, in that quantity's fixed unit. An open end is None."""

    quantity: str
    low: float | None
    high: float | None
    unit: str
    entity: str
    title: str = ""
    """The quantity's name for people."""
    band: str = ""
    """Where the guideline puts the value, such as "moderately reduced". Empty if it sets no limits."""
    made_by: str = ""
    """`person`, `model`, or `rule:` and the name of the rule that read it."""

    @property
    def value(self) -> str:
        return show_value(self.low, self.high, self.unit)

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class Finding:
    """Something that today's study found or ruled out, with its grade."""

    name: str
    grade: str
    entity: str
    title: str = ""
    uncertain: bool = False
    made_by: str = ""

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class Unread:
    """A number in a table whose label Readroom does not know. It counts for nothing until the lab names it."""

    label: str
    value: str
    span: Span

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"span": list(self.span)}


@dataclass(frozen=True)
class Element:
    """An item of the exam type's checklist."""

    name: str
    title: str
    status: str
    """`reported`, `not well seen` or `not mentioned`. Only the last raises a flag."""
    entities: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"entities": list(self.entities)}


@dataclass(frozen=True)
class Flag:
    """A prompt to look at part of a report, and the points that it costs."""

    kind: str
    rule: str
    """A check and its subject, such as `arithmetic.rvsp`."""
    message: str
    entities: tuple[str, ...] = ()
    guideline: str = ""
    points: int = 0
    spans: tuple[Span, ...] = ()
    """Where the flag's words are, including any that no entity covers."""
    words: tuple[str, ...] = ()
    facts: str = ""
    """The values and grades at fault, normalised."""

    @property
    def key(self) -> str:
        """Unique in a report, and the same in every audit that finds the same fault, whatever the entities' ids."""
        return f"{self.rule}:{self.facts}" if self.facts else self.rule

    def to_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "rule": self.rule,
            "message": self.message,
            "entities": list(self.entities),
            "guideline": self.guideline,
            "points": self.points,
            "key": self.key,
            "words": list(self.words),
            "spans": [list(span) for span in self.spans],
        }


@dataclass(frozen=True)
class Audit(Document):
    """An echo report's graph, with its measurements, findings, flags and score."""

    measurements: tuple[Measurement, ...] = ()
    findings: tuple[Finding, ...] = ()
    flags: tuple[Flag, ...] = ()
    quality: int = FULL_MARKS
    """100 less the flags' points."""
    exam_type: str = TTE
    guidelines: str = ""
    """The name and version of the limits that were applied."""
    checklist: tuple[Element, ...] = ()
    unread: tuple[Unread, ...] = ()

    def standing(self, dismissed: Collection[str]) -> tuple[Flag, ...]:
        """Return the flags that still count once those with these keys are dismissed.

        When no critical finding stands, neither does the flag for not communicating one.
        """
        flags = [flag for flag in self.flags if flag.key not in dismissed]
        is_critical = any(flag.kind == CRITICAL for flag in flags)
        return tuple(flag for flag in flags if is_critical or flag.rule != NOT_COMMUNICATED)

    def standing_measurements(self, dismissed: Mapping[str, str]) -> tuple[Measurement, ...]:
        """Return the measurements, less those that a dismissal shows to be misread. `dismissed` maps keys to reasons.

        Dismissing an implausible value does so unless the reason is that the report is right. Any other dismissal
        does so if its reason has the word "misread".
        """
        misread = {
            entity
            for flag in self.flags
            if (reason := dismissed.get(flag.key)) is not None
            if "misread" in reason.lower() or (flag.kind == IMPLAUSIBLE and reason != RIGHT_AS_WRITTEN)
            for entity in flag.entities
        }
        return tuple(measurement for measurement in self.measurements if measurement.entity not in misread)

    def sound_measurements(self, dismissed: Mapping[str, str]) -> tuple[Measurement, ...]:
        """Return the standing measurements, less any implausible one that nobody has said is right."""
        doubted = {flag.key: "" for flag in self.flags if flag.rule.startswith(f"{IMPLAUSIBLE}.")}
        return self.standing_measurements(doubted | dict(dismissed))

    def quality_without(self, dismissed: Collection[str]) -> int:
        """Return the quality once the flags with these keys are dismissed."""
        return (
            self.quality
            + sum(flag.points for flag in self.flags)
            - sum(flag.points for flag in self.standing(dismissed))
        )

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "measurements": [measurement.to_json() for measurement in self.measurements],
            "findings": [finding.to_json() for finding in self.findings],
            "flags": [flag.to_json() for flag in self.flags],
            "quality": self.quality,
            "exam_type": self.exam_type,
            "guidelines": self.guidelines,
            "checklist": [element.to_json() for element in self.checklist],
            "unread": [row.to_json() for row in self.unread],
        }


@dataclass(frozen=True)
class Difference:
    """One thing in which a report differs from its reference."""

    significant: bool
    message: str
    reference: tuple[str, ...] = ()
    """The ids of the entities that say it in the reference. Empty if the reference is silent."""
    candidate: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"reference": list(self.reference), "candidate": list(self.candidate)}


def show_value(low: float | None, high: float | None, unit: str) -> str:
    unit = unit if unit in ("", "%") else f" {unit}"
    if low is None or high is None:
        return f"under {high:g}{unit}" if low is None else f"over {low:g}{unit}"
    return f"{low:g}{unit}" if low == high else f"{low:g}{' to ' if low < 0 else '-'}{high:g}{unit}"
