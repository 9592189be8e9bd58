"""Tells a sentence from commands, in a widget where single letters are commands."""

import math
import re
import time
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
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
                _hand_on(self._widget, self.run)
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


class LettersThenWords(QObject):
    """For a list whose letters come in quick runs, which a word may follow with no pause.

    From the first letter that is no command, it waits for the end of the word. The longest end of the run that
    `is_word` is then typing, and only the commands within that are undone. If there is none, all of the run is.
    """

    def __init__(
        self,
        widget: QWidget,
        is_command: Callable[[QKeyEvent], bool],
        remember: Callable[[], Undo],
        is_word: Callable[[str], bool],
    ) -> None:
        super().__init__(widget)
        self._widget, self._is_command, self._remember, self._is_word = widget, is_command, remember, is_word
        self._run, self._is_taken = "", False
        self._undos: list[Undo] = []
        """For each command of the run, what undoes it with those after it."""
        self._pause = QTimer(self, singleShot=True, interval=round(SECONDS_IN_A_WORD * 1000))
        self._pause.timeout.connect(self.end_run)
        widget.installEventFilter(self)

    def end_run(self, last: str = "") -> None:
        """Pass on what was typing, with the sign or space that ended it."""
        run, undos, self._run, self._undos = self._run, self._undos, "", []
        if len(run) > len(undos) or last:
            words = (at for at in range(min(len(undos) + 1, len(run))) if self._is_word(run[at:]))
            start = next(words, len(run) if len(run) == len(undos) and re.match(r"[\d?\s]", last) else 0)
            for undo in undos[start : start + 1]:
                undo()
            _hand_on(self._widget, run[start:] + last)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.ShortcutOverride if cast(QKeyEvent, event).key() != Qt.Key.Key_Shift:
                self._is_taken = self._takes(cast(QKeyEvent, event))
                event.setAccepted(self._is_taken)
                return self._is_taken
            case QEvent.Type.KeyPress if self._is_taken:
                self._is_taken = False
                if (text := typed_text(cast(QKeyEvent, event))) and not text.isalpha():
                    self.end_run(text)
                return True
            case QEvent.Type.FocusOut:
                self.end_run()
        return False

    def _takes(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Backspace and len(self._run) > len(self._undos):
            self._run = self._run[:-1]
            self._pause.start()
            return True
        if not (text := typed_text(event)):
            self.end_run()
            return False
        is_command = len(self._run) == len(self._undos) and self._is_command(event)
        self._undos += [self._remember()] if is_command else []
        self._run += text if text.isalpha() else ""
        self._pause.start()
        return not is_command


def _hand_on(widget: QWidget, text: str) -> None:
    widget.window().event(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_unknown, Qt.KeyboardModifier.NoModifier, text))
