"""A DICOM structured report or encapsulated PDF, as text with its details.

An echo report (PS3.16 TID 5200 and 5300) says much in the modifiers of its items, so they are written out as words.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from pydicom import Dataset, uid
from pydicom.dataelem import RawDataElement

from readroom.document import Document
from readroom.errors import InputError
from readroom.intake.details import CHEST, subject_of, tidy_details
from readroom.intake.dicom import UNDEFINED_LENGTH, meaning, person, text
from readroom.intake.inputs import Notify
from readroom.intake.pdf import pdf_text
from readroom.intake.text import plain_document
from readroom.study import Identity

_CONTEXT = ("HAS OBS CONTEXT", "HAS ACQ CONTEXT", "HAS CONCEPT MOD")
_PROSE_NAMES = re.compile(r"finding|impression|conclusion|comment|text|report|summary|history|recommendation", re.I)
_NAMES_A_SITE = re.compile(r"ventric|atri[au]|aort|mitral|tricusp|pulmon|sept|cava|annul|\b[LR][VA]", re.I)
_UNITS = {"mm[Hg]": "mmHg", "1": "", "[in_i]": "in", "[lb_av]": "lb"}
_ECHO_CONTEXT_GROUPS = (240, 3207, 3627, 3703, 3716, *range(12200, 12244), 12300, 12301, 12305, 12307)
_WORDS = {
    ("SCT", "363698007"): "Finding Site",
    ("SCT", "260674002"): "Flow Direction",
    ("SCT", "263677008"): "Antegrade Flow",
    ("SCT", "312004007"): "Regurgitant Flow",
    ("SCT", "370129005"): "Measurement Method",
    ("SCT", "399264008"): "Image Mode",
    ("SCT", "272518008"): "Cardiac Cycle Point",
    ("SCT", "272517003"): "Respiratory Cycle Point",
    ("SCT", "246112005"): "Severity",
    ("SCT", "408729009"): "Finding Context",
    ("SCT", "410516002"): "Known absent",
    ("SCT", "410515003"): "Known present",
    ("LN", "18139-6"): "Stage",
    ("LN", "11726-7"): "Peak Velocity",
    ("LN", "18043-0"): "Left Ventricular Ejection Fraction",
    ("DCM", "121071"): "Finding",
    ("DCM", "121401"): "Derivation",
    ("DCM", "121404"): "Selection Status",
}
"""The words for codes that the context groups above lack, or word in more than one way."""
_SITE, _FLOW, _STAGE, _METHOD = "finding site", "flow direction", "stage", "measurement method"
_SYNONYMS = {"direction of flow": _FLOW, "phase": _STAGE, "procedure phase": _STAGE}
_BEFORE_NAME = (_FLOW, "cardiac cycle point", "respiratory cycle point")
_HANDED_DOWN = (_SITE, _STAGE, _METHOD, "image mode", *_BEFORE_NAME)
_SAYS_NOTHING = re.compile(r"antegrade.*|rest.*|baseline.*|(known )?present", re.I)
_STAGE_HEADINGS = {"peak cardiac stress state": "Peak stress", "cardiac stress state": "Stress"}


class _Line(NamedTuple):
    stage: str
    heading: str
    label: str
    value: str
    is_chosen: bool
    """Whether it is the value that stands for several beats."""


def holds_report(kind: uid.UID) -> bool:
    is_structured = kind.name.endswith("SR Storage") and "Dose" not in kind.name
    return is_structured or kind == uid.EncapsulatedPDFStorage


def check_whole(tags: Dataset) -> None:
    """Refuse a report that is cut short. pydicom reads a truncated sequence as a shorter one, which would pass."""
    content = tags.get_item("EncapsulatedDocument") or tags.get_item("ContentSequence")
    if isinstance(content, RawDataElement) and len(content.value or b"") < content.length < UNDEFINED_LENGTH:
        raise InputError("The report is cut short.", code="damaged_file")


def read_report(id: str, tags: Dataset, who: Identity, notify: Notify) -> Document:
    """Read the report in a file for which `holds_report` is true."""
    check_whole(tags)
    pdf = tags.get("EncapsulatedDocument")
    words = pdf_text(pdf, notify) if pdf else _laid_out(list(_lines(tags, "", _modifiers(tags))))
    verifier = (tags.get("VerifyingObserverSequence") or [Dataset()])[-1]
    title = meaning(tags, "ConceptNameCodeSequence")
    names = (title, text(tags, "StudyDescription"), meaning(tags, "ProcedureCodeSequence"))
    details = {
        "reader": person(verifier, "VerifyingObserverName") or person(tags, "NameOfPhysiciansReadingStudy"),
        "sonographer": person(tags, "OperatorsName"),
        "date": text(tags, "StudyDate") + text(tags, "StudyTime") if who.date else "",
        "signed": text(verifier, "VerificationDateTime"),
        "exam_type": text(tags, "StudyDescription"),
        "sex": who.sex,
        "age": "" if who.age_years is None else str(who.age_years),
        "patient_id": who.patient_id,
        "patient_name": who.patient_name,
        "other_names": who.tags.get("PatientName", "") * ("=" in who.tags.get("PatientName", "")),
        "birth_date": who.birth_date,
        "issuer": who.issuer,
        "accession": who.accession,
        "study_uid": who.study_uid,
        "subject": CHEST
        if text(tags, "Manufacturer") == "Readroom" and not _has_measurements(tags)
        else subject_of(" ".join([*names, _modifiers(tags).get("procedure reported", "")])),
        "result_status": _status(tags),
        "format": "DICOM",
    }
    return plain_document(id, words, tidy_details([details], notify)[0])


def _has_measurements(tags: Dataset) -> bool:
    return any(element.keyword == "MeasuredValueSequence" for element in tags.iterall())


def _status(tags: Dataset) -> str:
    if text(tags, "VerificationFlag") == "VERIFIED":
        return "final"
    return "cart" if _has_measurements(tags) else text(tags, "PreliminaryFlag").lower()


@cache
def _standard_words() -> dict[tuple[str, str], str]:
    """Each echo code's meaning in English. A cart may word a code in its own way, or in another language."""
    from pydicom.sr.codedict import CID_CONCEPTS, Collection  # Its tables are slow to import.
    from pydicom.sr.coding import snomed_mapping

    groups = (Collection(f"CID{number}") for number in reversed(_ECHO_CONTEXT_GROUPS) if number in CID_CONCEPTS)
    codes = (getattr(group, name) for group in groups for name in group.dir())
    words = {(code.scheme_designator, code.value): code.meaning for code in codes} | _WORDS
    older = snomed_mapping["SCT"]
    return words | {
        ("SRT", older[code]): word for (scheme, code), word in words.items() if scheme == "SCT" and code in older
    }


def _words(item: Dataset, keyword: str) -> str:
    codes = item.get(keyword) or ()
    known = (_standard_words().get((text(code, "CodingSchemeDesignator"), text(code, "CodeValue"))) for code in codes)
    return ", ".join(filter(None, (word or text(code, "CodeMeaning") for word, code in zip(known, codes, strict=True))))


def _is_modifier(parent: Dataset, item: Dataset) -> bool:
    is_coded_property = text(item, "ValueType") == "CODE" and text(parent, "ValueType") in ("CODE", "NUM", "TEXT")
    return is_coded_property or text(item, "RelationshipType") in _CONTEXT


def _modifiers(parent: Dataset) -> dict[str, str]:
    """What qualifies an item, by the modifier's name in lower case."""
    items = (
        item
        for item in parent.get("ContentSequence") or ()
        if _is_modifier(parent, item) and text(item, "RelationshipType") != "HAS OBS CONTEXT"
    )
    named = ((_words(item, "ConceptNameCodeSequence").casefold(), _value(item)) for item in items)
    return {_SYNONYMS.get(name, name): value for name, value in named if value}


def _lines(parent: Dataset, heading: str, inherited: Mapping[str, str]) -> Iterator[_Line]:
    for item in parent.get("ContentSequence") or ():
        if _is_modifier(parent, item):
            continue
        name, kind, own = _words(item, "ConceptNameCodeSequence"), text(item, "ValueType"), _modifiers(item)
        context = {role: value for role, value in {**inherited, **own}.items() if role in _HANDED_DOWN}
        if kind == "CONTAINER":
            is_grouping = name.casefold().endswith(("measurement group", "staged measurements"))
            yield from _lines(item, own.get(_SITE) or (heading if is_grouping else name or heading), context)
            continue
        if value := _value(item):
            said = {role: word for role, word in (context | own).items() if not _SAYS_NOTHING.fullmatch(word)}
            stage = said.pop(_STAGE, "")
            label, value = (
                (_measurement_label(name, said), value) if kind == "NUM" else _finding(name, value, heading, own)
            )
            is_chosen = "selection status" in own or own.get("derivation", "").casefold() == "mean"
            yield _Line(_STAGE_HEADINGS.get(stage.casefold(), stage), heading, label, value, is_chosen)
        yield from _lines(item, heading, context)


def _measurement_label(name: str, modifiers: Mapping[str, str]) -> str:
    site = "" if _NAMES_A_SITE.search(name) else modifiers.get(_SITE, "")
    mode = modifiers.get("image mode", "")
    notes = ", ".join(filter(None, (modifiers.get(_METHOD), mode if "tissue" in mode.casefold() else "")))
    divisor = "Index" if "measurement divisor" in modifiers and "index" not in name.casefold() else ""
    return " ".join(filter(None, (site, *map(modifiers.get, _BEFORE_NAME), name, divisor, notes and f"({notes})")))


def _finding(name: str, value: str, heading: str, modifiers: Mapping[str, str]) -> tuple[str, str]:
    """A label and a value. Whatever qualifies a finding is kept, since it may be what denies it."""
    # "Finding" under the heading "Findings" says nothing more.
    repeats = name.casefold() in heading.casefold() or _PROSE_NAMES.fullmatch(name)
    label = " ".join(filter(None, (modifiers.get(_SITE), "" if repeats else name)))
    words = (
        word.casefold()
        for role, word in modifiers.items()
        if role not in (*_HANDED_DOWN, "language of content item and descendants")
    )
    qualifiers = ", ".join(word.removeprefix("known ") for word in words if not _SAYS_NOTHING.fullmatch(word))
    return (f"{label} {value}".strip(), qualifiers) if qualifiers else (label, value)


def _value(item: Dataset) -> str:
    for measured in item.get("MeasuredValueSequence") or ():
        unit = "".join(text(code, "CodeValue") for code in measured.get("MeasurementUnitsCodeSequence") or ())
        return f"{text(measured, 'NumericValue')} {re.sub('{.*}', '', _UNITS.get(unit, unit))}".strip()
    return text(item, "TextValue") or _words(item, "ConceptCodeSequence")


def _laid_out(lines: Sequence[_Line]) -> str:
    """Each stage of a stress test comes last, under its own heading, so that no resting value falls under it."""
    chosen = {line[:3] for line in lines if line.is_chosen}
    stages: dict[str, list[_Line]] = defaultdict(list, {"": []})
    for line in lines:
        if line.is_chosen or line[:3] not in chosen:
            stages[line.stage].append(line)
    written: list[str] = []
    heading = ""
    for line in (line for staged in stages.values() for line in staged):
        if (line.stage or line.heading) != heading:
            heading = line.stage or line.heading
            written += ["", f"{heading}:"] if heading else [""]
        written.append(f"{line.label}: {line.value}" if line.label else line.value)
    return "\n".join(written).strip()
