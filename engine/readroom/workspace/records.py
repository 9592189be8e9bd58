"""What a workspace hands out."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.handoff.report import UNREAD_FILMS, has_unread_films
from readroom.intake.inputs import Input
from readroom.job import Job
from readroom.review import Review
from readroom.study import Study

Work = WorkingReport | Document


class Status(StrEnum):
    """Of an item. From `MACHINE` on, they are also the kinds of revision."""

    WAITING = "waiting"
    FAILED = "failed"
    MACHINE = "machine_draft"
    IMPORTED = "imported"
    EDITED = "edited"
    REVIEWED = "reviewed"
    AMENDED = "amended"


REVIEWED = (Status.REVIEWED, Status.AMENDED)


class Due(IntEnum):
    NOTHING = 0
    MODEL = 1
    RULES = 2
    """The guidelines have changed since the graph was audited."""


@dataclass(frozen=True)
class Row:
    """An item as the worklist shows it."""

    key: int
    job: Job | None
    """None for a file that could not be read."""
    status: Status
    due: Due
    quality: int | None
    """With dismissed flags' points given back."""
    confidence: float | None
    """Of the least confident annotation."""
    open_count: int | None
    """How many flags await a decision, or how many of a draft's sentences are still to confirm."""
    id: str
    patient_id: str
    patient_name: str
    birth_date: str
    accession: str
    date: str
    signed: str
    reader: str
    sonographer: str
    exam_type: str
    reviewer: str
    pack: str
    error: str
    added: str
    changed: str
    revision: int | None
    reference: int | None

    @property
    def title(self) -> str:
        return " ".join((self.patient_name or self.id).split())

    def to_json(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if value not in ("", None) and name != "due"}


@dataclass(frozen=True)
class Revision:
    key: int
    item: int
    job: Job
    kind: Status
    time: datetime
    account: str
    reviewer: str
    pack: str
    base: int | None

    @property
    def review(self) -> Review | None:
        if self.kind not in REVIEWED:
            return None
        return Review(self.reviewer, self.time.astimezone(), self.kind == Status.AMENDED)


@dataclass(frozen=True)
class Decision:
    """What a person made of a flag."""

    accepted: bool
    reason: str
    time: datetime
    account: str


@dataclass(frozen=True)
class Step:
    """One line of the log."""

    item: int | None
    time: datetime
    account: str
    action: str
    detail: str


@dataclass(frozen=True)
class Item:
    """One study or text, with everything that has been made of it."""

    row: Row
    source: Input
    work: Work | None = None
    """The report or annotations as they stand."""
    machine: Document | None = None
    """The model's annotations, before a person changed them."""
    review: Review | None = None
    audit: Audit | None = None
    decisions: dict[str, Decision] = field(default_factory=dict)
    """By `Flag.key`."""

    @property
    def key(self) -> int:
        return self.row.key

    @property
    def has_unread_films(self) -> bool:
        study, report = self.source, self.work
        return isinstance(study, Study) and isinstance(report, WorkingReport) and has_unread_films(study, report.draft)

    @property
    def dismissed(self) -> dict[str, str]:
        """The reasons, by `Flag.key`."""
        return {flag: decision.reason for flag, decision in self.decisions.items() if not decision.accepted}

    @property
    def accepted(self) -> set[str]:
        return {flag for flag, decision in self.decisions.items() if decision.accepted}

    def to_json(self) -> dict[str, Any]:
        """The row, over the result in the shape that `draft`, `audit` or `annotate` prints."""
        result, row = self.audit or self.work, self.row.to_json()
        if isinstance(result, WorkingReport):
            fields = {
                "to_confirm": [vars(one) for one in result.open_fields()],
                "warnings": [UNREAD_FILMS] * self.has_unread_films + list(result.draft.warnings),
            }
            return result.draft.to_json() | result.sections | fields | row
        decisions = {flag: vars(one) | {"time": one.time.isoformat()} for flag, one in self.decisions.items()}
        return (result.to_json() if result else {}) | row | ({"decisions": decisions} if self.audit else {})


def open_sentences(report: WorkingReport) -> int:
    """One sentence can be a field for several observations."""
    return len({(field.section, field.start) for field in report.open_fields()})
