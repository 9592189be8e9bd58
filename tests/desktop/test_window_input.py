"""Clicks, keys and wheel notches, sent to the window as the system sends them, act on what the user aimed at."""

import re
import threading

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QAction, QCursor, QKeyEvent, QShortcut
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QMessageBox, QPlainTextEdit, QScrollArea, QSpinBox

from readroom.job import Job
from readroom.workspace.records import REVIEWED
from readroom.workspace.worklist import Query
from readroom_desktop import dialogs, key_guard
from readroom_desktop.commands import signing
from readroom_desktop.forms.addendum import ChangesForm
from readroom_desktop.forms.unfinished import KeptForm
from readroom_desktop.session import imports
from readroom_desktop.study.prior_view import Prior
from readroom_desktop.widgets import column, panel

Key = Qt.Key


def place(widget, point=None):
    return widget.window().windowHandle(), widget.mapTo(widget.window(), point or widget.rect().center())


def hover(widget, point=None):
    QCursor.setPos(widget.mapToGlobal(point or widget.rect().center())), QTest.mouseMove(*place(widget, point))


def notch(widget):
    handle, point = place(widget)
    QTest.wheelEvent(handle, QPointF(point), QPoint(0, -120))


@pytest.fixture
def keys(window):
    def press(*presses):
        for one in presses:
            for key in one if isinstance(one, str) else [one]:
                QTest.keyClick(window.windowHandle(), key)

    return press


@pytest.fixture
def click_row(window):
    def click(number):
        table = window.worklist.table
        handle, point = place(table.viewport(), table.visualRect(table.rows.index(number, 0)).center())
        hover(table.viewport(), table.visualRect(table.rows.index(number, 0)).center())
        QTest.mouseClick(handle, Qt.MouseButton.LeftButton, pos=point)

    return click


@pytest.fixture
def confirm(window, settle):
    return lambda: (window.session.choose({"pneumothorax": "absent"}), settle())


def findings(workspace, key):
    return workspace.items.get(key).work.sections["findings"]


def test_the_wheel_never_changes_the_job(window, drop, write, settle):
    opened, box = drop(write("a.txt", "肺に結節あり")), window.header.job
    for _ in ("passing over it", "with the focus in it"):
        handle, point = place(box)
        QTest.wheelEvent(handle, QPointF(point), QPoint(0, 120)), settle(), box.setFocus()
    assert opened.row.job == box.currentData() == Job.ANNOTATE


def test_the_wheel_scrolls_past_boxes_anywhere_and_turns_only_a_focused_number(themed, qtbot):
    choice, number, area = QComboBox(), QSpinBox(value=5), QScrollArea()
    choice.addItems(["left", "right"]), area.setWidget(form := panel(column(choice, number)))
    form.resize(200, 900), qtbot.addWidget(area), area.resize(260, 800)
    with qtbot.waitActive(area):
        area.show(), area.activateWindow()
    area.setFocus(), notch(choice), notch(number)
    assert (choice.currentText(), number.value()) == ("left", 5) and area.verticalScrollBar().value() > 0
    number.setFocus(), notch(number)
    assert number.value() == 4


def test_tab_from_a_clicked_row_reaches_that_report(window, workspace, drop, picture, click_row, keys, settle):
    drop(picture("a.png"), picture("b.png", 1))
    click_row(1), settle(), keys(Key.Key_Tab, " hv clips"), settle()
    assert findings(workspace, 2).endswith("hv clips") and findings(workspace, 1) == "No pneumothorax."


def test_keys_that_outrun_a_click_never_reach_the_last_patient(
    window, workspace, drop, picture, click_row, keys, settle
):
    drop(picture("a.png"), picture("b.png", 1))
    window.session.read((released := threading.Event()).wait, id)
    click_row(1), keys(Key.Key_Tab, " x"), released.set(), settle(), keys("y"), settle()
    assert findings(workspace, 1) == "No pneumothorax." and findings(workspace, 2) == "No pneumothorax. xy"


def test_dictation_that_misses_the_report_makes_no_new_item(window, drop, picture, settle):
    opened = drop(picture("a.png"))
    QApplication.clipboard().setText("Small left effusion."), window.pages.study.viewer.wall.setFocus()
    QTest.keyClick(window.windowHandle(), Key.Key_V, Qt.KeyboardModifier.ControlModifier), settle()
    assert (window.session.current, window.worklist.total) == (opened, 1)
    assert "Nothing was pasted" in window.status.currentMessage()


def test_rows_hold_still_under_the_pointer_until_it_leaves(window, drop, picture, click_row, settle):
    drop(picture("b.png"), picture("c.png", 1))
    window.worklist.set_query(Query(order="title")), settle(), click_row(1)
    top = place(window.worklist.table, QPoint(1, 1))[1]
    window.session.open([picture("a.png", 2)], then=id), window.session.notify("News."), settle()
    assert window.worklist.rows.keys.tolist() == [1, 2, 3] and place(window.worklist.table, QPoint(1, 1))[1] == top
    hover(window.header), settle()
    assert window.worklist.rows.keys.tolist() == [3, 1, 2]


def test_one_key_signs_and_opens_the_next_unsigned_study(
    window, workspace, drop, picture, write, keys, confirm, settle
):
    drop(picture("a.png"), write("b.txt", "肺に結節あり"), picture("c.png", 1))
    confirm(), keys(Key.Key_F9), settle()
    assert window.session.current.key == 3 and QApplication.focusWidget() is window.pages.study.quick_entry
    keys(Key.Key_F9), settle()
    assert window.session.current.key == 3 and "amber sentences" in window.status.currentMessage()
    confirm(), keys(Key.Key_F9), settle()
    assert workspace.worklist.find(Query(statuses=REVIEWED)).tolist() == [1, 3]
    assert "the last" in window.status.currentMessage()


def test_a_bounced_key_does_not_sign_the_next_one_unseen(window, workspace, drop, write, keys, settle, monkeypatch):
    drop(write("a.txt", "肺に結節あり"), write("b.txt", "肺は正常"))
    keys(Key.Key_F9), settle(), monkeypatch.setattr(signing, "SECONDS_TO_LOOK", 600), keys(Key.Key_F9), settle()
    assert window.session.current.key == 2 and not workspace.items.get(2).review


@pytest.fixture
def busy(window):
    """Holds up the workspace, as a slow disk does, until the returned function is called."""

    def hold():
        window.session.read((released := threading.Event()).wait, id)
        return released.set

    return hold


@pytest.fixture
def slow_to_react(monkeypatch):
    """Once it is called, every key of the test is part of one run."""
    return lambda: [monkeypatch.setattr(key_guard, name, 600) for name in ("SECONDS_TO_REACT", "SECONDS_OF_PAUSE")]


def test_typing_straight_after_signing_waits_in_the_next_studys_shorthand_line(
    window, workspace, drop, picture, keys, confirm, busy, settle, qtbot
):
    drop(picture("a.png"), picture("b.png", 1)), confirm()
    page, release = window.pages.study, busy()
    keys(Key.Key_F9, Key.Key_F2, "hilar massx", Key.Key_Backspace, Key.Key_Return, Key.Key_F6), release(), settle()
    keys("right")
    assert (window.session.current.key, page.quick_entry.text()) == (2, "hilar mass, right")
    assert not page.viewer.wall.views[0].marks() and not window.session.current.report.choices
    assert findings(workspace, 1) == findings(workspace, 2) == "No pneumothorax."


def test_typing_for_a_study_that_is_passed_over_reaches_no_other(
    window, drop, picture, keys, click_row, busy, settle, qtbot
):
    drop(picture("a.png"), picture("b.png", 1), picture("c.png", 2))
    release = busy()
    click_row(1), keys("for the second"), click_row(2), release(), settle()
    qtbot.waitUntil(lambda: "for the second" in window.banners.notice.text())
    assert not window.pages.study.quick_entry.text()


def test_typing_for_the_next_study_stays_out_of_one_that_was_not_signed(
    window, workspace, drop, picture, keys, settle, slow_to_react, qtbot
):
    drop(picture("a.png"), picture("b.png", 1)), slow_to_react()
    keys(Key.Key_F9, "left effusion", Key.Key_Return, Key.Key_F9), settle()
    opened = window.session.current
    assert opened.key == 1 and opened.report.open_fields() and findings(workspace, 1) == "No pneumothorax."
    window.keys.listen()
    qtbot.waitUntil(lambda: "left effusion" in window.banners.notice.text())


@pytest.fixture
def slow_to_write(window, models, monkeypatch):
    """Holds up each new draft until the returned function is called."""
    released, redraft = threading.Event(), models.redraft
    return lambda: (
        monkeypatch.setattr(models, "redraft", lambda *all: released.wait() and redraft(*all)) or released.set
    )


def test_a_signature_that_waits_for_the_normal_report_ends_with_the_next_click(
    window, drop, picture, keys, click_row, slow_to_write, settle
):
    opened, release = drop(picture("a.png"), picture("b.png", 1)), slow_to_write()
    window.session.choose({"no_finding": "present", "pneumothorax": "absent"}), keys(Key.Key_F9)
    was_waiting = window.commands.signing.is_waiting
    click_row(0), release(), settle()
    assert was_waiting and window.session.current is opened and not opened.review


def test_typing_behind_a_signature_that_waits_goes_to_the_next_study(window, drop, picture, keys, slow_to_write, qtbot):
    opened, release = drop(picture("a.png"), picture("b.png", 1)), slow_to_write()
    window.session.choose({"no_finding": "present", "pneumothorax": "absent"}), keys(Key.Key_F9, "sm L eff"), release()
    qtbot.waitUntil(lambda: window.pages.study.quick_entry.text() == "sm L eff", timeout=60_000)
    assert opened.review and window.session.current.key == 2


def test_a_command_that_outruns_a_click_does_not_act_on_the_last_patient(
    window, workspace, drop, picture, keys, click_row, busy, confirm, settle
):
    drop(picture("a.png"), picture("b.png", 1)), confirm(), QApplication.clipboard().clear()
    release = busy()
    click_row(1), keys(Key.Key_F8, Key.Key_F12), release(), settle()
    assert not QApplication.clipboard().text() and not workspace.items.get(1).review


@pytest.mark.parametrize("rest", [" or the like", "there is more", "1 clip was seen", "How large"])
def test_a_sentence_typed_on_the_films_goes_on_in_the_report(window, drop, picture, keys, settle, rest):
    drop(picture("a.png"))
    page = window.pages.study
    window.pages.presenter.focus_editor(), keys(" Clips, "), page.viewer.wall.setFocus(), keys("r")
    page.viewer.wall.surface.clicked.emit(view := page.viewer.wall.views[0])
    keys(rest), settle()
    assert page.editors["findings"].toPlainText().endswith(" Clips, " + rest)
    assert (view.marks(), view.chosen_window, page.viewer.wall.surface.tool.name) == (["Rotated 90°"], None, "WINDOW")


def test_a_sentence_typed_in_the_list_goes_to_that_study(window, drop, picture, keys, click_row, settle):
    drop(picture("a.png"), picture("b.png", 1))
    click_row(1), settle(), keys("sm L eff")
    assert (window.session.current.key, window.pages.study.quick_entry.text()) == (2, "sm L eff")


def test_a_sentence_typed_on_a_text_changes_no_annotation(window, drop, write, keys, settle, slow_to_react):
    opened = drop(write("a.txt", "肺に結節あり"))
    before = opened.work
    keys(Key.Key_Tab), slow_to_react(), keys("a 2nd, and more", Key.Key_Return), settle()
    assert opened.work == before and not opened.review


@pytest.mark.parametrize("is_held", [False, True])
def test_the_enter_that_opens_a_text_does_not_also_mark_it_reviewed(
    window, drop, write, keys, click_row, settle, slow_to_react, is_held
):
    opened = drop(write("a.txt", "肺に結節あり"))
    click_row(0), is_held or slow_to_react(), keys(Key.Key_Return)
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        again = QKeyEvent(kind, Key.Key_Return, Qt.KeyboardModifier.NoModifier, "", is_held)
        QApplication.sendEvent(window.windowHandle(), again)
    settle()
    assert window.pages.text.text.hasFocus() and not opened.review


def test_keys_on_their_way_do_not_answer_a_question(window, slow_to_react, qtbot):
    box = dialogs.message_box(window, QMessageBox.Icon.Warning, "Sure?")
    slow_to_react()
    box.open(), box.activateWindow(), qtbot.waitUntil(lambda: QApplication.activeWindow() is box)
    QTest.keyClick(box.windowHandle(), Key.Key_Space), QTest.keyClick(box.windowHandle(), Key.Key_Return)
    assert box.isVisible()
    window.keys.listen(), QTest.keyClick(box.windowHandle(), Key.Key_Return)
    assert not box.isVisible()


def test_a_menu_closes_when_its_item_leaves(window, drop, picture, settle):
    drop(picture("a.png"), picture("b.png", 1))
    window.pages.study.tabs.suggestions.all.click()
    assert QApplication.activePopupWidget()
    window.session.select(2), settle()
    assert not QApplication.activePopupWidget()


def test_the_menu_of_a_row_stays_open_as_that_item_comes(window, drop, picture, click_row, busy, settle):
    drop(picture("a.png"), picture("b.png", 1))
    release = busy()
    click_row(1), window.worklist.table.customContextMenuRequested.emit(QPoint()), release(), settle()
    assert window.session.current.key == 2 and QApplication.activePopupWidget()
    window.session.select(1)
    assert not QApplication.activePopupWidget()


def test_dictation_that_outruns_a_step_goes_to_the_next_study(window, workspace, drop, picture, busy, settle, qtbot):
    drop(picture("a.png"), picture("b.png", 1)), window.pages.presenter.focus_editor()
    QApplication.clipboard().setText("Small left\neffusion.")
    release = busy()
    for key in (Key.Key_PageDown, Key.Key_V):
        QTest.keyClick(window.windowHandle(), key, Qt.KeyboardModifier.ControlModifier)
    release(), settle(), qtbot.waitUntil(lambda: window.pages.study.quick_entry.text() == "Small left effusion.")
    assert findings(workspace, 1) == "No pneumothorax."


def test_a_held_delete_takes_only_what_was_selected(window, drop, picture, keys, settle):
    drop(picture("a.png")), window.pages.presenter.focus_editor(), keys(" Clips. Wires.")
    (editor := window.pages.study.editors["findings"]).select(17, 23)
    for is_held in (False, True, True):
        for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            again = QKeyEvent(kind, Key.Key_Delete, Qt.KeyboardModifier.NoModifier, "", is_held)
            QApplication.sendEvent(window.windowHandle(), again)
    assert editor.toPlainText() == "No pneumothorax.  Wires."


def test_a_sentence_typed_on_the_priors_findings_carries_none(window, drop, picture, keys, settle):
    opened, page = drop(picture("a.png")), window.pages.study
    page.show_prior(Prior("2025-01-02", "Findings: Small left pleural effusion. Mild cardiomegaly."))
    keys(Key.Key_F3, "unchanged "), settle()
    assert (opened.report.choices, page.quick_entry.text()) == ({}, "unchanged ")
    page.quick_entry.reset("sm R eff"), keys(Key.Key_Return), settle()
    assert "pleural_effusion" in opened.report.choices and page.quick_entry.hasFocus()


@pytest.mark.parametrize(
    ("letters", "words"),
    [("ru", "mild edema"), ("r", "edema "), ("uu", "no ptx"), ("wb", "RUL mass"), ("uu", "4mm nod"), ("uu", "R eff")]
    + [("", words) for words in ("rul mass", "new R eff", "R eff", "b/l eff", "unfolded aorta", "bulla ", "rxqz ")],
)
def test_words_can_follow_the_priors_letters_at_once(window, drop, picture, keys, settle, letters, words):
    opened, page = drop(picture("a.png")), window.pages.study
    page.show_prior(Prior("2025-01-02", "Findings: Small left pleural effusion. Mild cardiomegaly."))
    keys(Key.Key_F3, letters + words), settle()
    changes = [choice.change[0] for choice in opened.report.choices.values()]
    assert (sorted(changes), page.quick_entry.text()) == (sorted(letters.replace("b", "i")), words)


def test_dropped_typing_is_shown_under_its_patients_name(window, drop, write, qtbot):
    drop(write("Lark.txt", "LVEF 60%.")), window.keys.hush("mild edema")
    qtbot.waitUntil(lambda: window.banners.notice.text().startswith("Lark: You typed this"))


def test_no_plain_key_acts_beyond_the_widget_that_it_is_for(window, drop, picture, write):
    drop(picture("a.png"), write("b.txt", "肺に結節あり")), window.pages.audit, window.pages.comparison, window.qa
    reach = [(one.key(), one.context()) for one in window.findChildren(QShortcut)]
    reach += [(key, one.shortcutContext()) for one in window.findChildren(QAction) for key in one.shortcuts()]
    anywhere = [key.toString() for key, context in reach if context == Qt.ShortcutContext.WindowShortcut]
    assert "F9" in anywhere and [key for key in anywhere if not re.search(r"Ctrl|Alt|F\d", key)] == []


def test_a_click_that_slips_over_the_edge_of_a_row_opens_that_row(window, drop, picture, settle):
    drop(picture("a.png"), picture("b.png", 1), picture("c.png", 2))
    table = window.worklist.table
    handle, edge = place(table.viewport(), table.visualRect(table.rows.index(1, 0)).bottomLeft() + QPoint(30, -2))
    QTest.mousePress(handle, Qt.MouseButton.LeftButton, pos=edge), QTest.mouseMove(handle, edge + QPoint(0, 6))
    QTest.mouseRelease(handle, Qt.MouseButton.LeftButton, pos=edge + QPoint(0, 6)), settle()
    assert (window.session.current.key, table.selected_keys().tolist()) == (2, [2])


def test_a_click_on_the_page_takes_the_keys_from_the_search(window, drop, write, settle):
    drop(write("a.txt", "肺に結節あり")), window.search.trigger()
    handle, point = place(window.pages.text.inspector, QPoint(2, 2))
    QTest.mouseClick(handle, Qt.MouseButton.LeftButton, pos=point)
    assert window.pages.text.text.hasFocus()


def test_a_slow_import_or_one_of_priors_leaves_the_study_on_the_page(window, drop, radiograph, picture, monkeypatch):
    opened = drop(radiograph("today"))
    priors = [radiograph(f"{year}", f"1.{year}", StudyDate=f"{year}0101") for year in (2021, 2022)]
    assert drop(*priors) is opened
    monkeypatch.setattr(imports, "SECONDS_EXPECTED", 0)
    assert drop(picture("a.png")) is opened and window.worklist.total == 4


def test_a_prior_is_marked_and_is_signed_only_after_a_question(window, drop, radiograph, keys, confirm, monkeypatch):
    today, asked = drop(radiograph("today"), radiograph("prior", "1.9", StudyDate="20240101")), []
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.append(question[3]))
    assert window.item_banner.isHidden() and not window.pages.study.viewer.wall.views[0].heading
    window.header.others[0].click(), confirm(), confirm(), keys(Key.Key_F9)
    assert window.session.current is not today and not window.session.is_moving
    assert "EARLIER study, of 2024-01-01" in asked[0][0] == window.item_banner.notice.text()
    assert window.pages.study.viewer.wall.views[0].heading.startswith("PRIOR")


def test_a_sentence_typed_at_a_question_does_not_answer_it(window, slow_to_react, qtbot):
    box = dialogs.message_box(window, QMessageBox.Icon.Warning, "Sure?")
    box.open(), box.activateWindow(), qtbot.waitUntil(lambda: QApplication.activeWindow() is box)
    slow_to_react(), window.keys.listen()
    for key in "lg R ptx":
        QTest.keyClick(box.windowHandle(), key)
    assert not any(button.isDown() for button in box.buttons()) and box.isVisible()
    box.close(), window.keys.listen(), qtbot.waitUntil(lambda: "lg R ptx" in window.banners.notice.text())


@pytest.mark.parametrize("words", ["lg R ptx", ""])
def test_a_sentence_typed_at_an_addendum_is_kept_and_does_not_sign(window, drop, picture, slow_to_react, qtbot, words):
    opened = drop(picture("a.png"))
    form = ChangesForm(window, opened.snapshot(), "Sign the addendum")
    form.setModal(True), form.show(), form.activateWindow()
    qtbot.waitUntil(lambda: QApplication.activeWindow() is form)
    slow_to_react(), window.keys.listen()
    for key in (Key.Key_F2, *words, Key.Key_Return):
        QTest.keyClick(form.windowHandle(), key)
    if words:
        assert form.isVisible()
        window.keys.listen(), qtbot.waitUntil(lambda: words in window.banners.notice.text())
        window.pages.study.note_insertions()
        assert [one.words for one in opened.report.intentions] == ["large right pneumothorax"]
        QTest.keyClick(form.windowHandle(), "x"), window.keys.listen()
        QTest.keyClick(form.windowHandle(), Key.Key_Return)
    assert not form.isVisible() and bool(form.result()) == (not words)


def test_a_row_that_is_taken_out_of_the_selection_is_not_acted_on(window, drop, picture, settle):
    drop(picture("a.png"), picture("b.png", 1))
    table = window.worklist.table
    handle, point = place(table.viewport(), table.visualRect(table.rows.index(1, 0)).center())
    for targets in ([1, 2], [1]):
        QTest.mouseClick(handle, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ControlModifier, point), settle()
        assert (window.worklist.target_keys(), window.session.current.key) == (targets, targets[-1])


def test_no_command_acts_on_an_item_that_is_nowhere_on_the_screen(window, drop, picture, keys, settle):
    drop(picture("first.png"), picture("second.png", 1)), keys(Key.Key_F8), window.whole_list.trigger()
    window.worklist.set_query(Query("second")), settle()
    keys(Key.Key_F8), settle()
    commands = window.commands
    assert not QApplication.clipboard().text()
    assert not any(one.isEnabled() for one in (commands.copy, commands.print, commands.remove, commands.history))


def test_a_deletion_in_a_text_can_be_undone_after_a_look_at_the_next(window, drop, write, keys, settle):
    before = drop(write("a.txt", "肺に結節あり"), write("b.txt", "肺は正常")).work
    for key in (Key.Key_Tab, Key.Key_Delete, Key.Key_Right, Key.Key_Left):
        keys(key), settle()
    assert window.session.current.work != before
    QTest.keyClick(window.windowHandle(), Key.Key_Z, Qt.KeyboardModifier.ControlModifier), settle()
    assert window.session.current.work == before


def test_a_sentence_after_a_stray_tap_of_alt_opens_no_menu(window, drop, picture, keys):
    drop(picture("a.png")), keys(Key.Key_Alt)
    assert window.menuBar().hasFocus()
    keys("infiltrate")
    assert window.pages.study.quick_entry.text() == "infiltrate"


def test_a_form_asks_before_it_drops_typed_notes(window, monkeypatch, qtbot):
    monkeypatch.setattr(dialogs, "agrees", lambda *_: False)
    (form := KeptForm(window, "Review", "Save")).lay_out(notes := QPlainTextEdit("Stored", objectName="notes"))
    form.keeping(window.session, "review")
    for typed in ("", "More"):
        form.show(), qtbot.keyClicks(notes, typed), qtbot.keyClick(form, Key.Key_Escape)
        assert form.isVisible() == bool(typed)
    form.accept()


def test_enter_in_the_search_opens_a_match_of_all_that_was_typed(window, drop, write, keys, settle):
    drop(write("first.txt", "肺に結節あり"), write("second.txt", "肺は正常"))
    window.search.trigger(), keys("second", Key.Key_Return), settle()
    assert window.session.current.row.title == "second"


def test_help_lists_the_keys_and_follows_only_the_manuals_own_links(window, drop, picture):
    drop(picture("a.png")), window.show_keys.trigger(), window.show_manual.trigger()
    listed, manual = window.keys_window.text.toPlainText(), window.manual_window.text
    assert "Sign and next" in listed and "Go to the flags" not in listed
    assert manual.toPlainText().startswith("Draft\n")
    manual.anchorClicked.emit(QUrl("window.md#settings"))
    assert manual.verticalScrollBar().value() > 0
    manual.anchorClicked.emit(QUrl("workspace.md")), manual.anchorClicked.emit(QUrl("https://example.org/draft.md"))
    assert "workspace" in manual.toPlainText().splitlines()[0].lower()


def test_an_installed_manual_opens_a_model_card(window, monkeypatch, tmp_path):
    window.show_manual.trigger()
    monkeypatch.setattr("readroom_desktop.help.MANUAL", tmp_path)
    window.manual_window.text.anchorClicked.emit(QUrl("../resources/readroom_resources/packs/echo/MODEL_CARD.md"))
    assert "Measurement F1" in window.manual_window.text.toPlainText()


def test_removing_a_report_that_has_not_gone_out_says_so(
    window, drop, picture, keys, confirm, settle, monkeypatch, tmp_path
):
    window.session.set_setting("outgoing_formats", ["text"])
    window.session.set_setting("outgoing_folder", str(tmp_path / "unmounted"))
    drop(picture("a.png")), confirm(), keys(Key.Key_F12), settle()
    asked = []
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.extend(question[3]))
    window.commands.remove.trigger(), settle()
    assert "NOT gone to the outgoing folder" in asked[0]


def test_undoing_a_carried_finding_unticks_it_and_goes_back_to_it(window, drop, picture, keys, settle):
    drop(picture("a.png"))
    window.pages.study.show_prior(Prior("2025-01-02", "Findings: Small left pleural effusion. Mild cardiomegaly."))
    rows = window.pages.study.tabs.prior.list
    keys(Key.Key_F3, "r"), settle()
    assert (rows.item(0).text()[0], rows.currentRow()) == ("✓", 1)
    QTest.keyClick(window.windowHandle(), Key.Key_Z, Qt.KeyboardModifier.ControlModifier), settle()
    assert "✓" not in rows.item(0).text() and rows.currentRow() == 0


@pytest.mark.parametrize(
    ("begun", "whole"), [("sm R ptx", "sm R ptx mild edema"), ("sm R ptx, xq", "sm R ptx, xqmild edema")]
)
def test_words_typed_on_the_prior_do_not_run_into_a_whole_word(window, drop, picture, keys, settle, begun, whole):
    drop(picture("a.png"))
    window.pages.study.show_prior(Prior("2025-01-02", "Findings: Mild cardiomegaly."))
    keys(begun, Key.Key_F3, "umild edema"), settle()
    assert window.pages.study.quick_entry.text() == whole


def test_signing_asks_if_a_film_cannot_be_shown(window, workspace, drop, picture, confirm, settle, monkeypatch):
    drop(picture("a.png")), confirm(), window.session.select(None), picture("a.png", 1)
    window.session.select(1), settle()
    asked = []
    monkeypatch.setattr(dialogs, "agrees", lambda *question: asked.append(question))
    window.commands.review.trigger(), settle()
    assert "not on the screen" in str(asked) and not workspace.items.get(1).is_locked


def test_a_measurement_never_runs_into_the_next_sentence(window, drop, picture, settle):
    opened, viewer = drop(picture("a.png")), window.pages.study.viewer
    viewer.measured.emit("51 mm"), viewer.measured.emit("cardiothoracic ratio 0.51 on an AP film"), settle()
    assert opened.report.sections["findings"].replace("No pneumothorax.", "").strip() == (
        "The cardiothoracic ratio is 0.51 on an AP film."
    )


def test_a_pasted_report_has_the_patient_of_its_header(window, settle):
    window.session.paste("Name: LARK, UNA    MRN: 447100\nLVEF 60%."), settle()
    assert (window.session.current.row.title, window.session.current.row.patient_id) == ("LARK, UNA", "447100")


def test_a_look_at_the_next_study_does_not_pass_it_over(window, drop, picture, confirm, settle):
    drop(picture("a.png"), picture("b.png", 1), picture("c.png", 2))
    first, second, _ = window.worklist.rows.keys.tolist()
    for key in (first, second, first):
        window.session.select(key), settle()
    confirm(), window.commands.sign_and_next.trigger(), settle()
    assert window.session.current.key == second
