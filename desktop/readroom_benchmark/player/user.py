"""Waits on the window as a user would, and notes how long it is ever unable to answer."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from readroom_desktop.session import imports
from readroom_desktop.window import MainWindow

BEAT_MS = 4
PATIENCE_SECONDS = 300
FINDING_MS = 1500
SCREEN = (1920, 1080)


class Span(NamedTuple):
    """Milliseconds on the clock, and of processor time."""

    wall: float
    cpu: float


def stopwatch(cpu_clock: Callable[[], float] = time.process_time) -> Callable[[], Span]:
    wall, cpu = time.perf_counter(), cpu_clock()
    return lambda: Span(1000 * (time.perf_counter() - wall), 1000 * (cpu_clock() - cpu))


def report(key: str, value: float | None = None, cpu: float | None = None) -> None:
    """With no value, it marks a moment at which to read the peak memory."""
    print(json.dumps({"key": key, "value": value, "cpu": cpu}), flush=True)


class User:
    def __init__(self) -> None:
        (self.window,) = (one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow))
        self.session = self.window.session
        imports.SECONDS_EXPECTED = PATIENCE_SECONDS  # This user waits for whatever they open.
        self._troubles: list[str] = []
        for trouble in (self.session.events.failed, self.session.events.notified):
            trouble.connect(self._troubles.append)
        self._heart = QTimer(interval=BEAT_MS, timerType=Qt.TimerType.PreciseTimer)
        self._heart.start()

    def sit_down(self) -> None:
        """The window takes a common monitor's size, and has the moment that it takes to find a file."""
        self.window.resize(*SCREEN)
        self.pause(FINDING_MS)

    def wait_until(self, has_happened: Callable[[], object]) -> None:
        """And until the window has painted it."""
        elapsed, loop = stopwatch(), QEventLoop()
        self._heart.timeout.connect(loop.quit)
        while not has_happened():
            loop.exec()
            if self._troubles or elapsed().wall > 1000 * PATIENCE_SECONDS:
                raise RuntimeError(" ".join(self._troubles) or "The window did not finish.")
        self._heart.timeout.disconnect(loop.quit)
        # A change asks for a layout, and the layout for a paint.
        QApplication.processEvents()
        QApplication.processEvents()

    def pause(self, milliseconds: float) -> None:
        elapsed = stopwatch()
        self.wait_until(lambda: elapsed().wall >= milliseconds)

    def settle(self) -> None:
        self.wait_until(lambda: not self.session.is_busy)

    @contextmanager
    def noting_stalls(self, key: str) -> Iterator[None]:
        """A stall is the time between two beats of a timer on the window's thread."""
        gaps, since_beat = list[Span](), stopwatch(time.thread_time)

        def beat() -> None:
            nonlocal since_beat
            gaps.append(since_beat())
            since_beat = stopwatch(time.thread_time)

        self._heart.timeout.connect(beat)
        yield
        self._heart.timeout.disconnect(beat)
        beat()
        report(key, max(gap.wall for gap in gaps), max(gap.cpu for gap in gaps))
