"""A scrolling column of blocks that lays out only those in sight, and guesses the height of the rest."""

from bisect import bisect_right
from itertools import accumulate
from typing import Generic, Protocol, TypeVar

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from readroom_desktop.text.ink import GROUND

KEPT_BESIDE_SIGHT = 3
"""Blocks. Qt gives up the interpreter for each layout that it frees, so freeing many at once would stall."""


class Block(Protocol):
    height: float


B = TypeVar("B", bound=Block)


class BlockView(QAbstractScrollArea, Generic[B]):
    """The scroll position is a block and a distance into it, so a corrected guess moves nothing on the screen."""

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(28)
        self._heights: list[float] = []
        self._built: dict[int, B] = {}
        self._placed: list[tuple[float, B]] | None = None
        self._first, self._offset = 0, 0.0
        self._stale = self._afresh = True
        self._seeking = self._syncing = False

    def guess_heights(self) -> list[float]:
        """One for each block, and at least one."""
        raise NotImplementedError

    def build(self, number: int) -> B:
        raise NotImplementedError

    def paint_block(self, painter: QPainter, block: B, sight: QRectF) -> None:
        raise NotImplementedError

    def sought_block(self) -> int | None:
        """The block that `reveal` should show."""
        raise NotImplementedError

    def sought_boxes(self, block: B) -> list[QRectF]:
        raise NotImplementedError

    def restart(self) -> None:
        self._first, self._offset, self._seeking = 0, 0.0, False
        self.invalidate(afresh=True)

    def invalidate(self, afresh: bool = False) -> None:
        """`afresh` also drops the heights that are known."""
        self._stale, self._afresh = True, self._afresh or afresh
        self._moved()

    def reveal(self) -> None:
        self._seeking = True
        self._moved()

    def placed(self) -> list[tuple[float, B]]:
        """The blocks in sight, each with its top in the viewport."""
        if self._placed is None:
            if self._stale:
                guesses = self.guess_heights()
                if self._afresh or len(guesses) != len(self._heights):
                    self._heights = guesses
                self._first = min(self._first, len(guesses) - 1)
                self._built.clear()
            self._stale = self._afresh = False
            if self._seeking:
                self._seek()
            self._placed = self._settle()
            near = range(self._first - KEPT_BESIDE_SIGHT, self._first + len(self._placed) + KEPT_BESIDE_SIGHT)
            self._built = {number: block for number, block in self._built.items() if number in near}
            self._sync_bar()
        return self._placed

    def block_at(self, point: QPointF) -> tuple[B, QPointF]:
        """The nearest block in sight, and the point as that block sees it."""
        placed = self.placed()
        top, block = placed[max(0, bisect_right(placed, point.y(), key=lambda pair: pair[0]) - 1)]
        return block, point - QPointF(0, top)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        if self._syncing or not self._heights:
            return
        bar = self.verticalScrollBar()
        if bar.value() == bar.maximum():
            self._first, self._offset = len(self._heights) - 1, 1e9
        elif abs(dy) <= bar.pageStep() and bar.value() > 0:
            self._offset -= dy
        else:
            tops = [0.0, *accumulate(self._heights[:-1])]
            self._first = bisect_right(tops, bar.value()) - 1
            self._offset = bar.value() - tops[self._first]
        self._moved()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._stale = self._afresh = True
        self._moved()

    def paintEvent(self, event: QPaintEvent) -> None:
        placed, area = self.placed(), QRectF(self.viewport().rect())
        with QPainter(self.viewport()) as painter:
            painter.fillRect(area, GROUND)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for top, block in placed:
                painter.translate(0, round(top))
                self.paint_block(painter, block, area.translated(0, -top))
                painter.translate(0, -round(top))

    def _moved(self) -> None:
        self._placed = None
        self.viewport().update()

    def _block(self, number: int) -> B:
        if number not in self._built:
            self._built[number] = self.build(number)
            self._heights[number] = self._built[number].height
        return self._built[number]

    def _seek(self) -> None:
        self._seeking, number, height = False, self.sought_block(), self.viewport().height()
        if number is None:
            return
        boxes = (box.translated(0, top) for top, block in self._settle() for box in self.sought_boxes(block))
        if any(box.top() >= 0 and box.bottom() <= height for box in boxes):
            return
        if wanted := self.sought_boxes(self._block(number)):
            self._first, self._offset = number, wanted[0].center().y() - 0.4 * height

    def _settle(self) -> list[tuple[float, B]]:
        last, height = len(self._heights) - 1, self.viewport().height()
        while self._first < last and self._offset >= self._block(self._first).height:
            self._offset -= self._heights[self._first]
            self._first += 1
        bottom, number = -self._offset, self._first
        while number <= last and bottom < height:
            bottom += self._block(number).height
            number += 1
        self._offset -= max(0, height - bottom)
        while self._first > 0 and self._offset < 0:
            self._first -= 1
            self._offset += self._block(self._first).height
        self._offset = max(0, self._offset)
        placed: list[tuple[float, B]] = []
        top, number = -self._offset, self._first
        while number <= last and (top < height or not placed):
            placed.append((top, self._block(number)))
            top += self._heights[number]
            number += 1
        return placed

    def _sync_bar(self) -> None:
        bar, height = self.verticalScrollBar(), self.viewport().height()
        self._syncing = True
        bar.setRange(0, max(0, round(sum(self._heights)) - height))
        bar.setPageStep(height)
        bar.setValue(round(sum(self._heights[: self._first]) + self._offset))
        self._syncing = False
