"""The Draft page, wired as the window wires it. Reports are written by the engine's rules, without its networks."""

import json
from dataclasses import replace

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCharFormat, QTextCursor, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from readroom.api import InputError, read_inputs
from readroom.chest.checklist import Observation
from readroom.chest.observations import OBSERVATIONS, UNNAMED, State
from readroom.chest.qualifiers import Side, Zone
from readroom.chest.signing_check import conflicts, questions
from readroom.chest.topic_graph import Topic, TopicGraph
from readroom.chest.working_report import WorkingReport
from readroom.chest.writer import ReportWriter
from readroom.intake.pixels import read_study_images
from readroom_desktop import dialogs, theme
from readroom_desktop.study.personal_texts import PersonalTextsDialog
from readroom_desktop.study.prior_view import Prior

from .study_shell import CLEARED, PROPOSED, Shell, shown_page, written

Key, LEFT, CONTROL = Qt.Key, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier
NORMAL = {"findings": "The heart is normal. No pneumothorax or effusion.", "impression": "Normal chest."}


@pytest.fixture
def page(qtbot, themed):
    return shown_page(qtbot)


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


def pick(menu, *titles):
    for title in titles:
        action = next(action for action in menu.actions() if action.text().partition("\t")[0] == title)
        menu = action.menu()
    action.trigger()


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
    pick(page.tabs.suggestions.menu(), "Pleura", "Pneumothorax")
    page.checklist.rows["pneumothorax"].side.buttons["left"].click()
    assert "left pneumothorax" in page.editors["impression"].toPlainText().lower()


def test_tab_goes_round_the_fields_of_both_sections(page, shell, press):
    assert page.report_pane.open_count.text() == "2 to confirm"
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
    assert shell.chosen == {"atelectasis": "uncertain", "pneumothorax": "absent"}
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
    shell.take({"pleural_effusion": "present"})
    assert selected() == "No pneumothorax."
    page.checklist.rows["pneumothorax"].confirm.click()
    assert selected() == ""


def test_typing_replaces_a_field_after_wide_characters(page, shell, press, qtbot):
    page.editors["findings"].insertPlainText("𠮷𠮷. ")
    page.go_to_next_field()
    with qtbot.waitSignal(page.edited):
        press(Key.Key_Tab, "Pleura clear.")
    assert shell.report.sections["findings"] == "𠮷𠮷. There is cardiomegaly. Possible atelectasis. Pleura clear."
    assert page.report_pane.open_count.text() == "1 to confirm"


def test_undo_goes_back_a_word_or_a_command_at_a_time_and_redo_retraces_it(page, shell, append, press):
    def state():
        page.report_pane.pause()
        return dict(shell.report.sections), shell.chosen, page.quick_entry.text()

    states = [state()]
    append(" ")
    for act in ("Left ", "rib ", "fracture.", Key.Key_F2, "ett 4cm above carina", Key.Key_Return, Key.Key_F6):
        states += [state()] * (act != Key.Key_F2)
        press(act)
    last = state()
    for earlier in reversed(states):
        press(Key.Key_Z, modifier=CONTROL)
        assert state() == earlier
    press(Key.Key_F2)
    for later in [*states[1:], last]:
        press(Key.Key_Y, modifier=CONTROL)
        assert state() == later


def test_undo_waits_for_a_rewrite_that_is_under_way(page, shell, press):
    shell.is_slow, before = True, dict(shell.report.sections)
    press(Key.Key_F6), press(Key.Key_Z, modifier=CONTROL), shell.answer()
    assert (shell.report.sections, shell.chosen) == (before, {})


def test_nothing_of_the_last_patient_is_left(page, shell, append, press):
    page.set_personal_texts({"normal": NORMAL})
    editor, first = append(" Only for A."), shell.report
    page.show_prior(Prior("2020-01-01", "Only for A."))
    page.quick_entry.setText("ptx")
    page.checklist.rows["cardiomegaly"].title.click()
    page.indication.setFocus()
    press("cough")
    sent = []
    page.indication_changed.connect(sent.append)
    shell.open()
    page.report_pane.undo(), page.indication.undo()
    editor.setFocus()
    assert (editor.toPlainText(), page.indication.text(), sent) == (shell.report.draft.findings, "", [])
    assert (
        page.tabs.prior.text.toPlainText() == page.quick_entry.text() == "" and page.viewer.wall.views[0].heat is None
    )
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
    page.checklist.rows["atelectasis"].title.click()
    assert page.viewer.explanation.text() == "There is no heat map for Atelectasis."


def test_the_graph_is_asked_for_while_in_sight_and_leads_to_heat_maps(page, shell, qtbot):
    topics = Topic("cardiomegaly", "Cardiomegaly", 0.8, True, True), Topic("aorta", "aorta", 0.2, False, False)
    asked = []
    page.topics_wanted.connect(lambda: asked.append(page.show_topics(TopicGraph(topics, (("cardiomegaly", "aorta"),)))))
    shell.take({"edema": "absent"})
    page.tabs.setCurrentWidget(page.tabs.graph_tab)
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
    append(" x.cl .cl ")
    assert shell.report.sections["findings"].endswith(" x.cl Clips & wires. ")
    page.report_pane.undo()
    assert shell.report.sections["findings"].endswith(" x.cl .cl ")
    append("Also:")
    pick(page.report_pane.menu, "Clips && wires.")
    assert shell.report.sections["findings"].endswith("Also: Clips & wires.")


def test_personal_texts_are_edited_checked_and_sent_as_json(page, shell, qtbot):
    page.set_personal_texts({"snippets": {"a": "First.", "z": "Last."}})
    pick(page.report_pane.menu, "Edit normal template…")
    dialog = page.findChild(PersonalTextsDialog)
    for name, words in NORMAL.items():
        dialog.normal[name].setPlainText(words)
    dialog.remove.click()
    dialog.add.click()
    qtbot.keyClicks(dialog.abbreviation, "a")
    dialog.words.setPlainText("Second.")
    dialog.go_ahead.click()
    assert dialog.isVisible() and "Two snippets" in dialog.problem.text()
    qtbot.keyClicks(dialog.abbreviation, " b")
    with qtbot.waitSignal(page.personal_texts_changed) as sent:
        dialog.go_ahead.click()
    assert json.loads(json.dumps(sent.args[0])) == {"snippets": {"a": "First.", "ab": "Second."}, "normal": NORMAL}
    assert page.editors["impression"].snippets["ab"] == "Second."


def test_the_page_fits_a_small_screen_with_every_finding_positive(page, shell, append):
    shell.take(dict.fromkeys(OBSERVATIONS[1:], "present"))
    append(" No edema.")
    QApplication.processEvents()
    assert (page.width(), page.height()) == (1080, 560)
    assert page.checklist.width() <= page.checklist.parentWidget().width()


def test_side_and_degree_are_set_by_mouse_while_the_cursor_keeps_its_place(page, shell, append):
    editor = append(" Portable film.")
    pick(page.tabs.suggestions.menu(), "Pleura", "Pleural effusion")
    row = page.checklist.rows["pleural_effusion"]
    row.side.buttons["left"].click()
    pick(row.menu(), "Small")
    assert "small left pleural effusion." in editor.toPlainText()
    assert editor.toPlainText()[: editor.textCursor().position()].endswith("Portable film.")
    row.side.buttons["left"].click()
    assert shell.chosen == {"pleural_effusion": "present,small"}
    row.deny.click()
    assert shell.chosen == {"pleural_effusion": "absent"} and "pleural_effusion" not in page.checklist.rows


def test_quick_clicks_add_up_and_show_only_once_the_report_has_them(page, shell):
    shell.is_slow, row = True, page.checklist.rows["atelectasis"]
    row.side.buttons["right"].click()
    pick(row.menu(), "Where", "Lower lobe")
    assert not row.side.buttons["right"].isChecked()
    shell.answer()
    assert shell.chosen == {"atelectasis": "uncertain,right,lower_lobe"}


def test_a_click_on_the_models_side_confirms_it(page, shell):
    shell.open(PROPOSED | {"pleural_effusion": Observation(0.9, State.PRESENT, True, side=Side.LEFT)})
    page.checklist.rows["pleural_effusion"].side.buttons["left"].click()
    assert shell.chosen == {"pleural_effusion": "present,left"}


def test_shorthand_becomes_findings_and_what_is_not_understood_stays(page, shell, press):
    shell.open(CLEARED)
    press(Key.Key_F2, "sm L eff, RLL consol new, zzz, pneumoperit")
    assert "Pleural effusion: small, left" in page.quick_entry.preview.text()
    press(Key.Key_Tab, Key.Key_Return)
    assert shell.report.sections["impression"].splitlines() == [
        "1. Pneumoperitoneum.",
        "2. New right lower lobe consolidation.",
        "3. Small left pleural effusion.",
    ]
    assert page.quick_entry.text() == "zzz" and "Not understood" in page.quick_entry.preview.text()


def test_one_key_accepts_an_all_clear_in_the_radiologists_own_wording(page, shell, press):
    page.set_personal_texts({"normal": NORMAL})
    shell.open(CLEARED)
    press(Key.Key_F6)
    assert shell.report.sections == NORMAL and shell.report.open_fields() == conflicts(shell.report) == []


def test_a_typed_finding_rewrites_the_impression_and_deleting_it_takes_that_back(page, shell, append, press, qtbot):
    shell.open(CLEARED)
    editor = append(" There is a right upper lobe cavity.")
    qtbot.waitUntil(lambda: shell.report.sections["impression"] == "1. Right upper lobe cavity.")
    assert "lungs are clear" not in editor.toPlainText() and editor.toPlainText().count("cavity") == 1
    press(Key.Key_F6)
    assert "no_finding" not in shell.chosen
    editor.setFocus(), editor.moveCursor(QTextCursor.MoveOperation.End)
    editor.find("There is a right upper lobe cavity.", QTextDocument.FindFlag.FindBackward)
    press(Key.Key_Delete)
    page.report_pane.read_back()
    assert shell.report.sections["impression"] == "No acute cardiopulmonary abnormality."


def test_an_unfinished_sentence_is_a_conflict_that_one_click_settles(page, shell, append):
    editor, bar = append(" Left rib fracture"), page.report_pane.conflicts
    page.report_pane.pause()
    assert underlined(editor) == ["Left rib fracture"] and "Rib fracture" in bar.message.text()
    bar.remedy.click()
    assert shell.chosen == {"rib_fracture": "present,left"} and not bar.isVisible()


def test_enter_does_not_confirm_an_unnamed_abnormality(page, shell, press):
    shell.open(CLEARED | {"no_finding": Observation(0.1, State.ABSENT, False)})
    page.go_to_next_field()
    press(Key.Key_Return)
    assert shell.chosen == {} and selected().startswith("[Unnamed abnormality")
    page.checklist.rows[UNNAMED].deny.click()
    assert "no_finding" in [field.observation for field in shell.report.open_fields()]


def test_a_template_keeps_the_findings_asks_for_its_blanks_and_can_be_undone(page, shell, append, press):
    append(" Mine.")
    before = dict(shell.report.sections)
    pick(page.report_pane.menu, "Portable")
    text = shell.report.sections["findings"]
    assert "cardiomegaly" in text and "Heart size is normal" not in text and selected() == "[erect or supine]"
    assert page.report_pane.lines["technique"].text() == "Portable AP chest radiograph."
    assert "Mine." in text
    page.report_pane.undo()
    assert shell.report.sections == before


def test_a_critical_finding_asks_who_was_told(page, shell, press):
    shell.take({"pneumothorax": "left"})
    bar = page.report_pane.critical
    assert bar.isVisible() and "Pneumothorax" in bar.message.text()
    bar.told.setFocus()
    press("Dr. Test", Key.Key_Return)
    assert "communicated to Dr. Test at" in shell.report.sections["impression"].splitlines()[-1]
    assert not bar.isVisible() and conflicts(shell.report) == []


def test_a_priors_findings_carry_forward_with_one_key_each(page, shell, press):
    shell.open(CLEARED)
    page.show_prior(Prior("2024-03-01", "FINDINGS: Small left effusion. Right basilar atelectasis."))
    press(Key.Key_F3, "wr")
    assert shell.report.sections["impression"].splitlines() == [
        "1. Worsened left pleural effusion.",
        "2. The right basilar atelectasis has resolved.",
    ]
    assert shell.report.sections["comparison"] == "Chest radiograph of 2024-03-01."
    press(Key.Key_Return)
    assert page.quick_entry.hasFocus() and page.checklist.isVisible()


def test_a_priors_line_that_is_gone_has_been_removed(page, shell, press):
    shell.open(CLEARED)
    page.show_prior(Prior("2024-03-01", "FINDINGS: Left PICC."))
    press(Key.Key_F3, "r", Key.Key_F6)
    assert "The left PICC has been removed." in shell.report.sections["findings"] and not questions(shell.report)


def test_a_prior_finding_in_another_place_does_not_wipe_out_today_s(page, shell, press, qtbot):
    shell.open(PROPOSED | {"pneumonia": Observation(0.3, State.UNCERTAIN, True, side=Side.RIGHT, zone=Zone.LOWER)})
    page.show_prior(Prior("2024-03-01", "FINDINGS: Right upper zone pneumonia."))
    with qtbot.waitSignal(page.report_pane.refused):
        press(Key.Key_F3, "r")
    assert shell.chosen == {}


@pytest.mark.parametrize(
    ("name", "is_confirmed", "is_carried"),
    [("atelectasis", False, True), ("atelectasis", True, False), ("pneumothorax", False, False)],
)
def test_a_priors_key_overrides_only_a_proposal_that_is_not_critical(
    page, shell, press, name, is_confirmed, is_carried
):
    shell.open(PROPOSED | {name: Observation(0.3, State.UNCERTAIN, not is_confirmed, side=Side.BILATERAL)})
    page.show_prior(Prior("2024-03-01", f"FINDINGS: Right {name}."))
    press(Key.Key_F3, "u")
    assert (name in shell.chosen) == is_carried
    assert not is_carried or shell.report.draft.observations[name].side == Side.RIGHT


def test_a_typed_sentence_stays_when_the_machine_would_write_the_very_same(page, shell, append, press):
    shell.open(CLEARED)
    sentence = "There is a small left pleural effusion."
    append(f" {sentence}")
    page.report_pane.read_back()
    assert sentence in shell.report.draft.findings
    press(Key.Key_Return)
    page.report_pane.read_back()
    assert shell.report.sections["findings"].count(sentence) == 1
    assert shell.report.draft.observations["pleural_effusion"].state == State.PRESENT


def test_a_finding_that_is_removed_and_then_typed_in_the_same_words_stays(page, shell, append):
    page.checklist.rows["atelectasis"].deny.click()
    append(" Possible atelectasis.")
    page.checklist.rows["cardiomegaly"].deny.click()
    page.report_pane.read_back()
    assert "Possible atelectasis." in shell.report.sections["findings"]
    assert shell.report.draft.observations["atelectasis"].state == State.UNCERTAIN


def retype(page, press, section, text):
    page.editors[section].setFocus()
    page.editors[section].selectAll()
    press(text)
    page.report_pane.read_back()


def test_an_impression_typed_in_the_machine_s_words_outlives_the_sentence_that_prompted_it(page, shell, append, press):
    shell.open(CLEARED)
    append(said := " Moderate right pneumothorax.")
    page.report_pane.read_back()
    retype(page, press, "impression", impression := shell.report.sections["impression"])
    append(Key.Key_End)
    press(*[Key.Key_Backspace] * len(said))
    page.report_pane.read_back()
    assert shell.report.sections["impression"] == impression == "1. Moderate right pneumothorax."
    assert shell.report.critical() == ["pneumothorax"]


def test_a_click_on_the_other_side_flags_a_typed_sentence_and_leaves_it(page, shell, press):
    shell.open(CLEARED)
    shell.take({"pleural_effusion": "left,small"})
    said = "There is a small left pleural effusion."
    assert said in shell.report.sections["findings"]
    retype(page, press, "findings", said)
    page.checklist.rows["pleural_effusion"].side.buttons["right"].click()
    assert said in shell.report.sections["findings"] and conflicts(shell.report)


def test_a_typed_denial_in_the_machine_s_words_is_flagged_and_not_removed(page, shell, press):
    shell.open(CLEARED)
    said = "Heart size is normal."
    assert said in shell.report.sections["findings"]
    retype(page, press, "findings", said)
    shell.take({"cardiomegaly": "present"})
    assert said in shell.report.sections["findings"] and conflicts(shell.report)


def test_undoing_a_deletion_or_typing_next_to_a_field_does_not_make_it_the_radiologist_s(page, shell, press):
    page.go_to_next_field()
    press(Key.Key_Delete)
    press(Key.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)
    editor = page.editors["findings"]
    editor.select(*[editor.toPlainText().index("Possible atelectasis.")] * 2)
    press("Well inspired. ")
    page.report_pane.read_back()
    assert shell.report.own_sentences() == ["Well inspired."]
    assert "atelectasis" in {field.observation for field in shell.report.open_fields()}


def test_rows_keep_their_places_while_the_pointer_is_over_them(page, shell, qtbot):
    view = page.checklist
    view.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    qtbot.wait(1)
    aimed_at = view.rows["atelectasis"]
    place = aimed_at.y()
    shell.take({"consolidation": "present", "cardiomegaly": "absent"})
    qtbot.wait(1)
    assert aimed_at.y() == place < view.rows["consolidation"].y()
    QApplication.sendEvent(view, QEvent(QEvent.Type.Leave))
    qtbot.waitUntil(lambda: view.rows["consolidation"].y() < aimed_at.y())


def test_updating_the_checklist_takes_the_typed_side_and_not_both(page, shell, append):
    shell.open(CLEARED)
    append(" Large right pleural effusion.")
    page.report_pane.read_back()
    page.checklist.rows["pleural_effusion"].side.buttons["left"].click()
    assert {one.choice.side for one in conflicts(shell.report) if one.choice} == {Side.RIGHT}


def test_carrying_a_prior_forward_keeps_what_was_said_of_today(page, shell, press):
    shell.open(CLEARED)
    shell.take({"pleural_effusion": "right,small"})
    page.show_prior(Prior("2024-03-01", "FINDINGS: Moderate right effusion."))
    press(Key.Key_F3, "b")
    today = shell.report.draft.observations["pleural_effusion"]
    assert (today.side, today.degree, today.change) == ("right", "small", "improved")


def test_shorthand_that_was_not_entered_stays_with_its_study_and_stops_signing(
    window, drop, picture, settle, workspace
):
    opened, page = drop(picture("a.png")), window.pages.study
    page.choices_made.emit({"pneumothorax": "absent"})
    settle()
    page.quick_entry.setText("lg L zzz")
    assert not window.pages.presenter.is_ready_to_sign(opened)
    drop(picture("b.png", 1))
    settle()
    assert page.quick_entry.text() == "" and workspace.items.get(opened.key).work.unentered == "lg L zzz"
    with pytest.raises(InputError, match="quick-entry"):
        workspace.items.review(opened.key, "Reader A", despite_conflicts=True)
    drop(picture("a.png"))
    settle()
    assert page.quick_entry.text() == "lg L zzz"


def test_a_spare_enter_after_the_last_field_adds_no_line(page, shell, press):
    page.go_to_next_field()
    press(*[Key.Key_Return] * 5)
    assert not shell.report.open_fields() and "\n" not in shell.report.sections["findings"]


def test_a_new_sentence_is_spaced_from_the_one_before(page, shell, append):
    append("Old granuloma.")
    assert shell.report.sections["findings"].endswith(". Old granuloma.")


def test_a_stray_space_leaves_the_selected_field(page, shell, press):
    page.go_to_next_field()
    press(Key.Key_Space)
    assert not shell.report.is_edited and page.report_pane.walk.selected()


def test_a_read_only_report_takes_no_change(page, shell, append, press):
    shell.open(CLEARED)
    page.set_read_only(True)
    shell.show()
    append(" Pneumothorax.")
    press(Key.Key_F6, Key.Key_Return)
    page.viewer.measured.emit("23 mm")
    assert not shell.report.is_edited and not page.quick_entry.isVisible()


def test_the_window_hangs_the_prior_and_shows_only_a_signed_report_of_it(window, drop, radiograph, settle, workspace):
    earlier = drop(radiograph("old/a.dcm", study="1.2.1", StudyDate="20240301"))
    window.pages.study.choices_made.emit({"pneumothorax": "present"})
    settle()
    drop(radiograph("new/a.dcm", study="1.2.2"))
    settle()
    page = window.pages.study
    assert page.tabs.prior.prior == Prior("2024-03-01", "") and len(page.viewer.wall.prior_views) == 1
    workspace.items.review(earlier.key, "Reader A", despite_conflicts=True)
    window.session.refresh()
    settle()
    assert page.tabs.prior.list.item(0).text() == "Pneumothorax"
    drop(radiograph("other/a.dcm", study="1.2.3", patient="QQ-1"))
    assert page.tabs.prior.prior is None and page.viewer.wall.prior_views == []


def test_signing_asks_about_a_critical_finding_that_nobody_was_told_of(window, drop, picture, settle, monkeypatch):
    opened, asked = drop(picture("a.png")), []
    monkeypatch.setattr(window.session.models.readroom, "redraft", lambda old, new: written(old.reading, new))
    window.pages.study.choices_made.emit({"pneumothorax": "present"})
    settle()
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.extend(question[-1]))
    window.commands.review.trigger(), settle()
    assert not opened.review and asked == [
        "The report does not say who was told of this critical finding: Pneumothorax."
    ]
    assert window.pages.study.report_pane.critical.told.hasFocus()


def test_a_proposal_that_is_typed_over_leaves_the_checklist_and_the_impression(page, shell, press):
    shell.open(CLEARED | {"support_devices": Observation(0.3, State.UNCERTAIN, True)})
    page.go_to_next_field()
    while "device" not in selected():
        press(Key.Key_Tab)
    press("A necklace.")
    page.report_pane.read_back()
    assert not shell.report.draft.observations["support_devices"].state.is_positive
    assert "device" not in shell.report.sections["impression"]


def test_undoing_the_deletion_of_a_proposal_brings_it_back_unconfirmed(page, shell, press):
    before = dict(shell.report.sections)
    page.go_to_next_field()
    press(Key.Key_Delete)
    page.report_pane.read_back()
    assert "atelectasis" not in shell.report.sections["impression"]
    press(Key.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)
    page.report_pane.read_back()
    assert (shell.report.sections, shell.chosen, page.report_pane.open_count.text()) == (before, {}, "2 to confirm")


@pytest.mark.parametrize("is_pasted", [False, True])
def test_words_that_are_typed_or_pasted_over_the_very_same_need_no_confirming(page, shell, press, is_pasted):
    editor = page.editors["findings"]
    QApplication.clipboard().setText(text := editor.toPlainText())
    editor.setFocus(), editor.selectAll(), editor.paste() if is_pasted else press(text)
    page.report_pane.read_back()
    assert (editor.toPlainText(), shell.report.open_fields()) == (text, [])


def test_pasting_before_the_machine_s_sentences_confirms_none_of_them(page, shell):
    QApplication.clipboard().setText("Well inspired. ")
    for place in (0, len("Well inspired. There is cardiomegaly. ")):
        page.editors["findings"].select(place, place), page.editors["findings"].paste()
    assert set(shell.report.own_sentences()) == {"Well inspired."}


def test_a_remark_in_the_impression_keeps_what_was_entered_of_that_finding(page, shell, press):
    shell.open(CLEARED)
    press(Key.Key_F2, "sm L eff", Key.Key_Return)
    retype(page, press, "impression", "Pleural effusion.")
    assert shell.chosen == {"pleural_effusion": "present,left,small"}
    retype(page, press, "impression", "Right pleural effusion.")
    assert "There is a small left pleural effusion." in shell.report.sections["findings"]
    assert "side" in {conflict.kind for conflict in conflicts(shell.report)}


def test_words_left_without_a_full_stop_are_no_part_of_the_next_field(page, shell, press):
    editor = page.editors["findings"]
    editor.setFocus(), editor.select(*[len("There is cardiomegaly.")] * 2)
    press(" Old clips", Key.Key_Tab, Key.Key_Delete)
    assert editor.toPlainText() == "There is cardiomegaly. Old clips. No pneumothorax."


def test_a_proposal_deleted_from_the_impression_leaves_the_findings(page, shell, press):
    page.report_pane.go_to_field(-1)
    press(Key.Key_Delete, Key.Key_Return)
    assert shell.report.sections["impression"] == "1. Cardiomegaly." and "atel" not in shell.report.sections["findings"]


@pytest.mark.parametrize("is_slow", [False, True])
def test_one_key_makes_a_study_normal_although_the_model_did_not_clear_it(page, shell, press, is_slow):
    shell.open(CLEARED | {"no_finding": Observation(0.1, State.ABSENT, False), "atelectasis": PROPOSED["atelectasis"]})
    shell.is_slow = is_slow
    press(Key.Key_F6)
    shell.answer()
    assert shell.report.sections["impression"] == "No acute cardiopulmonary abnormality."
    assert shell.report.open_fields() == conflicts(shell.report) == []


def test_dropping_the_proposals_keeps_what_was_entered_and_what_is_critical(page, shell, press):
    shell.open(PROPOSED | {"pneumothorax": Observation(0.3, State.UNCERTAIN, True)})
    press(Key.Key_F2, "sm L eff", Key.Key_Return)
    page.report_pane.normal.click()
    assert shell.report.affirmed() == ["pneumothorax", "pleural_effusion", "cardiomegaly"]
    assert selected() == "Possible pneumothorax."


@pytest.mark.parametrize("text", ["CHEST RADIOGRAPH\nSmall left effusion.", "Small left effusion. No pneumothorax."])
def test_an_imported_report_that_names_no_examination_is_a_prior(window, drop, radiograph, write, workspace, text):
    today = drop(radiograph("a.dcm"))
    drop(write("old.jsonl", json.dumps({"patient_id": today.row.patient_id, "date": "2001-02-03", "text": text})))
    drop(radiograph("a.dcm"))
    assert window.pages.study.tabs.prior.list.item(0).text() == "Pleural effusion: small, left"


def test_undoing_a_drop_brings_the_proposals_back_unconfirmed(page, shell):
    shell.open(PROPOSED | {"pleural_effusion": Observation(0.7, State.PRESENT, True)})
    before = dict(shell.report.sections)
    page.report_pane.normal.click()
    page.report_pane.undo()
    assert (shell.report.sections, page.report_pane.open_count.text()) == (before, "3 to confirm")


def test_a_proposal_is_not_denied_beside_a_finding_that_it_may_have_been(page, shell, press):
    shell.open(PROPOSED | {"lung_opacity": Observation(0.7, State.PRESENT, True)})
    press(Key.Key_F2, "B consol", Key.Key_Return)
    page.report_pane.normal.click()
    assert "opacity" not in shell.report.sections["findings"]


@pytest.mark.parametrize(
    ("lines", "chosen", "left"),
    [
        (["L eff", "no R eff"], "present,left", ""),
        (["sm B eff", "no R eff"], "present,left,small", ""),
        (["L eff", "no L eff"], "absent", ""),
        (["sm L eff", "also lg R eff"], "present,left,small;right,large", ""),
        (["sm L eff", "R eff"], "present,left,small", "R eff"),
        (["sm L eff", "no eff, R eff"], "present,right", ""),
        (["sm L eff, R eff"], "present,left,small;right", ""),
        (["sm B eff", "lg R eff, eff new"], "present,right,large,new;left,small,new", ""),
        (["? L eff", "sm eff"], "present,left,small", ""),
        (["L eff", "also ? R eff"], "present,left;right,uncertain", ""),
        (["L eff, ? R eff", "no L eff"], "uncertain,right", ""),
        (["eff", "no lg eff"], "present", ""),
    ],
)
def test_later_shorthand_loses_nothing_that_it_does_not_speak_of(page, shell, press, lines, chosen, left):
    shell.is_slow = True
    for line in lines:
        press(Key.Key_F2, line, Key.Key_Return)
    shell.answer()
    assert (shell.chosen["pleural_effusion"], page.quick_entry.text()) == (chosen, left)


def test_a_sentence_with_several_findings_is_quoted_in_the_impression_as_it_changes(page, shell, append, press):
    shell.open(CLEARED)
    append(f" {(said := 'Right effusion and probable left effusion.')}")
    page.report_pane.read_back()
    assert shell.report.sections["impression"] == f"1. {said}"
    press(Key.Key_Left, " too")
    page.report_pane.read_back()
    assert page.editors["impression"].toPlainText() == f"1. {said[:-1]} too." and not conflicts(shell.report)
    page.editors["findings"].selectAll(), press("Right effusion.")
    page.report_pane.read_back()
    assert shell.report.sections["impression"] == "1. Right effusion."


def test_the_machine_does_not_conclude_for_a_sentence_that_it_did_not_understand(page, shell, append):
    append(" There is a large zorbilation.")
    page.report_pane.read_back()
    assert "There is a large zorbilation." in underlined(page.editors["findings"])


@pytest.mark.parametrize("line", ["technique", "comparison"])
@pytest.mark.parametrize("words", ["lg R ptx", "Since June, there is a large right pneumothorax."])
def test_a_finding_typed_into_the_wrong_line_is_a_conflict(page, shell, press, line, words):
    shell.open(CLEARED)
    page.report_pane.lines[line].setFocus()
    press(words)
    page.report_pane.conflicts.remedy.click()
    assert shell.chosen == {"pneumothorax": "present,right,large"}


def test_a_name_that_was_typed_but_not_recorded_is_kept(page, shell, press):
    shell.take({"pneumothorax": "left"})
    page.report_pane.critical.told.setFocus(), press("Dr Te")
    page.report_pane.load(None), page.report_pane.load(shell.report)
    assert page.report_pane.critical.told.text() == "Dr Te" and not shell.report.is_communicated()


def test_a_record_of_who_was_told_holds_only_for_the_findings_of_its_time(page, shell, press):
    shell.open(CLEARED), shell.take({"pneumothorax": "left"})
    page.report_pane.critical.told.setFocus(), press("Dr Test", Key.Key_Return)
    shell.take({"pneumothorax": "absent"})
    assert "No acute" in shell.report.sections["impression"] and "Dr Test" in underlined(page.editors["impression"])[0]
    shell.take({"pneumoperitoneum": "present"})
    assert page.report_pane.critical.isVisible()


@pytest.mark.parametrize("leave", [[], [Key.Key_Escape]])
def test_shorthand_is_undone_from_the_line_or_the_films(page, shell, press, leave):
    shell.open(CLEARED | {"pneumothorax": CLEARED["edema"], "no_finding": Observation(0.9, State.PRESENT, False)})
    before = dict(shell.report.sections)
    press(Key.Key_F2, "sm L eff", Key.Key_Return, *leave)
    press(Key.Key_Z, modifier=Qt.KeyboardModifier.ControlModifier)
    assert (shell.report.sections, shell.chosen) == (before, {})


@pytest.mark.parametrize(
    ("name", "proposal", "is_asked"),
    [
        ("edema", Observation(0.2, State.UNCERTAIN, True), False),
        ("cardiomegaly", Observation(0.9, State.PRESENT, True), False),
        ("consolidation", Observation(0.96, State.PRESENT, True), True),
        ("pneumothorax", Observation(0.2, State.UNCERTAIN, True), True),
    ],
)
@pytest.mark.parametrize("keys", [["F6", "F9"], ["Shift+F9"]])
def test_a_normal_study_is_signed_at_once_unless_the_models_claim_is_urgent(
    window, drop, picture, settle, monkeypatch, qtbot, keys, name, proposal, is_asked
):
    opened, asked = drop(picture("a.png")), []
    reading = replace(opened.report.draft.reading, proposed=CLEARED | {name: proposal})
    opened.work = WorkingReport.of(ReportWriter(None).write(reading, {}))
    window.pages.presenter.show(opened)
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.extend(question[-1]))
    monkeypatch.setattr(window.session.models.readroom, "redraft", lambda old, new: written(old.reading, new))
    for key in keys:
        QTest.keySequence(window, QKeySequence(key))
    qtbot.waitUntil(lambda: bool(asked or opened.review)), settle()
    assert opened.report.sections["impression"] == "No acute cardiopulmonary abnormality."
    assert (len(asked), not opened.review) == (is_asked, is_asked)


def _asked(window):
    window.pages.presenter.finish_typing()
    return " ".join(window.pages.presenter.questions(window.session.current.snapshot()))


@pytest.mark.parametrize(("words", "is_asked"), [(" lg R ptx", True), (" Fever, ?pneumonia", False)])
def test_a_finding_that_is_typed_into_the_indication_is_asked_about(page, shell, press, words, is_asked):
    shell.open(CLEARED, "Known left effusion.")
    page.indication.setFocus(), page.indication.end(False), press(words), page.report_pane.accept_the_rest()
    page.note_insertions()
    assert ["“large right pneumothorax”" in question for question in questions(shell.report)] == [True] * is_asked


@pytest.mark.parametrize(("words", "is_asked"), [("lg R ptx", True), ("lg R ptx" + "\b" * 8, True), ("T3021", False)])
def test_a_finding_that_is_typed_into_the_search_is_asked_about(window, drop, picture, settle, words, is_asked):
    drop(picture("a.png"))
    (search := window.worklist.search).setFocus(), QTest.keyClicks(search, words), settle()
    assert ("“large right pneumothorax”" in _asked(window)) == is_asked == bool(_asked(window))


@pytest.mark.parametrize("section", ["comparison", "impression"])
def test_a_finding_that_is_typed_inside_another_word_is_asked_about(window, drop, picture, settle, section):
    drop(picture("a.png"))
    (pane := window.pages.study.report_pane).set_line("comparison", "Chest radiograph of 2026-09-12.")
    (box := (pane.lines | pane.editors)[section]).setFocus()
    QTest.keyClick(box, Key.Key_End), QTest.keyClicks(box, " Fine")
    box.setCursorPosition(22) if section == "comparison" else box.select(5, 5)
    QTest.keyClicks(box, "lg R pty\bx"), settle()
    assert "pneumothorax" in _asked(window).lower()


def test_a_finding_whose_keys_were_dropped_is_asked_about(window, drop, picture):
    drop(picture("a.png"))
    window.keys.dropped.emit("RUL mass")
    assert "“right upper lobe mass”" in _asked(window)


def test_a_fragment_that_is_entered_as_typed_is_asked_about(page, shell, press):
    press(Key.Key_F2, "RLL consol", Key.Key_Return, "sm on R", Key.Key_Return, Key.Key_Return, Key.Key_F6)
    assert any(one.startswith("“Small on the right.”") and "which finding" in one for one in questions(shell.report))


@pytest.mark.parametrize("keys", [["lg R ptx"], ["no eff lg R ptx", Key.Key_Return]])
def test_going_to_the_films_keeps_the_shorthand(page, shell, press, keys):
    press(Key.Key_F2, *keys, Key.Key_Escape)
    assert page.viewer.wall.hasFocus() and shell.report.unentered == keys[0]


@pytest.mark.parametrize("words", ["tort aorta", "very tort aorta"])
def test_shorthand_takes_the_place_of_the_machines_sentence_on_the_same_finding(page, shell, press, words):
    shell.open(CLEARED | {"aortic_tortuosity": Observation(0.8, State.PRESENT, True)})
    shell.report.take_draft(replace(shell.report.draft, findings="Tortuous aorta."), {}), shell.show()
    press(Key.Key_F2, words, Key.Key_F6)
    assert shell.report.sections["findings"].lower().count("tortuous") == 1 and not shell.report.open_fields()


def test_a_claim_that_is_removed_by_itself_is_not_asked_about_again(page, shell):
    shell.open(CLEARED | {"pneumothorax": Observation(0.6, State.PRESENT, True)})
    page.checklist.rows["pneumothorax"].deny.click(), page.report_pane.accept_the_rest()
    assert questions(shell.report) == []
    assert "addendum's reason" in questions(shell.report, "Missed a left pneumothorax")[0]


def test_one_key_puts_a_sentence_that_was_not_understood_in_place_of_the_all_clear(page, shell, append, press):
    shell.open(CLEARED)
    append(" There is a large zorbilation."), page.report_pane.read_back()
    press(Key.Key_F7), press(Key.Key_F6)
    assert shell.report.sections["impression"] == "1. Large zorbilation." and questions(shell.report) == []


def test_a_study_left_in_mid_sentence_is_taken_up_there(window, drop, picture, settle, press):
    first = drop(picture("a.png"))
    window.pages.presenter.focus_editor(), press(" Old cl")
    drop(picture("b.png", 1)), window.session.select(first.key), settle()
    press("ips.")
    assert window.session.current.report.sections["findings"].endswith(" Old clips.")


def test_the_next_study_is_never_a_prior_and_one_that_was_passed_over_comes_last(window, drop, radiograph, settle):
    old = radiograph("old", "1.2.9", patient="P1", StudyDate="20010101")
    passed = drop(old, *(radiograph(f"s{n}", f"1.2.{n}", patient=f"P{n}") for n in (1, 2, 3))).key
    window.worklist.step(1), settle()
    opened = []
    for _ in range(3):
        opened.append(window.session.current.key)
        window.session.choose({"pneumothorax": "absent"}), settle(), window.session.sign("Reader A"), settle()
        window.worklist.open_next_unsigned(window.session.current.row, bool), settle()
    assert len(set(opened)) == 3 and opened[-1] == passed == window.session.current.key


def test_a_conflict_is_painted_over_a_finding(page, shell, press):
    shell.take({"pneumothorax": "right"})
    retype(page, press, "impression", "Left pneumothorax.")
    shown = page.editors["impression"].viewport().grab().toImage()
    assert theme.ALERT_FILL.lower() in {shown.pixelColor(x, 6).name() for x in range(40)}


def test_a_rewrite_that_typing_has_only_just_caused_is_not_signed(window, drop, picture, settle, press, monkeypatch):
    opened, presenter = drop(picture("a.png")), window.pages.presenter
    window.session.choose({"pneumothorax": "absent"}), settle(), presenter.focus_editor()
    press(" Left pneumothorax."), presenter.page.report_pane.read_back(), settle()
    for seconds, is_ready in ((1000, False), (0, True)):
        monkeypatch.setattr("readroom_desktop.study.presenter.SECONDS_TO_NOTICE", seconds)
        assert presenter.is_ready_to_sign(opened) == is_ready


def test_each_study_keeps_its_own_steps_to_undo(window, drop, picture, settle, press):
    first, editor = drop(picture("a.png")), window.pages.study.editors["impression"]
    editor.setFocus(), editor.selectAll(), press("Mine.")
    drop(picture("b.png", 1))
    press(Key.Key_Z, modifier=CONTROL)
    assert editor.toPlainText() == "See the findings."
    window.session.select(first.key), settle()
    assert editor.toPlainText() == "Mine."
    press(Key.Key_Z, modifier=CONTROL)
    assert window.session.current.report.sections["impression"] == "See the findings."


def test_the_remedy_for_a_slip_corrects_it(page, shell, press):
    (editor := page.editors["findings"]).setFocus(), editor.select(0, 0), editor.insertPlainText("Small left efusion. ")
    page.report_pane.read_back(), press(Key.Key_F7)
    assert shell.report.sections["findings"].startswith("Small left effusion. ") and not conflicts(shell.report)


def test_shorthand_and_nothing_else_are_undone_together(page, shell, press):
    before = dict(shell.report.sections)
    press(Key.Key_F2, "sm L eff", Key.Key_F6), page.report_pane.undo()
    assert (shell.report.sections, page.quick_entry.text()) == (before, "sm L eff")


@pytest.mark.parametrize(("said", "written"), [("interstitial disease", "interstitial"), ("fibrosis", "fibrosis")])
def test_carrying_forward_makes_no_diagnosis_that_the_prior_did_not(page, shell, said, written):
    page.show_prior(Prior("2024-03-01", f"FINDINGS: Bibasilar {said}."))
    page.tabs.prior.buttons["unchanged"].click()
    findings = shell.report.sections["findings"]
    assert written in findings and ("fibrosis" in findings) == (said == "fibrosis")


@pytest.mark.parametrize(
    "sentence", ["Pacemaker lead tip projects beyond the heart.", "The aortic knob has doubled since September."]
)
def test_a_sentence_that_was_not_understood_is_asked_about_once_it_is_overwritten(page, shell, press, sentence):
    (editor := page.editors["findings"]).setFocus()
    for text in (sentence, "The lungs are clear."):
        editor.selectAll(), editor.insertPlainText(text), page.report_pane.read_back()
    press(Key.Key_F6), page.note_insertions()
    assert any(sentence[4:-1] in question for question in questions(shell.report))
