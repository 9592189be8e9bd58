import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog, QMessageBox, QWidget

from readroom.api import ReadroomError, Workspace
from readroom_desktop import __main__ as program
from readroom_desktop import inbox as inbox_module
from readroom_desktop.arrivals import Arrivals, hand_over
from readroom_desktop.inbox import Inbox, Outcome

# As macOS does when Finder starts the program: the event comes before there is a window.
FINDER = """
import sys
from PySide6.QtGui import QFileOpenEvent
from readroom_desktop import __main__, application

def apply_theme(app):
    app.sendEvent(app, QFileOpenEvent(name))

name, application.apply_theme = sys.argv.pop(), apply_theme
__main__.main()
"""


@pytest.fixture
def first(qapp, workspace_file):
    with Inbox(workspace_file) as inbox:
        assert inbox.hand_over([]) == Outcome.FIRST
        yield inbox


@pytest.fixture
def boxes(qapp, monkeypatch):
    shown = []
    monkeypatch.setattr(QMessageBox, "exec", lambda box: shown.append(box.text()))
    return shown


@pytest.fixture
def start(tmp_path):
    started = []

    def start_one(*arguments):
        environment = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
        started.append(subprocess.Popen([sys.executable, *map(str, arguments)], cwd=tmp_path, env=environment))
        return started[-1]

    yield start_one
    for process in started:
        process.kill()
        process.wait()


def _send(workspace_file, paths):
    """From another thread, since it waits for this one to answer."""
    outcomes = []

    def send():
        with Inbox(workspace_file) as second:
            outcomes.append(second.hand_over(paths))

    threading.Thread(target=send, daemon=True).start()
    return outcomes


def _letters(folder):
    return [file for file in folder.iterdir() if file.suffix in (".json", ".partial")]


def _ids(workspace_file):
    """Opening a workspace that is not made yet would take its lock from the window."""
    if workspace_file.with_name(f"{workspace_file.name}-wal").exists():
        with suppress(ReadroomError), Workspace(workspace_file, exclusive=False) as workspace:
            return {row.id for row in workspace.worklist.rows(workspace.worklist.find())}
    return set()


def test_processes_that_start_together_make_one_window(qtbot, start, write, workspace_file):
    names = ["a.dcm", "胸部 b.dcm", "c.dcm"]
    processes = [start("-m", "readroom_desktop", "open", write(name, b"\0damaged").name) for name in names]
    qtbot.waitUntil(lambda: [process.poll() for process in processes].count(0) == 2, timeout=120_000)
    qtbot.waitUntil(lambda: len(_ids(workspace_file)) == len(names), timeout=120_000)
    assert [process.poll() for process in processes].count(None) == 1
    folder = Inbox(workspace_file).folder
    assert _letters(folder) == []
    if os.name == "posix":
        assert folder.stat().st_mode & 0o777 == folder.parent.stat().st_mode & 0o777 == 0o700

    for process in processes:
        process.kill()
        process.wait()
    with Inbox(workspace_file) as after_a_crash:
        assert after_a_crash.hand_over([]) == Outcome.FIRST


def test_a_file_from_finder_waits_for_the_window(qtbot, start, write, workspace_file):
    start("-c", FINDER, write("early.dcm", b"\0damaged"))
    qtbot.waitUntil(lambda: _ids(workspace_file) == {"early"}, timeout=120_000)


@pytest.mark.parametrize("names", [[], ["b.txt", "a\udcff.txt"]])
def test_paths_arrive_absolute_and_in_order(qtbot, first, workspace_file, names):
    with qtbot.waitSignal(first.received, timeout=20_000) as arrived:
        outcomes = _send(workspace_file, list(map(Path, names)))
    assert arrived.args == [[Path.cwd() / name for name in names]]
    qtbot.waitUntil(lambda: outcomes == [Outcome.HANDED_OVER])


def test_if_the_window_is_closing_the_next_process_opens_its_own(qtbot, first, workspace_file):
    first._watcher.blockSignals(True), first._gathering.stop()
    outcomes = _send(workspace_file, [Path("a.txt")])
    qtbot.waitUntil(lambda: bool(_letters(first.folder)))
    first.__exit__()
    qtbot.waitUntil(lambda: outcomes == [Outcome.FIRST])
    assert _letters(first.folder) == []


def test_a_window_that_does_not_answer_is_named(first, workspace_file, boxes, monkeypatch):
    monkeypatch.setattr(inbox_module, "PATIENCE_SECONDS", 0)
    with Inbox(workspace_file) as second:
        assert hand_over(second, [Path("a.txt")]) == 2
    assert "already open" in boxes[0]
    assert _letters(first.folder) == []


def test_what_a_killed_process_left_is_erased_unopened(qtbot, first):
    arrived = []
    first.received.connect(arrived.append)
    for name in (f"{first._seat}.1.json", "elsewhere.2.json", "elsewhere.3.partial"):
        (first.folder / name).write_text('["/old.dcm"]')
        os.utime(first.folder / name, (0, 0))
    qtbot.waitUntil(lambda: not _letters(first.folder))
    assert arrived == []


def test_nothing_is_handed_to_another_screen(first, workspace_file, monkeypatch):
    monkeypatch.setenv("WAYLAND_DISPLAY", "another")
    with Inbox(workspace_file) as second:
        assert second.hand_over([Path("a.txt")]) == Outcome.FIRST


def test_arrivals_restore_the_window_and_wait_for_a_dialog(qtbot):
    window, arrivals, opened = QWidget(), Arrivals(), []
    qtbot.addWidget(window)
    window.showMinimized()
    arrivals.deliver_to(window, lambda paths, shows: opened.append((paths, shows)))
    dialog = QDialog(window, modal=True)
    dialog.show()
    arrivals.add([Path("a")]), arrivals.add([Path("b"), Path("a")])
    assert not window.isMinimized()
    with qtbot.waitSignal(arrivals._retry.timeout):
        pass
    assert opened == []
    dialog.accept()
    qtbot.waitUntil(lambda: opened == [([Path("a"), Path("b")], False)])


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["open", "--model", "absent"], ["absent is not a model pack: it has no readable manifest.json."]),
        (["open", "--nonsense"], ["error: unrecognized arguments: --nonsense"]),
        (["audit", "a.txt", "--model", "absent"], []),
    ],
)
def test_with_no_console_the_windows_failure_to_open_is_shown(boxes, monkeypatch, arguments, said):
    monkeypatch.setattr(sys, "argv", ["readroom-window", *arguments])
    monkeypatch.setattr(sys, "stderr", None)
    assert program.main() == 2
    assert boxes == said
