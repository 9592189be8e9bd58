"""A report as a FHIR R4 DiagnosticReport that stands alone: it contains its patient, and points to no server."""

import base64
import json
import uuid
from datetime import datetime
from typing import Any

from readroom.handoff import codes
from readroom.handoff.characters import one_line
from readroom.handoff.filing import Name, filing_tags, patient_names
from readroom.handoff.markup import narrative
from readroom.handoff.report import TITLE, UNREAD_FILMS, Report
from readroom.handoff.text import to_text

_HL7_TABLE = "http://terminology.hl7.org/CodeSystem/v2-"
_REPRESENTATION = "http://hl7.org/fhir/StructureDefinition/iso21090-EN-representation"
_GENDERS = {"M": "male", "F": "female", "O": "other"}


def to_fhir(report: Report) -> bytes:
    tags = {name: one_line(value) for name, value in filing_tags(report.identity).items()}
    review, patient, uid = report.review, _patient(tags), tags.get("StudyInstanceUID")
    accession = _identifier("ACSN", tags.get("AccessionNumber"))
    impression = [section.text for section in report.sections if section.name == "impression"]
    marking = [report.status] * (review is None) + [UNREAD_FILMS] * report.lacks_films
    text = base64.b64encode(to_text(report)).decode()
    resource = {
        "resourceType": "DiagnosticReport",
        "id": str(uuid.uuid4()),
        "text": {"status": "additional", "div": narrative(report)},
        "contained": [patient and {"resourceType": "Patient", "id": "patient", **patient}],
        "identifier": [accession],
        "basedOn": [accession and {"type": "ServiceRequest", "identifier": accession}],
        "status": report.standing.value,
        "category": [_concept(f"{_HL7_TABLE}0074", "RAD")],
        "code": _concept("http://loinc.org", *codes.EXAMINATION) | {"text": TITLE},
        "subject": patient and {"reference": "#patient"},
        "effectiveDateTime": _iso(tags.get("StudyDate")),
        "issued": (review.time if review else datetime.now().astimezone()).isoformat(timespec="seconds"),
        "resultsInterpreter": [review and {"display": one_line(review.reviewer)}],
        "imagingStudy": [uid and {"identifier": {"system": "urn:dicom:uid", "value": f"urn:oid:{uid}"}}],
        # Many systems show the conclusion alone, so it carries the marking too.
        "conclusion": "\n".join(marking + impression),
        "presentedForm": [{"contentType": "text/plain; charset=utf-8", "data": text, "title": TITLE}],
    }
    return (json.dumps(_pruned(resource), ensure_ascii=False, indent=2) + "\n").encode()


def _patient(tags: dict[str, str]) -> Any:
    identifier = _identifier("MR", tags.get("PatientID"))
    patient = {
        "identifier": [identifier and identifier | {"assigner": {"display": tags.get("IssuerOfPatientID")}}],
        "name": [_name(group, name) for group, name in patient_names(tags).items()],
        "gender": _GENDERS.get(tags.get("PatientSex", "")),
        "birthDate": _iso(tags.get("PatientBirthDate")),
    }
    return _pruned(patient)


def _name(group: int, name: Name) -> dict[str, Any]:
    return {
        "extension": [{"url": _REPRESENTATION, "valueCode": ("ABC", "IDE", "SYL")[group]}],
        "family": name.family,
        "given": [name.given, name.middle],
        "prefix": [name.prefix],
        "suffix": [name.suffix],
    }


def _identifier(kind: str, value: str | None) -> dict[str, Any]:
    return {"type": _concept(f"{_HL7_TABLE}0203", kind), "value": value} if value else {}


def _concept(system: str, code: str, display: str = "") -> dict[str, Any]:
    return {"coding": [{"system": system, "code": code, "display": display}]}


def _iso(day: str | None) -> str | None:
    return day and f"{day[:4]}-{day[4:6]}-{day[6:]}"


def _pruned(value: Any) -> Any:
    """FHIR allows nothing empty."""
    if isinstance(value, dict):
        return {key: kept for key, item in value.items() if (kept := _pruned(item))}
    return list(filter(None, map(_pruned, value))) if isinstance(value, list) else value
