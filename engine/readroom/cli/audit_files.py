"""What `readroom audit --out` writes."""

from pathlib import Path
from typing import Any

from readroom.cli.batch import refuse_to_replace
from readroom.echo.audit import Audit
from readroom.echo.guidelines import Guidelines
from readroom.echo.rows import flag_rows, measurement_rows, report_row, study_row
from readroom.echo.summary import ScoreRow, quarter_of
from readroom.errors import InputError
from readroom.handoff.masking import masked
from readroom.handoff.privacy import Pseudonyms
from readroom.handoff.qa_case import SummaryCase
from readroom.handoff.tables import to_csv
from readroom.intake.inputs import Failure
from readroom.review import Review
from readroom.saving import save_bytes

TABLES = ("reports.csv", "flags.csv", "measurements.csv", "studies.csv")


class AuditFiles:
    def __init__(self, folder: Path, overwrite: bool, identifiers: bool, shared: bool) -> None:
        """Refuses now what would fail after a long run."""
        self._folder, self._overwrite, self._shared = folder, overwrite, shared
        self._pseudonyms = None if identifiers else Pseudonyms.of_account()
        self._cases: list[SummaryCase] = []
        self._tables: dict[str, list[dict[str, Any]]] = {name: [] for name in TABLES}
        if folder.is_file():
            raise InputError("{path} is a file, and --out needs a folder.", code="invalid_option", path=folder)
        if not overwrite:
            refuse_to_replace([*(folder / name for name in TABLES), *sorted(folder.glob("summary*.pdf"))])

    def add(self, result: Audit | Failure) -> None:
        reports, flags, measurements, studies = self._tables.values()
        pseudonyms, identifiers = self._pseudonyms, self._pseudonyms is None
        if isinstance(result, Failure):
            # The cause, which the command has printed, names the file.
            unnamed = pseudonyms and {"id": pseudonyms.item(result.id), "error": "It could not be audited."}
            reports.append(unnamed or result.to_json())
            return
        key = result.details.get("patient_id"), result.details.get("date"), result.text
        result = masked(result) if pseudonyms else result
        self._cases.append(SummaryCase.of(result, pseudonyms, key))
        audit = pseudonyms.document(result, key) if pseudonyms else result
        reports.append(report_row(audit, identifiers=identifiers) | {"error": ""})
        flags += flag_rows(audit, identifiers=identifiers)
        measurements += measurement_rows(audit, identifiers)
        studies.append(study_row(audit, identifiers))

    def save(self, scores: list[ScoreRow], guidelines: Guidelines, review: Review | None) -> list[str]:
        """One summary of everything, and one for each quarter. Returns the files' names."""
        from readroom.handoff.qa_summary import summary_pdf

        files = {name: to_csv(rows) if rows else to_csv([["id"]]) for name, rows in self._tables.items()}
        for quarter in sorted({"", *(quarter_of(row.date) for row in scores)}):
            name = "-".join(["summary", *quarter.split()]) + ".pdf"
            files[name] = summary_pdf(scores, quarter, review, guidelines, cases=self._cases)
        for name, content in files.items():
            save_bytes(self._folder / name, content, self._overwrite, self._shared)
        return list(files)
