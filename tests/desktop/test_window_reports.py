"""A radiologist's work, through the window."""

import logging
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QApplication

from readroom import api
from readroom.api import Job, Status
from readroom_desktop import dialogs


@pytest.fixture
def type_in(window, qtbot):
    def append(text):
        editor = window.pages.study.editors["findings"]
        editor.moveCursor(QTextCursor.MoveOperation.End)
        qtbot.keyClicks(editor, text)

    return append


@pytest.fixture
def confirm(window, settle):
    def choose(state="absent"):
        window.pages.study.choices_made.emit({"pneumothorax": state})
        settle()

    return choose


@pytest.fixture
def gate(models, monkeypatch):
    """Makes one of the models' methods wait until the event that is returned is set."""
    opened, entered = threading.Event(), threading.Event()
    opened.entered = entered

    def hold(name):
        method = getattr(models, name)
        monkeypatch.setattr(
            models, name, lambda *given, **named: (entered.set(), opened.wait(20), method(*given, **named))[2]
        )
        return opened

    yield hold
    opened.set()


def findings(window):
    return window.pages.study.editors["findings"].toPlainText()


def stored(workspace, key):
    return workspace.items.get(key).work.sections["findings"]


def test_the_real_model_drafts_a_dropped_film_and_takes_a_choice(window, drop, confirm, readroom, chest_dicom):
    window.session.models.resume(readroom)
    entry = drop(chest_dicom)
    assert window.header.title.text() == entry.source.identity.patient_name != ""
    assert findings(window) == entry.report.draft.findings != "" and len(entry.images) == 1
    confirm("present")
    assert "neumothorax" in window.pages.study.editors["impression"].toPlainText()
    assert window.status.device.text() == "Device: CPU"


def test_typing_is_saved_without_being_asked(workspace, drop, type_in, picture, qtbot):
    key = drop(picture("a.png")).key
    type_in(" Clips.")
    qtbot.waitUntil(lambda: stored(workspace, key) == "No pneumothorax. Clips.")


def test_it_reopens_where_it_was_left(window, launch, drop, type_in, picture, settle, qtbot):
    drop(picture("a.png"), picture("b.png", 1))
    window.commands.next.trigger(), settle()
    window.worklist.set_query(api.Query("pneumothorax", Job.DRAFT, order="title", descending=True))
    type_in(" Only for B."), qtbot.keyClicks(window.pages.study.indication, "cough")
    window.pages.study.choices_made.emit({"pneumothorax": "present"})
    assert window.close()
    again = launch()
    assert "There is a pneumothorax." in findings(again) and "Only for B." in findings(again)
    assert again.pages.study.indication.text() == again.session.current.report.draft.reading.indication == "cough"
    assert (again.worklist.rows.keys.tolist(), again.worklist.query.search) == ([2, 1], "")


def test_review_waits_for_open_fields(window, drop, confirm, picture, settle, qtbot):
    entry = drop(picture("a.png"))

    def press(key):
        qtbot.keyClick(window, key), settle()
        return QApplication.clipboard().text()

    press(Qt.Key.Key_F12)
    assert entry.review is None and "amber sentences" in window.status.currentMessage()
    assert "[No pneumothorax.]" in press(Qt.Key.Key_F8)
    confirm(), press(Qt.Key.Key_F12)
    assert window.header.standing.text().startswith("Signed by Reader A")
    assert press(Qt.Key.Key_F8).startswith("FINAL")


def test_nothing_is_signed_or_copied_during_a_rewrite(window, drop, picture, gate, settle):
    drop(picture("a.png"))
    opened, commands = gate("redraft"), window.commands
    window.pages.study.choices_made.emit({"pneumothorax": "present"})
    commands.sign_and_next.trigger()
    assert not commands.copy.isEnabled() and "being rewritten" in window.status.currentMessage()
    opened.set(), settle()
    assert commands.copy.isEnabled() and not window.session.current.review


def test_what_is_typed_while_the_model_runs_stays(window, workspace, drop, type_in, picture, gate, settle, qtbot):
    drop(picture("a.png"))
    opened = gate("draft")
    window.pages.study.indication_changed.emit("fever")
    qtbot.waitUntil(opened.entered.is_set)
    type_in(" Meanwhile."), opened.set(), settle()
    assert findings(window) == stored(workspace, 1) == "No pneumothorax. Meanwhile."
    assert workspace.items.get(1).work.draft.reading.indication == "fever"


def test_the_open_study_jumps_the_queue_and_a_cancelled_batch_resumes(window, models, picture, gate, settle, qtbot):
    opened, session = gate("draft"), window.session
    session.open([picture(f"{name}.png", seed) for seed, name in enumerate("abcde")], then=lambda _: None)
    qtbot.waitUntil(opened.entered.is_set)
    qtbot.waitUntil(window.status.cancel.isVisible)
    window.status.cancel.click(), session.select(4), opened.set(), settle()
    assert models.read == ["a", "d"]
    qtbot.waitUntil(window.status.resume.isVisible)
    window.status.resume.click(), settle()
    assert models.read == ["a", "d", "b", "c", "e"]


def test_an_import_that_ends_late_does_not_take_the_page(window, drop, type_in, picture, settle):
    entry = drop(picture("a.png"))
    window.session.open([picture("b.png", 1)])
    type_in(" Still A."), settle()
    assert window.session.current is entry and window.worklist.total == 2


def test_a_full_disk_keeps_the_typing_until_there_is_room(window, workspace, drop, picture, settle, monkeypatch):
    session = window.session
    drop(picture("a.png"), picture("b.png", 1))

    def limit(pages):
        (
            session.read(lambda: workspace._database._connection().execute(f"PRAGMA max_page_count = {pages}"), id),
            settle(),
        )

    limit(1)
    window.pages.study.editors["findings"].appendPlainText(words := " ".join(map(str, range(6000))))
    settle()
    assert window.banners.trouble.isVisible() and "is full" in window.banners.trouble.text()
    for step in (window.commands.next, window.commands.previous, window.commands.copy):
        step.trigger(), settle()
    assert words in findings(window) and words in QApplication.clipboard().text()
    with monkeypatch.context() as patch:
        patch.setattr(dialogs, "agrees", lambda *_: False)
        assert not window.close()
    limit(1_000_000), session.save_now(), settle()
    assert words in stored(workspace, 1) and not window.banners.trouble.isVisible()


def test_a_removed_cd_leaves_the_report_editable(window, workspace, drop, confirm, picture, settle):
    drop(picture("cd/a.png"))
    window.commands.guarded(window.start_page.trigger), picture("cd/a.png").unlink()
    window.session.select(1), settle()
    assert (
        "a.png: It is no longer in" in window.item_banner.notice.text()
        and "report is safe" in window.item_banner.notice.text()
    )
    confirm("present")
    assert stored(workspace, 1) == "There is a pneumothorax."
    assert len(drop(picture("copy/a.png")).images) == 1 and not window.item_banner.notice.isVisible()


def test_a_damaged_pack_is_named_and_another_one_takes_over(window, drop, write, picture, scripted, confirm, settle):
    runner = window.session.models
    runner.resume(api.Readroom("cpu", {Job.DRAFT: write("pack/manifest.json", "{").parent}))
    entry = drop(picture("a.png"), picture("b.png", 1))
    assert "damaged" in window.item_banner.notice.text() and "damaged" in window.banners.notice.text()
    assert entry.images and entry.item.row.status == Status.WAITING
    runner.resume(scripted("two")), settle(), confirm("present")
    assert (entry.item.row.pack, findings(window)) == ("chest-two", "There is a pneumothorax.")


def test_the_gpus_failure_is_told(window, qtbot):
    threading.Thread(target=logging.getLogger("readroom.runtime.network").warning, args=["The GPU failed."]).start()
    qtbot.waitUntil(lambda: window.banners.notice.text() == "The GPU failed.")


def test_history_restores_an_earlier_revision(window, drop, type_in, picture, answer, settle):
    drop(picture("a.png")), type_in(" Regretted.")
    answer(lambda form: form.list.setCurrentRow(1))
    window.commands.history.trigger(), settle()
    assert findings(window) == "No pneumothorax."


def test_pictures_are_joined_unless_one_is_damaged(window, drop, type_in, picture, write, told, settle):
    drop(picture("a.png"), picture("b.png", 1), write("cut.png", picture("c.png", 2).read_bytes()[:300]))
    window.session.select(2), settle(), type_in(" Mine.")
    window.worklist.table.selectAll(), window.commands.join.trigger(), settle()
    assert "cut.png" in told[0] and window.worklist.total == 3
    window.session.select(3), settle(), window.commands.remove.trigger(), settle()
    window.session.select(1), settle(), window.worklist.table.selectAll(), window.commands.join.trigger(), settle()
    assert (window.worklist.total, len(window.session.current.images)) == (1, 2)
    assert findings(window) == "No pneumothorax. Mine."


def test_an_earlier_study_is_one_click_away_and_goes_with_its_patient(window, drop, radiograph, type_in, settle):
    drop(radiograph("a"), radiograph("b", "1.2.4", StudyDate="20200101"), radiograph("c", "1.2.5", patient="OTHER"))
    assert [one.text() for one in window.header.others if one.isVisible()] == ["Earlier 2020-01-01"]
    window.header.others[0].click(), settle()
    assert "2020-01-01" in window.header.facts.text()
    type_in(" Secret."), window.commands.copy.trigger(), window.commands.delete_patient.trigger(), settle()
    assert window.worklist.rows.keys.tolist() == [3]
    assert findings(window) == window.header.title.text() == QApplication.clipboard().text() == ""


def test_export_and_print_give_what_is_on_the_screen(
    window, drop, type_in, picture, answer, settle, tmp_path, monkeypatch
):
    drop(picture("a.png"))
    answer(lambda form: form.folder.setText(str(tmp_path / "out")))
    for words in (" <b>First.", " Second."):
        type_in(words), window.commands.export.trigger(), settle()
    assert "<b>First. Second." in "".join(path.read_text() for path in (tmp_path / "out").iterdir())

    def print_to_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", print_to_file)
    window.commands.print.trigger()
    (printed,) = api.read_inputs([tmp_path / "printed.pdf"])
    assert "PRELIMINARY" in printed.text and "<b>First." in printed.text
