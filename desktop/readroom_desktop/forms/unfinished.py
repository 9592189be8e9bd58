"""Forms whose typing outlasts a quit or a kill."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, Self

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QSpinBox, QTableWidget, QWidget

from readroom_desktop import dialogs
from readroom_desktop.session.open_items import AUTOSAVE_SECONDS
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label

CASE_REVIEW, DETAILS, PASTED, ADDENDUM, DISMISSALS = "case_review", "details", "reference", "addendum", "dismissals"
_OF_ITEMS = {
    CASE_REVIEW: tr("{name}: what you entered in Case review is not saved yet. Open that form to go on."),
    DETAILS: tr("{name}: what you entered in Details is not saved yet. Open that form to go on."),
    PASTED: tr("{name}: the reference that you pasted is not compared yet. Open that form to go on."),
    ADDENDUM: tr("{name}: you began the reason for an addendum. Press Ctrl+E to go on."),
}
_DISMISSING = tr("{name}: you began a reason to dismiss “{flag}” Press D on that flag to go on.")
Field = tuple[str, Any, Callable[[Any], object]]
"""A name, the present value, and what sets another."""


def reminders(session: Session) -> list[str]:
    """Return a sentence on each form that was left unfinished for the current item."""
    if not (opened := session.current):
        return []
    forms = session.unfinished(opened.key)
    flags = opened.item.audit.flags if opened.item.audit else ()
    return [sentence.format(name=opened.row.title) for form, sentence in _OF_ITEMS.items() if form in forms] + [
        _DISMISSING.format(name=opened.row.title, flag=tr(flag.message))
        for flag in flags
        if flag.key in forms.get(DISMISSALS, ())
    ]


def forget_unfinished(session: Session, item: int) -> None:
    for form in session.unfinished(item):
        session.keep_unfinished(item, form, None)


class KeptForm(dialogs.Form):
    """Saves its fields as they are changed, until it is accepted or discarded. Each needs an object name."""

    _start: Mapping[str, Any] | None = None

    def keeping(self, session: Session, name: str, item: int | None = None) -> Self:
        """Bring back what was left in this form, and keep what is typed from now on."""
        self._start, keep = self.values(), partial(session.keep_unfinished, item, name)
        self.set_values(session.unfinished(item).get(name, {}))
        if self._typed() and (layout := self.layout()):
            layout.setMenuBar(back := label(tr("This is as you left it, and is not saved yet."), "notice"))
            back.setContentsMargins(14, 6, 14, 6)
        saving = QTimer(self, interval=round(AUTOSAVE_SECONDS * 1000))
        saving.timeout.connect(lambda: keep(self._typed()))
        self.finished.connect(saving.stop)
        self.finished.connect(lambda: keep(None))
        saving.start()
        return self

    def values(self) -> dict[str, Any]:
        """Return the fields as JSON data."""
        return {name: value for name, value, _ in _fields(self)}

    def set_values(self, values: Mapping[str, Any]) -> None:
        """Set some of the fields that `values` names."""
        for name, _, put in list(_fields(self)):
            if name in values:
                put(values[name])
        # In a drop-down box, the rest of the sentence would choose an answer.
        for field in self.findChildren(QWidget):
            if field.objectName() in values and isinstance(field, QLineEdit | QPlainTextEdit):
                field.setFocus()

    def reject(self) -> None:
        if not self._typed() or dialogs.agrees(self, tr("Close this, and lose what you typed?"), tr("Discard")):
            super().reject()

    def _typed(self) -> dict[str, Any]:
        start = self._start or {}
        return {name: value for name, value in self.values().items() if value != start.get(name, value)}


def _fields(form: QWidget) -> Iterator[Field]:
    for field in form.findChildren(QWidget):
        if not ((name := field.objectName()) and field.isEnabledTo(form)) or name.startswith("qt_"):
            continue
        if isinstance(field, QLineEdit) and not field.isReadOnly():
            yield name, field.text(), field.setText
        elif isinstance(field, QPlainTextEdit) and not field.isReadOnly():
            yield name, field.toPlainText(), partial(_put_text, field)
        elif isinstance(field, QComboBox):
            yield name, field.currentData(), partial(_choose, field)
        elif isinstance(field, QCheckBox):
            yield name, field.isChecked(), field.setChecked
        elif isinstance(field, QSpinBox):
            yield name, field.value(), field.setValue
        elif isinstance(field, QTableWidget):
            yield from _cells(name, field)


def _cells(name: str, table: QTableWidget) -> Iterator[Field]:
    """A row is known by its fixed words, since rows can come and go between two starts."""
    text = Qt.ItemDataRole.EditRole
    for row in range(table.rowCount()):
        cells = [cell for column in range(table.columnCount()) if (cell := table.item(row, column))]
        fixed = [cell.text() for cell in cells if not cell.flags() & Qt.ItemFlag.ItemIsEditable]
        for cell in cells:
            key = "/".join([name, *fixed, str(cell.column())])
            if cell.flags() & Qt.ItemFlag.ItemIsEditable:
                yield key, cell.data(text), partial(cell.setData, text)
            elif cell.flags() & Qt.ItemFlag.ItemIsUserCheckable:
                yield key, cell.checkState().value, partial(cell.setData, Qt.ItemDataRole.CheckStateRole)


def _put_text(field: QPlainTextEdit, text: str) -> None:
    field.clear()
    field.insertPlainText(text)  # The cursor is then at the end.


def _choose(box: QComboBox, data: object) -> None:
    if (place := box.findData(data)) >= 0:
        box.setCurrentIndex(place)
