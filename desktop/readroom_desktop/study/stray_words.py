"""Keeps what is typed outside the report, since it may be a finding that was meant for it."""

import re
from collections.abc import Collection
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from readroom_desktop.letter_keys import typed_text


class TypedWithin(QObject):
    """Keeps a box's words as they were typed, since those that land inside another word cannot be read there."""

    def __init__(self, box: QLineEdit | QPlainTextEdit) -> None:
        super().__init__(box)
        self._text = box.text if isinstance(box, QLineEdit) else box.toPlainText
        self.runs = [""]
        box.installEventFilter(self)

    def fused(self) -> list[str]:
        """Return the runs of keys that are still in the box, and run into its other words."""
        runs = (run.strip() for run in self.runs)
        return [run for run in runs if re.search(rf"\w{re.escape(run)}|{re.escape(run)}\w", self._text())]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if (run := self.runs[-1]) not in self._text():  # The last key went to another place.
                self.runs[-1:] = run[:-1], run[-1]
            is_back = event.key() == Qt.Key.Key_Backspace
            self.runs[-1] = self.runs[-1][:-1] if is_back else self.runs[-1] + typed_text(event)
        return False


class StrayWords(QObject):
    """Follows the keyboard to every widget but `own`, and but the text boxes of forms, which ask for other things."""

    def __init__(self, page: QWidget, own: Collection[QWidget]) -> None:
        super().__init__(page)
        self._page, self._own = page, own
        self.runs = [""]
        """What each visit to a widget typed there. Words that were then deleted stay, as a run of their own."""
        self._within = {box: TypedWithin(box) for box in own if isinstance(box, QLineEdit | QPlainTextEdit)}
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._follow)

    def forget(self) -> None:
        self.runs = [""]
        for typed in self._within.values():
            typed.runs = [""]

    def words(self) -> list[str]:
        """One or two letters are commands."""
        fused = [run for typed in self._within.values() for run in typed.fused()]
        return [run.strip() for run in (*self.runs, *fused) if len(run.strip()) > 2]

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
            if new.window() is self._page.window() and new not in self._within:
                self._within[new] = TypedWithin(new)
                new.destroyed.connect(lambda: self._within.pop(new, None))
                new.textEdited.connect(self._note_line)
        elif not isinstance(new, QPlainTextEdit) or new.isReadOnly():
            new.installEventFilter(self)

    def _note_line(self, text: str) -> None:
        self.runs[-1:] = [text] if text.startswith(self.runs[-1]) or self._is_shrinking(text) else [self.runs[-1], text]

    def _is_shrinking(self, text: str) -> bool:
        return len(self.runs) > 1 and self.runs[-2].startswith(self.runs[-1]) and self.runs[-1].startswith(text)
