"""What a workspace hands out."""

from dataclasses import asdict, dataclass, field, replace
from datetime import datetime
from enum import IntEnum, StrEnum
from typing import Any

from readroom.document import Document
from readroom.errors import Message
from readroom.job import Job
from readroom.jobs import rules_of
from readroom.jobs.rules import Case, JobRules
from readroom.jobs.rules import Decision as Decision
from readroom.jobs.rules import Work as Work
from readroom.review import Change


class Status(StrEnum):
    """How far an item has come. From `MACHINE` on, these are also the kinds of revision."""

    WAITING = "waiting"
    FAILED = "failed"
    MACHINE = "machine_draft"
    IMPORTED = "imported"
    EDITED = "edited"
    REVIEWED = "reviewed"
    AMENDED = "amended"


REVIEWED = (Status.REVIEWED, Status.AMENDED)


class Due(IntEnum):
    """What an item waits for."""

    NOTHING = 0
    MODEL = 1
    RULES = 2
    """The guidelines have changed since the graph was audited."""


@dataclass(frozen=True)
class Row:
    """An item as the worklist shows it."""

    key: int
    job: Job | None
    """None for a file that could not be read, and for an earlier chest report that is kept as a prior."""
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
    error: Message
    added: str
    changed: str
    revision: int | None
    reference: int | None
    signed_revision: int | None = None
    """The last signed revision, even if an addendum is open."""
    addendum: str | None = None
    """The reason for the open addendum, if one is."""
    error_code: str = ""
    read_anyway: bool = False
    issuer: str = ""
    """The authority that gave out `patient_id`."""
    priority: str = ""
    """The order's priority as DICOM gives it, such as `STAT`."""
    location: str = ""
    time: str = ""
    """The study's local time as HH:MM."""
    triage_score: float | None = None
    """How urgent the model thinks the study is, from 0 to 1."""
    affirmed: tuple[str, ...] = ()
    """The names of the findings that the report affirms, most urgent first."""

    @property
    def when(self) -> tuple[str, str]:
        """The day, and the time as HH:MM. An imported report's date can hold both."""
        day, _, time = self.date.partition("T")
        return day, self.time or time[:5]

    @property
    def is_locked(self) -> bool:
        """Whether the item is signed, with no addendum open."""
        return self.signed_revision is not None and self.addendum is None

    @property
    def title(self) -> str:
        return " ".join((self.patient_name or self.id).split())

    def to_json(self) -> dict[str, Any]:
        """Return the columns that have a value. `reviewer` is there only if the item is signed as it stands."""
        columns = {name: value for name, value in vars(self).items() if name not in ("due", "read_anyway")}
        if not self.is_locked:
            columns["last_signed_by"] = columns.pop("reviewer")
        return {name: value for name, value in columns.items() if value not in ("", (), None)}


@dataclass(frozen=True)
class Revision:
    """One version of an item's work."""

    key: int
    item: int
    job: Job
    kind: Status
    time: datetime
    account: str
    reviewer: str
    pack: str
    base: int | None
    uid: str = ""
    """A signed revision's lasting identity."""
    reason: str = ""
    """Why a signed addendum was made."""
    partial_time: str | None = None
    """As `Review.partial_time`."""


@dataclass(frozen=True)
class Step:
    """One line of the log."""

    item: int | None
    time: datetime
    account: str
    action: str
    detail: str


@dataclass(frozen=True)
class Item(Case):
    """One study or text in a workspace, with everything that has been made of it."""

    row: Row = field(kw_only=True)
    signed: Case | None = field(default=None, kw_only=True)
    """The item as it was last signed, even if an addendum is open."""

    @property
    def key(self) -> int:
        return self.row.key

    @property
    def rules(self) -> JobRules:
        """The rules of its job. An item that could not be read has none, and has no work either."""
        assert self.row.job
        return rules_of(self.row.job)

    @property
    def is_locked(self) -> bool:
        return self.row.is_locked

    @property
    def addendum(self) -> str | None:
        return self.row.addendum

    @property
    def changes(self) -> tuple[Change, ...]:
        """How it differs from what was last signed. A locked item differs only if an import has corrected a detail."""
        return self.rules.changes(self.signed, self) if self.signed else ()

    @property
    def has_unread_films(self) -> bool:
        return self.work is not None and self.rules.is_outgrown(self)

    def as_signed(self) -> "Item":
        """Return the item as exports must show it: an issued report stands until its addendum is signed."""
        if self.signed and self.rules.needs_reason:
            return replace(self, source=self.signed.source, work=self.signed.work, review=self.signed.review)
        return self

    def to_json(self) -> dict[str, Any]:
        """Return the row, over the result in the shape that `draft`, `audit` or `annotate` prints."""
        changes = {"changes": list(map(asdict, self.changes))} if self.changes else {}
        text = {"text": self.source.text} if isinstance(self.source, Document) else {}
        return (self.rules.to_json(self) if self.work else text) | self.row.to_json() | changes
