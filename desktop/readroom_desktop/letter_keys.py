"""Tells a sentence from commands, in a widget where single letters are commands."""

import math
import re
import time
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

SECONDS_IN_A_WORD = 0.8
"""The longest gap between two letters of one sentence."""
Undo = Callable[[], object]


def typed_text(event: QKeyEvent) -> str:
    """Return what the key would put in a text, if anything. On Windows, AltGr comes as Ctrl with Alt."""
    held = event.modifiers()
    is_chord = bool(held & Qt.KeyboardModifier.ControlModifier) != bool(held & Qt.KeyboardModifier.AltModifier)
    return event.text() if event.text().isprintable() and not is_chord else ""


def type_into(widget: QWidget, text: str) -> None:
    """Give `widget` the focus, and then `text` as if by the keyboard."""
    widget.setFocus()
    for part in re.findall(r" |(?<![^ ])[^ ]|[^ ]+", text):  # A space or a first letter can have a meaning of its own.
        key = Qt.Key.Key_Space if part == " " else Qt.Key.Key_unknown
        QApplication.sendEvent(widget, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, part))


class LetterKeys(QObject):
    """Commands act at once. A letter that is no command shows that those just before it were words too.

    They are then undone, and the whole run goes to the window as one key that nothing has taken.
    """

    def __init__(self, widget: QWidget, is_command: Callable[[QKeyEvent], bool], remember: Callable[[], Undo]) -> None:
        """`remember` is called as a run starts. Make this after any other filter of `widget`'s keys."""
        super().__init__(widget)
        self.run = ""
        """The letters so far, with the one that is being acted on."""
        self._widget, self._is_command, self._remember = widget, is_command, remember
        self._undo: Undo = str
        self._typed_at = -math.inf
        self._is_prose = False
        widget.installEventFilter(self)

    def end_run(self, *_: object) -> None:
        """The letters so far were commands, since the user has gone on to something else."""
        self._typed_at = -math.inf

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.ShortcutOverride if cast(QKeyEvent, event).key() != Qt.Key.Key_Shift:
                self._is_prose = self._hear(cast(QKeyEvent, event))
                event.setAccepted(self._is_prose)
                return self._is_prose
            case QEvent.Type.KeyPress if self._is_prose:
                self._is_prose = False
                self._undo()
                self.end_run()
                key = QKeyEvent(event.type(), Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, self.run)
                self._widget.window().event(key)
                return True
            case QEvent.Type.FocusOut:
                self.end_run()
        return False

    def _hear(self, event: QKeyEvent) -> bool:
        """Add a key to the run, and return whether it shows that the run is prose."""
        if not (text := typed_text(event)):
            self.end_run()
            return False
        starts_sentence = text.isupper() and self.run[-1:].islower()
        if time.monotonic() - self._typed_at > SECONDS_IN_A_WORD or starts_sentence:
            self.run, self._undo = "", self._remember()
        self.run, self._typed_at = self.run + text, time.monotonic()
        return not self._is_command(event)
