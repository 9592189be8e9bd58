"""The formats that a report can be handed on in. The slow libraries load when their format is first used."""

from collections.abc import Callable
from dataclasses import dataclass

from readroom.handoff.fhir import to_fhir
from readroom.handoff.filing import dicom_notices, matching_notices
from readroom.handoff.hl7 import to_hl7
from readroom.handoff.report import Report
from readroom.handoff.text import to_text


@dataclass(frozen=True)
class ReportFormat:
    title: str
    suffix: str
    """With its dot."""
    write: Callable[[Report], bytes]
    notices: Callable[[Report], list[str]] = lambda _: []
    """Sentences for whoever exports this report, on what the file could not hold or the receiver may not match."""


def _to_pdf(report: Report) -> bytes:
    from readroom.handoff.report_pdf import to_pdf

    return to_pdf(report)


def _pdf_notices(report: Report) -> list[str]:
    from readroom.handoff.fonts import font_notices

    return font_notices(to_text(report).decode())


def _to_dicom_pdf(report: Report) -> bytes:
    from readroom.handoff.dicom import to_encapsulated_pdf

    return to_encapsulated_pdf(report, _to_pdf(report))


def _to_dicom_sr(report: Report) -> bytes:
    from readroom.handoff.dicom import to_basic_text_sr

    return to_basic_text_sr(report)


REPORT_FORMATS = {
    "text": ReportFormat("Text", ".txt", to_text),
    "pdf": ReportFormat("PDF", ".pdf", _to_pdf, _pdf_notices),
    "dicom-pdf": ReportFormat(
        "DICOM encapsulated PDF", ".pdf.dcm", _to_dicom_pdf, lambda report: dicom_notices(report) + _pdf_notices(report)
    ),
    "dicom-sr": ReportFormat("DICOM structured report", ".sr.dcm", _to_dicom_sr, dicom_notices),
    "hl7": ReportFormat("HL7 v2 message", ".hl7", to_hl7, matching_notices),
    "fhir": ReportFormat("FHIR DiagnosticReport", ".json", to_fhir, matching_notices),
}
