"""Starts Qt and opens the window."""

import signal
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from readroom.api import Job, Readroom
from readroom_desktop.theme import apply_theme
from readroom_desktop.window import MainWindow
from readroom_desktop.workbench import Workbench
from readroom_resources import ICONS


def run(paths: list[Path], packs: dict[Job, Path], device: str, encoding: str | None) -> int:
    application = QApplication(["Readroom"])
    application.setWindowIcon(QIcon(str(ICONS / "readroom.svg")))
    apply_theme(application)
    window = MainWindow(Workbench(Readroom(device, packs), encoding))
    window.resize(QSize(1480, 920).boundedTo(window.screen().availableSize() * 0.96))
    window.show()
    if paths:
        window.workbench.open(paths)
    # Qt's loop would keep Python from ever seeing Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return application.exec()
