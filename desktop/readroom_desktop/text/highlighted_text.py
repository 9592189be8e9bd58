"""A document's text with its entities highlighted."""

from bisect import bisect_right

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from readroom.api import Document, Entity, is_doubted, is_negated
from readroom_desktop import theme
from readroom_desktop.offsets import Offsets

LINE_HEIGHT_PERCENT = 130


class HighlightedText(QTextEdit):
    entity_clicked = Signal(str)
    """The entity's id, or an empty string for a click on plain text."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False)
        self.setAccessibleName("Text")
        self.setFont(theme.scaled_font(1.15))
        self.setAcceptDrops(False)
        self.document().setDocumentMargin(10)
        self.show_document(Document("", ""))

    def show_document(self, document: Document) -> None:
        self._entities = sorted(document.entities, key=lambda entity: entity.start)
        self._offsets, self.selected = Offsets(document.text), ""
        self.setExtraSelections([])
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        spacing, plain = QTextBlockFormat(), QTextCharFormat()
        spacing.setLineHeight(LINE_HEIGHT_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        cursor.setBlockFormat(spacing)
        position = 0
        for entity in self._entities:
            cursor.insertText(document.text[position : entity.start], plain)
            cursor.insertText(entity.text, _look(entity))
            position = entity.end
        cursor.insertText(document.text[position:], plain)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def select(self, id: str) -> None:
        self.selected = id
        entity = next((entity for entity in self._entities if entity.id == id), None)
        if entity is None:
            self.setExtraSelections([])
            return
        cursor = self.textCursor()
        cursor.setPosition(self._offsets.to_qt(entity.start))
        self.setTextCursor(cursor)
        look = QTextCharFormat()
        look.setBackground(QColor("white"))
        look.setForeground(QColor(theme.BACKGROUND))
        self.setExtraSelections([self._offsets.mark(self.document(), entity.start, entity.end, look)])

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if self.textCursor().hasSelection():
            return
        point = event.position()
        point.setY(point.y() + self.verticalScrollBar().value())
        position = self.document().documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        offset = self._offsets.from_qt(position)
        place = bisect_right(self._entities, offset, key=lambda entity: entity.start) - 1
        hit = position >= 0 and place >= 0 and offset < self._entities[place].end
        self.entity_clicked.emit(self._entities[place].id if hit else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Left and Right step through the entities."""
        step = {Qt.Key.Key_Left.value: -1, Qt.Key.Key_Right.value: 1}.get(event.key())
        ids = [entity.id for entity in self._entities]
        if step and ids:
            self.entity_clicked.emit(ids[(ids.index(self.selected) + step) % len(ids)] if self.selected else ids[0])
        else:
            super().keyPressEvent(event)


def _look(entity: Entity) -> QTextCharFormat:
    """Negation and doubt show by more than colour."""
    look = QTextCharFormat()
    look.setBackground(theme.label_colour(entity.label, 0.16))
    look.setForeground(theme.label_colour(entity.label).lighter(118))
    look.setFontStrikeOut(is_negated(entity))
    if is_doubted(entity):
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DashUnderline)
    return look
