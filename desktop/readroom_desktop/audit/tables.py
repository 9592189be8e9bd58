"""Measurements, findings and the checklist, as tables whose rows stand for entities."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from readroom.document import MODEL, PERSON
from readroom.echo.audit import Audit
from readroom_desktop import clipboard, theme
from readroom_desktop.audit.wording import ELEMENTS, GRADES, points_off
from readroom_desktop.translation import tr
from readroom_desktop.widgets import plain_tip

RESULT_HEADERS = (tr("Name"), tr("Value"), tr("Grade"), tr("Low"), tr("High"), tr("Unit"))
UNREAD_HEADERS = (tr("Label"), tr("Value"), "")
CHECKLIST_HEADERS = (tr("Element"), tr("In this report"), tr("Points"))
COLUMNS_SHOWN, ROWS_MEASURED = 3, 100
_STYLE = f"""
QTreeView {{ background: {theme.PANEL}; border: none; outline: none; }}
QTreeView::item {{ padding: 1px 6px; }}
QTreeView::item:selected {{ background: {theme.SELECTED}; }}
QHeaderView::section {{ background: {theme.PANEL}; color: {theme.MUTED}; border: none; padding: 2px 9px; }}
"""


class Line(NamedTuple):
    cells: tuple[object, ...]
    """Those past `COLUMNS_SHOWN` are only copied."""
    links: tuple[str, ...]
    """Its entities' ids, or the rule that flags its absence."""
    ink: str = theme.TEXT
    made_by: str = ""


def results(audit: Audit, dismissed: Mapping[str, str]) -> Iterator[Line]:
    for one in audit.standing_measurements(dismissed):
        ink, band = theme.TEXT if one.band in ("", "normal") else theme.CAUTION, tr(one.band)
        yield Line(
            (tr(one.title), one.value, band[:1].upper() + band[1:], one.low, one.high, one.unit),
            (one.entity,),
            ink,
            one.made_by,
        )
    for finding in sorted(audit.findings, key=lambda finding: finding.grade == "none"):
        grade = GRADES[finding.grade]
        grade = tr("{grade} (uncertain)").format(grade=grade) if finding.uncertain else grade
        yield Line(
            (tr(finding.title), "", grade),
            (finding.entity,),
            theme.MUTED if finding.grade == "none" else theme.TEXT,
            finding.made_by,
        )


def unread(audit: Audit) -> Iterator[Line]:
    for row in audit.unread:
        ids = tuple(entity.id for entity in audit.entities if entity.start < row.span[1] and row.span[0] < entity.end)
        yield Line((row.label, row.value, tr("Double-click to name")), ids, theme.MUTED)


def _maker(made_by: str) -> str:
    makers = {MODEL: tr("Read by the model"), PERSON: tr("Set by a person"), "": ""}
    return makers.get(made_by, tr("Read by the rule {rule}").format(rule=made_by.removeprefix("rule:")))


def checklist(audit: Audit, dismissed: Collection[str]) -> Iterator[Line]:
    points = {flag.rule: flag.points for flag in audit.standing(dismissed)}
    for element in sorted(audit.checklist, key=lambda element: list(ELEMENTS).index(element.status)):
        mark, rule = ELEMENTS[element.status], f"missing.{element.name}"
        lost = points_off(points.get(rule, 0))
        yield Line((tr(element.title), mark.text, lost), element.entities or (rule,), mark.colour)


def _item(line: Line) -> QTreeWidgetItem:
    """It is finished before it joins a table, which would otherwise answer each change."""
    item = QTreeWidgetItem([str(cell) for cell in line.cells[:COLUMNS_SHOWN]])
    item.setToolTip(0, plain_tip(f"{line.cells[0]}\n{_maker(line.made_by)}".strip()))
    for place in range(1, COLUMNS_SHOWN):
        item.setForeground(place, QColor(line.ink))
    return item


class LinkedTable(QTreeWidget):
    picked = Signal(tuple)
    """The links of the row that the user went to."""

    def __init__(self, name: str, headers: Sequence[str]) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.lines: list[Line] = []
        self._headers = headers
        self.setAccessibleName(name)
        self.setStyleSheet(_STYLE)
        self.setHeaderLabels(headers[:COLUMNS_SHOWN])
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setResizeContentsPrecision(ROWS_MEASURED)
        self.header().setStretchLastSection(False)
        self.currentItemChanged.connect(self._pick)
        self.itemClicked.connect(self._pick)

    def show_lines(self, lines: list[Line], is_same_report: bool) -> None:
        if lines == self.lines and is_same_report:
            return
        self.lines, scrolled = lines, self.verticalScrollBar().value() * is_same_report
        self.blockSignals(True)
        self.clear()
        self.addTopLevelItems(list(map(_item, lines)))
        self.blockSignals(False)
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)

    def follow(self, *choices: Collection[str]) -> None:
        """Go to the row with a link among the first of `choices` that any has. It does not emit `picked`."""
        rows = (at for ids in choices for at, line in enumerate(self.lines) if not set(ids).isdisjoint(line.links))
        self.blockSignals(True)
        self.clearSelection()
        if (place := next(rows, None)) is not None:
            self.setCurrentIndex(self.model().index(place, 0))
        self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            super().keyPressEvent(event)
            return
        places = sorted(index.row() for index in self.selectionModel().selectedRows()) or range(len(self.lines))
        rows = [self._headers, *(self.lines[place].cells for place in places)]
        clipboard.copy(clipboard.for_spreadsheet(rows))

    def _pick(self) -> None:
        if self.hasFocus() and self.currentIndex().isValid():
            self.picked.emit(self.lines[self.currentIndex().row()].links)
