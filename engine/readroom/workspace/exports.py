"""Stored work on its way out, in any format that its job has."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from readroom.chest.working_report import WorkingReport
from readroom.document import Document
from readroom.echo.case_review import KEY, QUESTIONS
from readroom.editing.adjudication import disagreements
from readroom.editing.agreement import known_patient
from readroom.editing.rerun import with_deletions
from readroom.errors import InputError, Message
from readroom.formats.writing import Export, FolderWriter
from readroom.handoff.formats import REPORT_FORMATS, save_reports
from readroom.handoff.masking import AnyDocument, masked, masked_words
from readroom.handoff.privacy import NOT_DEIDENTIFIED, Pseudonyms, research_record
from readroom.handoff.report import UNREAD_FILMS, ChestReport
from readroom.handoff.tables import to_csv
from readroom.intake.faults import about
from readroom.intake.inputs import Failure
from readroom.japanese.annotator import without_dates_from_details
from readroom.job import Job, Progress
from readroom.jobs import rules_of
from readroom.jobs.chest import RESEARCH, WITHDRAWN_STUDY, is_withdrawn
from readroom.jobs.echo import TABLES
from readroom.jobs.japanese import GOLD
from readroom.review import Review
from readroom.saving import check_free, save_bytes
from readroom.study import Study
from readroom.workspace.errors import DamagedItem
from readroom.workspace.origins import export_mark, patient_of
from readroom.workspace.records import Item

EXPORT_FORMATS = {job: rules_of(job).formats for job in Job}
"""Each job's formats, with their titles."""


@dataclass(frozen=True)
class Destination:
    """Where and how items are exported."""

    format: str
    folder: Path
    overwrite: bool = False
    identifiers: bool = False
    """Whether tables, research files and corpora keep their real ids and details. A report always names its patient."""
    shared: bool = False
    """Whether the files take their folder's permissions. If not, they are their owner's alone."""

    @property
    def is_for_research(self) -> bool:
        """Whether the format leaves identifiers out unless they are asked for."""
        return self.format not in REPORT_FORMATS


def report_of(item: Item) -> ChestReport:
    """Return an item's chest report as it may be handed on. A signed one stands until its addendum is signed."""
    item = item.as_signed()
    if not (isinstance(item.source, Study) and isinstance(item.work, WorkingReport)):
        raise InputError("{id} has no chest report.", code="wrong_input", id=item.row.id)
    if is_withdrawn(item):
        raise InputError(about(item.row.title, WITHDRAWN_STUDY), code="wrong_input")
    return ChestReport.of_stored(item.source, item.work, item.review)


def with_masked_notes(item: Item) -> Item:
    """Return an echo report whose quotations, reasons and case review do not give away its patient."""
    if not item.audit:
        return item
    chosen = {KEY + name for name, question in QUESTIONS.items() if question.answers}
    notes = {
        name: one if name in chosen else replace(one, reason=masked_words(one.reason, item.audit))
        for name, one in item.decisions.items()
    }
    return replace(item, decisions=notes, audit=masked(item.audit))


class Exporter:
    """One export. An item that cannot be written is named in the notes, and stops no other."""

    def __init__(self, to: Destination, pseudonyms: Pseudonyms) -> None:
        self._to, self._pseudonyms = to, pseudonyms
        self._notes: list[str] = []
        self.marks: dict[int, list[bytes]] = {}
        """The key of each exported item, with the marks by which its export will be known again."""

    def write(self, items: Iterable[Item], progress: Progress) -> Export:
        to, fitting = self._to, self._fitting(items)
        if to.format in REPORT_FORMATS:
            reports = list(map(report_of, fitting))
            paths, notes = save_reports(reports, to.format, to.folder, to.overwrite, to.shared, progress)
            return Export(paths, [*self._notes, *notes])
        is_table = to.format == RESEARCH or to.format in TABLES
        paths = self._write_table(fitting) if is_table else self._write_corpus(list(fitting), progress)
        return Export(paths, self._notes + [NOT_DEIDENTIFIED] * (not to.identifiers))

    def _fitting(self, items: Iterable[Item]) -> Iterator[Item]:
        format, passed_over, unreviewed, amending = self._to.format, 0, 0, 0
        for stored in items:
            item = stored.as_signed()
            if item.row.error_code == DamagedItem.CODE:
                self._notes.append(item.row.error)
            if is_void := is_withdrawn(item):
                self._notes.append(about(item.row.title, WITHDRAWN_STUDY))
            if is_void or not ((item.audit if format in TABLES else item.work) and format in item.rules.formats):
                passed_over += 1
                continue
            self.marks[item.key] = []
            unreviewed += item.review is None
            amending += bool(item.review and stored.changes)
            if item.has_unread_films:
                self._notes.append(about(item.row.title, Message(UNREAD_FILMS)))
            yield item
        if not (self.marks or passed_over):
            raise InputError("There is nothing to export: no item fits the choice.", code="nothing_to_export")
        if not self.marks:
            nothing = Message("None of these has a result that can be written as {format}.", format=format)
            raise InputError(Message.joined([nothing, *self._notes[:1]]), code="nothing_to_export")
        counted = (
            Message("Not reviewed: {count:,}.", count=unreviewed),
            Message(
                "Exported as signed, without later changes that no signed addendum holds yet: {count:,}.",
                count=amending,
            ),
            Message("Passed over, with no result in this format: {count:,}.", count=passed_over),
        )
        self._notes += (note for note in counted if note.arguments["count"])

    def _write_table(self, items: Iterable[Item]) -> list[Path]:
        to = self._to
        path = to.folder / ("reports.jsonl" if to.format == RESEARCH else to.format.replace("-", "."))
        if not to.overwrite:
            check_free([path])
        if to.format == RESEARCH:
            records = (research_record(report_of(item), to.identifiers, self._pseudonyms, item.key) for item in items)
            content = "".join(f"{json.dumps(record)}\n" for record in records).encode()
        else:
            items = items if to.identifiers else map(with_masked_notes, items)
            audits = ((self._as_it_may_leave(item.audit, item), item) for item in items if item.audit)
            content = to_csv(row for audit, item in audits for row in TABLES[to.format](audit, item, to.identifiers))
        save_bytes(path, content, to.overwrite, to.shared)
        return [path]

    def _write_corpus(self, items: list[Item], progress: Progress) -> list[Path]:
        documents = list(map(_with_its_standing, items))
        if self._to.identifiers:
            documents = list(map(_with_its_case, documents))
        else:
            documents = [masked(without_dates_from_details(document)) for document in documents]
        documents = [self._as_it_may_leave(*pair) for pair in zip(documents, items, strict=True)]
        writer = FolderWriter(self._to.format, self._to.folder, self._to.overwrite, self._to.shared)
        writer.check(documents)
        for done, result in enumerate(writer.write(documents)):
            if isinstance(result, Failure):
                self._notes.append(about(items[done].row.title, result.error))
                del self.marks[items[done].key]
            else:
                self.marks[items[done].key] += [export_mark(documents[done])]
            progress(done / len(documents))
        if not self.marks:
            raise InputError(self._notes[-1], code="nothing_to_export")
        self._notes += [*_on_versions(items), *_on_drafts(documents), *writer.summary()]
        return writer.paths

    def _as_it_may_leave(self, document: AnyDocument, item: Item) -> AnyDocument:
        if self._to.identifiers:
            return document
        if item.row.job == Job.ANNOTATE and item.row.reader not in _people_of(item):
            # A version that nobody has signed is named after the file or folder that it came in.
            version = {"reader": self._pseudonyms.version(item.row.reader)}
            document = replace(document, details=document.details | version)
        return self._pseudonyms.document(document, item.key)


def _people_of(item: Item) -> list[str]:
    stated = item.source.details if isinstance(item.source, Document) else {}
    return ["", GOLD, item.row.reviewer, stated.get("reviewer", ""), stated.get("reader", "")]


def _on_versions(items: Iterable[Item]) -> list[Message]:
    """Two annotators' versions and their gold one get unrelated pseudonyms, and would pass for three patients."""
    readers = defaultdict[str, defaultdict[str, set[str]]](lambda: defaultdict(set))
    for item in items:
        if item.row.job == Job.ANNOTATE and isinstance(item.source, Document):
            readers[item.source.text][known_patient(item.source)].add(item.row.reader)
    note = Message(
        "Texts that are in this export in more than one version: {count:,}. To export one, filter the list by reader.",
        count=sum(any(len(names | by.get("", set())) > 1 for names in by.values()) for by in readers.values()),
    )
    return [note] if note.arguments["count"] else []


def _on_drafts(documents: Iterable[Document]) -> list[Message]:
    count = sum(bool(disagreements(document)) for document in documents)
    note = Message("Gold texts that still hold both annotators' versions of a disagreement: {count:,}.", count=count)
    return [note] * bool(count)


def _with_its_case(text: Document) -> Document:
    """No corpus format has a field for the patient, so their ID is the case, as its pseudonym is otherwise."""
    id = text.details.get("patient_id")
    return replace(text, details={"case": id} | text.details) if id and patient_of(text) else text


def _signing_time(review: Review) -> str:
    return review.time.isoformat() if review.partial_time is None else review.partial_time


def _with_its_standing(item: Item) -> Document:
    """Return a text without what was dismissed, and with its status and signature among its details."""
    document, review = item.work, item.review
    if audit := item.audit:
        document = replace(
            audit,
            flags=audit.standing(item.dismissed),
            measurements=audit.standing_measurements(item.dismissed),
            quality=audit.quality_without(item.dismissed),
        )
    assert isinstance(document, Document)
    document = with_deletions(item.machine, document)
    standing = {
        "reader": item.row.reader,
        "status": str(item.row.status),
        "reviewer": review.reviewer if review else "",
        "reviewed_at": _signing_time(review) if review else "",
    }
    return replace(document, details={name: value for name, value in (document.details | standing).items() if value})
