"""Where a film lies in its viewport: zoom, pan, rotation and flip."""

from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

LEAST_ZOOM, MOST_ZOOM = 0.5, 60


@dataclass
class Pose:
    film: QSizeF
    """In pixels of the image."""
    pixel_height: float = 1
    """As a multiple of a pixel's width."""
    zoom: float = 1
    """As a multiple of the size that fits."""
    shift: QPointF = field(default_factory=QPointF)
    """From the film's middle to the point in the middle of the viewport, in pixels of the image."""
    turns: int = 0
    """Quarter turns clockwise, made before the flip."""
    flipped: bool = False

    def transform(self, viewport: QSizeF) -> QTransform:
        """From pixels of the image to the viewport."""
        whole = QRectF(QPointF(), self.film)
        oriented = QTransform().scale(-1 if self.flipped else 1, 1).rotate(90 * self.turns).scale(1, self.pixel_height)
        extent, middle = oriented.mapRect(whole), whole.center() + self.shift
        scale = self.zoom * min(viewport.width() / extent.width(), viewport.height() / extent.height())
        placed = QTransform(scale, 0, 0, scale, viewport.width() / 2, viewport.height() / 2)
        return QTransform.fromTranslate(-middle.x(), -middle.y()) * oriented * placed

    def on_film(self, point: QPointF, viewport: QSizeF) -> QPointF:
        return self.transform(viewport).inverted()[0].map(point)

    def pan(self, moved: QPointF, viewport: QSizeF) -> None:
        self._shift_by(self.on_film(QPointF(), viewport) - self.on_film(moved, viewport))

    def zoom_by(self, factor: float, anchor: QPointF, viewport: QSizeF) -> None:
        """What is under `anchor` stays there."""
        held = self.on_film(anchor, viewport)
        self.zoom = min(max(self.zoom * factor, LEAST_ZOOM), MOST_ZOOM)
        self._shift_by(held - self.on_film(anchor, viewport))

    def turn(self, clockwise: int) -> None:
        """As it looks on screen, flipped or not."""
        self.turns = (self.turns + (-clockwise if self.flipped else clockwise)) % 4

    def fit(self) -> None:
        self.zoom, self.shift = 1, QPointF()

    def _shift_by(self, moved: QPointF) -> None:
        """The film never leaves the middle of the viewport, so it cannot be lost."""
        shift, (across, down) = self.shift + moved, (self.film.width() / 2, self.film.height() / 2)
        self.shift = QPointF(min(max(shift.x(), -across), across), min(max(shift.y(), -down), down))
