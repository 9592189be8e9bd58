"""The line that takes findings in shorthand."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from readroom.chest.checklist import Checklist
from readroom.chest.quick_entry import completions, read_entry
from readroom_desktop.study.wording import described, finding_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, show_if_any

LONGEST_LINE = 500
MOST_COMPLETIONS = 4


class QuickEntry(QLineEdit):
    """`preview` says what Enter would set, and what Tab would complete."""

    entered = Signal(dict)
    """Choices by finding."""
    undo_wanted = Signal()
    """The line is empty, so what it last entered is meant."""
    left = Signal()
    """Tab was pressed with nothing to complete, or Enter on an empty line."""
    escaped = Signal()
    """Esc was pressed on an empty line."""

    def __init__(self, checklist: Callable[[], Checklist]) -> None:
        super().__init__(placeholderText=tr("Add findings (F2), such as: sm L eff, RLL consol new"))
        self._checklist = checklist
        self.ranked: Sequence[str] = ()
        """Findings to complete to first."""
        self.preview = label(role="muted", wrap=True)
        self.preview.hide()
        self._offered: list[str] = []
        self.setAccessibleName(tr("Add findings"))
        self.setMaxLength(LONGEST_LINE)
        self.setAcceptDrops(False)
        self.textEdited.connect(self._offer)
        self.textChanged.connect(self._show_preview)
        self.returnPressed.connect(self._enter)

    def reset(self, text: str = "") -> None:
        self._offered = []
        self.setText(text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Tab and self._offered:
                self._offered = [*self._offered[1:], self._offered[0]]
                self.setText(self._offered[-1])
                return True
            if event.key() == Qt.Key.Key_Tab:
                self.left.emit()
                return True
            if event.matches(QKeySequence.StandardKey.Undo) and not self.text():
                self.undo_wanted.emit()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.reset() if self.text() else self.escaped.emit()
                return True
        return super().event(event)

    def _offer(self, text: str) -> None:
        self._offered = completions(text, self.ranked)
        self._show_preview()

    def _show_preview(self) -> None:
        entry = read_entry(self.text(), self._checklist())
        parts = [described(name, choice) for name, choice in entry.choices.items()]
        if entry.elsewhere:
            advice = tr('{finding} is set in another place. Add "also" for a second one, or remove it first with "no".')
            parts.append(advice.format(finding=finding_title(entry.elsewhere[0])))
        elif entry.not_understood and self._offered:
            start = self.text().rfind(" ") + 1
            parts.append(
                tr("Tab: {words}").format(words=", ".join(one[start:] for one in self._offered[:MOST_COMPLETIONS]))
            )
        elif entry.not_understood:
            parts.append(tr("Not understood: {words}").format(words=", ".join(entry.not_understood)))
        show_if_any(self.preview, "  ·  ".join(parts))

    def _enter(self) -> None:
        """What was not understood stays in the line."""
        entry = read_entry(self.text(), self._checklist())
        if not self.text().strip():
            self.left.emit()
        self.reset(", ".join(entry.not_understood))
        if entry.choices:
            self.entered.emit(entry.choices)
        self._show_preview()
