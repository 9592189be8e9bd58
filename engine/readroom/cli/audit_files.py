"""What `readroom audit --out` writes."""

from pathlib import Path
from typing import Any

from readroom.api import (
    Audit,
    Failure,
    Guidelines,
    InputError,
    Review,
    ScoreRow,
    flag_rows,
    measurement_rows,
    qa_summary_pdf,
    quarter_of,
    report_row,
    save_bytes,
    to_csv,
)
from readroom.cli.batch import refuse_to_replace

TABLES = ("reports.csv", "flags.csv", "measurements.csv")


class AuditFiles:
    def __init__(self, folder: Path, overwrite: bool, identifiers: bool) -> None:
        """Refuses now what would fail after a long run."""
        self._folder, self._overwrite, self._identifiers = folder, overwrite, identifiers
        self._tables: dict[str, list[dict[str, Any]]] = {name: [] for name in TABLES}
        if folder.is_file():
            raise InputError(f"{folder} is a file, and --out needs a folder.")
        if not overwrite:
            refuse_to_replace([*(folder / name for name in TABLES), *sorted(folder.glob("summary*.pdf"))])

    def add(self, result: Audit | Failure) -> None:
        reports, flags, measurements = self._tables.values()
        if isinstance(result, Failure):
            reports.append(result.to_json())
            return
        reports.append(report_row(result, identifiers=self._identifiers) | {"error": ""})
        flags += flag_rows(result, identifiers=self._identifiers)
        measurements += measurement_rows(result, self._identifiers)

    def save(self, scores: list[ScoreRow], guidelines: Guidelines, review: Review | None) -> list[str]:
        """One summary of everything, and one for each quarter. Returns the files' names."""
        files = {name: to_csv(rows) if rows else to_csv([["id"]]) for name, rows in self._tables.items()}
        for quarter in sorted({"", *(quarter_of(row.date) for row in scores)}):
            name = "-".join(["summary", *quarter.split()]) + ".pdf"
            files[name] = qa_summary_pdf(scores, quarter, review, guidelines)
        for name, content in files.items():
            save_bytes(self._folder / name, content, self._overwrite)
        return list(files)
