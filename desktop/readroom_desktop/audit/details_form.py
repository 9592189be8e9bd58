"""The form that corrects whose report this is, its dates and who read it."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QCompleter, QFormLayout, QLineEdit, QWidget

from readroom.echo.case_review import CORRECTABLE, DATED, checked_details
from readroom.errors import InputError
from readroom.intake.dates import to_iso
from readroom.jobs.texts import document
from readroom.workspace.records import Item
from readroom_desktop import dialogs
from readroom_desktop.forms.unfinished import KeptForm
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, show_if_any

LONGEST_DETAIL = 200


class DetailsForm(KeptForm):
    """`names` holds the lab's readers and sonographers, so that one person is not spelled in two ways."""

    def __init__(self, parent: QWidget, item: Item, names: Mapping[str, list[str]]) -> None:
        super().__init__(parent, tr("Details of the report"), tr("Save"))
        self.fields: dict[str, QComboBox | QLineEdit] = {}
        self.fault, rows = label(role="caution", wrap=True), QFormLayout()
        for name, (title, answers) in CORRECTABLE.items():
            value = document(item.source).details.get(name, "")
            if answers:
                titles = {"": tr("Not recorded")} | {answer: tr(words) for answer, words in answers.items()}
                self.fields[name] = dialogs.choice(titles, value)
            else:
                self.fields[name] = line = QLineEdit(maxLength=LONGEST_DETAIL)
                if name in ("reader", "sonographer"):
                    line.setCompleter(known := QCompleter(names.get(name, []), line))
                    known.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
                    known.setFilterMode(Qt.MatchFlag.MatchContains)
                line.setText(value.replace("T", " ") if name in DATED else value)
                line.setPlaceholderText(tr("YYYY-MM-DD HH:MM") if name in DATED else "")
            self.fields[name].setAccessibleName(tr(title))
            self.fields[name].setObjectName(name)
            rows.addRow(tr(title), self.fields[name])
        self._before = self._given()
        note = tr("The report's text stays as it is. Each correction is logged, and opening the file again keeps it.")
        self.lay_out(rows, self.fault, label(note, "muted", True))
        self.fault.hide()
        self.setMinimumWidth(480)

    @property
    def changed(self) -> dict[str, str]:
        changed = {name: value for name, value in self._given().items() if value != self._before[name]}
        return changed | {name: to_iso(changed[name], None) or changed[name] for name in changed.keys() & DATED}

    def accept(self) -> None:
        try:
            checked_details(self.changed)
        except InputError as error:
            show_if_any(self.fault, tr(error.message))
        else:
            super().accept()

    def _given(self) -> dict[str, str]:
        return {
            name: field.currentData() if isinstance(field, QComboBox) else field.text()
            for name, field in self.fields.items()
        }
