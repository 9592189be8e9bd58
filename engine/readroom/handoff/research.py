"""A report for a research data set."""

import hashlib
from dataclasses import asdict
from typing import Any

from readroom.handoff.report import Report
from readroom.study import Identity

NOT_DEIDENTIFIED = (
    "Patient identifiers from tags and columns are left out. "
    "Free text and file names are not de-identified: check them before you share this."
)
OLDEST_AGE = 90


def research_record(report: Report, identified: bool = False) -> dict[str, Any]:
    """Without names, numbers and dates, unless `identified`. Ages from 90 up count as identifiers, and read 90."""
    who, review = report.identity, report.review
    record = {
        "id": report.id if who == Identity() else _pseudonym(report),
        "age_years": who.age_years and min(who.age_years, OLDEST_AGE),
        "sex": who.sex,
        "indication": report.indication,
        "findings": report.findings,
        "impression": report.impression,
        "to_confirm": [] if review else [asdict(field) for field in report.to_confirm],
        "status": report.standing.value,
        "machine_draft": review is None,
        "lacks_films": report.lacks_films,
        "reviewer": review.reviewer if review else "",
        "pack": report.pack,
    }
    if not identified:
        return record | {"notice": NOT_DEIDENTIFIED}
    identifiers = {name: value for name, value in vars(who).items() if name != "tags"}
    return record | identifiers | {"id": report.id, "reviewed": review.time.isoformat() if review else ""}


def _pseudonym(report: Report) -> str:
    """A DICOM study's id is its path, and archives name folders after the patient. This is the same on each export."""
    return hashlib.sha256(ascii((report.identity.study_uid or report.identity, report.id)).encode()).hexdigest()[:16]
