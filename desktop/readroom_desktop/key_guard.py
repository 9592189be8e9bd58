"""Keeps a key from acting on something that the user had not yet seen when they pressed it."""

import math
import time
from collections.abc import Callable
from typing import cast

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from readroom_desktop.dialogs import INTERRUPTS, Form
from readroom_desktop.letter_keys import typed_text

SECONDS_TO_REACT = 0.35
"""A key that comes sooner than this after a surprise was already on its way."""
SECONDS_OF_PAUSE = 0.7
"""Typing with no gap as long as this is one run, and all of it was meant for one place."""
POLL_MS = 15
SHORTEST_HOLD_MS = 200
_Key = Qt.Key
_MODIFIERS = (_Key.Key_Shift, _Key.Key_Control, _Key.Key_Alt, _Key.Key_AltGr, _Key.Key_Meta, _Key.Key_CapsLock)
_STEPS = (_Key.Key_Up, _Key.Key_Down, _Key.Key_Left, _Key.Key_Right, _Key.Key_PageUp, _Key.Key_PageDown)
_ENTER = (_Key.Key_Return, _Key.Key_Enter)


class KeyGuard(QObject):
    """Filters each window's keys before Qt looks for a shortcut or a widget.

    While `is_page_coming()`, typed text is held for that page, and keys that would act on the old one are dropped.
    After a surprise, such as a refusal to sign or a question, the rest of the typing is dropped. A key that moves the
    focus does not act again there by being held down.
    """

    acted = Signal()
    """The user has pressed a key or a mouse button."""
    clicked = Signal(QPoint)
    """A mouse button has come up at this place in the window, and its widget is about to hear of that."""
    typed_ahead = Signal(str)
    """The page has come, and this text was typed for it."""
    dropped = Signal(str)
    """Keys were dropped, with this text among them."""
    typed_in_menu = Signal(str)

    def __init__(self, window: QWidget, is_page_coming: Callable[[], bool]) -> None:
        super().__init__(window)
        self.has_stepped = False
        """Whether the last key went to a neighbour, so that the user expects another page."""
        self._window, self._is_page_coming = window, is_page_coming
        self._held, self._unwanted, self._has_dropped = "", "", False
        self._is_held_in_doubt = False
        """Whether a `hush` has come since the text was held, and no `listen`."""
        self._surprised_at = self._pressed_at = self._typed_at = -math.inf
        self._seconds_for_text = 0.0
        self._pressed: tuple[int, QWidget | None] = 0, None
        """The last key to go down, and the widget or menu that it went to."""
        self._down_at_ms, self._repeat = 0, (0, 0)
        """By the events' own clock: when that was, and the key and time of a press that would be its repeat."""
        self._deletes_selection = False
        self._is_stopping = False
        """The verdict on the latest key, which comes first as a possible shortcut and then as a press."""
        self._polling = QTimer(self, interval=POLL_MS)
        self._polling.timeout.connect(self._catch_up)
        cast(QApplication, QApplication.instance()).focusWindowChanged.connect(self._follow)

    @property
    def is_typing(self) -> bool:
        return time.monotonic() - self._typed_at < SECONDS_OF_PAUSE

    @property
    def is_hushed(self) -> bool:
        return self._is_hushed(is_text=True)

    def hush(self, unwanted: str = "", is_brief: bool = False) -> None:
        """Drop the keys that are on their way, after any text that had nowhere to go."""
        self._surprised_at = time.monotonic()
        self._seconds_for_text = SECONDS_TO_REACT if is_brief else SECONDS_OF_PAUSE
        self._unwanted, self._is_held_in_doubt = self._unwanted + unwanted, bool(self._held)
        self._polling.start()

    def listen(self) -> None:
        """End a `hush` early, as there was no surprise after all."""
        self._surprised_at, self._is_held_in_doubt = -math.inf, False

    def give_up(self) -> None:
        """Drop what is held, since the page that it was typed for will not come."""
        self._held, self._unwanted, self._is_held_in_doubt = "", self._unwanted + self._held, False
        self._polling.start()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.ShortcutOverride:
                self._is_stopping = self._stops(cast(QKeyEvent, event), watched is self._window.windowHandle())
                event.setAccepted(self._is_stopping)
                return self._is_stopping
            case QEvent.Type.KeyPress:
                is_stopping, self._is_stopping = self._is_stopping, False
                return is_stopping
            case QEvent.Type.KeyRelease:
                key = cast(QKeyEvent, event)
                if key.timestamp() - self._down_at_ms >= SHORTEST_HOLD_MS:
                    self._repeat = key.key(), key.timestamp()
            case QEvent.Type.MouseButtonPress:
                self.give_up()
                self.listen()
                self.acted.emit()
            case QEvent.Type.MouseButtonRelease if watched is self._window.windowHandle():
                self.clicked.emit(cast(QMouseEvent, event).position().toPoint())
        return False

    def _follow(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)
            if (dialog := QApplication.activeModalWidget()) and dialog.property(INTERRUPTS):
                self.hush()

    def _stops(self, event: QKeyEvent, is_for_page: bool) -> bool:
        key, text, menu = event.key(), _text_of(event), QApplication.activePopupWidget()
        if key in _MODIFIERS:
            return False
        self._catch_up()
        if text and not menu and isinstance(bar := QApplication.focusWidget(), QMenuBar):
            # A stray tap of Alt has taken the keys, and a sentence would choose from the menus.
            escape = QKeyEvent(QEvent.Type.KeyPress, _Key.Key_Escape, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(bar, escape)
        focus = menu or QApplication.focusWidget()
        if self._is_echo(event, focus):
            return True
        if text:
            self._typed_at = time.monotonic()
        if menu:
            self.typed_in_menu.emit(text)
            return False
        dialog = QApplication.activeModalWidget()
        if text.strip() and dialog and _takes_no_text(dialog.focusWidget()):
            self.hush()  # The sentence's next space, or its Enter, would press a button.
            if isinstance(dialog, Form) and dialog.property(INTERRUPTS):
                dialog.cancel.setDefault(True)  # Its Enter may come after a pause.
                dialog.cancel.setFocus()
        if key not in (*_STEPS, _Key.Key_Escape) and self._is_hushed(bool(text)):
            self._has_dropped = True
            if text or self._unwanted:
                self.hush(text or " " * (key in _ENTER))
            self._polling.start()
            return True
        if is_for_page and text and dialog and isinstance(line := dialog.focusWidget(), QLineEdit):
            line.insert(text)  # The system has yet to give the dialog the keys.
            return True
        if is_for_page and self._is_page_coming():
            if not self._leaves_page_alone(event, focus):
                self._hold(event)
                return True
            self.give_up()
        self.acted.emit()
        return False

    def _is_echo(self, event: QKeyEvent, focus: QWidget | None) -> bool:
        """Whether a key that answered or moved on is held down, or has bounced. A text takes a spare Enter itself."""
        key, has_moved = event.key(), self._pressed[0] == event.key() and self._pressed[1] is not focus
        if event.isAutoRepeat():
            is_answer = key in _ENTER or (key == _Key.Key_Delete and self._deletes_selection)
            return is_answer or (has_moved and key not in _STEPS)
        if self._repeat == (key, event.timestamp()):
            return True  # X11 repeats a key as a release and a press, which Qt fails to pair when it is busy.
        self._down_at_ms = event.timestamp()
        self._deletes_selection = isinstance(focus, QPlainTextEdit) and focus.textCursor().hasSelection()
        is_soon = time.monotonic() - self._pressed_at < SECONDS_TO_REACT
        self._pressed, self._pressed_at, self.has_stepped = (key, focus), time.monotonic(), key in _STEPS
        return (
            has_moved
            and is_soon
            and key in (*_ENTER, _Key.Key_Escape)
            and not isinstance(focus, QPlainTextEdit | QMenu)
        )

    def _is_hushed(self, is_text: bool) -> bool:
        seconds = self._seconds_for_text if is_text or self._unwanted else SECONDS_TO_REACT
        return time.monotonic() - self._surprised_at < seconds

    def _leaves_page_alone(self, event: QKeyEvent, focus: QWidget | None) -> bool:
        """The window's own commands know that a page is coming, and a list can be stepped through and left."""
        keys, key = QKeySequence(event.keyCombination()), event.key()
        if _text_of(event):
            return False
        if key in _STEPS or any(keys in action.shortcuts() for action in self._window.actions()):
            return True
        is_leaving = key in (*_ENTER, _Key.Key_Tab, _Key.Key_Home, _Key.Key_End) and not self._held
        return is_leaving and isinstance(focus, QAbstractItemView)

    def _hold(self, event: QKeyEvent) -> None:
        if event.key() == _Key.Key_Backspace:
            self._held = self._held[:-1]
        elif event.key() in _ENTER and self._held:
            self._held += " " if self._held.endswith(".") else ", "
        elif text := _text_of(event):
            self._held += text
        elif event.key() != _Key.Key_F2:  # It asks for the line that the text goes to anyway.
            self._has_dropped = True
        self._polling.start()

    def _catch_up(self) -> None:
        if self._is_held_in_doubt:
            self.give_up()
        if self._held and not self._is_page_coming():
            held, self._held = self._held, ""
            self.typed_ahead.emit(held)
        if not (self._held or self._is_hushed(False)):
            self._polling.stop()
            unwanted, has_dropped = self._unwanted, self._has_dropped
            self._unwanted, self._has_dropped = "", False
            if unwanted or has_dropped:
                self.dropped.emit(unwanted.strip())


def _takes_no_text(focus: QWidget | None) -> bool:
    if isinstance(focus, QLineEdit | QPlainTextEdit | QTextEdit):
        return focus.isReadOnly()
    return isinstance(focus, QAbstractButton | None)


def _text_of(event: QKeyEvent) -> str:
    """Dictation software enters its words by pasting them."""
    if event.matches(QKeySequence.StandardKey.Paste):
        return " ".join(QApplication.clipboard().text().split())
    return typed_text(event)
