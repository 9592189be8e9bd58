"""A lab's review of its cases: which to draw, and what the reviewer records of each."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sized
from datetime import date, datetime
from typing import NamedTuple, Protocol, TypeVar

from readroom.echo.staff import person_of
from readroom.errors import InputError, Message

KEY = "review."
"""An answer is kept among a report's decisions, under this and its question's name."""


class Question(NamedTuple):
    title: Message
    answers: Mapping[str, Message] = {}
    """The titles of the answers, by name. A question with none takes free text."""


QUESTIONS = {
    "appropriate_use": Question(
        Message("Appropriate use"),
        {
            "appropriate": Message("Appropriate"),
            "may-be-appropriate": Message("May be appropriate"),
            "rarely-appropriate": Message("Rarely appropriate"),
        },
    ),
    "technical_quality": Question(
        Message("Technical quality"),
        {"good": Message("Good"), "adequate": Message("Adequate"), "poor": Message("Poor")},
    ),
    "correlation": Question(
        Message("Correlation with other tests"),
        {"agree": Message("They agree"), "disagree": Message("They disagree"), "none": Message("None was done")},
    ),
    "over_read": Question(
        Message("Differences from the over-read"),
        {"report": Message("The report stands"), "over-read": Message("The over-read stands")},
    ),
    "own_flags": Question(Message("Reviewer's flags")),
    "notes": Question(Message("Notes")),
    "action": Question(Message("Action taken")),
}
CORRECTABLE = {
    "patient_name": Question(Message("Patient's name")),
    "patient_id": Question(Message("Patient ID")),
    "sex": Question(Message("Sex"), {"female": Message("Female"), "male": Message("Male")}),
    "patient_class": Question(
        Message("Patient class"),
        {"inpatient": Message("Inpatient"), "outpatient": Message("Outpatient"), "emergency": Message("Emergency")},
    ),
    "accession": Question(Message("Accession number")),
    "exam_type": Question(Message("Exam")),
    "date": Question(Message("Study date")),
    "signed": Question(Message("Date of signing")),
    "reader": Question(Message("Reader")),
    "sonographer": Question(Message("Sonographer")),
}
"""The details of a report that a person may correct."""
DATED = ("date", "signed")
SAMPLED_BY = {"exam_type": Message("exam type"), "reader": Message("reader"), "sonographer": Message("sonographer")}
"""What a sample can take its number of reports for."""


class Candidate(Protocol):
    @property
    def key(self) -> int: ...
    @property
    def exam_type(self) -> str: ...
    @property
    def reader(self) -> str: ...
    @property
    def sonographer(self) -> str: ...


class Reasoned(Protocol):
    @property
    def reason(self) -> str: ...


AnyCandidate = TypeVar("AnyCandidate", bound=Candidate)


def checked_answers(answers: Mapping[str, str]) -> dict[str, str]:
    """Return answers by the keys that they are kept under, or raise `InputError`. An empty one withdraws the last."""
    _check(answers, QUESTIONS)
    return {KEY + name: answer.strip() for name, answer in answers.items()}


def checked_details(details: Mapping[str, str]) -> dict[str, str]:
    """Return corrected details as they are kept, or raise `InputError`."""
    _check(details, CORRECTABLE)
    tidied = {name: " ".join(value.split()) for name, value in details.items()}
    return {name: _moment(name, value) if value and name in DATED else value for name, value in tidied.items()}


def _moment(name: str, written: str) -> str:
    try:
        if len(written) <= len("2026-03-24"):
            return date.fromisoformat(written).isoformat()
        return datetime.fromisoformat(written).isoformat(timespec="seconds")
    except ValueError:
        raise InputError(
            "{detail} must be written as 2026-03-24 or 2026-03-24 09:10.",
            code="invalid_option",
            detail=CORRECTABLE[name].title,
        ) from None


def _check(answers: Mapping[str, str], questions: Mapping[str, Question]) -> None:
    for name, answer in answers.items():
        if name not in questions:
            raise InputError(
                "{name} is not one of {names}.", code="invalid_option", name=name, names=", ".join(questions)
            )
        title, allowed = questions[name]
        if answer and allowed and answer not in allowed:
            raise InputError(
                "{question} must be one of {answers}.",
                code="invalid_option",
                question=title,
                answers=", ".join(allowed),
            )


def answers_in(decisions: Mapping[str, Reasoned]) -> dict[str, str]:
    """Return the reviewer's answers by question, in the order in which they are asked."""
    return {name: decisions[KEY + name].reason for name in QUESTIONS if KEY + name in decisions}


def agrees(settled: str | None, differences: Sized | None) -> bool | None:
    """Return whether a report agrees with its over-read, or None if it has none or their differences are unsettled.

    `settled` is the answer to `over_read`, and `differences` holds the significant ones.
    """
    if differences is None:
        return None
    return settled == "report" if settled else None if len(differences) else True


def draw_sample(reports: Iterable[AnyCandidate], size: int, seed: bytes, per: str = "exam_type") -> list[AnyCandidate]:
    """Draw `size` reports at random for each exam type, reader or sonographer, and spread them over the other two.

    One seed always draws the same from the same reports, so nobody can draw again for kinder cases.
    """
    groups = defaultdict(list)
    for report in sorted(reports, key=lambda one: hashlib.sha256(b"%b %d" % (seed, one.key)).digest()):
        groups[person_of(getattr(report, per))].append(report)
    drawn: list[AnyCandidate] = []
    counts = {name: Counter[str]() for name in SAMPLED_BY if name != per}
    # The smallest group has the least choice, so it chooses first.
    for left in sorted(groups.values(), key=len):
        for _ in range(min(size, len(left))):
            chosen = min(left, key=lambda one: [count[person_of(getattr(one, name))] for name, count in counts.items()])
            left.remove(chosen)
            drawn.append(chosen)
            for name, count in counts.items():
                count[person_of(getattr(chosen, name))] += 1
    return drawn
