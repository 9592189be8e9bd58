"""Choosing the current report's reference: from the workspace, a file, or pasted text."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPlainTextEdit, QWidget

from readroom.document import Document
from readroom.errors import InputError
from readroom.formats.reading import is_annotated, read_annotated
from readroom.intake.files import read_inputs
from readroom.intake.inputs import Failure, Input
from readroom.intake.text import plain_document
from readroom.job import Job, Progress
from readroom.jobs.echo import REFERENCE
from readroom.workspace.records import Item, Row
from readroom.workspace.worklist import Keys, Query
from readroom.workstation import suggest_job
from readroom_desktop import dialogs
from readroom_desktop.forms.unfinished import PASTED, KeptForm
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, show_if_any
from readroom_desktop.worklist.columns import COLUMNS
from readroom_desktop.worklist.model import RowModel
from readroom_desktop.worklist.panel import TYPING_MS
from readroom_desktop.worklist.table import Table

PREVIEW_LENGTH = 5000
_COLUMNS_SHOWN = ("title", "patient_id", "date", "status", "quality", "exam_type", "reader")


class References:
    """Each choice is for the report that was on the page when it began."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        self._parent, self._session = parent, session

    def from_workspace(self) -> None:
        if entry := self._session.current:
            form = PickForm(self._parent, self._session, entry.item.row)
            if form.ask() and form.key:
                self._session.set_reference(form.key, of=entry.key)

    def from_file(self) -> None:
        if (entry := self._session.current) and (paths := dialogs.choose_files(self._parent)):
            self._add(entry.item.row, partial(_read, paths, entry.item.row.id, self._session.encoding))

    def from_text(self) -> None:
        session = self._session
        if (entry := session.current) and (form := PasteForm(self._parent).keeping(session, PASTED, entry.key)).ask():
            self._add(entry.item.row, partial(plain_document, "", form.reference))

    def _add(self, of: Row, read: Callable[[], Input]) -> None:
        session, name = self._session, tr("Reference for {name}").format(name=of.id)

        def work(_: Progress) -> int:
            text = _checked(read())
            # With the patient's ID, it is erased when the patient is.
            details = {"result_status": REFERENCE} | ({"patient_id": of.patient_id} if of.patient_id else {})
            imported = session.workspace.importer.add([replace(text, id=name, details=details)])
            if imported.new:
                session.workspace.worklist.note_reference(imported.keys[0])
            return imported.keys[0]

        def added(key: int) -> None:
            session.set_reference(key, of=of.key)
            session.refresh()

        session.run_task(Task(work, added, session.report_failure, tr("Reading the reference")))


def _checked(text: Input) -> Document:
    if isinstance(text, Failure):
        raise InputError(text.error, code=text.code)
    if not isinstance(text, Document) or suggest_job(text) != Job.AUDIT:
        raise InputError("A reference must be an echo report in English.", code="wrong_input")
    return text


def _read(paths: list[Path], id: str, encoding: str | None) -> Input:
    """Of several reports, the one with this id."""
    found: list[Input] = []
    for path in paths:
        found += (read_annotated if is_annotated(path) else read_inputs)([path], encoding)
    fitting = found if len(found) == 1 else [one for one in found if one.id == id]
    if len(fitting) != 1:
        raise InputError(
            "The reference must be the only report chosen, or the only one with the id {id}. Reports: {count:,}.",
            code="wrong_input",
            id=id,
            count=len(found),
        )
    return fitting[0]


class PasteForm(KeptForm):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tr("Paste a reference"), tr("Compare"))
        self.text = QPlainTextEdit(placeholderText=tr("Paste or type the reference report."), tabChangesFocus=True)
        self.text.setAccessibleName(tr("Reference"))
        self.text.textChanged.connect(lambda: self.go_ahead.setEnabled(bool(self.text.toPlainText().strip())))
        self.over_read = QCheckBox(tr("This is an over-read: what it does not restate is no difference"))
        self.text.setObjectName("text")
        self.over_read.setObjectName("over_read")
        self._fault = label(role="caution", wrap=True)
        self.lay_out(self.text, self.over_read, self._fault)
        self._fault.hide()
        self.go_ahead.setEnabled(False)
        self.text.setFocus()
        self.resize(680, 460)

    @property
    def reference(self) -> str:
        """An over-read is known by its first line."""
        return "Over-read\n" * self.over_read.isChecked() + self.text.toPlainText()

    def accept(self) -> None:
        """Stay open on a refusal, or what was typed would be lost."""
        try:
            _checked(plain_document("", self.reference))
        except InputError as error:
            show_if_any(self._fault, tr(error.message))
        else:
            super().accept()


class PickForm(dialogs.Form):
    def __init__(self, parent: QWidget, session: Session, of: Row) -> None:
        super().__init__(parent, tr("Choose a reference"), tr("Compare"))
        self.key: int | None = None
        self._session, self._of, self._is_open = session, of, True
        self.search = QLineEdit(of.patient_id, placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.setAccessibleName(tr("Search"))
        self.table, self.count = Table(RowModel(session)), label(role="muted")
        self.table.set_wide(True)
        self.table.horizontalHeader().setSortIndicatorShown(False)
        for place, one in enumerate(COLUMNS):
            self.table.setColumnHidden(place, one.order not in _COLUMNS_SHOWN)
        self.preview = QPlainTextEdit(readOnly=True)
        self.preview.setAccessibleName(tr("Reference"))
        self.preview.setMaximumHeight(170)
        typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        typing.timeout.connect(self._find)
        self.search.textChanged.connect(lambda: typing.start())
        self.table.chosen.connect(self._choose)
        self.table.entered.connect(self.go_ahead.click)
        self.finished.connect(self._close)
        self.lay_out(self.search, self.count, self.table, self.preview)
        self.search.setFocus()
        self.search.selectAll()
        self.resize(860, 580)
        self._choose(None)
        self._find()

    def _close(self) -> None:
        self._is_open = False

    def _find(self) -> None:
        def found(keys: Keys) -> None:
            if self._is_open:
                keys = keys[keys != self._of.key]
                self.table.show_keys(keys, None)
                self.count.setText(tr("Other echo reports: {count:,}").format(count=len(keys)))
                self._choose(int(keys[0]) if len(keys) == 1 else None)
                self.table.follow(self.key)

        query = Query(self.search.text(), Job.AUDIT, order="date", descending=True)
        self._session.read(partial(self._session.workspace.worklist.find, query), found)

    def _choose(self, key: int | None) -> None:
        def read(item: Item) -> None:
            if self._is_open and item.key == self.key and isinstance(item.source, Document):
                self.preview.setPlainText(item.source.text[:PREVIEW_LENGTH])

        self.key = key
        self.go_ahead.setEnabled(key is not None)
        self.preview.clear()
        if key:
            self._session.read(partial(self._session.workspace.items.get, key), read)
