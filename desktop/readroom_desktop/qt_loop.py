"""Qt's event loop, as a session uses it."""

import time
from collections.abc import Callable
from functools import cache, partial

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer, Signal
from shiboken6 import isValid

SLOW_SECONDS = 0.012


class QtLoop(QObject):
    """Runs callbacks on the window's thread, until its parent is destroyed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._relay = _relay()
        self._catching_up, self._owes_frame = QTimer(self, singleShot=True, interval=0), False
        self._catching_up.timeout.connect(self._ask_for_frame)

    def call_soon_threadsafe(self, callback: Callable[[], object]) -> None:
        self._relay.called.emit(partial(self._call, callback))

    def call_later(self, seconds: float, callback: Callable[[], object]) -> None:
        QTimer.singleShot(round(1000 * seconds), self, lambda: callback())

    def puts_off_frame(self) -> bool:
        """After a slow callback, the parent's next frame waits one turn, so that keys and timers are answered first."""
        self._owes_frame = self._catching_up.isActive()
        return self._owes_frame

    def _ask_for_frame(self) -> None:
        if self._owes_frame and (window := self.parent()):
            QCoreApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest))

    def _call(self, callback: Callable[[], object]) -> None:
        start = time.perf_counter()
        if isValid(self):
            callback()
        if time.perf_counter() - start > SLOW_SECONDS and isValid(self):
            self._catching_up.start()


class _Relay(QObject):
    called = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.called.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, callback: Callable[[], object]) -> None:
        callback()


@cache
def _relay() -> _Relay:
    """It outlives every window, because Qt crashes if an object is destroyed while another thread emits its signal."""
    return _Relay()
