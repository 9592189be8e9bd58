"""What an audit finds in one report, and a comparison between two."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from readroom.document import Document

CONFLICT, IMPLAUSIBLE, CRITICAL, MISSING = FLAG_KINDS = ("conflict", "implausible", "critical", "missing")
TTE, TEE, STRESS = EXAM_TYPES = ("TTE", "TEE", "stress")
REPORTED, NOT_WELL_SEEN, NOT_MENTIONED = "reported", "not well seen", "not mentioned"
FULL_MARKS = 100

Span = tuple[int, int]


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

    @property
    def value(self) -> str:
        return show_value(self.low, self.high, self.unit)

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


@dataclass(frozen=True)
class Finding:
    name: str
    grade: str
    entity: str
    title: str = ""
    uncertain: bool = False

    def to_json(self) -> dict[str, Any]:
        return dict(vars(self))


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
    measurements: tuple[Measurement, ...] = ()
    findings: tuple[Finding, ...] = ()
    flags: tuple[Flag, ...] = ()
    quality: int = FULL_MARKS
    """100 less the flags' points."""
    exam_type: str = TTE
    guidelines: str = ""
    """The name and version of the limits that were applied."""
    checklist: tuple[Element, ...] = ()

    def quality_without(self, dismissed: Collection[str]) -> int:
        """The quality once the flags with these keys are dismissed."""
        return self.quality + sum(flag.points for flag in self.flags if flag.key in dismissed)

    def to_json(self) -> dict[str, Any]:
        return super().to_json() | {
            "measurements": [measurement.to_json() for measurement in self.measurements],
            "findings": [finding.to_json() for finding in self.findings],
            "flags": [flag.to_json() for flag in self.flags],
            "quality": self.quality,
            "exam_type": self.exam_type,
            "guidelines": self.guidelines,
            "checklist": [element.to_json() for element in self.checklist],
        }


@dataclass(frozen=True)
class Difference:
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
