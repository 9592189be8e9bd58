"""Background threads. Tasks run in order, and their outcomes arrive on the thread of the session's loop."""

import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from readroom.errors import ReadroomError
from readroom.job import Progress

SECONDS_BETWEEN_REPORTS = 0.1


class Loop(Protocol):
    """The part of an event loop that a session needs. The window supplies Qt's, and asyncio's also fits."""

    def call_soon_threadsafe(self, callback: Callable[[], object], /) -> object: ...

    def call_later(self, seconds: float, callback: Callable[[], object], /) -> object: ...


class Cancelled(ReadroomError):
    """The user, or more urgent work, stopped a task."""


def nothing(*_: object) -> None:
    """Do nothing, as the default callback."""


@dataclass(eq=False)
class Task:
    """Work for a background thread. One with a title is shown in the status bar."""

    work: Callable[[Progress], Any]
    on_result: Callable[[Any], object]
    on_error: Callable[[Exception], object]
    title: str = ""
    cancelled: bool = False
    """Once set, the work ends with `Cancelled` at its next report of progress. If it makes none, it finishes."""
    done: float = 0


class Worker:
    """One thread and its unfinished tasks."""

    def __init__(
        self, loop: Loop, progressed: Callable[[], object] = nothing, prepare: Callable[[], object] = nothing
    ) -> None:
        self.tasks: list[Task] = []
        self._loop, self._progressed = loop, progressed
        self._thread, self._is_closed = ThreadPoolExecutor(max_workers=1, initializer=prepare), False
        self._ended: deque[tuple[Task, Callable[[], object]]] = deque()

    def start(self, task: Task) -> Task:
        if self._is_closed:
            return task
        self.tasks.append(task)
        self._thread.submit(self._run, task)
        self._progressed()
        return task

    def cancel_all(self) -> None:
        for task in self.tasks:
            task.cancelled = True

    def drain(self) -> None:
        """Wait for the tasks so far, and deliver their outcomes."""
        self._thread.submit(int).result()
        while self._ended:
            self._deliver()

    def close(self) -> None:
        """End the thread. A task that a late timer starts is dropped, since the workspace is closed next."""
        self._is_closed = True
        self._thread.shutdown()

    def _run(self, task: Task) -> None:
        reported = time.monotonic()

        def progress(done: float) -> None:
            nonlocal reported
            if task.cancelled:
                raise Cancelled("Cancelled.", code="cancelled")
            task.done = done
            if time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
                reported = time.monotonic()
                self._loop.call_soon_threadsafe(self._progressed)

        try:
            progress(0)
            self._ended.append((task, partial(task.on_result, task.work(progress))))
        except Exception as error:
            self._ended.append((task, partial(task.on_error, error)))
        self._loop.call_soon_threadsafe(self._deliver)

    def _deliver(self) -> None:
        if self._ended:
            task, callback = self._ended.popleft()
            self.tasks.remove(task)
            self._progressed()  # First, since the callback may wait on a dialog.
            callback()
