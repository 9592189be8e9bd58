"""The one background thread. Tasks run in order, and their results arrive on the window's thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal

from readroom.api import Progress, explain


class _Cancelled(Exception):
    pass


@dataclass(eq=False)
class Task:
    title: str
    work: Callable[[Progress], Any]
    on_result: Callable[[Any], None]
    on_error: Callable[[str], None]
    cancelled: bool = False
    """Once set, neither callback is called."""


class Worker(QObject):
    progressed = Signal(str, float)
    idle = Signal()
    _ended = Signal(object, object, str)

    def __init__(self) -> None:
        super().__init__()
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._tasks: list[Task] = []
        self._ended.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def is_busy(self) -> bool:
        return bool(self._tasks)

    def start(self, task: Task) -> Task:
        self._tasks.append(task)
        self._thread.submit(self._run, task)
        return task

    def cancel_all(self) -> None:
        for task in self._tasks:
            task.cancelled = True

    def stop(self) -> None:
        self.cancel_all()
        self._thread.shutdown()

    def _run(self, task: Task) -> None:
        def progress(done: float) -> None:
            if task.cancelled:
                raise _Cancelled
            self.progressed.emit(task.title, done)

        try:
            progress(0)
            self._ended.emit(task, task.work(progress), "")
        except Exception as error:
            self._ended.emit(task, None, explain(error))

    def _deliver(self, task: Task, result: object, error: str) -> None:
        self._tasks.remove(task)
        if task.cancelled:
            pass
        elif error:
            task.on_error(error)
        else:
            task.on_result(result)
        if not self._tasks:
            self.idle.emit()
