"""The patient and study that a report is filed under, from tags that real files often lack or malform."""

import re
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from readroom.handoff.characters import one_line
from readroom.handoff.report import Report
from readroom.study import Identity

# An archive matches on these, so they are copied even when they break the standard: a repair would misfile the report.
_IDENTIFIERS = ("StudyInstanceUID", "PatientID", "IssuerOfPatientID", "PatientName", "AccessionNumber", "StudyID")
_SHORT, _LONG = r"[^\\\x00-\x1f]{1,16}", r"[^\\\x00-\x1f]{1,64}"
_NAME_GROUP = r"(?![^=]{65})[^\\\x00-\x1f=^]*(\^[^\\\x00-\x1f=^]*){0,4}"
_NAME = rf"{_NAME_GROUP}(={_NAME_GROUP}){{0,2}}"
_VALID = {
    "StudyInstanceUID": r"(?!.{65})[0-2](\.(0|[1-9]\d*))+",
    "PatientID": _LONG,
    "IssuerOfPatientID": _LONG,
    "PatientName": _NAME,
    "AccessionNumber": _SHORT,
    "StudyID": _SHORT,
    "PatientBirthDate": r"\d{8}",
    "PatientSex": "[MFO]",
    "PatientAge": r"\d{3}[DWMY]",
    "StudyDate": r"\d{8}",
    "StudyTime": r"([01]\d|2[0-3])([0-5]\d([0-5]\d(\.\d{1,6})?)?)?",
    "StudyDescription": _LONG,
    "ReferringPhysicianName": _NAME,
}


class Name(NamedTuple):
    family: str
    given: str
    middle: str
    prefix: str
    suffix: str


def filing_tags(identity: Identity) -> dict[str, str]:
    """By DICOM keyword. A date, time, age or sex is put in the standard's form, or else left out."""
    tags = _stated(identity)
    repaired = tags | {
        "PatientBirthDate": _day(tags.get("PatientBirthDate", "")),
        "StudyDate": _day(tags.get("StudyDate", "")),
        "StudyTime": tags.get("StudyTime", "").replace(":", ""),
        "PatientAge": tags.get("PatientAge", "").upper().zfill(4),
        "PatientSex": identity.sex[:1].upper() or tags.get("PatientSex", "").upper(),
    }
    return {name: value for name, value in repaired.items() if name in _IDENTIFIERS or _is_valid(name, value)}


def patient_names(tags: dict[str, str]) -> dict[int, Name]:
    """The name's groups that are filled in: 0 is alphabetic, 1 ideographic and 2 phonetic."""
    groups = (f"{group}^^^^".split("^")[:5] for group in tags.get("PatientName", "").split("=")[:3])
    names = (Name(*map(one_line, parts)) for parts in groups)
    return {group: name for group, name in enumerate(names) if any(name)}


def matching_notices(report: Report) -> list[str]:
    tags = filing_tags(report.identity)
    words = {"PatientID": "patient ID", "AccessionNumber": "accession number"}
    lacking = " or ".join(word for name, word in words.items() if name not in tags)
    return [f"The study has no {lacking}, so the receiving system may need it matched by hand."] if lacking else []


def dicom_notices(report: Report) -> list[str]:
    stated, tags = _stated(report.identity), filing_tags(report.identity)
    notices = []
    if "StudyInstanceUID" not in tags:
        notices.append("The images name no DICOM study, so the report is a new study of its own.")
    if "PatientID" not in tags:
        notices.append("The images give no patient ID, so the report must be matched to its patient by hand.")
    if dropped := [name for name in stated if name not in tags]:
        notices.append(f"These tags are malformed in the images, and were left out: {', '.join(dropped)}.")
    if copied := [name for name, value in tags.items() if not _is_valid(name, value)]:
        notices.append(f"These tags are malformed in the images, and were copied as they are: {', '.join(copied)}.")
    return notices


def _stated(identity: Identity) -> dict[str, str]:
    """An identity that a program made may have no tags."""
    known = {
        "StudyInstanceUID": identity.study_uid,
        "PatientID": identity.patient_id,
        "PatientName": identity.patient_name,
        "AccessionNumber": identity.accession,
        "StudyDate": identity.date,
        "PatientBirthDate": identity.birth_date,
    }
    return {name: value for name, value in (known | identity.tags).items() if name in _VALID and value.strip()}


def _is_valid(name: str, value: str) -> bool:
    return bool(re.fullmatch(_VALID[name], value, re.ASCII))


def _day(written: str) -> str:
    with suppress(ValueError):
        return date.fromisoformat(re.sub("[-./]", "", written)).isoformat().replace("-", "")
    return ""
