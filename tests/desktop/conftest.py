import gc

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from readroom_desktop import dialogs, key_guard
from readroom_desktop.commands import signing
from readroom_desktop.mouse_guard import MouseGuard
from readroom_desktop.session import imports
from readroom_desktop.session.session import Phase
from readroom_desktop.theme import apply_theme
from readroom_desktop.window import MainWindow


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def models(scripted):
    """What the window runs. A test of the real models overrides this with `readroom`."""
    return scripted()


@pytest.fixture
def told(monkeypatch):
    """The messages that would have been shown in a box."""
    messages = []
    monkeypatch.setattr(dialogs, "tell", lambda _, text: messages.append(text))
    return messages


@pytest.fixture
def launch(qtbot, themed, workspace, models, told, monkeypatch):
    """Opens a window on the test's workspace. Questions are answered yes, and the reviewer is Reader A."""
    monkeypatch.setattr(dialogs, "agrees", lambda *_: True)
    monkeypatch.setattr(dialogs, "ask_name", lambda _: "Reader A")

    def open_window():
        window = MainWindow(workspace, models)
        qtbot.addWidget(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        qtbot.waitUntil(lambda: not window.session.is_busy)
        return window

    return open_window


@pytest.fixture(autouse=True, scope="module")
def _no_collection_by_chance():
    """As in the program, since Qt crashes if the collector destroys a widget on a worker's thread or in an event."""
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.fixture(autouse=True)
def _nothing_left_for_the_next_test():
    gc.collect(1)
    yield
    # Otherwise the closed window would be destroyed in the next test, among that one's threads.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if (application := QCoreApplication.instance()) and (guard := application.findChild(MouseGuard)):
        guard.rest()


@pytest.fixture
def window(launch):
    return launch()


@pytest.fixture
def settle(qtbot, window):
    """Waits until every change is saved and every thread is at rest."""

    def wait():
        window.session.save_now()
        qtbot.waitUntil(lambda: not window.session.is_busy and window.session.phase == Phase.OPEN, timeout=120_000)

    return wait


@pytest.fixture
def drop(window, settle):
    """Returns the entry that is then shown."""

    def drop_files(*paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))
        settle()
        return window.session.current

    return drop_files


@pytest.fixture
def choose(settle):
    """Picks an item of a combo box as the user would."""

    def pick(box, text):
        box.setCurrentText(text)
        assert box.currentText() == text
        box.activated.emit(box.currentIndex())
        settle()

    return pick


@pytest.fixture
def answer(monkeypatch):
    """Has `fill` fill in the next form, which is then accepted."""

    def with_(fill):
        def ask(form):
            fill(form)
            form.accept()
            return form.result() == form.DialogCode.Accepted

        monkeypatch.setattr(dialogs.Form, "ask", ask)

    return with_


@pytest.fixture(autouse=True)
def _instant_reactions(monkeypatch):
    """A test sees each page at once, so none of its keys was meant for the one before."""
    monkeypatch.setattr(signing, "SECONDS_TO_LOOK", 0)
    monkeypatch.setattr(imports, "SECONDS_EXPECTED", 600)
    monkeypatch.setattr(signing, "LONGEST_WAIT_MS", 600_000)
    monkeypatch.setattr(key_guard, "SECONDS_TO_REACT", 0)
    monkeypatch.setattr(key_guard, "SECONDS_OF_PAUSE", 0)
