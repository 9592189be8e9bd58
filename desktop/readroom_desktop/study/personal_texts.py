"""The radiologist's own snippets and normal template, and the dialog that edits them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from PySide6.QtCore import QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QPlainTextEdit, QTabWidget, QWidget

from readroom_desktop.forms.unfinished import KeptForm
from readroom_desktop.study.wording import SECTION_TITLES
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, column, label, panel, row, show_if_any

_WORDS = Qt.ItemDataRole.UserRole


@dataclass(frozen=True)
class PersonalTexts:
    snippets: dict[str, str] = field(default_factory=dict)
    """By abbreviation."""
    normal: dict[str, str] = field(default_factory=dict)
    """By section. It is empty until a template is written."""

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "PersonalTexts":
        return cls(dict(saved.get("snippets", {})), dict(saved.get("normal", {})))


class PersonalTextsDialog(KeptForm):
    def __init__(self, parent: QWidget, texts: PersonalTexts, on_template: bool) -> None:
        super().__init__(parent, tr("Snippets and normal template"), tr("Save"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(640, 420)
        self.normal = {name: _editor(title, texts.normal.get(name, "")) for name, title in SECTION_TITLES.items()}
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Snippets"))
        self.list.setFixedWidth(170)
        self.abbreviation = QLineEdit(placeholderText=".ett")
        self.abbreviation.setAccessibleName(tr("Abbreviation"))
        self.abbreviation.setValidator(QRegularExpressionValidator(QRegularExpression(r"[^\s\p{Z}]{0,40}"), self))
        self.words = _editor(tr("Text"), "")
        self.add, self.remove = button(tr("Add"), self._add), button(tr("Remove"), self._remove)
        self.problem = label(role="caution", wrap=True)
        self._tabs = QTabWidget(documentMode=True)
        self._tabs.tabBar().setDrawBase(False)
        self._tabs.tabBar().setProperty("role", "quiet")
        self._tabs.addTab(self._snippets_tab(), tr("Snippets"))
        self._tabs.addTab(self._template_tab(), tr("Normal template"))
        self._tabs.setCurrentIndex(int(on_template))
        self.lay_out(self._tabs, self.problem)
        self.problem.hide()
        self.list.currentRowChanged.connect(self._show_snippet)
        self.abbreviation.textEdited.connect(lambda text: self.list.currentItem().setText(text))
        self.words.textChanged.connect(lambda: self.list.currentItem().setData(_WORDS, self.words.toPlainText()))
        for abbreviation, words in texts.snippets.items() or [("", "")]:
            self._add(abbreviation, words)
        (self.normal["findings"] if on_template else self.abbreviation).setFocus()

    @property
    def texts(self) -> PersonalTexts:
        normal = {name: editor.toPlainText().strip() for name, editor in self.normal.items()}
        return PersonalTexts(dict(sorted(self._snippets())), normal if any(normal.values()) else {})

    def values(self) -> dict[str, Any]:
        normal = {name: editor.toPlainText() for name, editor in self.normal.items()}
        return normal | {"snippets": list(map(list, self._snippets()))}

    def set_values(self, values: Mapping[str, Any]) -> None:
        for name in self.normal.keys() & values.keys():
            self.normal[name].setPlainText(values[name])
        if "snippets" in values:
            saved = self.list.count()
            for abbreviation, words in values["snippets"] or [("", "")]:
                self._add(abbreviation, words)
            for _ in range(saved):
                self.list.takeItem(0)

    def accept(self) -> None:
        snippets = self._snippets()
        repeated = [name for name, uses in Counter(name for name, _ in snippets).items() if uses > 1]
        if not all(name and words for name, words in snippets):
            show_if_any(self.problem, tr("Each snippet needs both an abbreviation and a text."))
        elif repeated:
            show_if_any(self.problem, tr("Two snippets have the abbreviation {name}.").format(name=repeated[0]))
        else:
            super().accept()

    def _snippets_tab(self) -> QWidget:
        hint = tr("Type an abbreviation and a space in a report to insert its text. Choose one that is not a word.")
        form = column(label(tr("Abbreviation"), "section"), self.abbreviation, label(tr("Text"), "section"), self.words)
        return panel(
            column(label(hint, "muted", True), row(column(self.list, row(self.add, self.remove)), form), margin=6)
        )

    def _template_tab(self) -> QWidget:
        hint = label(tr("Your own wording for a normal study. Accept normal (F6) uses it."), "muted", True)
        parts = [
            part for name, editor in self.normal.items() for part in (label(SECTION_TITLES[name], "section"), editor)
        ]
        return panel(column(hint, *parts, margin=6))

    def _snippets(self) -> list[tuple[str, str]]:
        items = map(self.list.item, range(self.list.count()))
        return [pair for item in items if any(pair := (item.text(), item.data(_WORDS).strip()))]

    def _add(self, abbreviation: str = "", words: str = "") -> None:
        item = QListWidgetItem(abbreviation)
        item.setData(_WORDS, words)
        self.list.addItem(item)
        self.list.setCurrentItem(item)
        self.abbreviation.setFocus()

    def _remove(self) -> None:
        """The list keeps a blank snippet at least, so there is always one to type into."""
        place = self.list.currentRow()
        if self.list.count() == 1:
            self._add()
        self.list.takeItem(place)

    def _show_snippet(self) -> None:
        item = self.list.currentItem()
        self.abbreviation.setText(item.text())
        self.words.setPlainText(item.data(_WORDS))


def _editor(title: str, text: str) -> QPlainTextEdit:
    editor = QPlainTextEdit(text, tabChangesFocus=True)
    editor.setAccessibleName(title)
    return editor
