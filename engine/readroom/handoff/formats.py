"""The formats that a report can be handed on in. The slow libraries load when their format is first used."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from readroom.errors import InputError, Message, explain
from readroom.handoff.fhir import to_fhir
from readroom.handoff.filing import dicom_notices, matching_notices
from readroom.handoff.hl7 import to_hl7
from readroom.handoff.report import ChestReport
from readroom.handoff.text import to_text
from readroom.job import Progress, no_progress
from readroom.saving import FileStems, check_free, save_bytes


@dataclass(frozen=True)
class ReportFormat:
    """A file format for chest reports. `write` returns a report as the file's bytes."""

    title: str
    suffix: str
    """With its dot."""
    write: Callable[[ChestReport], bytes]
    notices: Callable[[ChestReport], list[Message]] = lambda _: []
    """Sentences for whoever exports this report, on what the file could not hold or the receiver may not match."""


def _to_pdf(report: ChestReport) -> bytes:
    from readroom.handoff.report_pdf import to_pdf

    return to_pdf(report)


def _pdf_notices(report: ChestReport) -> list[Message]:
    from readroom.handoff.pdf import font_notices

    return font_notices(to_text(report).decode())


def _to_dicom_pdf(report: ChestReport) -> bytes:
    from readroom.handoff.dicom import to_encapsulated_pdf

    return to_encapsulated_pdf(report, _to_pdf(report))


def _to_dicom_sr(report: ChestReport) -> bytes:
    from readroom.handoff.dicom import to_basic_text_sr

    return to_basic_text_sr(report)


REPORT_FORMATS = {
    "text": ReportFormat(Message("Text"), ".txt", to_text),
    "pdf": ReportFormat(Message("PDF"), ".pdf", _to_pdf, _pdf_notices),
    "dicom-pdf": ReportFormat(
        Message("DICOM encapsulated PDF"),
        ".pdf.dcm",
        _to_dicom_pdf,
        lambda report: dicom_notices(report) + _pdf_notices(report),
    ),
    "dicom-sr": ReportFormat(Message("DICOM structured report"), ".sr.dcm", _to_dicom_sr, dicom_notices),
    "hl7": ReportFormat(Message("HL7 v2 message"), ".hl7", to_hl7, matching_notices),
    "fhir": ReportFormat(Message("FHIR DiagnosticReport"), ".json", to_fhir, matching_notices),
}
"""The formats that a chest report can be written in, by their names on the command line."""


def save_reports(
    reports: Sequence[ChestReport],
    format: str,
    folder: Path,
    overwrite: bool = False,
    shared: bool = False,
    progress: Progress = no_progress,
) -> tuple[list[Path], list[Message]]:
    """Save each report under its `file_stem`, and return the paths and notices.

    If a file is in the way, none is saved. One that already holds its very report is passed over, if any is new.
    A report that the format cannot hold gets a notice, and stops no other.
    """
    chosen, stems = REPORT_FORMATS[format], FileStems()
    paths = [folder / (stems.take(report.file_stem) + chosen.suffix) for report in reports]
    files, saved, notices = dict(zip(paths, reports, strict=True)), [], []
    if not overwrite:
        there = {path for path, report in files.items() if path.is_file() and _holds(path, chosen, report)}
        if there and len(there) < len(files):
            notices.append(Message("Already in the folder, and left as they are: {count:,}.", count=len(there)))
            files = {path: report for path, report in files.items() if path not in there}
        check_free(files)
    for done, (path, report) in enumerate(files.items()):
        progress(done / len(files))
        try:
            content = chosen.write(report)
        except Exception as error:
            notices.append(Message("{name} was not written. {cause}", name=path.name, cause=explain(error)))
            continue
        save_bytes(path, content, overwrite, shared)
        saved.append(path)
        notices += chosen.notices(report)
    return saved, list(dict.fromkeys(notices))


def _holds(path: Path, format: ReportFormat, report: ChestReport) -> bool:
    with suppress(OSError, InputError):
        return path.read_bytes() == format.write(report)
    return False
