"""The worklist's table: a few lines a row beside a page, and every column when it has the window to itself."""

import numpy as np
from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QHeaderView,
    QTableView,
)

from readroom.job import Job
from readroom.workspace.records import Row, Status
from readroom.workspace.worklist import Keys
from readroom_desktop import theme
from readroom_desktop.job_table import foreign_columns
from readroom_desktop.letter_keys import typed_text
from readroom_desktop.translation import tr
from readroom_desktop.wording import JOB_SUBJECTS, dotted, study_time
from readroom_desktop.worklist.columns import COLUMNS, FINDINGS, PRIORITY, STATUS, Column
from readroom_desktop.worklist.model import Index, RowModel

MOST_RUNS_RESELECTED = 200
_Align = Qt.AlignmentFlag
_MIDDLE, _RIGHT = Qt.TextElideMode.ElideMiddle, Qt.TextElideMode.ElideRight
_Inked = tuple[str, str]
"""A text and its colour."""
_STYLE = f"""
QTableView {{ background: {theme.PANEL}; border: none; outline: none; }}
QHeaderView {{ background: {theme.PANEL}; }}
QHeaderView::section {{
    background: {theme.RAISED}; color: {theme.MUTED}; border: none; border-right: 1px solid {theme.BORDER};
    padding: 4px 8px;
}}
"""


class Table(QTableView):
    """Paints the rows, and turns clicks and keys into choices of an item."""

    chosen = Signal(int)
    entered = Signal()
    copy_wanted = Signal()
    pointer_left = Signal()

    def __init__(self, rows: RowModel) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.rows, self.is_wide = rows, False
        self.figure: Column | None = None
        """The column that a compact row shows beside its name."""
        self.foreign = foreign_columns([Job.AUDIT])
        """The columns that the listed jobs have no use for."""
        self._is_following = False
        self.setModel(rows)
        self.setAccessibleName(tr("Worklist"))
        self.setStyleSheet(_STYLE)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        header.setDefaultAlignment(_Align.AlignLeft | _Align.AlignVCenter)
        header.setSortIndicatorShown(True)
        header.setStretchLastSection(True)
        # With the table's selection, a header asks after every selected row each time that it is drawn.
        for one in (header, self.verticalHeader()):
            one.setSelectionModel(QItemSelectionModel(rows, one))
        header.sectionPressed.disconnect()
        header.sectionEntered.disconnect()
        rows.rows_read.connect(self.viewport().update)
        self.selectionModel().currentRowChanged.connect(self._choose)
        self.doubleClicked.connect(self.entered)
        self.set_wide(False)

    def set_wide(self, is_wide: bool) -> None:
        self.is_wide, header, metrics = is_wide, self.horizontalHeader(), self.fontMetrics()
        header.setVisible(is_wide)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        lines = 1 if is_wide else 2 if FINDINGS.order in self.foreign else 3
        self.verticalHeader().setDefaultSectionSize(metrics.height() * lines + (8 if is_wide else 12))
        for place, column in enumerate(COLUMNS):
            self.setColumnHidden(place, column.order in self.foreign or (place > 0 and not is_wide))
            width = max(
                column.characters * metrics.horizontalAdvance("n"), metrics.horizontalAdvance(column.title) + 14
            )
            self.setColumnWidth(place, width + 16 if is_wide else 1)

    def selected_keys(self) -> Keys:
        """In the list's order."""
        is_selected, selection = np.zeros(len(self.rows.keys), bool), self.selectionModel().selection()
        for span in map(selection.at, range(selection.count())):
            is_selected[span.top() : span.bottom() + 1] = True
        return self.rows.keys[is_selected]

    def show_keys(self, keys: Keys, current: int | None) -> None:
        """The selection and the scroll bar stay as they were."""
        if np.array_equal(keys, self.rows.keys):
            return
        selected, scrolled = self.selected_keys(), self.verticalScrollBar().value()
        self.rows.set_keys(keys)
        self.follow(current)
        runs = np.flatnonzero(np.diff(np.isin(keys, selected), prepend=False, append=False)).reshape(-1, 2)
        if len(selected) > 1 and len(runs) <= MOST_RUNS_RESELECTED:
            selection = QItemSelection()
            for start, end in runs.tolist():
                selection.select(self.rows.index(start, 0), self.rows.index(end - 1, len(COLUMNS) - 1))
            self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def follow(self, key: int | None) -> None:
        place, self._is_following = self.rows.place_of(key), True
        if place is None:
            self.selectionModel().clear()
        elif place != self.currentIndex().row():
            flags = QItemSelectionModel.SelectionFlag
            self.selectionModel().setCurrentIndex(self.rows.index(place, 0), flags.ClearAndSelect | flags.Rows)
        self._is_following = False

    def focusInEvent(self, event: QFocusEvent) -> None:
        # The base class would make the first row current, and so open another patient.
        QAbstractScrollArea.focusInEvent(self, event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        elif typed_text(event):
            event.ignore()  # It is for the page. The base class would read every row in search of it.
        else:
            super().keyPressEvent(event)
            self._open_what_is_selected()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self._open_what_is_selected()

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """Beside a page, Tab goes where Enter does, and not to whichever widget is next."""
        if is_forward and self.hasFocus() and self.currentIndex().isValid() and not self.is_wide:
            self.entered.emit()
            return True
        return super().focusNextPrevChild(is_forward)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A click that slips over a row's edge must not open the neighbour. Shift and Ctrl select several."""

    def leaveEvent(self, event: QEvent) -> None:
        self.pointer_left.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt's own painting would ask the model several questions about each cell, which takes twice as long."""
        area, width, height = event.rect(), self.viewport().width(), self.verticalHeader().defaultSectionSize()
        cells = [
            (column, self.columnViewportPosition(place) + 8, self.columnWidth(place) - 16)
            for place, column in enumerate(COLUMNS)
            if not self.isColumnHidden(place)
        ]
        cells = [(column, left, room) for column, left, room in cells if left < width and left + room > 0]
        first, last = self.rowAt(area.top()), self.rowAt(area.bottom())
        with QPainter(self.viewport()) as painter:
            for place in range(first, last + 1 if last >= 0 else len(self.rows.keys)) if first >= 0 else ():
                top = self.rowViewportPosition(place)
                if self.selectionModel().isSelected(self.rows.index(place, 0)):
                    painter.fillRect(0, top, width, height, QColor(theme.SELECTED))
                if (row := self.rows.row(place)) and self.is_wide:
                    for column, left, room in cells:
                        side = _Align.AlignRight if column.is_number else _Align.AlignLeft
                        cut = _MIDDLE if column is COLUMNS[0] else _RIGHT
                        _draw(painter, QRect(left, top, room, height), _cell(column, row, theme.TEXT), side, cut)
                elif row:
                    painter.fillRect(0, top + height - 1, width, 1, QColor(theme.RAISED))
                    _paint_compact(self, painter, QRect(10, top + 5, width - 16, height - 10), row)

    def _open_what_is_selected(self) -> None:
        """Qt leaves a row current after Ctrl has taken it out, and commands would act on what is not highlighted."""
        model, current, flags = self.selectionModel(), self.currentIndex(), QItemSelectionModel.SelectionFlag
        if current.isValid() and not model.isSelected(current):
            if model.hasSelection():
                model.setCurrentIndex(self.rows.index(model.selection().at(0).top(), 0), flags.NoUpdate)
            else:
                model.select(current, flags.Select | flags.Rows)

    def _choose(self, index: Index) -> None:
        if index.isValid() and not self._is_following:
            self.chosen.emit(int(self.rows.keys[index.row()]))


def _paint_compact(table: Table, painter: QPainter, area: QRect, row: Row) -> None:
    blank = "", ""
    figure = table.figure.text(row) if table.figure else "" if row.quality is None else str(row.quality)
    job = row.job and "job" not in table.foreign and JOB_SUBJECTS[row.job]
    detail = dotted(study_time(row), row.location or row.reader or job), theme.MUTED
    standing = _cell(STATUS, row, theme.MUTED)
    if row.quality is not None and (row.status == Status.MACHINE or (row.open_count and not row.is_locked)):
        standing = tr("{count} to check").format(count=row.open_count), theme.MUTED
    is_urgent = PRIORITY.ink(row) and not (figure or row.is_locked)
    lines = [((row.title, theme.TEXT), _cell(PRIORITY, row, "") if is_urgent else (figure, theme.TEXT))]
    if FINDINGS.order in table.foreign:
        lines.append((detail, standing))
    else:
        # Most rows are machine drafts, and their findings need the room.
        is_plain = row.affirmed and row.status == Status.MACHINE
        lines += [(detail, blank), (_cell(FINDINGS, row, theme.MUTED), blank if is_plain else standing)]
    height = area.height() // len(lines)
    for place, (left, right) in enumerate(lines):
        line = QRect(area.left(), area.top() + place * height, area.width(), height)
        taken = min(painter.fontMetrics().horizontalAdvance(right[0]) + 8, area.width() // 2) if right[0] else 0
        _draw(painter, line.adjusted(0, 0, -taken, 0), left, _Align.AlignLeft, _RIGHT if place else _MIDDLE)
        _draw(painter, line.adjusted(area.width() - taken, 0, 0, 0), right, _Align.AlignRight, _RIGHT)


def _cell(column: Column, row: Row, plain_ink: str) -> _Inked:
    return column.text(row), column.ink(row) or plain_ink


def _draw(painter: QPainter, area: QRect, inked: _Inked, side: Qt.AlignmentFlag, cut: Qt.TextElideMode) -> None:
    text, ink = inked
    if text:
        painter.setPen(QColor(ink))
        painter.drawText(area, side | _Align.AlignVCenter, painter.fontMetrics().elidedText(text, cut, area.width()))
