"""The rules of Draft."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from readroom.chest.checklist import Checklist, state_of
from readroom.chest.draft import Draft, confirmations_needed
from readroom.chest.observations import NO_FINDING, UNNAMED
from readroom.chest.qualifiers import Choice
from readroom.chest.signing_check import questions
from readroom.chest.working_report import WorkingReport
from readroom.chest.writer import blank_draft
from readroom.errors import Message
from readroom.handoff.formats import REPORT_FORMATS
from readroom.handoff.report import UNREAD_FILMS, has_unread_films
from readroom.job import Job, Progress
from readroom.jobs.rules import Case, JobRules, Pixels, Summary, Work, changed
from readroom.review import Change
from readroom.study import Film, Study
from readroom.workstation import Readroom

RESEARCH = "research"
FEATURE_TOLERANCE = 0.02

WITHDRAWN_STUDY = Message("A rejection note withdraws every film of the study.")


class ChestRules(JobRules):
    job, source_type, work_type = Job.DRAFT, Study, WorkingReport
    cases_per_step, needs_reason = 1, True
    formats = {name: one.title for name, one in REPORT_FORMATS.items()} | {RESEARCH: "JSON Lines for research"}

    def run(self, readroom: Readroom, cases: Sequence[Case], progress: Progress, pixels: Pixels | None) -> list[Work]:
        (case,) = cases
        draft = readroom.draft(_study(case), {}, pixels, anyway=case.read_anyway)
        choices = _standing_choices(_report(case.work), draft) if case.work else {}
        return [replace(WorkingReport.of(readroom.redraft(draft, choices) if choices else draft), choices=choices)]

    def merge(self, case: Case, fresh: Work) -> Work:
        if case.work is None:
            return deepcopy(fresh)
        report, fresh = _report(case.work), _report(fresh)
        if report.choices != fresh.choices or not _is_same_draft(report.draft, fresh.draft):
            report = deepcopy(report)
            report.take_draft(fresh.draft, fresh.choices)
        return report

    def reopened(self, case: Case, work: Work) -> Work:
        """What was put in stays on record, until a signature has answered for it."""
        report, now = deepcopy(_report(work)), case.work
        if case.review:
            report.intentions, report.indication_added = [], ""
        elif isinstance(now, WorkingReport):
            report.note(now.intentions)
        return report

    def blank(self, case: Case) -> Work:
        return WorkingReport.of(blank_draft(_study(case)))

    def is_edited(self, work: Work, fresh: Work) -> bool:
        return _report(work).is_edited

    def is_outgrown(self, case: Case) -> bool:
        return has_unread_films(_study(case), _report(case.work).draft)

    def obstacles(self, case: Case) -> list[Message]:
        report = _report(case.work)
        if is_withdrawn(case):
            return [WITHDRAWN_STUDY]
        if self.is_outgrown(case):
            return [Message(UNREAD_FILMS)]
        if report.unentered.strip():
            return [Message("The quick-entry line holds words that are not in the report. Enter or clear them.")]
        if count := confirmations_needed(report.open_fields()):
            return [Message("The report cannot be signed while it has sentences to confirm ({count}).", count=count)]
        return [] if any(text.strip() for text in report.sections.values()) else [Message("The report is empty.")]

    def objections(self, case: Case) -> list[Message]:
        return questions(_report(case.work), case.addendum or "")

    def summarise(self, case: Case) -> Summary:
        if is_withdrawn(case):
            return Summary()
        report = _report(case.work)
        triage, affirmed = report.draft.reading.triage, tuple(report.affirmed())
        if state_of(report.draft.observations, UNNAMED).is_positive and UNNAMED not in affirmed:
            affirmed += (UNNAMED,)
        return Summary(
            confirmations_needed(report.open_fields()),
            triage_score=triage.urgent if triage else None,
            affirmed=affirmed,
            texts=tuple(report.sections.values()),
        )

    def changes(self, before: Case, after: Case) -> tuple[Change, ...]:
        was, now = _study(before).films, _study(after).films
        pictures = () if _are_alike(was, now) else (Change("images", _described(was), _described(now)),)
        return changed(_signed_for(before), _signed_for(after)) + pictures

    def to_json(self, case: Case) -> dict[str, object]:
        report = _report(case.work)
        return {
            **report.draft.to_json(),
            **report.sections,
            "to_confirm": [vars(one) for one in report.open_fields()],
            "warnings": [UNREAD_FILMS] * self.is_outgrown(case) + list(report.draft.warnings),
        }


def _study(case: Case) -> Study:
    assert isinstance(case.source, Study)
    return case.source


def _report(work: Work | None) -> WorkingReport:
    assert isinstance(work, WorkingReport)
    return work


def _signed_for(case: Case) -> dict[str, str]:
    study = _study(case)
    return {"indication": study.indication, **_report(case.work).sections, **study_details(study)}


def is_withdrawn(case: Case) -> bool:
    """Return whether rejection notes have withdrawn all of a study's films, so that its draft is of nothing."""
    study = case.source
    return (
        isinstance(study, Study)
        and bool(study.rejected)
        and all(one.instance_uid in study.rejected for one in study.films)
    )


def study_details(study: Study) -> dict[str, str]:
    """Return the details of the patient and the examination that a report is filed under, by name."""
    who = study.identity
    named = {name: getattr(who, name) for name in ("patient_id", "patient_name", "birth_date", "sex", "date", "time")}
    age = "" if who.age_years is None else str(who.age_years)
    referrer = who.tags.get("ReferringPhysicianName", "")
    return named | {"age": age, "accession": ", ".join(who.accessions), "referrer": referrer}


def _are_alike(films: Sequence[Film], others: Sequence[Film]) -> bool:
    """A film keeps its place when its file moves. One from a workspace of version 1 may have no digest."""
    return len(films) == len(others) and all(
        (one.instance_uid, one.inverted) == (other.instance_uid, other.inverted)
        and len({one.digest, other.digest} - {""}) <= 1
        for one, other in zip(films, others, strict=True)
    )


def _described(films: Sequence[Film]) -> str:
    """Exports quote this, so it names no file."""
    return ", ".join(f"{film.view_position or 'image'}{' (inverted)' * film.inverted}" for film in films)


def _standing_choices(report: WorkingReport, fresh: Draft) -> dict[str, Choice]:
    """An all-clear or a denial that agreed with one reading must not silence what another one finds."""
    proposed = fresh.reading.proposed
    if _is_same_reading(report.draft, fresh):
        return dict(report.choices)

    def is_overtaken(name: str) -> bool:
        earlier = (report.draft.observations, report.draft.reading.proposed)
        return state_of(proposed, name).is_positive and not any(state_of(one, name).is_positive for one in earlier)

    return {
        name: choice
        for name, choice in report.choices.items()
        if name not in (NO_FINDING, UNNAMED) and not is_overtaken(name)
    }


def _is_same_draft(one: Draft, other: Draft) -> bool:
    return _is_same_reading(one, other) and _in_words(one) == _in_words(other)


def _is_same_reading(one: Draft, other: Draft) -> bool:
    """Numbers differ in their last digits between runs. Other films can give the same words, so features count too."""
    first, second = one.reading.features, other.reading.features
    is_close = first.shape == second.shape and np.allclose(first, second, FEATURE_TOLERANCE, FEATURE_TOLERANCE)
    return is_close and _in_words(one).reading == _in_words(other).reading


def _in_words(draft: Draft) -> Draft:
    def states(checklist: Checklist) -> Checklist:
        return {name: replace(observation, probability=0) for name, observation in checklist.items()}

    reading = replace(draft.reading, proposed=states(draft.reading.proposed))
    return replace(draft, reading=reading, observations=states(draft.observations))
