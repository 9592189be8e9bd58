"""The window's names for the workspace's values, and its ways of putting them on one line."""

from datetime import datetime

from readroom.chest.scheme import chest_scheme
from readroom.editing.spans import on_one_line
from readroom.review import Review
from readroom.workspace.records import Revision, Row, Status
from readroom.workspace.worklist import Successors
from readroom_desktop.job_table import JOBS
from readroom_desktop.translation import tr

NOT_A_CHEST = "not_a_chest"
"""The code of the error with which the model refuses a study."""
JOB_SUBJECTS = {job: look.subject for job, look in JOBS.items()}
STATUS_TITLES = {
    Status.WAITING: tr("Waiting"),
    Status.FAILED: tr("Failed"),
    Status.MACHINE: tr("Machine draft"),
    Status.IMPORTED: tr("Imported"),
    Status.EDITED: tr("Edited"),
    Status.REVIEWED: tr("Reviewed"),
    Status.AMENDED: tr("Amended"),
}


def local_time(time: datetime | str) -> str:
    return f"{(datetime.fromisoformat(time) if isinstance(time, str) else time).astimezone():%Y-%m-%d %H:%M}"


def time_of(signed: Review | Revision) -> str:
    """Say when something was signed or saved, no more exactly than it is known."""
    return local_time(signed.time) if signed.partial_time is None else signed.partial_time or tr("an unknown date")


def study_time(row: Row) -> str:
    return f"{row.date[:10]} {row.time}".strip()


def status_title(row: Row) -> str:
    if row.addendum:
        return tr("Addendum")
    if row.status == Status.FAILED and row.error_code == NOT_A_CHEST:
        return tr("Not drafted")
    if row.job is None and row.status == Status.IMPORTED:
        return tr("Prior report")
    return JOBS[row.job].signed_title if row.job and row.status == Status.REVIEWED else STATUS_TITLES[row.status]


def finding_title(name: str) -> str:
    return tr(chest_scheme().finding(name).title)


def describe(row: Row) -> str:
    """Enough to tell one item from another in a question."""
    return dotted(*dict.fromkeys((row.title, row.patient_id, study_time(row), status_title(row))))


def dotted(*facts: object) -> str:
    """One line of those that are not empty."""
    return " · ".join(str(fact) for fact in facts if fact)


def brief(text: str, longest: int = 24) -> str:
    return on_one_line(text[:longest]) + "…" * (len(text) > longest)


def whose_films(successors: Successors) -> list[str]:
    """Warn if a study's films may be another patient's."""
    return [tr("The same films have also come under another patient. Check whose they are.")] * successors.is_disputed


def not_current(row: Row, successors: Successors) -> list[str]:
    """Say why a study may not be the one to report."""
    earlier = tr("This is an EARLIER study, of {day}. The patient's latest is of {later}.")
    sentences = {
        earlier.format(day=row.when[0], later=successors.later_day): successors.later_day,
        tr("A report on this study has already been imported."): successors.is_reported,
    }
    return [sentence for sentence, applies in sentences.items() if applies]
