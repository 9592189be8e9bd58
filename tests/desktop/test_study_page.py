"""The Draft page, wired as the window wires it. Reports are written by the engine's rules, without its networks."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QApplication

from readroom.api import (
    OBSERVATIONS,
    Draft,
    Film,
    HeatMaps,
    Identity,
    Observation,
    State,
    Study,
    Topic,
    TopicGraph,
    View,
    WorkingReport,
    read_inputs,
    read_study_images,
)
from readroom.chest.checklist import steer
from readroom.chest.completion import completed
from readroom.chest.draft import Reading
from readroom.intake.display import display_image
from readroom_desktop.study.page import StudyPage
from readroom_desktop.study.personal_texts import PersonalTextsDialog

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton
NORMAL = {"findings": "The heart is normal. No pneumothorax or effusion.", "impression": "Normal chest."}
PROPOSED = dict.fromkeys(OBSERVATIONS, Observation(0.02, State.UNMENTIONED, False)) | {
    "cardiomegaly": Observation(0.81, State.PRESENT, False),
    "atelectasis": Observation(0.3, State.UNCERTAIN, True),
    "pneumothorax": Observation(0.004, State.ABSENT, True),
}


def written(reading, choices):
    checklist = steer(reading.proposed, choices)
    return Draft(reading, checklist, *completed(("", ""), checklist), ())


class Shell:
    """Set `is_slow` to hold choices back until `answer`, as a busy worker does."""

    def __init__(self, page):
        self.page, self.pending, self.is_slow, self.key, self.write = page, {}, False, 0, written
        page.choices_made.connect(self.take)

    def open(self, proposed=PROPOSED, indication=""):
        logits = np.zeros((len(OBSERVATIONS), 8, 8), np.float32)
        logits[:, 1, 6] = 9
        maps = (HeatMaps(logits, (0, 0, 1, 1)),)
        reading = Reading("s", (View.FRONTAL,), proposed, (), "", "test", np.zeros(1, np.float32), maps)
        self.key += 1
        self.study = Study("s", (Film(Path("a.png")),), indication, Identity(patient_name=f"Patient {self.key}"))
        self.images = [display_image(np.full((64, 64), 60, np.uint16), np.arange(256, dtype=np.uint8))]
        self.report = WorkingReport.of(written(reading, {}))
        self.show()

    def show(self):
        self.page.show_study(self.key, self.study, self.images, self.report)

    def take(self, choices):
        self.pending |= choices
        self.show() if self.is_slow else self.answer()

    def answer(self):
        choices, self.pending = self.report.choices | self.pending, {}
        self.report.take_draft(self.write(self.report.draft.reading, choices), choices)
        self.show()


@pytest.fixture
def page(qtbot, themed):
    page = StudyPage()
    qtbot.addWidget(page)
    page.resize(1080, 560)
    with qtbot.waitActive(page):
        page.show()
        page.activateWindow()
    return page


@pytest.fixture
def shell(page):
    shell = Shell(page)
    shell.open()
    return shell


@pytest.fixture
def press(qtbot):
    def keys(*keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            (qtbot.keyClicks if isinstance(key, str) else qtbot.keyClick)(QApplication.focusWidget(), key, modifier)

    return keys


@pytest.fixture
def append(page, press):
    def type_at_end(text):
        editor = page.editors["findings"]
        editor.setFocus()
        editor.moveCursor(QTextCursor.MoveOperation.End)
        press(text)
        return editor

    return type_at_end


def selected():
    return QApplication.focusWidget().textCursor().selectedText()


def underlined(editor):
    wavy = QTextCharFormat.UnderlineStyle.WaveUnderline
    return [mark.cursor.selectedText() for mark in editor.extraSelections() if mark.format.underlineStyle() == wavy]


def test_a_real_film_is_drafted_and_steered(page, readroom, chest_dicom):
    shell = Shell(page)
    (shell.study,) = read_inputs([chest_dicom])
    shell.images = read_study_images(shell.study)
    shell.report = WorkingReport.of(readroom.draft(shell.study, {}, [image.greys for image in shell.images]))
    shell.write = readroom.drafter().write
    shell.show()
    assert page.editors["findings"].toPlainText() == shell.report.draft.findings != ""
    row = page.checklist.rows["pneumothorax"]
    row.state.buttons["present"].click()
    row.side.buttons["left"].click()
    assert "left pneumothorax" in page.editors["impression"].toPlainText().lower()


def test_state_side_and_degree_each_take_one_click_and_keep_typing(page, shell, append):
    editor, row = append(" Clips in the neck."), page.checklist.rows["pleural_effusion"]
    assert not row.side.isVisible()
    for segments, word in ((row.state, "present"), (row.side, "left"), (row.degree, "small")):
        segments.buttons[word].click()
        assert segments.buttons[word].isChecked() and segments.isVisible()
    assert "small left pleural effusion." in editor.toPlainText()
    assert editor.toPlainText()[: editor.textCursor().position()].endswith("Clips in the neck.")
    row.side.buttons["left"].click()
    assert shell.report.choices == {"pleural_effusion": "present,small"}
    row.state.buttons["absent"].click()
    assert shell.report.choices == {"pleural_effusion": "absent"}


def test_quick_clicks_add_up_and_show_only_once_the_report_has_them(page, shell):
    shell.is_slow, row = True, page.checklist.rows["atelectasis"]
    row.side.buttons["right"].click()
    row.degree.buttons["mild"].click()
    assert not row.side.buttons["right"].isChecked()
    shell.answer()
    assert shell.report.choices == {"atelectasis": "uncertain,right,mild"}


def test_a_click_on_the_models_side_confirms_it(page, shell):
    shell.open(PROPOSED | {"pleural_effusion": Observation(0.9, State.PRESENT, True, "left")})
    page.checklist.rows["pleural_effusion"].side.buttons["left"].click()
    assert shell.report.choices == {"pleural_effusion": "present,left"}


def test_one_click_cannot_deny_every_finding(page, shell):
    page.checklist.rows["no_finding"].state.buttons["present"].click()
    assert shell.report.choices == {}


def test_tab_goes_round_the_fields_of_both_sections(page, shell, press):
    assert page.report_pane.open_count.text() == "3 to confirm"
    page.viewer.wall.setFocus()
    visited = []
    for key in (*[Key.Key_Tab] * 4, Key.Key_Backtab, Key.Key_Backtab):
        press(key)
        visited.append((QApplication.focusWidget().accessibleName(), selected()))
    first, second = ("Findings", "Possible atelectasis."), ("Findings", "No pneumothorax.")
    third = ("Impression", "Possible atelectasis.")
    assert visited == [first, second, third, first, third, second]
    press(Key.Key_Backtab, modifier=Qt.KeyboardModifier.ControlModifier)
    assert QApplication.focusWidget() not in page.editors.values()


@pytest.mark.parametrize("is_slow", [False, True])
def test_enter_confirms_and_moves_on(page, shell, press, is_slow):
    shell.is_slow, before = is_slow, dict(shell.report.sections)
    page.go_to_next_field()
    press(Key.Key_Return)
    assert selected() == "No pneumothorax."
    press(Key.Key_Return)
    shell.answer()
    assert shell.report.choices == {"atelectasis": "uncertain", "pneumothorax": "absent"}
    assert (shell.report.sections, shell.report.open_fields(), selected()) == (before, [], "")
    assert page.report_pane.open_count.text() == "Nothing to confirm"
    press(Key.Key_Tab)
    assert shell.report.sections == before and not page.editors["findings"].hasFocus()


def test_a_held_enter_confirms_nothing(page, shell):
    page.go_to_next_field()
    held = QKeyEvent(QEvent.Type.KeyPress, Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", True)
    QApplication.sendEvent(page.editors["findings"], held)
    assert not shell.report.is_edited


def test_a_selected_field_stays_selected_through_a_rewrite_until_it_is_closed(page, shell, press):
    page.go_to_next_field()
    press(Key.Key_Tab)
    page.checklist.rows["pleural_effusion"].state.buttons["present"].click()
    assert selected() == "No pneumothorax."
    page.checklist.rows["pneumothorax"].state.buttons["absent"].click()
    assert selected() == ""


def test_typing_replaces_a_field_after_wide_characters(page, shell, press, qtbot):
    page.editors["findings"].insertPlainText("𠮷𠮷. ")
    page.go_to_next_field()
    with qtbot.waitSignal(page.edited):
        press(Key.Key_Tab, "Pleura clear.")
    assert shell.report.sections["findings"] == "𠮷𠮷. There is cardiomegaly. Possible atelectasis. Pleura clear."
    assert page.report_pane.open_count.text() == "2 to confirm"


def test_a_conflict_is_underlined_and_one_click_updates_the_checklist(page, shell, append):
    editor, bar = append(" Left rib fracture."), page.report_pane.conflicts
    assert underlined(editor) == ["Left rib fracture."]
    assert bar.isVisible() and "Fracture" in bar.message.text()
    bar.update_checklist.click()
    assert page.checklist.rows["fracture"].side.buttons["left"].isChecked()
    assert not bar.isVisible() and not underlined(editor)


def test_the_conflict_shown_is_the_one_at_the_cursor(page, shell, append):
    append(" Left rib fracture. Pulmonary edema.")
    bar = page.report_pane.conflicts
    assert "Edema" in bar.message.text()
    bar.next.click()
    assert "Fracture" in bar.message.text()


def test_a_rewrite_is_one_step_to_undo(page, shell):
    before = shell.report.sections["findings"]
    shell.take({"cardiomegaly": "absent", "fracture": "present"})
    page.editors["findings"].undo()
    assert shell.report.sections["findings"] == before
    assert page.report_pane.conflicts.isVisible()


def test_nothing_of_the_last_patient_is_left(page, shell, append, press):
    page.set_personal_texts({"normal": NORMAL})
    editor, first = append(" Only for A."), shell.report
    page.report_pane.normal.click()
    page.checklist.rows["cardiomegaly"].title.click()
    page.indication.setFocus()
    press("cough")
    sent = []
    page.indication_changed.connect(sent.append)
    shell.open()
    for field in (editor, page.indication):
        field.undo()
    editor.setFocus()
    assert (editor.toPlainText(), page.indication.text(), sent) == (shell.report.draft.findings, "", [])
    assert not page.report_pane.template.isVisible() and page.viewer.wall.views[0].heat is None
    assert first.sections["findings"].endswith("Only for A.")


def test_the_report_is_editable_without_images_and_the_films_viewable_without_a_report(page, shell, append):
    images, shell.images = shell.images, []
    shell.show()
    editor = append(" Mine.")
    assert shell.report.sections["findings"].endswith("Mine.")
    page.show_study("refused", shell.study, images, None)
    assert not editor.isVisible() and editor.toPlainText() == ""
    assert page.viewer.wall.views[0].isVisible() and page.viewer.wall.views[0].image is images[0]


def test_the_indication_is_sent_once_when_finished(page, shell, press):
    sent = []
    page.indication_changed.connect(sent.append)
    page.indication.setFocus()
    press("cou")
    shell.show()
    press("gh", Key.Key_Return)
    page.viewer.wall.setFocus()
    assert sent == ["cough"]


def test_film_keys_are_letters_while_typing(page, shell, append, press):
    editor, view = append(" hirl 1+=e"), page.viewer.wall.views[0]
    assert editor.toPlainText().endswith(" hirl 1+=e")
    assert (view.marks(), view.chosen_window, view.pose.zoom) == ([], None, 1)
    press(Key.Key_Escape, "i")
    assert view.marks() == ["Inverted"]


def test_a_heat_map_is_strong_only_for_a_proposed_finding(page, shell):
    view, tints = page.viewer.wall.views[0], {}
    for name in ("cardiomegaly", "pneumothorax", "pneumothorax"):
        page.checklist.rows[name].title.click()
        QApplication.processEvents()
        hot, cold = (view.grab().toImage().pixelColor(view.to_screen.map(QPoint(x, 12))) for x in (52, 12))
        assert cold.getRgb()[:3] == (60, 60, 60)
        tints[page.viewer.explanation.text()] = hot.red() + hot.green() + hot.blue() - 180
    (_, strong), (warning, faint), hidden = tints.items()
    assert strong > 2 * faint > 0 and "did not propose" in warning and hidden == ("", 0)


def test_a_draft_without_heat_maps_says_so(page, shell):
    draft = shell.report.draft
    shell.report.draft = replace(draft, reading=replace(draft.reading, heat_maps=()))
    page.checklist.rows["edema"].title.click()
    assert page.viewer.explanation.text() == "There is no heat map for Edema."


def test_the_graph_is_asked_for_while_in_sight_and_leads_to_heat_maps(page, shell, qtbot):
    topics = Topic("cardiomegaly", "Cardiomegaly", 0.8, True, True), Topic("aorta", "aorta", 0.2, False, False)
    asked = []
    page.topics_wanted.connect(lambda: asked.append(page.show_topics(TopicGraph(topics, (("cardiomegaly", "aorta"),)))))
    shell.take({"edema": "absent"})
    page.tabs.setCurrentIndex(1)
    shell.show()
    assert len(asked) == 1
    shell.take({"edema": "present"})
    assert len(asked) == 2
    graph = page.tabs.topics
    graph.grab()
    qtbot.mouseClick(graph, LEFT, pos=graph.boxes()["cardiomegaly"].center().toPoint())
    assert page.viewer.wall.views[0].heat.caption == "Heat map: Cardiomegaly, 81%"
    page.show_study("next", shell.study, [], None)
    assert graph.boxes() == {}


def test_snippets_come_from_abbreviations_and_the_menu(page, shell, append):
    page.set_personal_texts({"snippets": {".cl": "Clips & wires."}})
    editor = append(" x.cl .cl ")
    assert shell.report.sections["findings"].endswith(" x.cl Clips & wires. ")
    editor.undo()
    assert shell.report.sections["findings"].endswith(" x.cl .cl ")
    append("Also:")
    page.report_pane.menu.actions()[0].trigger()
    assert shell.report.sections["findings"].endswith("Also: Clips & wires.")


def test_the_template_asks_first_keeps_the_checklist_and_can_be_undone(page, shell, append):
    page.set_personal_texts({"normal": NORMAL})
    append(" Mine.")
    bar, before = page.report_pane.template, dict(shell.report.sections)
    page.report_pane.normal.click()
    assert shell.report.sections == before
    assert "Cardiomegaly, Atelectasis" in bar.message.text() and "edited" in bar.message.text()
    bar.replace.click()
    shell.show()
    assert (shell.report.sections, shell.report.choices) == (NORMAL, {})
    assert underlined(page.editors["findings"]) == ["The heart is normal."]
    bar.undo.click()
    assert shell.report.sections == before and not bar.isVisible()


def test_the_template_goes_straight_onto_an_untouched_normal(page, shell):
    page.set_personal_texts({"normal": NORMAL})
    shell.open(dict.fromkeys(OBSERVATIONS, Observation(0.01, State.ABSENT, False)))
    page.report_pane.normal.click()
    assert shell.report.sections == NORMAL


def test_personal_texts_are_edited_checked_and_sent_as_json(page, shell, qtbot):
    page.set_personal_texts({"snippets": {"a": "First.", "z": "Last."}})
    page.report_pane.normal.click()
    dialog = page.findChild(PersonalTextsDialog)
    for name, words in NORMAL.items():
        dialog.normal[name].setPlainText(words)
    dialog.remove.click()
    dialog.add.click()
    qtbot.keyClicks(dialog.abbreviation, "a")
    dialog.words.setPlainText("Second.")
    dialog.save.click()
    assert dialog.isVisible() and "Two snippets" in dialog.problem.text()
    qtbot.keyClicks(dialog.abbreviation, " b")
    with qtbot.waitSignal(page.personal_texts_changed) as sent:
        dialog.save.click()
    assert json.loads(json.dumps(sent.args[0])) == {"snippets": {"a": "First.", "ab": "Second."}, "normal": NORMAL}
    assert page.editors["impression"].snippets["ab"] == "Second."


def test_the_page_fits_a_small_screen_with_every_finding_positive(page, shell, append):
    shell.take(dict.fromkeys(OBSERVATIONS[1:], "present"))
    append(" No edema.")
    QApplication.processEvents()
    assert (page.width(), page.height()) == (1080, 560)
    assert page.checklist.width() <= page.checklist.parentWidget().width()
