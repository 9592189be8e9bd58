"""Keeps a click or a notch of the wheel from acting on a control that the user did not aim at."""

from collections import deque
from typing import NamedTuple, cast

from PySide6.QtCore import QEvent, QObject, QPoint, QTimer
from PySide6.QtGui import QCursor, QMouseEvent, QWheelEvent, QWindow
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QPushButton,
    QSlider,
    QTabBar,
    QWidget,
)

LOOK_MS, LOOKS_TO_NOTICE = 100, 5
"""A button or window must have been under a resting pointer for this many looks before a click is meant for it."""
_TAKE_WHEEL_WHEN_FOCUSED = QAbstractSpinBox | QSlider
_NEVER_TAKE_WHEEL = QComboBox | QTabBar


class _Sight(NamedTuple):
    """What is under the pointer."""

    window: QWidget | None = None
    button: QAbstractButton | None = None
    words: str = ""


class MouseGuard(QObject):
    """Filters each window's input before Qt chooses a widget for it, so no widget's own events pass through Python."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._looks: deque[tuple[QPoint, _Sight]] = deque(maxlen=LOOKS_TO_NOTICE)
        self._pressed, self._is_dropping = _Sight(), False
        self._idle_looks = 0
        self._looking = QTimer(self, interval=LOOK_MS)
        self._looking.timeout.connect(self._look)
        application.focusWindowChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.MouseButtonPress | QEvent.Type.MouseButtonDblClick:
                self._is_dropping = self._is_stray(cast(QMouseEvent, event))
                return self._is_dropping
            case QEvent.Type.MouseButtonRelease:
                sight = _sight_at(cast(QMouseEvent, event).globalPosition().toPoint())
                if sight.button and sight != self._pressed:
                    sight.button.setDown(False)  # Its words changed while it was held down.
                was_dropping, self._is_dropping = self._is_dropping, False
                return was_dropping
            case QEvent.Type.Wheel:
                return _scroll_past(cast(QWheelEvent, event))
        return False

    def rest(self) -> None:
        """Forget what was seen, until a window next has the focus."""
        self._looking.stop()
        self._looks.clear()

    def _follow(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)
            self._looking.start()

    def _look(self) -> None:
        """The focus is nowhere for a moment as a dialog closes, so the last looks must outlast that."""
        is_active = QApplication.focusWindow() is not None
        self._looks.append((QCursor.pos(), _sight_at(QCursor.pos())))
        self._idle_looks = 0 if is_active else self._idle_looks + 1
        if self._idle_looks > LOOKS_TO_NOTICE:
            self.rest()

    def _is_stray(self, event: QMouseEvent) -> bool:
        """Whether the click is on what has only just come under the pointer, or presses a button twice."""
        point, slip = event.globalPosition().toPoint(), QApplication.startDragDistance()
        self._pressed = sight = _sight_at(point)
        # What was seen a few pixels away may be a neighbour that has not moved.
        others = [
            seen
            for place, seen in self._looks
            if (place - point).manhattanLength() <= slip and seen != sight and seen != _sight_at(place)
        ]
        self._looks.append((point, sight))
        is_twice = event.type() == QEvent.Type.MouseButtonDblClick
        if sight.button:
            return bool(others) or (is_twice and isinstance(sight.button, QPushButton))
        return any(seen.window and seen.window is not sight.window for seen in others)


def _sight_at(point: QPoint) -> _Sight:
    widget = QApplication.widgetAt(point)
    if isinstance(widget, QAbstractButton):
        # The accessible name says which finding a button such as "✕" is for.
        return _Sight(widget.window(), widget, widget.text() + widget.accessibleName())
    return _Sight(widget and widget.window())


def _scroll_past(event: QWheelEvent) -> bool:
    """Give a notch over a box, a tab or a number to whatever scrolls behind it. Return whether it was over one."""
    widget: QWidget | None = QApplication.widgetAt(event.globalPosition().toPoint())
    is_over_control = False
    while widget and not (widget.isWindow() or isinstance(widget, QAbstractScrollArea)):
        is_turned = isinstance(widget, _TAKE_WHEEL_WHEN_FOCUSED) and widget.hasFocus()
        is_over_control |= isinstance(widget, _NEVER_TAKE_WHEEL | _TAKE_WHEEL_WHEN_FOCUSED) and not is_turned
        widget = widget.parentWidget()
    if is_over_control and isinstance(widget, QAbstractScrollArea):
        QApplication.sendEvent(widget.verticalScrollBar(), event)
    return is_over_control
