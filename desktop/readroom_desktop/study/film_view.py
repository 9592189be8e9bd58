"""One film at full resolution. Windowing changes only its colour table, so the model never sees it."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from readroom_desktop import theme

HINT = "Drag: window/level · Wheel: zoom · Right-drag: pan · I: invert · Double-click: reset"
ZOOM_STEP = 1.2
MOST_ZOOM = 30


class FilmView(QWidget):
    def __init__(self, pixels: NDArray[np.uint8]) -> None:
        super().__init__()
        self.caption = ""
        self._pixels = np.ascontiguousarray(pixels)
        self._fitted = QImage()
        self._last = QPointF()
        self.setMinimumSize(120, 120)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._reset()

    def _reset(self) -> None:
        self._zoom, self._pan, self._window, self._level, self._inverted = 1.0, QPointF(), 255.0, 127.5, False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        height, width = self._pixels.shape
        scale = min(self.width() / width, self.height() / height) * self._zoom
        target = QRectF(0, 0, width * scale, height * scale)
        target.moveCenter(QRectF(self.rect()).center() + self._pan)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            picture = self._windowed(target.width() * self.devicePixelRatioF())
            painter.drawPixmap(target, picture, QRectF(picture.rect()))
            text = self.fontMetrics().elidedText(self.caption, Qt.TextElideMode.ElideRight, self.width() - 20)
            plate = self.fontMetrics().boundingRect(text).adjusted(-6, -3, 6, 3)
            plate.moveTo(4, 4)
            painter.fillRect(plate, QColor(0, 0, 0, 170))
            painter.setPen(QColor(theme.TEXT))
            painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._last = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self._last = event.position() - self._last, event.position()
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._window = float(np.clip(self._window + moved.x(), 8, 1024))
            self._level = float(np.clip(self._level + moved.y() / 2, 0, 255))
        else:
            self._pan += moved
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._reset()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_by(ZOOM_STEP ** (event.angleDelta().y() / 120), event.position() - QRectF(self.rect()).center())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_I:
            self._inverted = not self._inverted
            self.update()
        elif event.key() in (Qt.Key.Key_Plus, Qt.Key.Key_Minus):
            self._zoom_by(ZOOM_STEP if event.key() == Qt.Key.Key_Plus else 1 / ZOOM_STEP, QPointF())
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Escape, Qt.Key.Key_Equal):
            self._reset()
        else:
            super().keyPressEvent(event)

    def _zoom_by(self, factor: float, anchor: QPointF) -> None:
        zoom = min(max(self._zoom * factor, 1), MOST_ZOOM)
        self._pan = anchor + (self._pan - anchor) * (zoom / self._zoom) if zoom > 1 else QPointF()
        self._zoom = zoom
        self.update()

    def _windowed(self, shown_width: float) -> QPixmap:
        height, width = self._pixels.shape
        wanted = max(1, min(width, round(shown_width)))
        if self._fitted.width() != wanted:
            # The painter's own scaling skips pixels when it shrinks, which hides fine lines.
            whole = QImage(self._pixels.data, width, height, width, QImage.Format.Format_Grayscale8)
            smooth = whole.scaledToWidth(wanted, Qt.TransformationMode.SmoothTransformation)
            self._fitted = smooth.convertToFormat(QImage.Format.Format_Grayscale8).copy()
            self._fitted.reinterpretAsFormat(QImage.Format.Format_Indexed8)
        greys = np.clip((np.arange(256) - self._level) * 255 / self._window + 127.5, 0, 255).round().astype(np.int64)
        self._fitted.setColorTable((0xFF000000 + (255 - greys if self._inverted else greys) * 0x010101).tolist())
        return QPixmap.fromImage(self._fitted)
