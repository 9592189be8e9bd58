"""The editor inside the window."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPushButton

from readroom.api import Job


def test_the_keys_go_to_a_text_that_has_just_been_opened(qtbot, window, drop, write, settle):
    window.welcome.findChild(QPushButton).setFocus()
    drop(write("a.txt", "肺に結節あり"), write("b.txt", "結節なし"))
    qtbot.waitUntil(window.pages.text.text.hasFocus)
    QTest.keyClick(window.focusWidget(), Qt.Key.Key_Right), settle()
    assert (window.workbench.current.item.row.id, window.workbench.current.item.row.job) == ("b", Job.ANNOTATE)


def test_the_worklist_keeps_the_keys_while_it_is_stepped_through(window, drop, write, settle):
    drop(write("a.txt", "肺に結節あり"), write("b.txt", "結節なし"))
    window.worklist.table.setFocus()
    QTest.keyClick(window.worklist.table, Qt.Key.Key_Down), settle()
    assert (window.workbench.current.item.row.id, window.focusWidget()) == ("b", window.worklist.table)
