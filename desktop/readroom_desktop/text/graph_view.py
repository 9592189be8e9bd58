"""The relation graph. It paints only what is in sight, so a long document scrolls as fast as a short one."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetricsF,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QAbstractScrollArea

from readroom.api import Document, Entity, Relation, is_doubted, is_negated
from readroom_desktop import theme
from readroom_desktop.text.graph_layout import MARGIN, Spacing, flow, lay_out_groups
from readroom_desktop.text.wording import entity_caption

PADDING = 8
WIDEST_TEXT = 190
ARROW = 7


class GraphView(QAbstractScrollArea):
    entity_clicked = Signal(str)
    """The entity's id, or an empty string for a click on nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setAccessibleName("Relation graph")
        self._text_font, self._small_font = theme.scaled_font(1), theme.scaled_font(0.8)
        self._text, self._small = QFontMetricsF(self._text_font), QFontMetricsF(self._small_font)
        self._node_height = self._text.height() + self._small.height() + PADDING
        for bar in (self.horizontalScrollBar(), self.verticalScrollBar()):
            bar.setSingleStep(24)
        self.show_document(Document("", ""))

    def show_document(self, document: Document) -> None:
        self._document, self._entities, self.selected = document, document.entities_by_id(), ""
        self._label_width = max(
            map(self._small.horizontalAdvance, {link.label for link in document.relations}), default=0
        )
        self._groups = lay_out_groups(
            document, Spacing(self._node_width, self._node_height + 8, self._label_width + 46)
        )
        self._arrange()
        self.verticalScrollBar().setValue(0)

    def select(self, id: str) -> None:
        self.selected = id
        if id and not self._in_sight().contains(self.boxes[id]):
            corner = self.boxes[id].center() - QRectF(self.viewport().rect()).center()
            self.horizontalScrollBar().setValue(round(corner.x()))
            self.verticalScrollBar().setValue(round(corner.y()))
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position() + self._in_sight().topLeft()
        self.entity_clicked.emit(next((id for id, box in self.boxes.items() if box.contains(point)), ""))

    def paintEvent(self, event: QPaintEvent) -> None:
        sight = self._in_sight()
        links = [
            link
            for link in self._document.relations
            if (self.boxes[link.source] | self.boxes[link.target]).intersects(sight)
        ]
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), QColor(theme.BACKGROUND))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(-sight.topLeft())
            painter.setFont(self._small_font)
            for link in sorted(links, key=self._touches_selection):
                self._paint_link(painter, link)
            for id, box in self.boxes.items():
                if box.intersects(sight):
                    self._paint_node(painter, self._entities[id], box)

    def _in_sight(self) -> QRectF:
        return QRectF(self.viewport().rect()).translated(
            self.horizontalScrollBar().value(), self.verticalScrollBar().value()
        )

    def _touches_selection(self, link: Relation) -> bool:
        return self.selected in (link.source, link.target)

    def _shown_text(self, entity: Entity) -> str:
        return self._text.elidedText(" ".join(entity.text.split()), Qt.TextElideMode.ElideRight, WIDEST_TEXT)

    def _node_width(self, entity: Entity) -> float:
        return (
            max(
                self._text.horizontalAdvance(self._shown_text(entity)),
                self._small.horizontalAdvance(entity_caption(entity)),
            )
            + 2 * PADDING
        )

    def _arrange(self) -> None:
        size, height = self.viewport().size(), self._node_height
        self.boxes = {
            id: QRectF(at.left, at.middle - height / 2, at.width, height) for id, at in flow(self._groups, size.width())
        }
        right = max((box.right() for box in self.boxes.values()), default=0)
        bottom = max((box.bottom() for box in self.boxes.values()), default=0)
        for bar, extent, page in (
            (self.horizontalScrollBar(), right, size.width()),
            (self.verticalScrollBar(), bottom, size.height()),
        ):
            bar.setRange(0, max(0, int(extent) + MARGIN - page))
            bar.setPageStep(page)
        self.viewport().update()

    def _paint_node(self, painter: QPainter, entity: Entity, box: QRectF) -> None:
        chosen = entity.id == self.selected
        border = QPen(QColor("white") if chosen else theme.label_colour(entity.label, 0.8), 2.2 if chosen else 1)
        border.setStyle(Qt.PenStyle.DashLine if is_doubted(entity) else Qt.PenStyle.SolidLine)
        painter.setPen(border)
        for fill in (QColor(theme.BACKGROUND), theme.label_colour(entity.label, 0.38 if chosen else 0.14)):
            painter.setBrush(fill)
            painter.drawRoundedRect(box, 5, 5)
        inside = box.adjusted(PADDING, PADDING / 2, 0, -PADDING / 2)
        painter.setFont(self._text_font)
        painter.setPen(QColor(theme.MUTED if is_negated(entity) else theme.TEXT))
        painter.drawText(inside, Qt.AlignmentFlag.AlignTop, self._shown_text(entity))
        painter.setFont(self._small_font)
        painter.setPen(theme.label_colour(entity.label))
        painter.drawText(inside, Qt.AlignmentFlag.AlignBottom, entity_caption(entity))

    def _paint_link(self, painter: QPainter, link: Relation) -> None:
        """A curve from the left box, then a level stretch that carries the label into the right box."""
        source, target = self.boxes[link.source], self.boxes[link.target]
        near, far = sorted((source, target), key=QRectF.left)
        start, end = QPointF(near.right(), near.center().y()), QPointF(far.left(), far.center().y())
        path = QPainterPath(start)
        if near.left() == far.left():
            end.setX(far.right())
            bulge = max(near.right(), far.right()) + 26
            path.cubicTo(QPointF(bulge, start.y()), QPointF(bulge, end.y()), end)
            label_at = path.pointAtPercent(0.5) + QPointF(4, 4)
        else:
            level = end - QPointF(self._label_width + 16, 0)
            path.cubicTo(QPointF(level.x(), start.y()), QPointF(level.x() - 20, end.y()), level)
            path.lineTo(end)
            label_at = level + QPointF(4, -5)
        chosen = self._touches_selection(link)
        colour = QColor("white" if chosen else "#718090")
        painter.strokePath(path, QPen(colour, 1.8 if chosen else 1.1))
        tip = end if target is far else start
        back = -ARROW if tip.x() == target.left() else ARROW
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([tip, tip + QPointF(back, -ARROW / 2), tip + QPointF(back, ARROW / 2)])
        plate = self._small.boundingRect(link.label).translated(label_at)
        # Two links can end at one box. The later label covers the earlier, and selecting brings one forward.
        painter.fillRect(plate, QColor(theme.BACKGROUND))
        painter.setPen(QColor("white" if chosen else theme.MUTED))
        painter.drawText(label_at, link.label)
