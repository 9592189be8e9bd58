"""The form in which a person corrects a time's date, or a term's standard name and code."""

from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from readroom.document import Entity
from readroom.editing.operations import checked_normal, code_system
from readroom.errors import InputError
from readroom.japanese.terms import Dictionary, bundled_terms
from readroom.labels import TIME
from readroom_desktop.dialogs import Form
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, show_if_any
from readroom_desktop.wording import brief


class NormalForm(Form):
    """It stays open while what was typed cannot be used. Typing a name that is known fills in its code."""

    def __init__(self, parent: QWidget, entity: Entity, dictionary: Dictionary | None = None) -> None:
        super().__init__(parent, tr("Date or code"), tr("OK"))
        self._is_time, self._dictionary = entity.label == TIME, dictionary
        self._before = entity.normal
        self.normal: dict[str, str] = {}
        titles = {"name": tr("Standard name"), "code": tr("Code"), "system": tr("System")}
        self.fields, layout = dict[str, QLineEdit](), QFormLayout()
        for key, title in ({"date": tr("Date")} if self._is_time else titles).items():
            self.fields[key] = field = QLineEdit(entity.normal.get(key, ""))
            field.setObjectName(key)
            layout.addRow(title, field)
        self.problem = label(role="notice", wrap=True)
        hint = label(tr("Leave it empty if there is none."), "muted")
        self.lay_out(label(brief(entity.text), "section"), layout, hint, self.problem)
        self.problem.hide()
        self.setMinimumWidth(380)
        first = next(iter(self.fields.values()))
        first.setFocus()
        first.selectAll()
        if self._is_time:
            first.setPlaceholderText("YYYY-MM-DD")
        else:
            first.textEdited.connect(self._look_up)

    def suits(self, entity: Entity) -> bool:
        return (entity.label == TIME) == self._is_time

    def accept(self) -> None:
        if not (self._is_time or self.fields["code"].text()) and code_system(self.fields["name"].text()):
            self._move_to_code()
            return
        try:
            self.normal = checked_normal({key: field.text() for key, field in self.fields.items()})
        except InputError as error:
            show_if_any(self.problem, tr(error.message))
            self.resize(self.width(), self.heightForWidth(self.width()))
        else:
            super().accept()

    def _move_to_code(self) -> None:
        """The name has the focus, so a code is often typed there. The old name stays only with a finer code."""
        normal = checked_normal({"code": self.fields["name"].text()})
        if (old := self._before.get("code")) and normal["code"].startswith(old):
            normal["name"] = self._before.get("name", "")
        for key, field in self.fields.items():
            field.setText(normal.get(key, ""))
        self.fields["code"].setModified(True)
        show_if_any(self.problem, tr("That is a code, so it has moved to its own field. Check the name."))

    def _look_up(self, name: str) -> None:
        """The old name's code must not stay under a new name, unless the user has typed it."""
        lists = filter(None, (self._dictionary, bundled_terms("diseases"), bundled_terms("drugs")))
        term = next(filter(None, (one.look_up(name) for one in lists)), None)
        if not self.fields["code"].isModified():
            for key in ("code", "system"):
                self.fields[key].setText(term.normal.get(key, "") if term else "")
