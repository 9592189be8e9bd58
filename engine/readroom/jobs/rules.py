"""The interface between a job and whatever keeps or shows its work."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.echo.guidelines import Guidelines
from readroom.errors import Message
from readroom.intake.inputs import Input
from readroom.job import Job, Progress
from readroom.review import Change, Review
from readroom.study import Study
from readroom.workstation import Readroom

Work = WorkingReport | Document
Pixels = Sequence[NDArray[np.uint8]]


@dataclass(frozen=True)
class Decision:
    """What a person made of a flag."""

    accepted: bool
    reason: str
    time: datetime
    account: str
    """The login that it was made under."""
    reviewer: str = ""
    """The name that the person gave, if any."""


@dataclass(frozen=True)
class Case:
    """One study or text, with what has been made of it."""

    source: Input
    work: Work | None = None
    """The report or annotations as they stand."""
    machine: Document | None = None
    """The model's annotations, before a person changed them."""
    review: Review | None = None
    """The signature on `work`, if it is signed as it stands."""
    audit: Audit | None = None
    decisions: dict[str, Decision] = field(default_factory=dict)
    """The decisions on the audit's flags, by `Flag.key`."""
    read_anyway: bool = False
    """Whether the user wants it read although the model would refuse it."""

    @property
    def addendum(self) -> str | None:
        """The reason for the open addendum, if one is."""
        return None

    @property
    def dismissed(self) -> dict[str, str]:
        """The reasons for dismissing flags, by `Flag.key`."""
        return {flag: decision.reason for flag, decision in self.decisions.items() if not decision.accepted}

    @property
    def accepted(self) -> set[str]:
        """The keys of the flags that a person has agreed with."""
        return {flag for flag, decision in self.decisions.items() if decision.accepted}


@dataclass(frozen=True)
class Summary:
    """What the worklist shows of a case, and finds it by."""

    open_count: int | None = None
    """How many flags await a decision, or how many of a draft's sentences are still to confirm."""
    quality: int | None = None
    confidence: float | None = None
    triage_score: float | None = None
    affirmed: tuple[str, ...] = ()
    """The names of the affirmed findings, most urgent first."""
    exam_type: str = ""
    reader: str = ""
    """Whose version of a text this is. Like `exam_type`, it stands in for the source's unless it is empty."""
    facts: tuple[tuple[str, float], ...] = ()
    """Named numbers that `Query.where` can test."""
    texts: tuple[str, ...] = ()
    """The words to search, besides those of the source."""


class JobRules(ABC):
    """One job's policy. It holds no state, so any thread may use it."""

    job: ClassVar[Job]
    source_type: ClassVar[type[Study | Document]]
    work_type: ClassVar[type[Work]]
    cases_per_step: ClassVar[int]
    """How many cases the model takes at once."""
    formats: ClassVar[Mapping[str, str]]
    """The titles of the formats that it exports, by name."""
    needs_reason: ClassVar[bool] = False
    """Whether signing issues a report. Changing one then needs a reason, and it stands until the next is signed."""

    @abstractmethod
    def run(self, readroom: Readroom, cases: Sequence[Case], progress: Progress, pixels: Pixels | None) -> list[Work]:
        """Have the model read the cases. `pixels` are those of the only case, if they are decoded already."""

    @abstractmethod
    def merge(self, case: Case, fresh: Work) -> Work:
        """Return the case's work once it has taken a fresh result. What a person did stays."""

    def reopened(self, case: Case, work: Work) -> Work:
        """Return signed or earlier work as it is when the case takes it up again."""
        return work

    @abstractmethod
    def is_edited(self, work: Work, fresh: Work) -> bool:
        """Return whether merged work holds anything of a person's, beyond the fresh result."""

    @abstractmethod
    def summarise(self, case: Case) -> Summary:
        """Sum up a case that has work."""

    @abstractmethod
    def changes(self, before: Case, after: Case) -> tuple[Change, ...]:
        """List how a case differs from its earlier self, in all that a signature binds."""

    @abstractmethod
    def to_json(self, case: Case) -> dict[str, object]:
        """Return the work in the shape that the job's own command prints."""

    @abstractmethod
    def blank(self, case: Case) -> Work:
        """Return work that no model has contributed to, for a person to start from."""

    def audit(self, work: Work, guidelines: Callable[[], Guidelines]) -> Audit | None:
        """Apply the guidelines to the work, if the job has any."""
        return None

    def is_outgrown(self, case: Case) -> bool:
        """Return whether the source holds more than the work was made from."""
        return False

    def obstacles(self, case: Case) -> list[Message]:
        """List what must be settled before the case can be signed."""
        return []

    def objections(self, case: Case) -> list[Message]:
        """List what speaks against signing, but may be overruled."""
        return []


def changed(before: Mapping[str, str], after: Mapping[str, str]) -> tuple[Change, ...]:
    """Compare two sets of named values. One that is missing counts as empty."""
    pairs = (Change(name, before.get(name, ""), after.get(name, "")) for name in {**before, **after})
    return tuple(pair for pair in pairs if pair.before != pair.after)
