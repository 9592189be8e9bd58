"""The questions that the window asks."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from readroom.api import SUFFIXES

_READABLE = f"Images and text ({' '.join(f'*{suffix}' for suffix in SUFFIXES)});;All files (*)"


def choose_files(parent: QWidget) -> list[Path]:
    return [Path(name) for name in QFileDialog.getOpenFileNames(parent, "Open", filter=_READABLE)[0]]


def choose_folder(parent: QWidget) -> list[Path]:
    name = QFileDialog.getExistingDirectory(parent, "Open folder")
    return [Path(name)] if name else []


def choose_destination(parent: QWidget, suggestion: str) -> Path | None:
    """The dialog itself asks before a file is replaced."""
    name, _ = QFileDialog.getSaveFileName(parent, "Save", suggestion, f"*{Path(suggestion).suffix}")
    return Path(name) if name else None


def agrees_to_discard(parent: QWidget, titles: list[str]) -> bool:
    choices = QMessageBox.StandardButton
    text = "These reports have changes that you have not saved:\n\n" + "\n".join(titles[:10])
    box = _box(parent, QMessageBox.Icon.Warning, text)
    box.setStandardButtons(choices.Discard | choices.Cancel)
    box.setDefaultButton(choices.Cancel)
    return box.exec() == choices.Discard


def tell(parent: QWidget, text: str) -> None:
    _box(parent, QMessageBox.Icon.Information, text).open()


def _box(parent: QWidget, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Readroom", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    return box
