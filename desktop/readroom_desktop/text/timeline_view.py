"""The document's times from earliest to latest, each with its events."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPen, QShowEvent

from readroom.document import Document, Entity
from readroom.formats.graph_layout import make_node
from readroom.japanese.timeline import Moment, Timeline, lay_out_timeline
from readroom.labels import TIME
from readroom_desktop import theme
from readroom_desktop.text import ink
from readroom_desktop.text.editor import Editor
from readroom_desktop.text.graph_view import Sheet, SheetView
from readroom_desktop.text.wording import time_title
from readroom_desktop.translation import tr

SPINE, INDENT, GAP = 16.5, 30, 5
MOST_IN_A_BLOCK = 60
_ORDER = ("before", "start", "on", "finish", "after")


@dataclass(frozen=True)
class _Entry:
    """One block: a moment's heading, or some of the events under it."""

    entities: list[Entity]
    relation: str = ""
    moment: Moment | None = None
    """Given for a heading."""


class TimelineView(SheetView):
    _laid_out = Signal(object, object)

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.setAccessibleName(tr("Timeline"))
        self._entries: list[_Entry] = []
        self._timeline = Timeline([], [])
        self._laid_out.connect(self._take)
        self._thread = ThreadPoolExecutor(max_workers=1)

    def catch_up(self) -> None:
        """Any edit can reorder all the times, which for a long text is worked out in the background."""
        if self.isVisible():
            document = self.editor.document
            self._thread.submit(lambda: self._laid_out.emit(document, lay_out_timeline(document)))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self.editor.is_long:
            self.catch_up()

    def guess_heights(self) -> list[float]:
        if not self.editor.is_long:
            self._timeline = lay_out_timeline(self.editor.document)
        timeline, self._entries = Timeline([], []) if self.is_blank else self._timeline, []
        for moment in timeline.moments:
            self._entries.append(_Entry(moment.times[:MOST_IN_A_BLOCK], moment=moment))
            for relation in sorted({relation for relation, _ in moment.events}, key=_ORDER.index):
                events = {event.id: event for label, event in moment.events if label == relation}
                self._entries += [_Entry(some, relation) for some in _batches(list(events.values()))]
        self._entries.append(_Entry([]))
        self._entries += [_Entry(some) for some in _batches(timeline.undated)]
        return [(1.3 + len(entry.entities) // 3) * self.ruler.height for entry in self._entries]

    def build(self, number: int) -> Sheet:
        entry, ruler = self._entries[number], self.ruler
        sheet = Sheet(ruler.height)
        baseline = 0.5 * ruler.height + 4
        if moment := entry.moment:
            sheet.height = 2 * GAP
            sheet.dot = (sheet.height + ruler.height / 2, moment.is_ordered)
            notes = [] if moment.times else [tr("The document's date")]
            self._flow(sheet, entry.entities, INDENT, " · ".join(filter(None, [*notes, moment.iso])))
        elif entry.relation:
            sheet.notes.append((time_title(entry.relation), QPointF(INDENT + GAP, baseline)))
            self._flow(sheet, entry.entities, INDENT + 3 * GAP + max(ruler.small(time_title(one)) for one in _ORDER))
        elif entry.entities:
            self._flow(sheet, entry.entities, INDENT)
        else:
            if number == 0:
                words = "" if self.is_blank else tr("No times are labelled in this document.")
            else:
                words = tr("Events with no time. Drag one to a time.") if number < len(self._entries) - 1 else ""
            sheet.notes.append((words, QPointF(SPINE - 4, baseline + 3 * GAP)))
            sheet.height = ruler.height + 4 * GAP
        return sheet

    def sought_block(self) -> int | None:
        id = self.sought_id()
        holding = (n for n, entry in enumerate(self._entries) if any(entity.id == id for entity in entry.entities))
        return next(holding, None) if id else None

    def paint_block(self, painter: QPainter, block: Sheet, sight: QRectF) -> None:
        colour = ink.colour_of(self.editor.scheme, TIME)
        if block.dot or (block.nodes and block.notes):
            painter.setPen(QPen(QColor(theme.BORDER), 3))
            painter.drawLine(QLineF(SPINE, 1.5, SPINE, block.height))
        if block.dot:
            painter.setPen(QPen(colour, 1.5))
            painter.setBrush(colour if block.dot[1] else ink.GROUND)
            painter.drawEllipse(QPointF(SPINE, block.dot[0]), 5, 5)
        super().paint_block(painter, block, sight)

    def _take(self, document: Document, timeline: Timeline) -> None:
        if document is self.editor.document:
            self._timeline = timeline
            super().catch_up()
        else:
            self.catch_up()

    def _flow(self, sheet: Sheet, entities: list[Entity], indent: float, note: str = "") -> None:
        ruler, right, left = self.ruler, self.viewport().width() - GAP, indent

        def advance(width: float) -> float:
            nonlocal left
            if left > indent and left + width > right:
                left, sheet.height = indent, sheet.height + ruler.height + GAP
            left += width + GAP
            return left - width - GAP

        for entity in entities:
            node = make_node(entity, self.editor.scheme, ruler, right - indent)
            sheet.nodes.append(node._replace(left=advance(node.width), top=sheet.height))
        if note:
            sheet.notes.append((note, QPointF(advance(ruler.small(note)), sheet.height + 0.5 * ruler.height + 4)))
        sheet.height += ruler.height + GAP


def _batches(entities: list[Entity]) -> list[list[Entity]]:
    return [entities[start : start + MOST_IN_A_BLOCK] for start in range(0, len(entities), MOST_IN_A_BLOCK)]
