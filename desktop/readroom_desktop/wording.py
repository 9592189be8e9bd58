"""The window's names for the workspace's values."""

from datetime import datetime

from readroom.api import Job, Row, Status
from readroom_desktop.translation import tr

JOB_TITLES = {Job.DRAFT: tr("Draft"), Job.AUDIT: tr("Audit"), Job.ANNOTATE: tr("Annotate")}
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


def describe(row: Row) -> str:
    """Enough to tell one item from another in a question."""
    return " · ".join(
        dict.fromkeys(filter(None, (row.title, row.patient_id, row.date[:10], STATUS_TITLES[row.status])))
    )
