"""A film resampled to the screen at full depth. Windowing then looks up only the pixels in sight."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QTransform

ROWS_AT_ONCE = 64


class FilmRaster:
    def __init__(self, values: NDArray[np.uint16]) -> None:
        self._reduced = {1: values}
        self._sampled_for: tuple[QTransform, QRect] | None = None
        self._sample = np.zeros((0, 0), np.uint16)

    def picture(self, to_screen: QTransform, screen: QRect, table: NDArray[np.uint8]) -> tuple[QRect, QImage]:
        """The part of `screen`, in device pixels, that the film covers, and its greys there."""
        height, width = self._reduced[1].shape
        area = to_screen.mapRect(QRectF(0, 0, width, height)).toRect() & screen
        if area.isEmpty():
            return area, QImage()
        if self._sampled_for != (to_screen, area):
            self._sampled_for, self._sample = (to_screen, area), self._resample(to_screen.inverted()[0], area)
        greys = table.take(self._sample, mode="clip")
        return area, QImage(
            greys.data, area.width(), area.height(), area.width(), QImage.Format.Format_Grayscale8
        ).copy()

    def _resample(self, to_film: QTransform, area: QRect) -> NDArray[np.uint16]:
        across = np.arange(area.width()) + area.left() + 0.5
        down = np.arange(area.height()) + area.top() + 0.5
        sideways = to_film.m11() == 0
        x_step, y_step = (to_film.m21(), to_film.m12()) if sideways else (to_film.m11(), to_film.m22())
        columns = (down if sideways else across) * x_step + to_film.dx()
        rows = (across if sideways else down) * y_step + to_film.dy()
        # Interpolation alone would skip pixels when it shrinks, and could hide a pleural line.
        factor = max(1, int(min(abs(x_step), abs(y_step), *self._reduced[1].shape)))
        if factor not in self._reduced:
            self._reduced[factor] = _block_means(self._reduced[1], factor)
        values, columns = self._reduced[factor], columns / factor - 0.5
        first = int(np.clip(columns.min(), 0, values.shape[1] - 1))
        in_sight = values[:, first : max(first, int(columns.max())) + 2]
        sample = _interpolate(_interpolate(in_sight, rows / factor - 0.5, 0), columns - first, 1)
        sample += 0.5
        return np.ascontiguousarray(sample.T if sideways else sample, np.uint16)


def _block_means(values: NDArray[np.uint16], factor: int) -> NDArray[np.uint16]:
    height, width = len(values) // factor, values.shape[1] // factor
    means = np.empty((height, width), np.uint16)
    # A band at a time: fresh memory for the whole film's sums would cost more than the adding.
    for top in range(0, height, ROWS_AT_ONCE):
        band = values[top * factor : min(top + ROWS_AT_ONCE, height) * factor, : width * factor]
        rows = band.reshape(-1, factor, width * factor).sum(1, np.uint32)
        sums = sum(rows[:, offset::factor] for offset in range(factor))
        means[top : top + ROWS_AT_ONCE] = (sums + factor**2 // 2) // factor**2
    return means


def _interpolate(
    values: NDArray[np.uint16] | NDArray[np.float32], places: NDArray[np.float64], axis: int
) -> NDArray[np.float32]:
    last = values.shape[axis] - 1
    places = places.clip(0, last)
    before = places.astype(np.intp)
    # Indexing copies only the rows that it needs from a slice, where `take` would copy the slice first.
    near, far = (
        (values.take(at, 1) if axis else values[at]).astype(np.float32, copy=False)
        for at in (before, np.minimum(before + 1, last))
    )
    far -= near
    far *= np.expand_dims((places - before).astype(np.float32), 1 - axis)
    near += far
    return near
