"""A signed item is locked in the window, and changes only through an addendum."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from readroom.review import Change
from readroom.workspace.records import Status
from readroom_desktop.forms.addendum import ChangesForm, changes_html
from readroom_desktop.session.open_item import ItemState

Key, CONTROL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def press(window, settle):
    return lambda *key: (QTest.keyClick(window.windowHandle(), *key), settle(), QApplication.clipboard().text())[2]


@pytest.fixture
def editor(window):
    return window.pages.study.editors["findings"]


@pytest.fixture
def signed(window, drop, radiograph, editor, press, settle):
    opened = drop(radiograph("a", AccessionNumber="A1"))
    window.session.choose({"pneumothorax": "absent"}), settle()
    editor.setFocus(), editor.selectAll(), press(Key.Key_F12)
    assert opened.state == ItemState.SIGNED
    return opened


@pytest.fixture
def shown(answer):
    """Gives each addendum a reason, and collects the changes that are put to the signer."""
    texts = []
    answer(
        lambda form: (
            texts.append(form.text.toPlainText())
            if isinstance(form, ChangesForm)
            else form.reason.setText("Missed clips")
        )
    )
    return texts


def test_no_key_or_command_changes_a_signed_report(window, workspace, signed, editor, press, settle, told):
    before = workspace.history.revisions(1)
    press(Key.Key_Space), press("x")
    assert "Ctrl+E" in window.status.currentMessage()
    for key in (Key.Key_Delete, Key.Key_Return, Key.Key_F12):
        press(key)
    press(Key.Key_Z, CONTROL), window.pages.study.indication.setFocus(), press("x")
    window.session.choose({"pneumothorax": "present"}), window.session.invert_film(0), settle()
    assert editor.toPlainText() == "No pneumothorax." and workspace.history.revisions(1) == before and not told
    assert window.header.standing.text().startswith("Signed by Reader A") and "locked" in window.status.currentMessage()


def test_a_key_that_outruns_the_signature_is_not_taken(window, workspace, drop, picture, editor, settle, told):
    drop(picture("a.png")), window.session.choose({"pneumothorax": "absent"}), settle(), editor.setFocus()
    window.session.read((released := threading.Event()).wait, id)
    QTest.keyClick(window.windowHandle(), Key.Key_F12), QTest.keyClick(window.windowHandle(), "x")
    released.set(), settle()
    assert editor.toPlainText() == "No pneumothorax." and workspace.items.get(1).review and not told


def test_an_addendum_has_a_reason_and_shows_its_changes_while_the_final_stands(
    window, signed, press, shown, settle, qtbot
):
    press(Key.Key_E, CONTROL)
    assert "Missed clips" in window.item_banner.notice.text()
    qtbot.keyClicks(QApplication.focusWidget(), "spare hir"), press(Key.Key_Return)
    press(Key.Key_A, CONTROL), press(Key.Key_Delete)
    assert not signed.snapshot().changes and not window.pages.study.viewer.wall.views[0].marks()
    press(Key.Key_Tab), press(Key.Key_Return), qtbot.keyClicks(QApplication.focusWidget(), " Surgical clips.")
    window.pages.study.report_pane.read_back(), settle()
    assert "\n" not in signed.report.sections["findings"]
    assert (copied := press(Key.Key_F8)).startswith("FINAL") and "clips" not in copied
    press(Key.Key_F12)
    assert "Surgical clips." in shown[0] and signed.review.reason == "Missed clips"
    assert press(Key.Key_F8).startswith("AMENDED") and not window.item_banner.isVisible()


def test_an_addendum_is_not_issued_empty_and_can_be_discarded(
    window, signed, editor, press, shown, told, settle, qtbot
):
    press(Key.Key_E, CONTROL), press(Key.Key_F12)
    assert "changes nothing" in told[0] and signed.state == ItemState.EDITABLE
    editor.appendPlainText("Regretted."), qtbot.keyClicks(window.pages.study.indication, "cough"), press(Key.Key_F5)
    window.pages.study.indication.editingFinished.emit(), settle(), window.item_banner.discard.click(), settle()
    assert (signed.row.status, signed.source.indication) == (Status.REVIEWED, "")
    assert (editor.toPlainText(), window.pages.study.indication.text()) == ("No pneumothorax.", "")


def test_a_reviewed_text_is_locked_until_it_is_reopened(window, drop, write, press, settle):
    opened, page = drop(write("a.txt", "肺に結節あり")), window.pages.text
    press(Key.Key_F12), page.select(["T1"]), press(Key.Key_Delete)
    assert len(opened.work.entities) == 2 and not window.header.job.isVisible()
    window.header.amend.click(), settle(), page.select(["T1"]), press(Key.Key_Delete), press(Key.Key_F12)
    assert len(opened.work.entities) == 1 and opened.review.amends


def test_the_user_is_told_of_a_correction_and_of_studies_kept_apart(window, signed, drop, radiograph):
    drop(radiograph("again", AccessionNumber="A2"))
    assert "accession" in window.banners.notice.text() and "corrected a detail" in window.item_banner.notice.text()
    drop(radiograph("other", patient="ANOTHER"))
    assert "two studies" in window.banners.notice.text() and window.worklist.total == 2


def test_changes_are_marked_word_by_word_and_stay_text():
    page = changes_html([Change("findings", "Small left <b>effusion.", "Small right <b>effusion.")])
    assert ">left</s>" in page and ">right</u>" in page and "&lt;b&gt;effusion" in page


def test_two_patients_under_one_study_uid_are_named_once(window, drop, radiograph):
    drop(radiograph("a", PatientName="One^Test"), radiograph("b", patient="ANOTHER", PatientName="Two^Test"))
    (notice,) = window.banners.notice.text().splitlines()
    assert "One" in notice and "ANOTHER" in notice


def test_a_remark_in_the_status_bar_ends_with_the_next_step(window, signed, monkeypatch):
    assert "is signed" in window.status.currentMessage()
    monkeypatch.setattr("readroom_desktop.status_bar.SECONDS_TO_READ", 0)
    window.session.select(None)
    assert window.status.currentMessage() == ""
