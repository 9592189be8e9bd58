"""Stored work on its way out, in any format that its job has."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.echo.audit import Audit
from readroom.echo.rows import Row, flag_rows, measurement_rows, report_row
from readroom.errors import InputError
from readroom.formats.catalogue import FORMATS
from readroom.formats.writing import Export, write_annotated
from readroom.handoff.formats import REPORT_FORMATS
from readroom.handoff.report import UNREAD_FILMS, Report
from readroom.handoff.research import NOT_DEIDENTIFIED, research_record
from readroom.handoff.tables import to_csv
from readroom.job import Job, Progress, no_progress
from readroom.saving import FileStems, check_free, save_bytes
from readroom.study import Study
from readroom.workspace.records import Item

RESEARCH = "research"
_TABLES: dict[str, Callable[[Audit, Item, bool], list[Row]]] = {
    "reports-csv": lambda audit, item, identifiers: [report_row(audit, item.dismissed, identifiers)],
    "flags-csv": lambda audit, item, identifiers: flag_rows(audit, item.dismissed, identifiers, item.accepted),
    "measurements-csv": lambda audit, _, identifiers: measurement_rows(audit, identifiers),
}
EXPORT_FORMATS = {
    Job.DRAFT: {name: one.title for name, one in REPORT_FORMATS.items()} | {RESEARCH: "JSON Lines for research"},
    Job.AUDIT: {name: f"CSV of {name.removesuffix('-csv')}" for name in _TABLES}
    | {name: one.title for name, one in FORMATS.items()},
    Job.ANNOTATE: {name: one.title for name, one in FORMATS.items() if name != "echograph"},
}
"""Each job's formats, with their titles."""


@dataclass(frozen=True)
class Destination:
    format: str
    folder: Path
    overwrite: bool = False
    identifiers: bool = False
    """Whether a table or research file names the patients. A report always does, and a corpus never."""

    @property
    def is_for_research(self) -> bool:
        return self.format == RESEARCH or self.format in _TABLES


def report_of(item: Item) -> Report:
    if not (isinstance(item.source, Study) and isinstance(item.work, WorkingReport)):
        raise InputError(f"{item.row.id} has no chest report.")
    return Report.of(item.source, item.work, item.review)


def export(items: Iterable[Item], to: Destination, progress: Progress = no_progress) -> tuple[list[int], Export]:
    """Returns the keys that were exported, the files, and what to know of them.

    Items with no result in this format are passed over. If a file is in the way, nothing is written.
    """
    taken: list[int] = []
    partial: list[str] = []
    passed_over = unreviewed = 0

    def fitting() -> Iterable[Item]:
        nonlocal passed_over, unreviewed
        for item in items:
            has_result = item.audit if to.format in _TABLES else item.work
            if item.row.job and has_result and to.format in EXPORT_FORMATS[item.row.job]:
                taken.append(item.key)
                unreviewed += item.review is None
                if item.has_unread_films:
                    partial.append(f"{item.row.title}: {UNREAD_FILMS}")
                yield item
            else:
                passed_over += 1
        if not (taken or passed_over):
            raise InputError("There is nothing to export: no item fits the choice.")
        if not taken:
            raise InputError(f"None of these has a result that can be written as {to.format}.")

    if to.format in REPORT_FORMATS:
        paths, notes = _write_reports(list(map(report_of, fitting())), to, progress)
    elif to.is_for_research:
        paths, notes = _write_table(fitting(), to)
    else:
        documents = [one for item in fitting() if isinstance(one := item.audit or item.work, Document)]
        paths, notes = write_annotated(documents, to.format, to.folder, to.overwrite, progress)
        notes.append(NOT_DEIDENTIFIED)
    counts = {"Not reviewed": unreviewed, "Passed over, with no result in this format": passed_over}
    return taken, Export(paths, partial + [f"{what}: {count:,}." for what, count in counts.items() if count] + notes)


def _write_reports(reports: list[Report], to: Destination, progress: Progress) -> Export:
    chosen, stems = REPORT_FORMATS[to.format], FileStems()
    paths = [to.folder / (stems.take(_name(report)) + chosen.suffix) for report in reports]
    if not to.overwrite:
        check_free(paths)
    for done, (path, report) in enumerate(zip(paths, reports, strict=True)):
        progress(done / len(paths))
        save_bytes(path, chosen.write(report), to.overwrite)
    return Export(paths, list(dict.fromkeys(notice for report in reports for notice in chosen.notices(report))))


def _name(report: Report) -> str:
    """A study's id will not do for DICOM: every CD has an IM0001."""
    who = report.identity
    return "-".join(filter(None, (who.patient_id, who.accession or who.date))) or report.id


def _write_table(items: Iterable[Item], to: Destination) -> Export:
    path = to.folder / ("reports.jsonl" if to.format == RESEARCH else to.format.replace("-", "."))
    if not to.overwrite:
        check_free([path])
    if to.format == RESEARCH:
        records = (research_record(report_of(item), to.identifiers) for item in items)
        content = "".join(f"{json.dumps(record)}\n" for record in records).encode()
    else:
        rows = (_TABLES[to.format](item.audit, item, to.identifiers) for item in items if item.audit)
        content = to_csv(row for of_item in rows for row in of_item)
    save_bytes(path, content, to.overwrite)
    return Export([path], [] if to.identifiers else [NOT_DEIDENTIFIED])
