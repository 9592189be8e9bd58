"""A study's films side by side, frontal first."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from readroom.api import Film, View
from readroom_desktop.study.film_view import FilmView


class FilmWall(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.views: list[FilmView] = []
        self._shown: Sequence[NDArray[np.uint8]] = []
        self._order: list[int] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(2)
        self.setMinimumWidth(260)

    def show_films(self, films: Sequence[Film], pixels: Sequence[NDArray[np.uint8]], seen: Sequence[View]) -> None:
        if pixels is not self._shown or len(pixels) != len(self.views):
            for view in self.views:
                view.setParent(None)
            self._shown, self.views = pixels, [FilmView(picture) for picture in pixels]
        kinds = seen if len(seen) == len(films) else [None] * len(films)
        for view, film, kind in zip(self.views, films, kinds, strict=False):
            guessed = kind.capitalize() if kind in (View.FRONTAL, View.LATERAL) else ""
            view.caption = " · ".join(filter(None, [film.view_position or guessed, film.path.name]))
            view.update()
        self._order = sorted(range(len(self.views)), key=lambda number: kinds[number] != View.FRONTAL)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        """Use the number of columns that draws the films largest."""
        count = len(self.views)
        columns = max(
            range(1, count + 1),
            key=lambda n: min(1.15 * self.width() / n, self.height() / math.ceil(count / n)),
            default=1,
        )
        for place, number in enumerate(self._order):
            self._grid.addWidget(self.views[number], place // columns, place % columns)
