"""The text of a DICOM structured report or encapsulated PDF."""

import re
from collections.abc import Iterator

from pydicom import Dataset, uid
from pydicom.dataelem import RawDataElement

from readroom.document import Document
from readroom.errors import InputError
from readroom.intake.details import tidy_details
from readroom.intake.dicom import meaning, person, text
from readroom.intake.inputs import Notify
from readroom.intake.pdf import pdf_text
from readroom.intake.text import plain_document

_UNDEFINED_LENGTH = 0xFFFFFFFF
_QUALIFIERS = ("HAS OBS CONTEXT", "HAS ACQ CONTEXT", "HAS CONCEPT MOD")
_PROSE_NAMES = re.compile(r"finding|impression|conclusion|comment|text|report|summary|history|recommendation", re.I)
_UNITS = {"mm[Hg]": "mmHg", "1": ""}


def holds_report(kind: uid.UID) -> bool:
    is_structured = kind.name.endswith("SR Storage") and "Dose" not in kind.name
    return is_structured or kind == uid.EncapsulatedPDFStorage


def read_report(id: str, tags: Dataset, notify: Notify) -> Document:
    content = tags.get_item("EncapsulatedDocument") or tags.get_item("ContentSequence")
    # pydicom reads a truncated sequence as a shorter one, which would pass for the whole report.
    if isinstance(content, RawDataElement) and len(content.value or b"") < content.length < _UNDEFINED_LENGTH:
        raise InputError("The report is cut short.")
    pdf = tags.get("EncapsulatedDocument")
    words = pdf_text(pdf, notify) if pdf else "\n".join(_lines(tags, "")).strip()
    verifier = (tags.get("VerifyingObserverSequence") or [Dataset()])[-1]
    details = {
        "reader": person(verifier, "VerifyingObserverName") or person(tags, "NameOfPhysiciansReadingStudy"),
        "sonographer": person(tags, "OperatorsName"),
        "date": text(tags, "StudyDate") + text(tags, "StudyTime") if tags.get("StudyDate") else "",
        "signed": text(verifier, "VerificationDateTime"),
        "exam_type": text(tags, "StudyDescription"),
        "sex": text(tags, "PatientSex"),
        "patient_id": text(tags, "PatientID"),
        "patient_name": person(tags, "PatientName"),
    }
    return plain_document(id, words, tidy_details([details], notify)[0] | {"format": "DICOM"})


def _lines(parent: Dataset, heading: str) -> Iterator[str]:
    for item in parent.get("ContentSequence") or ():
        if text(item, "RelationshipType") in _QUALIFIERS:
            continue
        name, site, kind = meaning(item, "ConceptNameCodeSequence"), _site(item), text(item, "ValueType")
        if kind == "CONTAINER":
            if inside := list(_lines(item, site or name)):
                yield from ("", f"{site or name}:", *inside) if site or name else inside
            continue
        if value := _value(item, kind):
            # "Finding" under the heading "Findings" says nothing more.
            repeats = name.casefold() in heading.casefold() or (heading and _PROSE_NAMES.fullmatch(name))
            label = site if repeats and kind != "NUM" else f"{site} {name}".strip()
            yield f"{label}: {value}" if label else value
        yield from _lines(item, heading)


def _site(item: Dataset) -> str:
    """Echo templates name the chamber or valve in a modifier of the section or measurement."""
    for child in item.get("ContentSequence") or ():
        if meaning(child, "ConceptNameCodeSequence").casefold() == "finding site":
            return meaning(child, "ConceptCodeSequence")
    return ""


def _value(item: Dataset, kind: str) -> str:
    if kind != "NUM":
        return text(item, "TextValue") or meaning(item, "ConceptCodeSequence")
    for measured in item.get("MeasuredValueSequence") or ():
        unit = "".join(text(code, "CodeValue") for code in measured.get("MeasurementUnitsCodeSequence") or ())
        return f"{text(measured, 'NumericValue')} {re.sub('{.*}', '', _UNITS.get(unit, unit))}".strip()
    return ""
