"""What the charts share: parts that can be pointed at, by mouse or arrow keys, to filter the worklist."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolTip, QWidget

from readroom_desktop import theme
from readroom_desktop.widgets import plain_tip

LEFT, MIDDLE, RIGHT = (
    side | Qt.AlignmentFlag.AlignVCenter
    for side in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignHCenter, Qt.AlignmentFlag.AlignRight)
)
_STEPS = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Up.value: -1, Qt.Key.Key_Right.value: 1, Qt.Key.Key_Down.value: 1}


class Part(NamedTuple):
    area: QRectF
    tip: str
    filters: Mapping[str, object]
    """Fields of `Query`. Empty if no filter picks out these reports."""


class Chart(QWidget):
    picked = Signal(object)
    """A part's filters."""
    pointed = Signal(int, int)
    """Where the keys have moved to, for a scroll area to follow."""

    def __init__(self, name: str) -> None:
        super().__init__(mouseTracking=True)
        self.parts: list[Part] = []
        self._current: int | None = None
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    @property
    def line_height(self) -> int:
        return self.fontMetrics().height() + 5

    def lay_out(self) -> list[Part]:
        raise NotImplementedError

    def draw(self, painter: QPainter, sight: QRectF) -> None:
        raise NotImplementedError

    def renew(self, height: int) -> None:
        self.setFixedHeight(height)
        self.parts = self.lay_out()
        self._point_at(self._current if (self._current or 0) < len(self.parts) else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.parts = self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, QRectF(event.rect()))
            if self._current is not None and self.parts and (self.hasFocus() or self.underMouse()):
                painter.setPen(QColor(theme.TEXT))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRoundedRect(self.parts[self._current].area.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            place = self._place_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), "" if place is None else plain_tip(self.parts[place].tip), self)
            return True
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusIn):
            self._point_at(0 if self.parts and self.hasFocus() else None)
        return super().event(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (place := self._place_at(event.position())) != self._current:
            self._point_at(place)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pick(self._place_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click would take the filter off again."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.parts and event.key() in _STEPS:
            place = ((self._current or 0) + _STEPS[event.key()]) % len(self.parts)
            self._point_at(place)
            middle = self.parts[place].area.center().toPoint()
            self.pointed.emit(middle.x(), middle.y())
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._pick(self._current)
        else:
            super().keyPressEvent(event)

    def _place_at(self, point: QPointF) -> int | None:
        return next((place for place, part in enumerate(self.parts) if part.area.contains(point)), None)

    def _point_at(self, place: int | None) -> None:
        self._current, part = place, None if place is None else self.parts[place]
        self.setCursor(Qt.CursorShape.PointingHandCursor if part and part.filters else Qt.CursorShape.ArrowCursor)
        self.setAccessibleDescription(part.tip if part else "")
        self.update()

    def _pick(self, place: int | None) -> None:
        if place is not None and self.parts[place].filters:
            self.picked.emit(self.parts[place].filters)


def write(painter: QPainter, area: QRectF, text: str, place: Qt.AlignmentFlag, ink: str = theme.TEXT) -> None:
    painter.setPen(QColor(ink))
    painter.drawText(
        area, place, painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()))
    )
