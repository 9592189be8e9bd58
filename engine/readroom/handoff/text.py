"""A report as plain text."""

from readroom.handoff.report import TITLE, Report


def report_body(report: Report) -> str:
    """For pasting into the patient's record, which names the patient itself."""
    return _paragraphs(_status(report), *_sections(report))


def to_text(report: Report) -> bytes:
    particulars = "\n".join(f"{label}: {value}" for label, value in report.particulars.items())
    return _paragraphs(
        f"{TITLE.upper()}\n{_status(report)}", particulars, *_sections(report), report.provenance
    ).encode()


def _status(report: Report) -> str:
    return "\n".join([report.status, *report.cautions])


def _sections(report: Report) -> list[str]:
    return [f"{section.name.upper()}\n{section.text}" for section in report.sections]


def _paragraphs(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs)) + "\n"
