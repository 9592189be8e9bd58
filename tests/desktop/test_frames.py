"""When the window paints."""

import time

from PySide6.QtCore import QEvent, QObject, QTimer

from readroom_desktop.qt_loop import SLOW_SECONDS


def test_after_a_slow_result_timers_are_answered_and_then_the_frame_is_painted(window, settle, qtbot):
    settle()
    steps, timer = [], QTimer(singleShot=True, interval=0)
    timer.timeout.connect(lambda: steps.append("timer"))

    class Paints(QObject):
        def eventFilter(self, watched, event):
            steps.extend(["paint"] * (event.type() == QEvent.Type.Paint))
            return False

    def slow(_):
        window.welcome.installEventFilter(Paints(window))
        window.welcome.update()
        timer.start()
        time.sleep(2 * SLOW_SECONDS)

    window.session.read(int, slow)
    qtbot.waitUntil(lambda: "paint" in steps)
    assert steps[:2] == ["timer", "paint"]
