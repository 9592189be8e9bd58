"""What dragging the mouse does to a film."""

from enum import Enum, auto

from PySide6.QtCore import QPointF, Qt

from readroom_desktop.study.film_view import FilmView

ZOOM_DOUBLES_IN = 150
SLIP = 3
"""A click may move this far without becoming a drag."""


class Tool(Enum):
    WINDOW = auto()
    PAN = auto()
    ZOOM = auto()
    RULER = auto()


FIXED_TOOLS = {Qt.MouseButton.MiddleButton: Tool.PAN, Qt.MouseButton.RightButton: Tool.ZOOM}


class Drag:
    """Points are in the view's coordinates."""

    def __init__(self, view: FilmView, tool: Tool, start: QPointF) -> None:
        self.view, self._tool, self._start, self._last = view, tool, start, start
        self._has_begun = False

    def move_to(self, point: QPointF) -> None:
        view, moved = self.view, point - self._last
        if not self._has_begun and moved.manhattanLength() <= SLIP:
            return
        match self._tool:
            case Tool.WINDOW:
                view.drag_window(moved)
            case Tool.PAN:
                view.pose.pan(moved, view.viewport)
            case Tool.ZOOM:
                view.zoom_by(2 ** (moved.y() / ZOOM_DOUBLES_IN), self._start)
            case Tool.RULER:
                if not self._has_begun:
                    view.rulers.take_hold(view.point_on_film(self._start), view.to_screen)
                view.rulers.drag_to(view.point_on_film(point))
        self._last, self._has_begun = point, True
        view.update()

    def finish(self) -> None:
        if self._tool == Tool.RULER and self._has_begun:
            self.view.rulers.let_go(self.view.to_screen)
            self.view.update()
