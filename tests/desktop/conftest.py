import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from readroom_desktop import dialogs
from readroom_desktop.theme import apply_theme
from readroom_desktop.window import MainWindow
from readroom_desktop.workbench import Workbench


@pytest.fixture(scope="session")
def themed(qapp):
    apply_theme(qapp)


@pytest.fixture
def window(qtbot, themed, readroom, monkeypatch):
    window = MainWindow(Workbench(readroom))
    qtbot.addWidget(
        window, before_close_func=lambda _: monkeypatch.setattr(dialogs, "agrees_to_discard", lambda *_: True)
    )
    window.resize(1400, 900)
    with qtbot.waitExposed(window):
        window.show()
    return window


@pytest.fixture
def settle(qtbot, window):
    return lambda: qtbot.waitUntil(lambda: not window.workbench.worker.is_busy, timeout=120_000)


@pytest.fixture
def drop(window, settle):
    def drop_files(*paths):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))
        settle()
        return window.workbench.current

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
