"""A report as an HL7 v2.5 ORU^R01 message."""

import secrets
from collections.abc import Iterator
from datetime import datetime

from readroom.handoff import codes
from readroom.handoff.characters import one_line
from readroom.handoff.filing import Name, filing_tags, patient_names
from readroom.handoff.report import Report, Standing

_STATUS = {Standing.PRELIMINARY: "P", Standing.FINAL: "F", Standing.AMENDED: "C"}
_ESCAPES = str.maketrans({"|": "\\F\\", "^": "\\S\\", "~": "\\R\\", "\\": "\\E\\", "&": "\\T\\", "\t": "\\X09\\"})
_NULL = '""'
_TIME = "%Y%m%d%H%M%S%z"


def to_hl7(report: Report) -> bytes:
    tags, now = filing_tags(report.identity), datetime.now().astimezone()
    header = {2: "^~\\&", 3: "Readroom", 7: now.strftime(_TIME), 9: "ORU^R01^ORU_R01", 10: secrets.token_hex(10)}
    segments = [
        # MSH-1 is the separator itself.
        _segment("MSH", header | {11: "P", 12: "2.5", 18: "UNICODE UTF-8"}, first=2),
        *([_patient(tags)] if tags.keys() & {"PatientID", "PatientName"} else []),
        _request(report, tags, now),
        *_observations(report),
    ]
    return "".join(segments).encode()


def _patient(tags: dict[str, str]) -> str:
    id, issuer = (_escaped(one_line(tags.get(name, ""))) for name in ("PatientID", "IssuerOfPatientID"))
    names = "~".join(_name(group, name) for group, name in patient_names(tags).items())
    fields = {1: "1", 3: f"{id}^^^{issuer}^MR" if id else _NULL, 5: names or "^^^^^^U"}
    return _segment("PID", fields | {7: tags.get("PatientBirthDate", ""), 8: tags.get("PatientSex", "")})


def _name(group: int, name: Name) -> str:
    parts = map(_escaped, (name.family, name.given, name.middle, name.suffix, name.prefix))
    return "^".join([*parts, "", "L", "AIP"[group]])


def _request(report: Report, tags: dict[str, str], now: datetime) -> str:
    accession, review = _escaped(one_line(tags.get("AccessionNumber", ""))), report.review
    return _segment(
        "OBR",
        {
            1: "1",
            3: accession,
            4: _coded(codes.EXAMINATION),
            7: tags["StudyDate"] + tags.get("StudyTime", "")[:6] if "StudyDate" in tags else "",
            18: accession,
            22: (review.time if review else now).strftime(_TIME),
            24: "RAD",
            25: _STATUS[report.standing],
            32: f"&{_escaped(one_line(review.reviewer))}" if review else "",
        },
    )


def _observations(report: Report) -> Iterator[str]:
    """One for each line, which is what most receivers expect. OBX-4 numbers the lines of a section."""
    blocks = {codes.COMMENT: report.comments}
    blocks |= {codes.SECTIONS[section.name]: section.text.split("\n") for section in report.sections}
    lines = ((code, place, line) for code, block in blocks.items() for place, line in enumerate(block, 1))
    for number, (code, place, line) in enumerate(lines, 1):
        fields = {1: str(number), 2: "TX", 3: _coded(code), 4: str(place), 5: _escaped(line)}
        yield _segment("OBX", fields | {11: _STATUS[report.standing]})


def _segment(name: str, fields: dict[int, str], first: int = 1) -> str:
    return "|".join([name, *(fields.get(number, "") for number in range(first, max(fields) + 1))]).rstrip("|") + "\r"


def _coded(code: tuple[str, str]) -> str:
    return "^".join([*code, "LN"])


def _escaped(text: str) -> str:
    # Two quotation marks alone would tell the receiver to delete the field.
    return "\\X2222\\" if text == _NULL else text.translate(_ESCAPES)
