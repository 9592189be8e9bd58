"""The line that takes findings in shorthand."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit

from readroom.chest.quick_entry import Entry, completions
from readroom_desktop.study.wording import described
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, restyle, show_if_any

MOST_COMPLETIONS = 4


class QuickEntry(QLineEdit):
    """`preview` says what Enter would set, and what Tab would complete."""

    entered = Signal()
    insisted = Signal()
    """Enter was pressed again on what was left in the line."""
    left = Signal()
    """Tab was pressed with nothing to complete, or Enter on an empty line."""
    escaped = Signal()
    """Esc was pressed. It clears nothing, so that no finding is lost on the way to the films."""

    def __init__(self, read: Callable[[str], Entry]) -> None:
        super().__init__(placeholderText=tr("Add findings (F2), such as: sm L eff, RLL consol new"))
        self._read = read
        self.ranked: Sequence[str] = ()
        """Findings to complete to first."""
        self.preview = label(role="muted", wrap=True)
        self.preview.hide()
        self._offered: list[str] = []
        self._is_left_over = False
        self.setAccessibleName(tr("Add findings"))
        self.setAcceptDrops(False)
        self.textEdited.connect(self._offer)
        self.textChanged.connect(self._show_preview)
        self.returnPressed.connect(self._enter)

    def reset(self, text: str = "") -> None:
        self._offered, self._is_left_over = [], False
        self.setText(text)

    def keep(self, text: str) -> None:
        """Hold what was not entered, or what undoing has brought back."""
        self.reset(text)
        self._is_left_over = bool(self._read(text).not_understood)
        self._show_preview()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() == Qt.Key.Key_Tab and self._offered:
                self._offered = [*self._offered[1:], self._offered[0]]
                self.setText(self._offered[-1])
                return True
            if event.key() == Qt.Key.Key_Tab:
                self.entered.emit()
                self.left.emit()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self.escaped.emit()
                return True
        return super().event(event)

    def _offer(self, text: str) -> None:
        """The preview follows, as for any change."""
        self._offered, self._is_left_over = completions(text, self.ranked), False

    def _show_preview(self) -> None:
        entry = self._read(self.text())
        parts = [described(name, choice) for name, choice in entry.choices.items()]
        parts += [f"“{sentence}”" for sentence in entry.sentences + entry.advice]
        restyle(self.preview, "role", "caution" if self._is_left_over else "muted")
        if entry.why:
            parts.append(tr(entry.why))
        elif entry.not_understood and self._offered:
            start = self.text().rfind(" ") + 1
            parts.append(
                tr("Tab: {words}").format(words=", ".join(one[start:] for one in self._offered[:MOST_COMPLETIONS]))
            )
        elif entry.not_understood:
            parts.append(tr("Not understood: {words}").format(words=", ".join(entry.not_understood)))
            parts += [tr("Enter writes it as it is typed")] * self._is_left_over
        show_if_any(self.preview, "  ·  ".join(parts))

    def _enter(self) -> None:
        (self.insisted if self._is_left_over else self.entered if self.text().strip() else self.left).emit()
