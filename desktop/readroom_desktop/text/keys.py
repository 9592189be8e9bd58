"""The editor's keys. They act only while the text has the focus, and mean the same under any Japanese input mode."""

import unicodedata
from collections.abc import Callable

from PySide6.QtCore import QEvent, QKeyCombination, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence

_KANA_LAYOUT = dict(
    zip(
        "ヌフアウエオヤユヨワタテイスカンナニラセチトシハキクマノリツサソヒコミモ",
        "1234567890QWERTYUIOPASDFGHJKLZXCVBNM",
        strict=True,
    )
)
_HIRAGANA_TO_KATAKANA = 0x60
_REPEATING = ("Tab", "Left", "Right", "Z", "Y", "F3", "Q")
Bindings = dict[str, Callable[[], object]]


def chord(event: QKeyEvent) -> str:
    """Such as `D` or `Ctrl+Shift+Z`. Kana and full-width letters count as the Latin key that they are on."""
    key = {Qt.Key.Key_Backtab.value: Qt.Key.Key_Tab.value, Qt.Key.Key_Enter.value: Qt.Key.Key_Return.value}.get(
        event.key(), event.key()
    )
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier & ~Qt.KeyboardModifier.GroupSwitchModifier
    for typed in (chr(key) if key < Qt.Key.Key_Escape.value and key <= 0xFFFF else "", event.text()):
        typed = unicodedata.normalize("NFKC", typed).upper()[:1]
        if "ぁ" <= typed <= "ん":
            typed = chr(ord(typed) + _HIRAGANA_TO_KATAKANA)
        typed = _KANA_LAYOUT.get(typed, typed)
        if typed == " " or (typed.isascii() and typed.isalnum()):
            key = ord(typed)
            # Some layouts need Shift for a digit.
            held = Qt.KeyboardModifier.NoModifier if held == Qt.KeyboardModifier.ShiftModifier else held
            break
    return QKeySequence(QKeyCombination(held, Qt.Key(key))).toString()


class Keys(QObject):
    """An event filter, since it must come before both the window's shortcuts and Tab's change of focus."""

    def __init__(self, bindings: Callable[[], Bindings]) -> None:
        super().__init__()
        self._bindings = bindings

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        pressed = chord(event)
        action = self._bindings().get(pressed)
        if action is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and (not event.isAutoRepeat() or pressed.endswith(_REPEATING)):
            action()
        return True
