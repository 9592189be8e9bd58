"""No click presses a button that the user has not had time to see."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QListWidget, QMenu, QPushButton, QToolButton

from readroom_desktop.mouse_guard import LOOK_MS, LOOKS_TO_NOTICE

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def look(qtbot):
    return lambda: [qtbot.wait(LOOK_MS + 20) for _ in range(LOOKS_TO_NOTICE + 1)]


@pytest.fixture
def under_pointer(qtbot, themed, look):
    """Shows a button. Returns its words at each click, and the arguments that aim at it."""

    def show(button):
        heard = []
        qtbot.addWidget(button), button.setText("Drop proposals"), button.resize(200, 40)
        button.clicked.connect(lambda: heard.append(button.text()))
        with qtbot.waitActive(button):
            button.show(), button.activateWindow()
        QCursor.setPos(button.mapToGlobal(button.rect().center())), look()
        return heard, (button.windowHandle(), LEFT, Qt.KeyboardModifier.NoModifier, button.rect().center())

    return show


@pytest.mark.parametrize(("kind", "changes", "clicks"), [(QPushButton, 0, 1), (QToolButton, 1, 1), (QToolButton, 0, 2)])
def test_a_double_click_repeats_only_a_tool_that_has_not_changed(under_pointer, kind, changes, clicks):
    heard, aim = under_pointer(button := kind())
    button.clicked.connect(lambda: changes and button.setText("Accept normal"))
    QTest.mouseDClick(*aim)
    assert heard == ["Drop proposals"] * clicks


def test_a_button_that_has_only_just_changed_is_not_pressed(under_pointer, look):
    heard, aim = under_pointer(button := QPushButton())
    button.setText("Accept normal"), QTest.mouseClick(*aim)
    assert not heard
    look(), QTest.mouseClick(*aim)
    assert heard == ["Accept normal"]


def test_a_button_that_changes_while_it_is_down_is_not_pressed(under_pointer):
    heard, aim = under_pointer(button := QPushButton())
    QTest.mousePress(*aim), button.setText("Accept normal"), QTest.mouseRelease(*aim)
    assert not heard


def test_a_second_click_on_a_menu_that_has_closed_does_not_reach_what_it_covered(qtbot, themed, look):
    qtbot.addWidget(rows := QListWidget()), rows.addItems(["First", "Second"])
    with qtbot.waitActive(rows):
        rows.show(), rows.activateWindow()
    point = rows.visualItemRect(rows.item(1)).center()
    (menu := QMenu(rows)).addAction("Export"), menu.popup(rows.mapToGlobal(point - QPoint(9, 9)))
    QCursor.setPos(rows.mapToGlobal(point)), look(), menu.close()
    for is_chosen in (False, True):
        QTest.mouseClick(rows.windowHandle(), LEFT, pos=point), look()
        assert rows.item(1).isSelected() == is_chosen
