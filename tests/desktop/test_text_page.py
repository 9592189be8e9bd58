import threading

from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication, QPushButton

from readroom.api import Job
from readroom_desktop.offsets import Offsets
from readroom_desktop.worker import Task


def paste(window, text):
    QApplication.clipboard().setText(text)
    window.commands.paste.trigger()


@given(st.text("a𠮷肺😀"), st.data())
def test_offsets_convert_both_ways(text, data):
    offset = data.draw(st.integers(0, len(text)))
    position = len(text[:offset].encode("utf-16-le")) // 2
    assert (Offsets(text).to_qt(offset), Offsets(text).from_qt(position)) == (position, offset)


def test_the_first_launch_offers_a_sample_with_its_score(window, settle):
    assert window.pages.currentWidget() is window.welcome
    next(button for button in window.welcome.findChildren(QPushButton) if "echo" in button.text()).click()
    settle()
    assert 0 < window.workbench.current.comparison.echograph_f1 < 1
    assert window.text_page.scores.score.text().startswith("EchoGraph F1")
    assert "55%" in window.text_page.scores.differences.toPlainText()


def test_real_reports_land_in_their_jobs(window, drop, write, record, choose):
    japanese = drop(write("j.txt", record("japanese/radiology_unlabelled.jsonl", None)["text"]))
    assert japanese.job == Job.ANNOTATE
    assert len(window.text_page.graph.boxes) == len(japanese.document.entities) > 5
    text = record("echo/reports.jsonl", "mtsamples-0011")["text"]
    drop(write("reference.txt", text))
    echo = drop(write("echo.txt", text))
    choose(window.text_page.scores.reference, "reference")
    assert echo.job == Job.AUDIT
    assert len(window.text_page.graph.boxes) == len(echo.document.entities) > 20
    assert window.text_page.scores.score.text().endswith("1.00")


def test_selection_is_linked_both_ways_past_wide_characters(window, settle, qtbot):
    source = "𠮷𠮷<b>。\n右肺に結節を認めます。"
    paste(window, source)
    settle()
    text, graph = window.text_page.text, window.text_page.graph
    ids = {entity.text: entity.id for entity in window.workbench.current.document.entities}
    assert text.toPlainText() == source

    qtbot.mouseClick(graph.viewport(), Qt.MouseButton.LeftButton, pos=graph.boxes[ids["結節"]].center().toPoint())
    assert [mark.cursor.selectedText() for mark in text.extraSelections()] == ["結節"]

    cursor = QTextCursor(text.document())
    cursor.setPosition(Offsets(source).to_qt(source.index("肺")))
    qtbot.mouseClick(text.viewport(), Qt.MouseButton.LeftButton, pos=text.cursorRect(cursor).center() + QPoint(3, 0))
    assert graph.selected == ids["右肺"]


def test_graph_boxes_do_not_overlap(window, drop, write, record):
    drop(write("case.txt", record("japanese/case_reports.jsonl", None)["text"]))
    boxes = list(window.text_page.graph.boxes.values())
    assert len(boxes) > 30
    assert not any(box.intersects(other) for number, box in enumerate(boxes) for other in boxes[:number])


def test_the_job_can_be_overridden(window, settle, choose):
    paste(window, "心エコー所見は以下の通り: Mild mitral regurgitation.")
    settle()
    assert window.workbench.current.job == Job.ANNOTATE
    choose(window.header.job, "Audit as an echo report")
    assert ("regurgitation", "OBS-DP") in [(e.text, e.label) for e in window.workbench.current.document.entities]


def test_an_unreadable_file_shows_its_cause_as_plain_text(window, drop, write):
    drop(write("<b>scan.pdf", b"%PDF-1.7"))
    assert window.header.notice.text().startswith("<b>scan.pdf: ")
    assert window.header.notice.textFormat() == window.header.title.textFormat() == Qt.TextFormat.PlainText


def test_work_runs_in_the_background_and_can_be_cancelled(window, settle, qtbot):
    release = threading.Event()
    window.workbench.worker.start(Task("Waiting", lambda _: release.wait(30), print, print))
    paste(window, "Mild mitral regurgitation.")
    qtbot.waitUntil(window.status.cancel.isVisible)
    window.status.cancel.click()
    release.set()
    settle()
    assert window.workbench.current.document is None
    assert not window.status.cancel.isVisible()
    window.header.retry.click()
    settle()
    assert window.workbench.current.document.entities
