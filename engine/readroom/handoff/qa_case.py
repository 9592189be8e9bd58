"""An echo report as the quality summary lists it: its flags, and what a person made of each."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Self

from readroom.echo.audit import CRITICAL, Audit, Flag, set_aside_as
from readroom.echo.case_review import agrees
from readroom.echo.summary import ScoreRow
from readroom.handoff.privacy import Pseudonyms


class Verdict(StrEnum):
    ACCEPTED = "Accepted"
    DISMISSED = "Dismissed"
    UNDECIDED = "Not decided"


class CaseFlag(NamedTuple):
    flag: Flag
    verdict: Verdict
    reason: str
    is_repeated: bool = False
    """Whether it was also accepted on the same reader's later version of the report, where it counts."""

    @property
    def counts_against_reader(self) -> bool:
        return self.verdict == Verdict.ACCEPTED and self.flag.kind != CRITICAL and not self.is_repeated

    @property
    def is_open_omission(self) -> bool:
        return self.verdict == Verdict.UNDECIDED and self.flag.rule.startswith("missing.")


@dataclass(frozen=True)
class SummaryCase:
    """It keeps none of the report's text, so a year of them fits in memory."""

    label: str
    date: str
    """As it may be shown. The row's is exact."""
    row: ScoreRow
    reviewer: str
    flags: tuple[CaseFlag, ...]
    answers: Mapping[str, str] = field(default_factory=dict)
    """Those of the case review, by question."""
    differences: tuple[str, ...] | None = None
    """The significant ones from its over-read, if it has one."""
    decided_by: tuple[str, ...] = ()
    """The people who decided its flags or answered its review."""
    since: str = ""
    """`corrected` or `cancelled`, if this version no longer stands."""
    guidelines: str = ""

    @classmethod
    def of(
        cls,
        audit: Audit,
        pseudonyms: Pseudonyms | None,
        key: object = "",
        accepted: Mapping[str, str] | None = None,
        dismissed: Mapping[str, str] | None = None,
        reviewer: str = "",
    ) -> Self:
        """Make the case of an audit, named by its real id only if `pseudonyms` is None.

        `accepted` and `dismissed` hold the reasons for the decisions, by flag key.
        """
        decided = {key: (Verdict.ACCEPTED, reason) for key, reason in (accepted or {}).items()}
        dismissed = dismissed or {}
        for flag in set(audit.flags) - set(audit.standing(dismissed)):
            decided[flag.key] = (
                Verdict.DISMISSED,
                dismissed.get(flag.key, "The flag that it follows from is dismissed."),
            )
        shown = pseudonyms.document(audit, key) if pseudonyms else audit
        return cls(
            shown.id,
            shown.details.get("date", "").replace("T", " ")[:16],
            ScoreRow.of(audit, dismissed),
            reviewer,
            tuple(CaseFlag(flag, *decided.get(flag.key, (Verdict.UNDECIDED, ""))) for flag in audit.flags),
            since=set_aside_as(audit.details),
            guidelines=audit.guidelines,
        )

    @property
    def faults(self) -> int:
        """How many flags count against the reader: those that a person accepted, or raised on a line of their own."""
        own = filter(str.strip, self.answers.get("own_flags", "").splitlines())
        return sum(one.counts_against_reader for one in self.flags) + len(list(own))

    @property
    def agrees(self) -> bool | None:
        """Whether it agrees with its over-read. None if it has none, or nobody has settled their differences."""
        return agrees(self.answers.get("over_read"), self.differences)

    @property
    def is_critical(self) -> bool:
        return any(one.flag.kind == CRITICAL and one.verdict != Verdict.DISMISSED for one in self.flags)

    @property
    def is_worked_on(self) -> bool:
        """Whether a person has reviewed it, over-read it or decided any of its flags."""
        is_decided = any(one.verdict != Verdict.UNDECIDED for one in self.flags)
        return bool(self.reviewer or self.answers or is_decided or self.differences is not None)

    @property
    def is_notable(self) -> bool:
        """Whether a person has worked on it, or it has any flag but an omission."""
        return self.is_worked_on or not all(one.is_open_omission for one in self.flags)
