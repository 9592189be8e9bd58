"""Starts Qt and opens the window."""

import gc
import signal
import sys
from contextlib import ExitStack
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon

from readroom.errors import explain
from readroom.job import Job
from readroom.workspace.files import workspace_path
from readroom_desktop import translation
from readroom_desktop.arrivals import Application, hand_over
from readroom_desktop.inbox import Inbox
from readroom_desktop.theme import apply_theme
from readroom_resources import ICONS

if TYPE_CHECKING:
    from readroom_desktop.window import MainWindow

# The window waits this long for the interpreter each time that a background thread has it. Python's own is 5 ms.
SWITCH_SECONDS = 0.0001
COLLECT_MS, AT_REST_MS = 200, 5000
QUICK_COLLECTIONS_PER_FULL, BUSY_PATIENCE = 300, 10
"""A full collection can take 0.1 s, so it waits for the user to pause, and for a while also for the models."""


def run(
    paths: list[Path],
    packs: dict[Job, Path],
    device: str | None,
    encoding: str | None,
    columns: dict[str, str | list[str]] | None,
    workspace: Path | None,
) -> int:
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    sys.excepthook = _explain
    # Qt's loop would keep Python from ever seeing Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = Application()
    application.setWindowIcon(QIcon(str(ICONS / "readroom.svg")))
    # Until the workspace, which holds the setting, is open.
    translation.install(application, "")
    apply_theme(application)

    from readroom_desktop.forms.rescue import open_workspace

    with ExitStack() as held:
        inbox = held.enter_context(Inbox(workspace_path(workspace)))
        inbox.received.connect(application.arrivals.add)
        if packs or device or encoding or columns:
            inbox.claim()  # A window that is already open would ignore these, so it is handed nothing.
        elif (status := hand_over(inbox, paths)) is not None:
            return status
        if (opened := open_workspace(workspace_path(workspace))) is None:
            return 2
        held.enter_context(opened)
        translation.install(application, opened.setting("language", ""))
        # These modules translate their words as they are imported.
        from readroom_desktop.window import MainWindow

        window = MainWindow(opened, opened.readroom(device, packs), encoding)
        window.show()
        window.commands.opening.open(paths, columns)
        application.arrivals.deliver_to(window, window.commands.opening.open)
        window.pages.build_when_idle()
        window.session.warm_up()
        _collect_garbage_here(window)
        return application.exec()


def _collect_garbage_here(window: "MainWindow") -> None:
    """Left to itself, the collector could destroy a widget on a background thread, and would pause the window."""

    def collect_all() -> None:
        if gc.get_count()[2] >= QUICK_COLLECTIONS_PER_FULL * (BUSY_PATIENCE if window.session.is_busy else 1):
            gc.collect()

    gc.freeze()
    quick, at_rest = QTimer(window, interval=COLLECT_MS), QTimer(window, interval=AT_REST_MS)
    quick.timeout.connect(lambda: gc.collect(1))
    at_rest.timeout.connect(collect_all)
    for news in (window.keys.acted, window.session.events.changed):
        news.connect(at_rest.start)
    quick.start()
    at_rest.start()


def _explain(_kind: type[BaseException], error: BaseException, _trace: TracebackType | None) -> None:
    """A traceback's message could quote patient data."""
    print(explain(error) if isinstance(error, Exception) else type(error).__name__, file=sys.stderr)
