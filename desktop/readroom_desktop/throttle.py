"""Answering a stream of news now and then."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer


class Throttle(QTimer):
    """It runs `action` a while after the first request. Later requests join that one, and do not put it off."""

    def __init__(self, parent: QObject, milliseconds: int, action: Callable[[], object]) -> None:
        super().__init__(parent, singleShot=True, interval=milliseconds)
        self.timeout.connect(action)

    def request(self, *_: object) -> None:
        if not self.isActive():
            self.start()
