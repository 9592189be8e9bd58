"""The short questions that the window asks."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QSettings, Qt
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

from readroom.intake.kinds import SUFFIXES
from readroom.saving import AlreadyExists
from readroom_desktop import theme
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label

MOST_LINES = 12
INTERRUPTS = "interrupts"
"""A property of a dialog that the user did not ask for, so that keys already on their way cannot answer it."""
_EMPTY_CHECK_BOX = f"""
QCheckBox::indicator:unchecked:enabled, QListView::indicator:unchecked {{
    border: 1px solid {theme.MUTED}; border-radius: 2px; width: 11px; height: 11px;
}}
"""


def choose_files(parent: QWidget) -> list[Path]:
    from readroom.formats.reading import ANNOTATED_SUFFIXES  # It brings every format's reader.

    patterns = " ".join(f"*{suffix}" for suffix in dict.fromkeys((*SUFFIXES, *ANNOTATED_SUFFIXES)))
    # All files come first, since those on a CD have no extension.
    kinds = f"{tr('All files')} (*);;{tr('Images and text')} ({patterns})"
    return _chosen(QFileDialog(parent, tr("Open"), filter=kinds), QFileDialog.FileMode.ExistingFiles)


def choose_file(parent: QWidget | None, title: str, suffix: str) -> Path | None:
    dialog = QFileDialog(parent, title, filter=f"*{suffix};;{tr('All files')} (*)")
    return next(iter(_chosen(dialog, QFileDialog.FileMode.ExistingFile)), None)


def choose_folder(parent: QWidget, start: str = "") -> Path | None:
    dialog = QFileDialog(parent, tr("Choose a folder"), start)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    return next(iter(_chosen(dialog, QFileDialog.FileMode.Directory)), None)


def choose_destination(parent: QWidget, suggestion: str) -> Path | None:
    """The dialog itself asks before a file is replaced."""
    dialog = QFileDialog(parent, tr("Save"), str(Path.home() / suggestion), f"*{Path(suggestion).suffix}")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(Path(suggestion).suffix)
    return next(iter(_chosen(dialog, QFileDialog.FileMode.AnyFile)), None)


def _chosen(dialog: QFileDialog, mode: QFileDialog.FileMode) -> list[Path]:
    """Qt keeps the folders that were visited, which can be named after patients, where erasing does not reach."""
    kept = QSettings(QSettings.Scope.UserScope, "QtProject")
    before = {name: kept.value(name) for name in ("FileDialog/history", "FileDialog/lastVisited")}
    dialog.setFileMode(mode)
    names = dialog.selectedFiles() if dialog.exec() else []
    shiboken6.delete(dialog)  # It writes them as it goes.
    for name, value in before.items():
        if value is None:
            kept.remove(name)
        else:
            kept.setValue(name, value)
    return [Path(name) for name in names]


def ask_name(parent: QWidget) -> str:
    question = tr("Your name, as it should appear on what you review. You can change it in Settings.")
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(tr("Reviewer's name"))
    dialog.setLabelText(question)
    dialog.setProperty(INTERRUPTS, True)
    name = dialog.textValue().strip() if dialog.exec() else ""
    dialog.deleteLater()
    return name


def agrees(parent: QWidget, question: str, action: str, lines: Sequence[str] = ()) -> bool:
    """`action` names the button that goes ahead. Enter and Esc both cancel."""
    between = "\n\n" if any(line.endswith(".") for line in lines) else "\n"
    text = "\n\n".join(filter(None, (question, listed(lines, between=between))))
    box = message_box(parent, QMessageBox.Icon.Warning, text)
    go_ahead = box.addButton(action, QMessageBox.ButtonRole.DestructiveRole)
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_ahead


def may_replace(parent: QWidget, in_the_way: AlreadyExists) -> bool:
    return agrees(parent, tr("Replace the files that are in the way?"), tr("Replace"), [str(in_the_way)])


def tell(parent: QWidget, text: str) -> None:
    text = tr(text)
    if any(shown.isVisible() and shown.text() == text for shown in parent.findChildren(QMessageBox)):
        return
    box = message_box(parent, QMessageBox.Icon.Information, text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def listed(lines: Sequence[str], most: int = MOST_LINES, between: str = "\n") -> str:
    more = [tr("And {count:,} more.").format(count=len(lines) - most)] if len(lines) > most else []
    return between.join([*map(tr, lines[:most]), *more])


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(icon, "Readroom", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setProperty(INTERRUPTS, True)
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
