import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor

from readroom.api import read_inputs, read_study_pixels
from readroom_desktop import dialogs


@pytest.fixture(scope="module")
def pictures(chest_dicom, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pictures")
    film = Image.fromarray(read_study_pixels(read_inputs([chest_dicom])[0])[0])
    for name, size in (("a.png", 400), ("b.jpg", 500)):
        film.resize((size, size)).save(folder / name)
    return folder / "a.png", folder / "b.jpg"


@pytest.fixture
def type_in(window, qtbot):
    def append(text):
        editor = window.study_page.editors["findings"]
        editor.moveCursor(QTextCursor.MoveOperation.End)
        qtbot.keyClicks(editor, text)
        return editor

    return append


def test_a_real_dicom_shows_film_checklist_and_draft(window, drop, data):
    entry = drop(data / "dicom/chest_monochrome1_jpeg2000.dcm")
    page = window.study_page
    assert window.pages.currentWidget() is page
    assert window.header.title.text() == entry.source.identity.patient_name != ""
    assert [view.isVisible() for view in page.films.views] == [True]
    assert page.checklist.rows["lung_lesion"].state.currentText() == "Present"
    assert page.editors["findings"].toPlainText() == entry.draft.findings != ""
    assert page.editors["findings"].extraSelections()
    assert window.status.device.text() == "Device: CPU"


def test_changing_a_state_rewrites_the_draft_and_keeps_typing(window, drop, pictures, choose, type_in):
    drop(pictures[0])
    editor = type_in(" Surgical clips in the neck.")
    choose(window.study_page.checklist.rows["pneumothorax"].state, "Present")
    assert "Surgical clips in the neck." in editor.toPlainText()
    assert "Pneumothorax." in window.study_page.editors["impression"].toPlainText()
    assert not window.study_page.mismatch.isVisible()


def test_typing_against_the_checklist_is_pointed_out(window, drop, pictures, type_in):
    drop(pictures[0])
    type_in(" Left rib fracture.")
    assert "Fracture" in window.study_page.mismatch.text()


def test_edits_stay_with_their_study(window, drop, pictures, settle, type_in):
    drop(*pictures)
    editor = type_in(" Only for A.")
    window.worklist.setCurrentRow(1)
    settle()
    editor.undo()
    assert editor.toPlainText() == window.workbench.entries[1].draft.findings
    window.worklist.setCurrentRow(0)
    settle()
    assert editor.toPlainText().endswith("Only for A.")


def test_a_late_result_does_not_land_on_the_next_study(window, drop, pictures, leg_dicom, settle):
    leg = drop(leg_dicom, pictures[0])
    window.worklist.setCurrentRow(1)
    window.worklist.setCurrentRow(0)
    settle()
    assert leg.draft is None
    assert window.study_page.editors["findings"].toPlainText() == ""
    assert "not a chest radiograph" in window.header.notice.text()
    assert [view.isVisible() for view in window.study_page.films.views] == [True]


def test_pictures_can_be_joined(window, drop, pictures, settle):
    drop(*pictures)
    window.worklist.selectAll()
    window.commands.join.trigger()
    settle()
    (entry,) = window.workbench.entries
    assert len(entry.draft.reading.views) == len(window.study_page.films.views) == 2


def test_windowing_changes_the_picture_and_not_the_pixels(window, drop, pictures, qtbot):
    drop(pictures[0])
    view, before = window.study_page.films.views[0], window.workbench.pixels[0].copy()
    shown = view.grab().toImage()
    qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=QPoint(50, 50))
    qtbot.mouseMove(view, QPoint(10, 120))
    qtbot.mouseRelease(view, Qt.MouseButton.LeftButton)
    assert view.grab().toImage() != shown
    assert (window.workbench.pixels[0] == before).all()


def test_closing_asks_until_edits_are_saved(window, drop, pictures, type_in, monkeypatch, tmp_path):
    monkeypatch.setattr(dialogs, "agrees_to_discard", lambda *_: False)
    monkeypatch.setattr(dialogs, "choose_destination", lambda *_: tmp_path / "report.txt")
    drop(pictures[0])
    type_in(" Mine.")
    assert not window.close()
    window.commands.save.trigger()
    saved = (tmp_path / "report.txt").read_text()
    assert "not reviewed" in saved and "Mine." in saved
    assert window.close()


def test_a_path_reused_by_another_film_opens_as_a_new_study(window, drop, pictures, write):
    first = drop(write("export.png", pictures[0].read_bytes()))
    assert drop(write("export.png", pictures[1].read_bytes())) is not first
    assert len(window.workbench.entries) == 2


def test_a_typed_indication_survives_leaving_the_study(window, drop, pictures, qtbot, settle):
    entry = drop(pictures[0])
    qtbot.keyClicks(window.study_page.indication, "cough")
    window.commands.start_page.trigger()
    window.worklist.setCurrentRow(0)
    settle()
    assert window.study_page.indication.text() == entry.read_indication == "cough"


def test_a_confirmed_all_clear_does_not_outlive_its_reading(window, drop, pictures, settle):
    entry = drop(*pictures)
    window.workbench.set_state("no_finding", "present")
    assert not window.commands.copy.isEnabled()
    settle()
    assert entry.draft.observations["no_finding"].state == "present"
    window.workbench.join(window.workbench.entries)
    settle()
    assert entry.draft.observations["lung_lesion"].state.is_positive


def test_a_damaged_film_is_not_joined(window, drop, pictures, write, qtbot):
    drop(pictures[0], write("cut.jpg", pictures[1].read_bytes()[:2000]))
    with qtbot.waitSignal(window.workbench.complained) as complaint:
        window.workbench.join(window.workbench.entries)
    assert "cut.jpg" in complaint.args[0]
    assert [len(entry.source.films) for entry in window.workbench.entries] == [1, 1]
