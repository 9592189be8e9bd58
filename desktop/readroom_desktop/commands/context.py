"""What every command works with."""

from dataclasses import dataclass

from PySide6.QtWidgets import QMainWindow

from readroom_desktop.pages import Pages
from readroom_desktop.work.chores import Chores
from readroom_desktop.workbench import Workbench
from readroom_desktop.worklist.panel import Worklist

MESSAGE_MS = 8000


@dataclass(frozen=True)
class Context:
    window: QMainWindow
    bench: Workbench
    chores: Chores
    worklist: Worklist
    pages: Pages

    def say(self, message: str) -> None:
        self.window.statusBar().showMessage(message, MESSAGE_MS)
