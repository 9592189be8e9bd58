"""One film on screen. What is done to it here changes no pixel of the image, so the model never sees it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

from readroom.chest.views import View
from readroom.intake.display import DisplayImage, Window
from readroom.study import Film
from readroom_desktop import theme
from readroom_desktop.study.film_captions import Caption, paint_corner
from readroom_desktop.study.film_pose import Pose
from readroom_desktop.study.film_raster import FilmRaster
from readroom_desktop.study.heat_layer import HeatLayer
from readroom_desktop.study.rulers import Rulers
from readroom_desktop.translation import tr

WIDTH_DOUBLES_IN = 200
LEVEL_CROSSES_IN = 500
"""Pixels of a drag."""


class FilmView(QWidget):
    def __init__(self, film: Film) -> None:
        super().__init__()
        self.film = film
        self.image: DisplayImage | None = None
        self.identity: Sequence[str] = ()
        self.heading = ""
        """A warning above the identity, which a prior has."""
        self.kind = View.OTHER
        self.heat: HeatLayer | None = None
        self.outline = ""
        """A colour, or nothing."""
        self.hides_overlay = False
        self.partner: FilmView | None = None
        """The film that follows this one's zoom and pan. Each keeps its own place, so they can be lined up first."""
        self.rulers = Rulers(film)
        self.pose = Pose(QSizeF(1, 1))
        self._raster: FilmRaster | None = None
        self.setMinimumSize(100, 100)
        self.setFont(theme.scaled_font(0.92))
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.reset()

    @property
    def key(self) -> str:
        """What this picture's measurements are kept under."""
        return self.film.digest or self.film.instance_uid or self.film.path.name

    @property
    def viewport(self) -> QSizeF:
        return QSizeF(self.size())

    @property
    def to_screen(self) -> QTransform:
        return self.pose.transform(self.viewport)

    def show_image(self, image: DisplayImage | None) -> None:
        if image is not self.image:
            self.image = image
            self._prepare_raster()
        if image:
            self.pose.film = QSizeF(image.values.shape[1], len(image.values))
            self.pose.pixel_height = image.pixel_height

    def reset(self) -> None:
        self.chosen_window: Window | None = None
        """None for the picture that the file asks for."""
        self.inverted = False
        self.pose = Pose(self.pose.film, self.pose.pixel_height)
        self.fit()
        if self.hides_overlay:
            self.toggle_overlay()

    def remember(self) -> Callable[[], None]:
        """Return a function that makes the film look again as it does now."""
        look, hid_overlay = (self.chosen_window, self.inverted, replace(self.pose)), self.hides_overlay

        def restore() -> None:
            self.chosen_window, self.inverted, self.pose = look
            self.show_image(self.image)
            if self.hides_overlay != hid_overlay:
                self.toggle_overlay()

        return restore

    def toggle_overlay(self) -> None:
        if self.image and self.image.overlay is not None:
            self.hides_overlay = not self.hides_overlay
            self._prepare_raster()

    def invert(self) -> None:
        self.inverted = not self.inverted

    def flip(self) -> None:
        self.pose.flipped = not self.pose.flipped

    def zoom_by(self, factor: float, anchor: QPointF | None = None) -> None:
        anchor = QRectF(self.rect()).center() if anchor is None else anchor
        self._move(lambda pose: pose.zoom_by(factor, anchor, self.viewport))

    def pan(self, moved: QPointF) -> None:
        self._move(lambda pose: pose.pan(moved, self.viewport))

    def fit(self) -> None:
        self._move(Pose.fit)

    def drag_window(self, moved: QPointF) -> None:
        """Right widens and down darkens, in steps that grow with the width, so a narrow window is finely set."""
        if self.image:
            now, size = self.chosen_window or self.image.window, len(self.image.table)
            width = min(max(now.width * 2 ** (moved.x() / WIDTH_DOUBLES_IN), 2), max(8 * size, now.width))
            centre = now.center + (-1 if self.inverted else 1) * moved.y() * now.width / LEVEL_CROSSES_IN
            self.chosen_window = Window("", min(max(centre, 0), size), width)

    def point_on_film(self, point: QPointF) -> QPointF:
        found, size = self.pose.on_film(point, self.viewport), self.pose.film
        return QPointF(min(max(found.x(), 0), size.width()), min(max(found.y(), 0), size.height()))

    def marks(self) -> list[str]:
        """Whatever could mislead a reader who did not know of it."""
        turned = tr("Rotated {degrees}°").format(degrees=90 * self.pose.turns)
        marks = {
            tr("FLIPPED"): self.pose.flipped,
            turned: self.pose.turns,
            tr("Inverted"): self.inverted,
            tr("Polarity overridden"): self.film.inverted,
            tr("Overlay hidden"): self.hides_overlay,
        }
        return [mark for mark, applies in marks.items() if applies]

    def _move(self, change: Callable[[Pose], None]) -> None:
        for view in (self, self.partner):
            if view and view.image:
                change(view.pose)
                view.update()

    def _prepare_raster(self) -> None:
        image = self.image
        self._raster = FilmRaster(image.values if self.hides_overlay else image.marked_values()) if image else None

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with QPainter(self) as painter:
            painter.fillRect(whole, Qt.GlobalColor.black)
            if self.image and self._raster:
                self._paint_film(painter, self.image, self._raster)
                self._paint_heat(painter, self.image)
                paint_corner(painter, whole, self._settings(self.image), at_top=False)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.rulers.paint(painter, self.to_screen, whole)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
            else:
                painter.setPen(QColor(theme.MUTED))
                painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, tr("Image not loaded"))
            heading = [(self.heading, theme.CAUTION)] if self.heading else []
            paint_corner(painter, whole, heading + [(line, theme.TEXT) for line in self.identity], at_top=True)
            if self.outline:
                painter.setPen(QColor(self.outline))
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def _paint_film(self, painter: QPainter, image: DisplayImage, raster: FilmRaster) -> None:
        table = self.chosen_window.table(len(image.table)) if self.chosen_window else image.table
        ratio = self.devicePixelRatioF()
        to_device = QTransform.fromScale(ratio, ratio)
        area, picture = raster.picture(
            self.to_screen * to_device, to_device.mapRect(self.rect()), ~table if self.inverted else table
        )
        picture.setDevicePixelRatio(ratio)
        painter.drawImage(QPointF(area.topLeft()) / ratio, picture)

    def _paint_heat(self, painter: QPainter, image: DisplayImage) -> None:
        if self.heat:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            rows, columns = (range(size)[part] for size, part in zip(image.values.shape, image.area, strict=True))
            painter.setTransform(self.to_screen.translate(columns[0], rows[0]).scale(len(columns), len(rows)))
            painter.drawImage(self.heat.box, self.heat.picture)
            painter.restore()

    def _settings(self, image: DisplayImage) -> list[Caption]:
        window, to_screen = self.chosen_window or image.window, self.to_screen
        scale = abs(to_screen.m11() + to_screen.m12()) * self.devicePixelRatioF()
        shown = tr("W {width} · L {level} · Zoom {zoom}").format(
            width=round(window.width), level=round(window.center), zoom=f"{scale:.0%}"
        )
        heat = [(self.heat.caption, theme.TEXT)] if self.heat else []
        return [*((mark, theme.CAUTION) for mark in self.marks()), *heat, (shown, theme.TEXT)]
