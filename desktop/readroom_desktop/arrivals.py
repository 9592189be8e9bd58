"""Files that the system asks a running Readroom to open."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from readroom_desktop import dialogs
from readroom_desktop.inbox import Inbox, Outcome
from readroom_desktop.translation import tr

RETRY_MS = 100


class Application(QApplication):
    """On macOS, Open With sends an event for each file in place of arguments."""

    def __init__(self) -> None:
        # macOS also sends the arguments as such events, and Qt drops only those that it has been told of.
        super().__init__(["Readroom", *(sys.orig_argv[1:] if sys.platform == "darwin" else ())])
        self.arrivals = Arrivals()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.arrivals.add([Path(event.file())])
            return True
        return super().event(event)


class Arrivals(QObject):
    """They wait for the window to exist, and for any dialog to be answered, which may be about the open patient."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[Path] = []
        self._window: QWidget | None = None
        self._open: Callable[..., object] | None = None
        self._has_waited = False
        self._retry = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry.timeout.connect(self._deliver)

    def add(self, paths: list[Path]) -> None:
        self._waiting += paths
        self._retry.start()
        if self._window:
            self._window.setWindowState(self._window.windowState() & ~Qt.WindowState.WindowMinimized)
        if front := QApplication.activeModalWidget() or self._window:
            front.raise_()
            front.activateWindow()
            QApplication.alert(front)  # Where a program may not take the focus.

    def deliver_to(self, window: QWidget, open: Callable[..., object]) -> None:
        """`open` takes the paths, and `shows`, which is false once the user has worked on in a dialog."""
        self._window, self._open = window, open
        self._retry.start()

    def _deliver(self) -> None:
        if not (self._open and self._waiting):
            return
        if QApplication.activeModalWidget():
            self._has_waited = True
            self._retry.start()
        else:
            paths, self._waiting = list(dict.fromkeys(self._waiting)), []
            has_waited, self._has_waited = self._has_waited, False
            self._open(paths, shows=not has_waited)


def hand_over(inbox: Inbox, paths: Sequence[Path]) -> int | None:
    """The exit status, unless this process is to open the window itself."""
    match inbox.hand_over(paths):
        case Outcome.FIRST:
            return None
        case Outcome.HANDED_OVER:
            print("Readroom is already open, so that window is used.", file=sys.stderr)
            return 0
        case Outcome.UNANSWERED:
            words = tr("Readroom is already open, but is not answering. Switch to it, or close it and try again.")
            dialogs.message_box(None, QMessageBox.Icon.Warning, words).exec()
            return 2
