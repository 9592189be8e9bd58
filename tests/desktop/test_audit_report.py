"""One echo report in the window: its flags, tables and reference."""

import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QApplication

from readroom.api import Document, Query
from readroom.scheme import read_toml
from readroom_desktop import dialogs
from readroom_desktop.audit.guidelines_form import GuidelinesForm
from readroom_desktop.text.editor import Selection

REPORT = "𠮷 Normal LV systolic function. LVEF 25%. TAPSE 21 cm. The pulmonic valve is not well seen. Mild MR."
REFERENCE = "Normal LV systolic function. LVEF 60%. TAPSE 21 cm. Mild mitral regurgitation."
CONTROL, ENTER = Qt.KeyboardModifier.ControlModifier, Qt.Key.Key_Return


@pytest.fixture
def models(readroom):
    return readroom


@pytest.fixture
def panel(window, workspace, settle):
    others = (
        Document("spanish", "Insuficiencia mitral leve, sin derrame y con función conservada."),
        Document("second", REFERENCE),
    )
    workspace.importer.add([Document("first", REPORT, details={"patient_id": "P7"}), *others])
    window.session.refresh(), window.session.select(1), settle()
    window.flags.trigger()
    return window.pages.audit


@pytest.fixture
def press(qtbot, settle):
    def press_keys(key, modifier=Qt.KeyboardModifier.NoModifier):
        (qtbot.keyClicks if isinstance(key, str) else qtbot.keyClick)(QApplication.focusWidget(), key, modifier)
        settle()

    return press_keys


def selected_words(window):
    editor = window.pages.text.editor
    return " ".join(editor.index.by_id[id].text for id in editor.selection.ids)


def test_flags_are_decided_and_undone_by_keyboard(window, workspace, panel, press):
    assert panel.flags.list.isVisible() and window.pages.text.text.isVisible()
    conflict, slip, *_ = flags = panel.flags.list.flags
    quality = 100 - sum(flag.points for flag in flags)
    assert (conflict.kind, panel.score.figure.text()) == ("conflict", str(quality))
    press("d"), press(ENTER)
    assert not workspace.items.get(1).decisions
    press("a <b>draft"), press(ENTER)
    assert workspace.items.get(1).dismissed == {conflict.key: "a <b>draft"}
    assert "a <b>draft" in panel.flags.list.item(0).text()
    assert (panel.flags.list.flag, panel.score.figure.text()) == (slip, str(quality + conflict.points))
    press("a", CONTROL), press("a")
    item = workspace.items.get(1)
    assert (item.row.open_count, list(item.dismissed)) == (0, [conflict.key])
    press("z", CONTROL)
    assert list(workspace.items.get(1).decisions) == [conflict.key]
    press(Qt.Key.Key_Up), press("r")
    assert (workspace.items.get(1).decisions, panel.score.figure.text()) == ({}, str(quality))


def test_a_click_decides_the_flag_that_was_clicked_and_no_row_moves(window, workspace, panel, press, qtbot, settle):
    flags = panel.flags.list

    def places():
        return [flags.viewport().mapTo(window, flags.visualItemRect(flags.item(row)).topLeft()) for row in range(6)]

    def click(point):
        qtbot.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=point), settle()

    window.resize(1440, 900), settle()
    before = places()
    for row in (1, 2, 0):
        click(before[row] + QPoint(60, 8)), click(before[row] + QPoint(60, 8))
        assert (flags.chosen, places()) == ([flags.flags[row]], before)
    click(before[1] + QPoint(60, 8)), press("d")
    assert places() == before
    press("A long reason. " * 20), press(ENTER)
    click(before[2] + QPoint(60, 8)), press("a")
    decisions = workspace.items.get(1).decisions
    assert {key: one.accepted for key, one in decisions.items()} == {
        flags.flags[1].key: False,
        flags.flags[2].key: True,
    }
    assert places() == before


def test_a_decision_carries_the_reviewers_name_and_waits_for_it(workspace, panel, press, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_name", lambda _: ""), press("a")
    assert not workspace.items.get(1).decisions
    monkeypatch.setattr(dialogs, "ask_name", lambda _: "Reader C"), press("a"), press(Qt.Key.Key_Up)
    assert [one.reviewer for one in workspace.items.get(1).decisions.values()] == ["Reader C"]
    assert "Reader C" in panel.flags.details.toPlainText()


def test_undecided_flags_are_named_before_a_report_is_marked_reviewed(window, workspace, panel, press, monkeypatch):
    asked = []
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.append(question[-1]))
    press("a"), press(Qt.Key.Key_End), press(Qt.Key.Key_F12)
    assert asked == [[flag.message for flag in panel.flags.list.flags[1:]]] and panel.flags.list.currentRow() == 1
    assert not workspace.items.get(1).is_locked
    press("a", CONTROL), press("a"), press(Qt.Key.Key_F12)
    assert len(asked) == 1 and workspace.items.get(1).is_locked


def test_only_the_words_of_standing_flags_are_marked(window, panel, press):
    def words():
        return {window.pages.text.editor.index.by_id[id].text for id in window.pages.text.text.marked}

    assert {"25%", "21 cm"} <= words() and "Mild" not in words()
    press(Qt.Key.Key_Down), press("d"), press("Agreed"), press(ENTER)
    assert "21 cm" not in words()


def test_a_reports_details_are_corrected_in_the_window(window, workspace, panel, answer, settle):
    def fill(form):
        form.fields["reader"].setText("Reader D"), form.fields["date"].setText("3 March"), form.accept()
        assert "Study date must be" in form.fault.text()
        form.fields["date"].setText("2026-03-03")

    answer(fill), panel.case.details.click(), settle()
    assert workspace.worklist.find(Query(reader="Reader D", quarter="2026-Q1")).tolist() == [1]
    assert window.session.current.row.reader == "Reader D"


def test_a_table_with_tabs_lines_up(window, workspace, panel, settle):
    table = "Normal LV size.\nLVEF\t60 %\tNormal\nLA volume index\t30 mL/m2\tNormal\nAortic root\t31 mm\tNormal"
    (key,) = workspace.importer.add([Document("table", table)]).keys
    window.session.refresh(), window.session.select(key), settle()
    starts = [found.end() for found in re.finditer("\t", table)]
    lefts = [round(window.pages.text.text.span_boxes((at, at + 1))[0].left()) for at in starts]
    assert lefts == lefts[:2] * 3


def test_a_half_typed_reason_never_lands_on_another_report(window, workspace, panel, press, settle):
    press("d"), press("Of the first"), window.session.select(3), settle()
    assert not (panel.flags.reason.isVisible() or panel.flags.reason.text())
    press(ENTER)
    assert not any(workspace.items.get(key).decisions for key in (1, 3))


def test_flags_tables_and_text_lead_to_each_other(window, panel, press, qtbot):
    flags, editor = panel.flags.list, window.pages.text.editor
    assert "25%" in selected_words(window) and "Normal" in selected_words(window)
    details = panel.flags.details
    assert flags.flag.guideline in details.toPlainText()
    quote = next(at for x in range(0, details.width(), 5) if details.anchorAt(at := QPoint(x, 12)) == "1")
    qtbot.mouseClick(details.viewport(), Qt.MouseButton.LeftButton, pos=quote)
    assert "25%" not in selected_words(window) and "Normal" in selected_words(window)
    editor.pick(Selection(tuple(one.id for one in editor.document.entities if one.text == "TAPSE")))
    assert (flags.flag.rule, panel.results.currentItem().text(1)) == ("implausible.tapse", "210 mm")
    panel.results.setFocus(), press(Qt.Key.Key_Up), press("c", CONTROL)
    assert (selected_words(window), flags.flag.kind) == ("25%", "conflict")
    assert QApplication.clipboard().text().splitlines()[1] == "LVEF\t25%\tSeverely reduced\t25.0\t25.0\t%"
    statuses = {line.cells[0]: line.cells[1][2:] for line in panel.checklist.lines}
    wanted = {"Pulmonic valve": "Not well seen", "Aorta": "Not mentioned", "Mitral valve": "Stated"}
    assert statuses.items() >= wanted.items()
    panel.tabs.setCurrentIndex(1), panel.checklist.setFocus(), press(Qt.Key.Key_Home)
    assert flags.flag.message == f"{panel.checklist.currentItem().text(0)}: not mentioned."


def test_a_correction_changes_the_flags_and_score(window, panel, press):
    before, editor = int(panel.score.figure.text()), window.pages.text.editor
    press(Qt.Key.Key_F6)
    editor.pick(Selection(tuple(one.id for one in editor.document.entities if one.text == "21 cm")))
    press(Qt.Key.Key_Delete)
    assert "implausible" not in [flag.kind for flag in panel.flags.list.flags]
    assert int(panel.score.figure.text()) > before and "TAPSE" not in [one.cells[0] for one in panel.results.lines]
    press("z", CONTROL)
    assert int(panel.score.figure.text()) == before


def test_another_language_has_a_message_and_the_arrows_go_past_it(window, panel, press):
    press(Qt.Key.Key_Right)
    assert "not in English" in panel.cause.text() and panel.cause.isVisible() and not panel.score.isVisible()
    press(Qt.Key.Key_Right)
    assert window.session.current.key == 3 and panel.flags.list.hasFocus()


def marked(text):
    cursors = [QTextCursor(mark.cursor) for mark in text.extraSelections()]
    return [cursor.selectedText() for cursor in cursors]


def test_a_reference_from_the_workspace_is_shown_beside_the_report(window, panel, answer, settle):
    def pick(form):
        settle()
        assert form.search.text() == "P7" and not form.go_ahead.isEnabled()
        form.search.clear(), form._find(), settle()
        assert form.table.rows.keys.tolist() == [2, 3]
        form.table.selectRow(1)

    window.compare.trigger(), answer(pick)
    page = window.pages.comparison
    page.references.from_workspace(), settle()
    assert page.differences.item(0).text().startswith("▲ Significant: LVEF 60%")
    assert "60%" in marked(page.reference) and "25%" in marked(page.candidate)
    assert page.clinical.figure.text() == f"{window.session.current.comparison.clinical_score:.2f}"
    page.settled.setCurrentIndex(page.settled.findData("report")), page.settled.activated.emit(1), settle()
    assert page.settled.isVisible() and window.session.current.item.to_json()["case_review"] == {"over_read": "report"}
    window.session.remove([3], lambda _: None), settle()
    assert page.isVisible() and not (page.reference.toPlainText() or page.differences.count())


def test_a_pasted_reference_is_the_patients_and_not_in_the_labs_figures(window, workspace, panel, answer, settle):
    window.compare.trigger(), answer(lambda form: form.text.setPlainText(REFERENCE.replace("60", "62")))
    window.pages.comparison.references.from_text(), settle()
    assert "62%" in marked(window.pages.comparison.reference)
    assert workspace.worklist.find(Query(patient_id="P7")).tolist() == [1, 4]
    assert [row.id for row in workspace.worklist.scores()] == ["first", "second"]


def test_a_file_of_references_gives_the_one_with_the_same_id(window, panel, write, monkeypatch, settle, told):
    window.compare.trigger()
    page, row = window.pages.comparison, {"id": "other", "text": "Mild MR."}
    for rows in ([row, row | {"id": "more"}], [row, {"id": "first", "text": "LVEF 58%."}]):
        monkeypatch.setattr(dialogs, "choose_files", lambda _, rows=rows: [write("references.jsonl", rows)])
        page.references.from_file(), settle()
    assert len(told) == 1 and "the id first" in told[0]
    assert (page.reference.toPlainText(), window.worklist.total) == ("LVEF 58%.", 4)


def test_a_reference_that_cannot_be_read_gives_its_cause(window, panel, settle):
    window.compare.trigger(), window.session.set_reference(2), settle()
    assert "not in English" in window.pages.comparison.message.text()
    assert not window.pages.comparison.clinical.isVisible()


def test_an_unread_label_is_named_once_for_all_reports(window, workspace, panel, answer, settle):
    table = "LVEF     60 %\nLA Zork  52 mL/m2\nLeft atrium: Normal size."
    keys = workspace.importer.add([Document("a", table), Document("b", table.replace("52", "30"))]).keys
    window.session.refresh(), window.session.select(keys[0]), settle()
    assert [line.cells[:2] for line in panel.unread.lines] == [("LA Zork", "52 mL/m2")]
    answer(lambda form: form.quantity.setCurrentIndex(form.quantity.findData("lavi")))
    panel.unread.itemActivated.emit(panel.unread.topLevelItem(0), 0), settle()
    assert not panel.unread.lines and panel.flags.list.flags[0].rule == "number_vs_grade.la_dilation"
    assert workspace.items.get(keys[1]).audit.measurements[1].made_by == "rule:lab_label"


def test_limits_and_checklists_are_changed_in_the_window(window, workspace, panel, settle):
    form = GuidelinesForm(window, window.session)
    form.show()
    row = form.bands.findItems("LVEF (%)", Qt.MatchFlag.MatchExactly)[0].row()
    form.bands.item(row, 3).setText("from 20"), form.accept()
    assert form.isVisible() and not workspace.path.with_name("echo-guidelines.toml").exists()
    (
        form.bands.item(row, 3).setText(">=20"),
        form.hours["signed_within_hours"].setValue(24),
        form.holidays.setText("2026-12-25"),
    )
    aorta = form.checklists.findItems("Aorta", Qt.MatchFlag.MatchExactly)[0].row()
    form.checklists.item(aorta, 1).setCheckState(Qt.CheckState.Unchecked)
    form.accept(), settle()
    rules = {flag.rule for flag in panel.flags.list.flags}
    assert "implausible.tapse" in rules and not rules & {"missing.aorta", "number_vs_grade.lv_systolic_dysfunction"}
    saved = read_toml(workspace.path.with_name("echo-guidelines.toml"))
    assert saved.keys() == {"format", "version", "quantities", "checklist", "timeliness"}
    deadlines = workspace.rules.guidelines.timeliness
    assert (list(saved["quantities"]), deadlines.signed_within_hours, len(deadlines.holidays)) == (["lvef"], 24, 1)


def test_dismissing_a_critical_finding_settles_its_not_being_communicated(workspace, panel, press):
    flags = panel.flags.list
    critical, untold = flags.flags[2:4]
    before = int(panel.score.figure.text())
    flags.go_to(2), press("d"), press("Readroom misread the text"), press(ENTER)
    assert (critical.kind, int(panel.score.figure.text())) == ("critical", before + untold.points)
    assert untold.key in flags.decisions and "LVEF" not in [line.cells[0] for line in panel.results.lines]
    assert workspace.items.get(1).row.open_count == len(flags.flags) - 2


def test_a_half_typed_reason_waits_at_its_flag(window, panel, press, settle):
    press("d"), press("Limited views"), panel.flags.list.setFocus(), press(Qt.Key.Key_Down), press(Qt.Key.Key_Up)
    press("d")
    assert panel.flags.reason.text() == "Limited views" and not window.banners.notice.text()
    window.session.select(3), settle(), window.session.select(1), settle()
    assert "Press D on that flag" in window.banners.notice.text()
    panel.flags.list.setFocus(), press("d"), press(" only"), press(ENTER), settle()
    assert [one.reason for one in window.session.current.item.decisions.values()] == ["Limited views only"]
    assert not (window.session.workspace.unfinished(1) or window.banners.notice.text())


def test_a_critical_value_is_changed_or_removed_in_the_window(window, workspace, panel, settle):
    form = GuidelinesForm(window, window.session)
    for name, text in (("LVEF (%)", "<=20"), ("RVSP (mmHg)", "")):
        row = form.critical_values.findItems(name, Qt.MatchFlag.MatchExactly)[0].row()
        form.critical_values.item(row, 1).setText(text)
    form.accept(), settle()
    assert not any(flag.kind == "critical" for flag in panel.flags.list.flags)
    assert workspace.rules.guidelines.critical.values.keys() == {
        "lvef",
        "av_mean_gradient",
        "aortic_root",
        "ascending_aorta",
    }


def test_the_earlier_ef_and_the_reviewers_own_flags_are_beside_the_report(window, workspace, panel, settle):
    studies = {"2026-06-08": 64, "2026-09-10": 58, "2026-12-07": 46}
    keys = workspace.importer.add(
        [Document(day, f"LVEF {ef}%.", details={"patient_id": "P8", "date": day}) for day, ef in studies.items()]
    ).keys
    window.session.refresh(), settle()
    workspace.items.assess(keys[2], {"own_flags": "The fall is not reported"})
    window.session.select(keys[2]), settle()
    assert panel.case.earlier.text() == "EF was 58%" and "fall" in panel.case.own_flags.text()
    window.session.select(keys[0]), settle()
    assert not panel.case.earlier.text() and panel.case.own_flags.isHidden()
