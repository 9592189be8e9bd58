"""One editable section of the report, with its findings, fields and conflicts marked."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher
from itertools import accumulate

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from readroom_desktop import theme
from readroom_desktop.offsets import Offsets

Span = tuple[int, int]
_TAB = (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
_PIECE = re.compile(r".+?(?:(?<=[.\n])|(?=[A-Z][a-z])|\Z)", re.DOTALL)
"""A sentence, or an unfinished one up to the capital of the next."""
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class SectionEditor(QPlainTextEdit):
    """Its methods take and give code points."""

    edited = Signal()
    """The radiologist changed the text. `load` and `rewrite` do not count."""
    field_confirmed = Signal()
    field_deleted = Signal()
    field_wanted = Signal(int)
    """1 for the next field, or -1 for the one before."""
    escaped = Signal()
    left = Signal()
    """It has lost the keyboard."""

    def __init__(self, title: str, fewest_lines: int) -> None:
        super().__init__()
        self.snippets: Mapping[str, str] = {}
        self._fields: set[Span] = set()
        self._changed: Span = 0, 0
        self._confirmed_at: Span | None = None
        """Where the cursor was left by the last key, if that confirmed a field or sent the keyboard here."""
        self.setAccessibleName(title)
        self.setFont(theme.scaled_font(1.08))
        self.setMinimumHeight((self.fontMetrics().lineSpacing() + 1) * fewest_lines + 18)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A file dropped here should open, not be typed in as its path.
        self.setAcceptDrops(False)
        self.setUndoRedoEnabled(False)  # The report has one history for all its parts.
        self.document().setDocumentMargin(2)
        self.document().contentsChange.connect(self._note_change)
        self.textChanged.connect(self.edited)

    @property
    def selection(self) -> Span:
        cursor, offsets = self.textCursor(), Offsets(self.toPlainText())
        return offsets.from_qt(cursor.selectionStart()), offsets.from_qt(cursor.selectionEnd())

    @property
    def inserted(self) -> Span:
        """What the last edit put in."""
        # Qt can report a whole paragraph as changed, but what was put in ends at the cursor.
        offsets, end = Offsets(self.toPlainText()), min(self._changed[1], self.textCursor().position())
        return offsets.from_qt(min(self._changed[0], end)), offsets.from_qt(end)

    def select(self, start: int, end: int) -> None:
        self.setTextCursor(self._cursor_on(start, end))

    def take_keys(self) -> None:
        """Take the keyboard from whatever was just answered with Enter, which may be pressed once too often."""
        self.setFocus()
        self.ignore_enter()

    def ignore_enter(self) -> None:
        """Until another key is pressed or the cursor moves, Enter makes no new line."""
        self._confirmed_at = self.selection

    def deselect(self) -> None:
        self.select(self.selection[1], self.selection[1])

    def load(self, text: str) -> None:
        self.blockSignals(True)
        self.setExtraSelections([])
        self.setPlainText(text)
        self.blockSignals(False)

    def rewrite(self, text: str) -> None:
        """Only the sentences that differ are touched, so the cursor keeps its place."""
        if text == self.toPlainText():
            return
        old, new = (_PIECE.findall(whole) for whole in (self.toPlainText(), text))
        starts = [0, *accumulate(map(len, old))]
        changes = [
            (self._cursor_on(starts[first], starts[last]), "".join(new[new_first:new_last]))
            for kind, first, last, new_first, new_last in SequenceMatcher(str.isspace, old, new).get_opcodes()
            if kind != "equal"
        ]
        self.blockSignals(True)
        step, kept = QTextCursor(self.document()), self.textCursor()
        kept.setKeepPositionOnInsert(not kept.hasSelection() and kept.position() > 0)
        step.beginEditBlock()
        for cursor, words in reversed(changes):
            cursor.insertText(words)
        step.endEditBlock()
        if kept.keepPositionOnInsert():
            self.select(*[Offsets(text).from_qt(kept.position())] * 2)
        self.blockSignals(False)

    def delete_sentence(self) -> None:
        """Delete the selection. If it is a whole sentence, the space after it goes too."""
        text, (start, end) = self.toPlainText(), self.selection
        self.replace(start, end + (text[end - 1 : end + 1] == ". "), "")

    def insert_snippet(self, words: str) -> None:
        """In place of the selection, and spaced from its neighbours."""
        text, (start, end) = self.toPlainText(), self.selection
        before = " " if text[start - 1 : start].strip() else ""
        self.replace(start, end, before + words + (" " if text[end : end + 1].isalnum() else ""))

    def mark(self, fields: Iterable[Span], conflicts: Iterable[Span], findings: Iterable[Span]) -> None:
        self._fields = set(fields)
        field, conflict, finding = QTextCharFormat(), QTextCharFormat(), QTextCharFormat()
        finding.setForeground(QColor(theme.ACCENT))
        field.setBackground(QColor(theme.CAUTION_FILL))
        field.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        conflict.setForeground(QColor(theme.ALERT))
        conflict.setBackground(QColor(theme.ALERT_FILL))  # Without one, Qt paints no mark that overlaps another.
        conflict.setUnderlineStyle(QTextCharFormat.UnderlineStyle.WaveUnderline)
        conflict.setUnderlineColor(QColor(theme.ALERT))
        offsets = Offsets(self.toPlainText())
        looks = ((set(findings), finding), (self._fields, field), (set(conflicts), conflict))
        self.setExtraSelections([offsets.mark(self.document(), *span, look) for spans, look in looks for span in spans])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held = event.key(), event.modifiers()
        backwards = key == Qt.Key.Key_Backtab or held & Qt.KeyboardModifier.ShiftModifier
        is_spare = self._confirmed_at == self.selection
        self._confirmed_at = None
        if key in _TAB and held & Qt.KeyboardModifier.ControlModifier:
            self.window().focusNextPrevChild(not backwards)
        elif key in _TAB and not self.tabChangesFocus():
            self.field_wanted.emit(-1 if backwards else 1)
        elif key in _ENTER and event.isAutoRepeat():
            pass  # A held key must not confirm field after field.
        elif key in _ENTER and self.selection in self._fields and not self.isReadOnly():
            self.field_confirmed.emit()
            self._confirmed_at = self.selection
        elif key == Qt.Key.Key_Delete and self.selection in self._fields and not self.isReadOnly():
            self.field_deleted.emit()
            self._confirmed_at = self.selection
        elif key in _ENTER and is_spare:
            self._confirmed_at = self.selection  # One Enter too many must not break the paragraph.
        elif key == Qt.Key.Key_Space and self.selection in self._fields:
            pass  # No sentence starts with a space, so this is a stray key and not a replacement.
        elif key == Qt.Key.Key_Escape:
            self.escaped.emit()
        else:
            if event.text().isupper() and not self.isReadOnly() and self._follows_a_full_stop():
                self.insertPlainText(" ")
            super().keyPressEvent(event)
            if (key == Qt.Key.Key_Space or key in _ENTER) and not self.isReadOnly():
                self._expand_abbreviation()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def _note_change(self, position: int, _removed: int, added: int) -> None:
        self._changed = position, position + added

    def _follows_a_full_stop(self) -> bool:
        start, end = self.selection
        return start == end and re.fullmatch(r"[a-z]{3}\.", self.toPlainText()[:start][-4:]) is not None

    def _expand_abbreviation(self) -> None:
        end = self.selection[0]
        typed = self.toPlainText()[:end]
        if typed[-1:].isspace() and typed[-2:-1].strip() and (word := typed.rsplit(None, 1)[-1]) in self.snippets:
            self.replace(end - len(word) - 1, end, self.snippets[word] + typed[-1])

    def replace(self, start: int, end: int, words: str) -> None:
        cursor = self._cursor_on(start, end)
        cursor.beginEditBlock()
        cursor.insertText(words)
        cursor.endEditBlock()
        self.setTextCursor(cursor)

    def _cursor_on(self, start: int, end: int) -> QTextCursor:
        cursor, offsets = QTextCursor(self.document()), Offsets(self.toPlainText())
        cursor.setPosition(offsets.to_qt(start))
        cursor.setPosition(offsets.to_qt(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor
