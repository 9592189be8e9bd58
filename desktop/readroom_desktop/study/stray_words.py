"""Keeps what is typed outside the report, since it may be a finding that was meant for it."""

from collections.abc import Collection
from typing import cast

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from readroom_desktop.letter_keys import typed_text


class StrayWords(QObject):
    """Follows the keyboard to every widget but `own`, and but the text boxes of forms, which ask for other things."""

    def __init__(self, page: QWidget, own: Collection[QWidget]) -> None:
        super().__init__(page)
        self._page, self._own = page, own
        self.runs = [""]
        """What each visit to a widget typed there. Words that were then deleted stay, as a run of their own."""
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow)

    def forget(self) -> None:
        self.runs = [""]

    def words(self) -> list[str]:
        """One or two letters are commands."""
        return [run for run in self.runs if len(run.strip()) > 2]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride:
            self.runs[-1] += typed_text(cast(QKeyEvent, event))
        return False

    def _follow(self, old: QWidget | None, new: QWidget | None) -> None:
        self.runs += [""] * bool(self.runs[-1])
        if old:
            old.removeEventFilter(self)
        if not new or new in self._own:
            return
        if isinstance(new, QLineEdit) and not new.isReadOnly():
            if new.window() is self._page.window() and not new.property("followed"):
                new.setProperty("followed", True)
                new.textEdited.connect(self._note_line)
        elif not isinstance(new, QPlainTextEdit) or new.isReadOnly():
            new.installEventFilter(self)

    def _note_line(self, text: str) -> None:
        self.runs[-1:] = [text] if text.startswith(self.runs[-1]) or self._is_shrinking(text) else [self.runs[-1], text]

    def _is_shrinking(self, text: str) -> bool:
        return len(self.runs) > 1 and self.runs[-2].startswith(self.runs[-1]) and self.runs[-1].startswith(text)
