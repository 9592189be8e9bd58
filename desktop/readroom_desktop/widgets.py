"""Small builders that keep the pages short and alike."""

import html
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None
"""None is a stretch."""


def label(text: str = "", role: str = "", wrap: bool = False) -> QLabel:
    """Always plain text: a file name or report that looks like HTML must not be drawn as HTML."""
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("role", role)
    return made


class ElidedLabel(QLabel):
    """One line of plain text that gives way, with an ellipsis, where room is short."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        with QPainter(self) as painter:
            text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, self.alignment(), text)


def plain_tip(text: str) -> str:
    """A tooltip that shows `text` as it is, even if it looks like HTML."""
    return f"<span style='white-space: pre-wrap'>{html.escape(text)}</span>"


def plain_title(text: str) -> str:
    """For a menu or button, where & would mark a shortcut."""
    return " ".join(text.split()).replace("&", "&&")


def restyle(widget: QWidget, name: str, value: str) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().polish(widget)
        widget.update()


def show_if_any(notice: QLabel, text: str) -> None:
    notice.setText(text)
    notice.setVisible(bool(text))


def button(text: str, action: Callable[[], object], role: str = "") -> QPushButton:
    made = QPushButton(text)
    made.setProperty("role", role)
    made.clicked.connect(lambda: action())
    return made


def quiet_button(text: str, action: Callable[[], object]) -> QPushButton:
    """A small button whose click leaves the cursor where it was."""
    made = button(text, action, "compact")
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return made


def own_key(widget: QWidget, keys: str, action: Callable[[], object]) -> QShortcut:
    """A key that acts once however long it is held, and only while `widget` has the focus."""
    made = QShortcut(QKeySequence(keys), widget, action)
    # PySide ignores a context that is given to the constructor, and the key would act anywhere in the window.
    made.setContext(Qt.ShortcutContext.WidgetShortcut)
    made.setAutoRepeat(False)
    return made


def row(*parts: Part, margin: int = 0, spacing: int = 8) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: int = 0, spacing: int = 8) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def splitter(widths: dict[QWidget, int]) -> QSplitter:
    return fill(QSplitter(childrenCollapsible=False, handleWidth=1), widths)


def fill(halves: QSplitter, widths: dict[QWidget, int]) -> QSplitter:
    """Fill a large page's splitter once it is in place, or Qt styles its contents again at each level of nesting."""
    for widget in widths:
        halves.addWidget(widget)
    halves.setSizes(list(widths.values()))
    return halves


def _filled(box: Box, parts: tuple[Part, ...], margin: int, spacing: int) -> Box:
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch()
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box
