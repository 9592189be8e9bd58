"""One editable section of the report, with the sentences to confirm marked."""

from PySide6.QtGui import QColor, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from readroom.api import Checklist, fields_in
from readroom_desktop import theme
from readroom_desktop.offsets import Offsets


class SectionEditor(QPlainTextEdit):
    def __init__(self, section: str, fewest_lines: int) -> None:
        super().__init__(tabChangesFocus=True)
        self._section = section
        self.setAccessibleName(section.capitalize())
        self.setFont(theme.scaled_font(1.08))
        self.setMinimumHeight(self.fontMetrics().lineSpacing() * fewest_lines + 20)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        # A file dropped here should open, not be typed in as its path.
        self.setAcceptDrops(False)

    def show_text(self, text: str, same_report: bool) -> None:
        """A rewrite can be undone. Another report's text must not be reachable by undo."""
        self.blockSignals(True)
        if not same_report:
            self.setPlainText(text)
        elif text != self.toPlainText():
            cursor = self.textCursor()
            position = cursor.position()
            cursor.select(QTextCursor.SelectionType.Document)
            cursor.insertText(text)
            cursor.setPosition(min(position, cursor.position()))
            self.setTextCursor(cursor)
        self.blockSignals(False)

    def mark_fields(self, checklist: Checklist) -> None:
        text = self.toPlainText()
        offsets = Offsets(text)
        look = QTextCharFormat()
        look.setBackground(QColor(theme.CAUTION_FILL))
        look.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        spans = {(field.start, field.end) for field in fields_in(self._section, text, checklist)}
        self.setExtraSelections([offsets.mark(self.document(), start, end, look) for start, end in spans])
