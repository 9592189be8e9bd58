"""The list of what is open."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from readroom.api import Study
from readroom_desktop import theme
from readroom_desktop.entry import JOB_TITLES, Entry
from readroom_desktop.workbench import Workbench

_DETAIL = Qt.ItemDataRole.AccessibleDescriptionRole


class Worklist(QListWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__()
        self._workbench = workbench
        self.setAccessibleName("Open studies and texts")
        self.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setUniformItemSizes(True)
        self.setMinimumWidth(150)
        self.setItemDelegate(_TwoLines(self))
        self.currentRowChanged.connect(self._choose)
        workbench.listed.connect(self._fill)
        workbench.changed.connect(self._follow)

    def selected_entries(self) -> list[Entry]:
        return [self._workbench.entries[row] for row in sorted(index.row() for index in self.selectedIndexes())]

    def _choose(self, row: int) -> None:
        if row >= 0:
            self._workbench.select(self._workbench.entries[row])

    def _fill(self) -> None:
        self.blockSignals(True)
        self.clear()
        for entry in self._workbench.entries:
            _describe(QListWidgetItem(self), entry)
        self.blockSignals(False)
        self._follow()

    def _follow(self) -> None:
        entry, entries = self._workbench.current, self._workbench.entries
        if entry is None:
            self.selectionModel().clear()
        elif entry in entries:
            _describe(self.item(entries.index(entry)), entry)
            if self.currentRow() != entries.index(entry):
                self.setCurrentRow(entries.index(entry), self.selectionModel().SelectionFlag.ClearAndSelect)


def _describe(item: QListWidgetItem, entry: Entry) -> None:
    details = [JOB_TITLES[entry.job] if entry.job else "Cannot be opened"]
    if isinstance(entry.source, Study):
        count = len(entry.source.films)
        details += [entry.source.identity.date, f"{count} images" if count > 1 else ""]
    item.setText(" ".join(entry.title.split()))
    item.setData(_DETAIL, " · ".join(filter(None, details)))


class _TwoLines(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, 2 * option.fontMetrics.height() + 20)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(theme.SELECTED))
        area = option.rect.adjusted(14, 9, -8, -9)
        lines = (
            (index.data(), theme.TEXT, Qt.AlignmentFlag.AlignTop),
            (index.data(_DETAIL), theme.MUTED, Qt.AlignmentFlag.AlignBottom),
        )
        for text, colour, edge in lines:
            painter.setPen(QColor(colour))
            painter.drawText(
                area, edge, option.fontMetrics.elidedText(text, Qt.TextElideMode.ElideMiddle, area.width())
            )
