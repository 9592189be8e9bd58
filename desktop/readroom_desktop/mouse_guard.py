"""Keeps a click or a notch of the wheel from acting on a control that the user did not aim at."""

from collections import deque
from typing import cast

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

LOOK_MS, LOOKS_TO_NOTICE = 100, 3
"""A button must have been under a resting pointer for this many looks before a click can be meant for it."""
_TAKE_WHEEL_WHEN_FOCUSED = QAbstractSpinBox | QSlider
_NEVER_TAKE_WHEEL = QComboBox | QTabBar
_Sight = tuple[QAbstractButton, str] | None
"""A button and its words, or None for anything else."""


class MouseGuard(QObject):
    """Filters each window's input before Qt chooses a widget for it, so no widget's own events pass through Python."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._looks: deque[tuple[QPoint, _Sight]] = deque(maxlen=LOOKS_TO_NOTICE)
        self._pressed: _Sight = None
        self._looking = QTimer(self, interval=LOOK_MS)
        self._looking.timeout.connect(self._look)
        application.focusWindowChanged.connect(self._follow)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        match event.type():
            case QEvent.Type.MouseButtonPress | QEvent.Type.MouseButtonDblClick:
                return self._is_stray(cast(QMouseEvent, event))
            case QEvent.Type.MouseButtonRelease:
                sight = _sight_at(cast(QMouseEvent, event).globalPosition().toPoint())
                if sight and sight != self._pressed:
                    sight[0].setDown(False)  # Its words changed while it was held down.
            case QEvent.Type.Wheel:
                return _scroll_past(cast(QWheelEvent, event))
        return False

    def _follow(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)
            self._looking.start()
        elif not QApplication.activeModalWidget():
            self._looking.stop()
            self._looks.clear()

    def _look(self) -> None:
        self._looks.append((QCursor.pos(), _sight_at(QCursor.pos())))

    def _is_stray(self, event: QMouseEvent) -> bool:
        """Whether the click is on a button that has only just come under the pointer, or presses one twice."""
        point, slip = event.globalPosition().toPoint(), QApplication.startDragDistance()
        self._pressed = sight = _sight_at(point)
        # What was seen a few pixels away may be a neighbour that has not moved.
        has_changed = any(
            (place - point).manhattanLength() <= slip and seen != sight and seen != _sight_at(place)
            for place, seen in self._looks
        )
        self._looks.append((point, sight))
        is_twice = event.type() == QEvent.Type.MouseButtonDblClick
        return bool(sight and (has_changed or (is_twice and isinstance(sight[0], QPushButton))))


def _sight_at(point: QPoint) -> _Sight:
    widget = QApplication.widgetAt(point)
    # The accessible name says which finding a button such as "✕" is for.
    return (widget, widget.text() + widget.accessibleName()) if isinstance(widget, QAbstractButton) else None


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
