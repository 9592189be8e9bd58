"""Slips that a radiologist in a hurry can make, through the window."""

import pytest
from pypdfium2 import PdfDocument
from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit

from readroom.api import InputError
from readroom_desktop import dialogs


@pytest.fixture
def press(window, qtbot, settle):
    return lambda key: (qtbot.keyClick(QApplication.focusWidget() or window, key), settle())


@pytest.fixture
def questions(window, monkeypatch):
    """Each is answered no."""
    asked = []
    monkeypatch.setattr(dialogs, "agrees", lambda _, question, action, lines=(): asked.append(lines))
    return asked


def test_copying_nothing_does_not_leave_the_last_patients_report_to_paste(window, drop, picture, write, press):
    drop(picture("a.png")), press(Qt.Key.Key_F8)
    assert "pneumothorax" in QApplication.clipboard().text()
    drop(write("cut.png", picture("b.png", 1).read_bytes()[:300])), press(Qt.Key.Key_F8)
    assert QApplication.clipboard().text() == "" and "Nothing was copied" in window.status.currentMessage()
    QApplication.clipboard().setText("From elsewhere"), press(Qt.Key.Key_F8)
    assert QApplication.clipboard().text() == "From elsewhere"


def test_a_dropped_study_is_signed_by_keys_alone_without_the_model(window, drop, picture, models, press, qtbot):
    entry, models.redraft = drop(picture("a.png")), None
    qtbot.waitUntil(window.pages.study.quick_entry.hasFocus)
    press(Qt.Key.Key_Tab)
    qtbot.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return), press(Qt.Key.Key_F12)
    assert entry.review


def test_a_conflict_is_put_to_the_reviewer(window, drop, picture, press, questions, monkeypatch):
    entry, editor = drop(picture("a.png")), window.pages.study.editors["impression"]
    window.session.choose({"pneumothorax": "absent"})
    editor.clear(), press(Qt.Key.Key_F12)
    assert questions == [["The impression is empty."]] and not entry.review and editor.hasFocus()
    monkeypatch.setattr(dialogs, "agrees", lambda *_: True)
    press(Qt.Key.Key_F12)
    assert entry.review


def test_a_report_that_changes_behind_a_question_is_not_signed(window, drop, picture, press, monkeypatch):
    entry, editor = drop(picture("a.png")), window.pages.study.editors["findings"]
    window.session.choose({"pneumothorax": "absent"})
    monkeypatch.setattr(dialogs, "ask_name", lambda _: editor.appendPlainText("Unseen.") or "Reader A")
    press(Qt.Key.Key_F12)
    assert not entry.review and "it changed" in window.status.currentMessage()


def test_signing_from_the_indication_has_the_model_read_it_first(window, drop, picture, press, told, qtbot):
    entry = drop(picture("a.png"))
    window.session.choose({"pneumothorax": "absent"})
    qtbot.keyClicks(window.pages.study.indication, "cough"), press(Qt.Key.Key_F12)
    assert not entry.review and entry.report.draft.reading.indication == "cough"
    press(Qt.Key.Key_F12)
    assert entry.review and not told


def test_joining_asks_first(window, drop, picture, questions, settle):
    drop(picture("a.png"), picture("b.png", 1))
    window.worklist.table.selectAll(), window.commands.join.trigger(), settle()
    assert (len(questions[0]), window.worklist.total) == (2, 2)


def test_a_cd_opens_on_its_patients_latest_study_with_no_banner(window, drop, radiograph, write):
    radiograph("cd/IM1", StudyDate="20200101"), radiograph("cd/IM2", "1.2.4")
    radiograph("cd/IM3", "1.2.5", patient="OTHER", StudyDate="20260101")
    row = drop(write("cd/AUTORUN.INF", "[autorun]").parent).item.row
    assert (row.patient_id, row.date) == ("ZX-4471", "2025-01-02")
    assert "AUTORUN.INF" in window.status.currentMessage() and not window.banners.notice.isVisible()


def test_every_printed_page_names_the_patient_and_is_marked(window, drop, radiograph, tmp_path, monkeypatch):
    def print_to_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return True

    drop(radiograph("a"))
    window.pages.study.editors["findings"].appendPlainText("\n".join(f"Line {number}." for number in range(90)))
    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    window.commands.print.trigger()
    pages = ["".join(page.get_textpage().get_text_range().split()) for page in PdfDocument(tmp_path / "printed.pdf")]
    assert len(pages) > 1 and all("ZX-4471" in page and "PRELIMINARY" in page for page in pages)
    assert all(f"Line{number}." in "".join(pages) for number in range(90))


def test_a_file_dialog_adds_the_suffix_and_leaves_no_folder_name_behind(window, tmp_path):
    folder = tmp_path / "Test Patient"
    folder.mkdir()
    QSettings.setPath(QSettings.Format.NativeFormat, QSettings.Scope.UserScope, str(tmp_path))
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)

    def fill():
        dialog = window.findChild(QFileDialog)
        dialog.setDirectory(str(folder)), dialog.findChild(QLineEdit, "fileNameEdit").setText("copy"), dialog.accept()

    QTimer.singleShot(0, fill)
    assert dialogs.choose_destination(window, "backup.readroom") == folder / "copy.readroom"
    kept = QSettings(QSettings.Scope.UserScope, "QtProject")
    assert kept.allKeys() and "Patient" not in str([kept.value(name) for name in kept.allKeys()])


def test_a_long_name_hides_nothing_that_identifies_the_study(window, drop, radiograph, qtbot):
    window.resize(1280, 720)
    who = {"PatientName": "Long" * 9 + "^Patient", "PatientBirthDate": "19600102", "PatientSex": "F"}
    drop(radiograph("a", AccessionNumber="A123456789", **who), radiograph("b", "1.2.4", StudyDate="20200101", **who))
    facts, wanted = window.header.facts, "ID ZX-4471 · Born 1960-01-02 · Female · 2025-01-02 · Accession A123456789"
    assert facts.text().startswith(wanted)
    qtbot.waitUntil(lambda: facts.width() > facts.fontMetrics().horizontalAdvance(wanted))


def test_the_shorthand_line_takes_the_keys_on_opening_and_after_a_restart(window, drop, picture, settle, launch, qtbot):
    drop(picture("a.png"), picture("b.png", 1))
    window.pages.study.editors["findings"].setFocus()
    window.session.select(2), settle()
    assert window.focusWidget() is window.pages.study.quick_entry
    window._remember(), settle()
    again = launch()
    qtbot.waitUntil(lambda: again.focusWidget() is again.pages.study.quick_entry)


def test_a_damaged_film_hides_no_other_and_allows_no_draft(window, drop, radiograph):
    good, bad = radiograph("good"), radiograph("bad", film="2")
    bad.write_bytes(bad.read_bytes()[:-100])
    entry = drop(good, bad)
    shown = {view.film.path.name: bool(view.image) for view in window.pages.study.viewer.wall.views}
    assert shown == {"good": True, "bad": False} and not entry.report
    assert window.item_banner.notice.text().count("bad: ") == 1


def test_a_draft_from_before_a_damaged_film_came_cannot_be_signed(window, drop, radiograph, press, workspace):
    entry, bad = drop(radiograph("good")), radiograph("bad", film="2")
    window.session.choose({"pneumothorax": "absent"})
    bad.write_bytes(bad.read_bytes()[:-100])
    drop(bad), press(Qt.Key.Key_F12)
    assert "not of the whole study" in window.item_banner.notice.text() and not entry.review
    with pytest.raises(InputError, match="every film"):
        workspace.items.review(entry.key, "Reader A")


@pytest.fixture
def refused(window, drop, readroom, leg_dicom):
    window.session.models.resume(readroom)
    opened, banner = drop(leg_dicom), window.item_banner
    assert opened.images and banner.by_hand.isVisible() and banner.anyway.isVisible() and not banner.retry.isVisible()
    return opened


def test_a_refused_study_can_be_reported_by_hand(window, refused, press, settle, qtbot):
    qtbot.mouseClick(window.item_banner.by_hand, Qt.MouseButton.LeftButton), settle()
    assert window.pages.study.editors["findings"].hasFocus()
    for section in ("findings", "impression"):
        window.pages.study.editors[section].setPlainText("No fracture."), settle()
    press(Qt.Key.Key_F12)
    assert refused.review and not window.item_banner.anyway.isVisible()


def test_a_refused_study_can_be_read_anyway_and_stays_so(window, refused, settle, qtbot):
    qtbot.mouseClick(window.item_banner.anyway, Qt.MouseButton.LeftButton), settle()
    window.session.set_indication("Cough"), settle()
    assert refused.report.draft.reading.indication == "Cough" and not refused.row.error
    assert "chest" in window.item_banner.notice.text()
