"""The short questions that the window asks."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QInputDialog,
    QLayout,
    QMessageBox,
    QProgressBar,
    QWidget,
)

from readroom.api import ANNOTATED_SUFFIXES, SUFFIXES
from readroom_desktop import theme
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label

MOST_LINES = 12
_EMPTY_CHECK_BOX = f"""
QCheckBox::indicator:unchecked:enabled, QListView::indicator:unchecked {{
    border: 1px solid {theme.MUTED}; border-radius: 2px; width: 11px; height: 11px;
}}
"""


def choose_files(parent: QWidget) -> list[Path]:
    patterns = " ".join(f"*{suffix}" for suffix in dict.fromkeys((*SUFFIXES, *ANNOTATED_SUFFIXES)))
    kinds = f"{tr('Images and text')} ({patterns});;{tr('All files')} (*)"
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, tr("Open"), filter=kinds)[0]]


def choose_file(parent: QWidget | None, title: str, suffix: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(parent, title, filter=f"*{suffix};;{tr('All files')} (*)")
    return Path(name) if name else None


def choose_folder(parent: QWidget, start: str = "") -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, tr("Choose a folder"), start)
    return Path(name) if name else None


def choose_destination(parent: QWidget, suggestion: str) -> Path | None:
    """The dialog itself asks before a file is replaced."""
    name, _ = QFileDialog.getSaveFileName(parent, tr("Save"), suggestion, f"*{Path(suggestion).suffix}")
    return Path(name) if name else None


def ask_name(parent: QWidget) -> str:
    question = tr("Your name, as it should appear on what you review. You can change it in Settings.")
    name, agreed = QInputDialog.getText(parent, tr("Mark reviewed"), question)
    return name.strip() if agreed else ""


def agrees(parent: QWidget, question: str, action: str, lines: Sequence[str] = ()) -> bool:
    """`action` names the button that goes ahead. Enter and Esc both cancel."""
    box = message_box(parent, QMessageBox.Icon.Warning, "\n\n".join(filter(None, (question, listed(lines)))))
    go_ahead = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_ahead


def tell(parent: QWidget, text: str) -> None:
    if any(shown.isVisible() and shown.text() == text for shown in parent.findChildren(QMessageBox)):
        return
    box = message_box(parent, QMessageBox.Icon.Information, text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def listed(lines: Sequence[str], most: int = MOST_LINES) -> str:
    more = [tr("And {count:,} more.").format(count=len(lines) - most)] if len(lines) > most else []
    return "\n".join([*lines[:most], *more])


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Readroom", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box


def choice(titles: Mapping[str, str], chosen: object = None) -> QComboBox:
    """Its `currentData` is a key of `titles`."""
    box = QComboBox()
    for name, title in titles.items():
        box.addItem(title, name)
    box.setCurrentIndex(max(box.findData(chosen), 0))
    return box


class Form(QDialog):
    """A dialog with a button that goes ahead, and Cancel."""

    def __init__(self, parent: QWidget, title: str, action: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setStyleSheet(_EMPTY_CHECK_BOX)
        self._buttons = buttons = QDialogButtonBox()
        self.go_ahead = buttons.addButton(action, QDialogButtonBox.ButtonRole.AcceptRole)
        self.go_ahead.setProperty("role", "primary")
        self.cancel = buttons.addButton(tr("Cancel"), QDialogButtonBox.ButtonRole.RejectRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)

    def lay_out(self, *parts: QWidget | QLayout | None) -> None:
        self.setLayout(column(*parts, self._buttons, margin=14, spacing=10))
        self.go_ahead.setDefault(True)

    def ask(self) -> bool:
        try:
            return bool(self.exec())
        finally:
            self.deleteLater()


class Waiting(QDialog):
    """Holds the window, and cannot be dismissed, until it is hidden."""

    def __init__(self, parent: QWidget, text: str) -> None:
        super().__init__(parent, modal=True)
        self.setMinimumWidth(320)
        self.setLayout(column(label(text), QProgressBar(maximum=0, textVisible=False), margin=20, spacing=12))
        self.show()

    def reject(self) -> None:
        """Esc and the close button do nothing."""
