"""A report as a DICOM object in a new series of its study."""

import io
import re

import highdicom
from highdicom.sr import CodedConcept, ContainerContentItem, ContentItem, ContentSequence, TextContentItem
from pydicom import DataElement, Dataset, config, uid
from pydicom.datadict import dictionary_VR

from readroom import __version__
from readroom.handoff import codes
from readroom.handoff.characters import one_line
from readroom.handoff.filing import filing_tags
from readroom.handoff.report import TITLE, Report
from readroom.review import Review

# High, so that viewers list a report after the images.
_PDF_SERIES, _SR_SERIES = 901, 902
_TEXT_CONCEPTS = {
    "indication": CodedConcept("121060", "DCM", "History"),
    "findings": CodedConcept("121071", "DCM", "Finding"),
    "impression": CodedConcept("121073", "DCM", "Impression"),
}
_LONGEST_NAME_BYTES = 62


def to_encapsulated_pdf(report: Report, pdf: bytes) -> bytes:
    tags = _instance(report, uid.EncapsulatedPDFStorage, "DOC", _PDF_SERIES)
    tags.ConversionType = "WSD"
    tags.AcquisitionDateTime = None
    tags.BurnedInAnnotation = "YES"
    tags.DocumentTitle = f"{TITLE}. {report.status}"[:256]
    tags.ConceptNameCodeSequence = [_loinc(codes.DOCUMENT)]
    tags.MIMETypeOfEncapsulatedDocument = "application/pdf"
    tags.EncapsulatedDocument = pdf
    tags.EncapsulatedDocumentLength = len(pdf)
    return _file(tags)


def to_basic_text_sr(report: Report) -> bytes:
    tags = _instance(report, uid.BasicTextSRStorage, "SR", _SR_SERIES)
    tags.ReferencedPerformedProcedureStepSequence = []
    tags.PerformedProcedureCodeSequence = []
    tags.PreliminaryFlag = "FINAL" if report.review else "PRELIMINARY"
    tags.CompletionFlag = "COMPLETE" if report.review else "PARTIAL"
    if report.review:
        tags.VerifyingObserverSequence = [_verifier(report.review)]
    content = [_text(_loinc(codes.COMMENT), "\n".join(report.comments))]
    for section in report.sections:
        content.append(_container(codes.SECTIONS[section.name], [_text(_TEXT_CONCEPTS[section.name], section.text)]))
    tags.update(_container(codes.DOCUMENT, content, relationship=None))
    return _file(tags)


def _instance(report: Report, kind: uid.UID, modality: str, series: int) -> Dataset:
    tags = highdicom.SOPClass(
        study_instance_uid=_new_uid(),
        series_instance_uid=_new_uid(),
        series_number=series,
        sop_instance_uid=_new_uid(),
        sop_class_uid=kind,
        instance_number=1,
        modality=modality,
        manufacturer="Readroom",
        software_versions=__version__,
        transfer_syntax_uid=uid.ExplicitVRLittleEndian,
        specific_character_set="ISO_IR 192",
        series_description=f"Report, {report.standing}" if report.review else "PRELIMINARY machine draft, not reviewed",
    )
    # Both libraries would quote a malformed name or number in a warning, which puts patient data in logs.
    for keyword, value in filing_tags(report.identity).items():
        tags.add(DataElement(keyword, dictionary_VR(keyword), value, validation_mode=config.IGNORE))
    tags.VerificationFlag = "VERIFIED" if report.review else "UNVERIFIED"
    return tags


def _verifier(review: Review) -> Dataset:
    """The name is free text, so all of it goes in the family name, in the group for its script."""
    name = re.sub(r"[\\^=]", " ", one_line(review.reviewer)).encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    verifier = Dataset()
    verifier.VerifyingObserverName = f"={name}^" if max(name, default="") > "\u2e7f" else f"{name}^"
    verifier.VerifyingObserverIdentificationCodeSequence = []
    verifier.VerifyingOrganization = "Not recorded"
    verifier.VerificationDateTime = review.time.strftime("%Y%m%d%H%M%S%z")
    return verifier


def _container(code: tuple[str, str], content: list[ContentItem], relationship: str | None = "CONTAINS") -> ContentItem:
    container = ContainerContentItem(_loinc(code), is_content_continuous=False, relationship_type=relationship)
    container.ContentSequence = ContentSequence(content)
    return container


def _text(concept: CodedConcept, text: str) -> ContentItem:
    """Validators refuse a tab in DICOM text."""
    return TextContentItem(concept, text.replace("\n", "\r\n").replace("\t", " "), relationship_type="CONTAINS")


def _loinc(code: tuple[str, str]) -> CodedConcept:
    return CodedConcept(code[0], "LN", code[1])


def _new_uid() -> str:
    return uid.generate_uid(prefix=None)


def _file(tags: Dataset) -> bytes:
    file = io.BytesIO()
    tags.save_as(file, enforce_file_format=True)
    return file.getvalue()
