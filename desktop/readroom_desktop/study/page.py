"""A study: its films beside the checklist and the editable draft. It shows what it is given, and asks by signals."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QStackedWidget, QWidget

from readroom.chest.checklist import Checklist, state_of
from readroom.chest.intentions import Box, Insertion, inserted
from readroom.chest.observations import NO_FINDING, UNNAMED
from readroom.chest.read_back import Changes
from readroom.chest.shorthand import is_word
from readroom.chest.topic_graph import TopicGraph
from readroom.chest.working_report import WorkingReport
from readroom.handoff.report import stated_views
from readroom.intake.display import DisplayImage
from readroom.study import Study
from readroom_desktop.letter_keys import LettersThenWords, Undo, type_into
from readroom_desktop.study.findings_tabs import FindingsTabs
from readroom_desktop.study.insertions import Insertions
from readroom_desktop.study.prior_view import Prior
from readroom_desktop.study.quick_entry import QuickEntry
from readroom_desktop.study.report_pane import ReportPane
from readroom_desktop.study.viewer import Viewer
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, fill, label, panel, row, splitter

KEYS = {
    "F2": tr("Add findings in shorthand"),
    "F3": tr("Show the prior report"),
    "U, B, W, R, N": tr("Carry a prior finding forward: unchanged, better, worse, resolved, new"),
    "F6": tr("Nothing else: drop the proposals that you have not confirmed, and accept the rest as normal"),
    "F7": tr("Settle the problem in the red bar"),
    "Ctrl+Z, Ctrl+Y": tr("Undo, redo"),
    "Tab, Shift+Tab": tr("Next or previous field to confirm"),
    "Enter": tr("Confirm the selected field"),
    "Esc": tr("Leave the text for the films"),
}
_UNDO_KEYS = {"Ctrl+Z": 1, "Ctrl+Y": -1, "Ctrl+Shift+Z": -1}


class StudyPage(QWidget):
    choices_made = Signal(dict)
    """`Changes` to `report.choices`."""
    edited = Signal()
    """`report.sections` was changed in place."""
    indication_changed = Signal(str)
    editor_wanted = Signal()
    topics_wanted = Signal()
    """Answer with `show_topics`, unless another study is shown by then."""
    personal_texts_changed = Signal(dict)
    invert_wanted = Signal(int)
    """The place in `study.films` of a film whose `inverted` should be toggled."""

    def __init__(self, viewer: Viewer | None = None) -> None:
        super().__init__()
        self._key: object = object()
        self._report: WorkingReport | None = None
        self._item: int | None = None
        self._unnoted: dict[int | None, list[Insertion]] = {}
        """By item, what was typed while it had no report that could be changed."""
        self._heat = ""
        self._is_read_only = False
        self._typed_in: QWidget | None = None
        """The place on this study's page where text last had the keys."""
        self.rank: Callable[[Checklist], list[str]] = by_probability
        """Orders the findings that are not set, with the likeliest to be wanted first."""
        self.viewer, self.tabs, self.report_pane = viewer or Viewer(), FindingsTabs(), ReportPane()
        self.quick_entry = QuickEntry(self.report_pane.read_entry)
        self.checklist, self.editors = self.tabs.checklist, self.report_pane.editors
        self.indication = QLineEdit(placeholderText=tr("Optional, such as: cough and fever"))
        self.indication.setAccessibleName(tr("Indication"))
        self.indication.setProperty("role", "compact")
        self.indication.setAcceptDrops(False)
        self._field_keys = [
            QShortcut(QKeySequence(keys), self.viewer.wall, partial(self.report_pane.go_to_field, direction))
            for keys, direction in (("Tab", 1), ("Shift+Tab", -1))
        ]
        for shortcut in self._field_keys:
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        for key, act in (
            ("F2", self.take_keys),
            ("F3", self._toggle_prior),
            ("F6", self._accept_the_rest),
            ("F7", self.report_pane.conflicts.settle),
        ):
            QShortcut(QKeySequence(key), self, act, autoRepeat=False)
        for keys, steps in _UNDO_KEYS.items():
            QShortcut(QKeySequence(keys), self, partial(self.report_pane.undo, steps))
        for part in (self.quick_entry, *self.editors.values(), *self.report_pane.lines.values()):
            part.installEventFilter(self)
        boxes: dict[QWidget, Box] = dict.fromkeys((self.quick_entry, *self.editors.values()), Box.REPORT)
        boxes |= dict.fromkeys(self.report_pane.lines.values(), Box.OTHER)
        self.insertions = Insertions(self, boxes | {self.indication: Box.INDICATION})
        self._lay_out()
        self._connect()

    def show_study(
        self,
        key: object,
        study: Study,
        images: Sequence[DisplayImage | None],
        report: WorkingReport | None,
        item: int | None = None,
    ) -> None:
        """With the same `key` as last time, the cursor, undo and zoom are kept. With another, nothing is.

        `item` is the study's key in the workspace, under which its steps to undo are kept for when it comes back.
        """
        is_new, had_report = key != self._key, self._report is not None
        if is_new:
            self._unnoted.setdefault(self._item, []).extend(self.insertions.take(is_all=True, is_leaving=True))
        self._key, self._report, self._item = key, report, item
        if key is None:
            self._unnoted.clear()
        if is_new:
            self._typed_in = None
            self.viewer.wall.clear()
            self.show_prior(None)
        self.report_pane.lines["technique"].setPlaceholderText(
            ": ".join(filter(None, (tr("Technique"), stated_views(study.films))))
        )
        if is_new or not (self.indication.isModified() or self.indication.text() == study.indication):
            self.indication.setText(study.indication)
            self.indication.setCursorPosition(0)
        if report and had_report and not is_new:
            self.report_pane.refresh(report)
            if self._is_read_only and self.quick_entry.text() != report.unentered:
                self.quick_entry.reset(report.unentered)  # As when an addendum is discarded.
        else:
            self._heat = UNNAMED if report and state_of(report.draft.reading.proposed, UNNAMED).is_positive else ""
            self.tabs.clear_study()
            self.report_pane.load(report, item)
            self.quick_entry.reset(line := report.unentered if report else "")
            self.insertions.note_edit(self.quick_entry, "", line, len(line))
            self.checklist.arrange()
        self.viewer.wall.show_films(study, images, report.draft.reading.views if report else ())
        if report and (is_new or not had_report):
            self.viewer.wall.set_measurements(self.viewer.wall.measurements() | report.measurements)
        self._show_heat()
        if not report and self._work.isAncestorOf(self.focusWidget()):
            self.setFocus()
        self._sides.setCurrentWidget(self._work if report else self._no_draft)
        if report:
            self.tabs.follow_draft(report.draft)
        if report and not had_report and self.window().focusWidget() is self:
            self.take_keys()

    def set_read_only(self, is_read_only: bool) -> None:
        """Lock the report and its checklist from the next `show_study` on. The films can still be handled."""
        self._is_read_only = is_read_only
        self.report_pane.set_read_only(is_read_only)
        self.checklist.set_read_only(is_read_only)
        if is_read_only and self.quick_entry.hasFocus():
            self.setFocus()  # Qt would hand the keys to whichever widget is next.
        for part in (self.quick_entry, self.tabs.suggestions):
            part.setVisible(not is_read_only)
        self.tabs.prior.changes.setEnabled(not is_read_only)

    def show_prior(self, prior: Prior | None) -> None:
        self.tabs.show_prior(prior)
        title = ": ".join(filter(None, (tr("Comparison"), prior.date if prior else "")))
        self.report_pane.lines["comparison"].setPlaceholderText(title)

    def name_comparison(self) -> None:
        """Fill in an empty Comparison with the prior that is shown, unless the radiologist has emptied it."""
        line = self.report_pane.lines["comparison"]
        if (prior := self.tabs.prior.prior) and not (line.text() or line.isModified()):
            self.report_pane.set_line("comparison", f"Chest radiograph of {prior.date}.")

    def show_topics(self, graph: TopicGraph) -> None:
        self.tabs.topics.show_graph(graph)

    def set_personal_texts(self, texts: Mapping[str, Any]) -> None:
        self.report_pane.set_personal_texts(texts)

    def take_keys(self) -> None:
        """Go to the shorthand line, where a stray key changes nothing. Without one, the page itself holds the keys."""
        (self.quick_entry if self._report and not self._is_read_only else self).setFocus()

    def take_typing(self, text: str) -> bool:
        """Put text where the user last typed, but never over a selection. Return whether the report is open."""
        if not self._report or self._is_read_only:
            return False
        self.insertions.keys = self.insertions.keys.removesuffix(text)
        place = self._typed_in
        is_selected = isinstance(place, QPlainTextEdit) and place.textCursor().hasSelection()
        place = place if place and place.isVisible() and not is_selected else self.quick_entry
        type_into(place, " " * (_ends_a_word(place) and text[0].isalnum()) + text)
        return True

    def note_insertions(self, is_all: bool = True, is_leaving: bool = False) -> None:
        """Put on the report's record whatever is abnormal in what has been typed anywhere."""
        self._unnoted.setdefault(self._item, []).extend(self.insertions.take(is_all, is_leaving))
        if (report := self._report) and not self._is_read_only:
            before = report.intentions
            report.note(one for insertion in self._unnoted.pop(self._item) for one in inserted(insertion))
            if report.intentions != before:
                self.edited.emit()

    def go_to_next_field(self) -> None:
        self.report_pane.go_to_field(1)

    def focusNextPrevChild(self, is_forward: bool) -> bool:
        """The page itself holds the keys where a stray one must do nothing. Tab then goes to the report."""
        if not self.hasFocus():
            return super().focusNextPrevChild(is_forward)
        self.editor_wanted.emit()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keep the keys for undoing from the text boxes, each of which would undo only its own part."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride):
            return False
        return QKeySequence(event.keyCombination()).toString() in _UNDO_KEYS

    def _lay_out(self) -> None:
        nothing = tr("No draft. The checklist and report appear here once a chest radiograph has been read.")
        self._no_draft = label(nothing, "muted", wrap=True)
        self._no_draft.setAlignment(Qt.AlignmentFlag.AlignCenter)
        halves = splitter({})
        halves.setOrientation(Qt.Orientation.Vertical)
        halves.setHandleWidth(7)
        halves.setProperty("role", "quiet")
        entry = (self.quick_entry, self.quick_entry.preview)
        parts = column(row(*self.report_pane.lines.values(), spacing=4), *entry, halves, spacing=4)
        parts.setStretchFactor(halves, 1)
        self._work = panel(parts)
        self._sides = QStackedWidget()
        self._sides.addWidget(self._no_draft)
        self._sides.addWidget(self._work)
        side = column(row(label(tr("Indication"), "section"), self.indication), self._sides, spacing=4)
        side.setContentsMargins(10, 5, 8, 6)
        self.setLayout(row(beside := splitter({})))
        fill(beside, {self.viewer: 500, panel(side): 500})
        beside.setStretchFactor(0, 1)
        fill(halves, {self.tabs: 205, self.report_pane: 415})

    def _connect(self) -> None:
        pane = self.report_pane
        self.indication.editingFinished.connect(self._finish_indication)
        self.insertions.ended.connect(partial(self.note_insertions, False), Qt.ConnectionType.QueuedConnection)
        pane.typed.connect(self._note_edit)
        self.viewer.invert_wanted.connect(self.invert_wanted)
        self.viewer.measured.connect(pane.insert_measurement)
        self.viewer.wall.measurements_changed.connect(self._keep_measurements)
        for source in (self.checklist, self.tabs.suggestions, self.tabs.prior):
            source.chosen.connect(lambda name, choice: pane.choose({name: choice}))
        self.checklist.sentence_wanted.connect(pane.advise)
        self.quick_entry.entered.connect(pane.enter_line)
        self.quick_entry.insisted.connect(partial(pane.enter_line, as_typed=True))
        self.quick_entry.textChanged.connect(pane.take_line)
        pane.line_changed.connect(self.quick_entry.keep)
        self.quick_entry.left.connect(self._go_on)
        self.quick_entry.escaped.connect(self.viewer.wall.setFocus)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._note_focus)
        self.tabs.prior.left.connect(self._leave_prior)
        self.tabs.prior.refused.connect(pane.refused)
        self.prior_keys = LettersThenWords(
            self.tabs.prior.list, self.tabs.prior.is_command, self._remember_carried, is_word
        )
        self.checklist.observation_clicked.connect(self._toggle_heat)
        self.tabs.topics.observation_clicked.connect(self._toggle_heat)
        self.tabs.topics_wanted.connect(self.topics_wanted)
        pane.choices_made.connect(self.choices_made)
        pane.choices_made.connect(self._note_comparison)
        pane.edited.connect(self.edited)
        pane.fields_changed.connect(self._show_checklist)
        pane.field_reached.connect(self.tabs.reveal)
        pane.menu.texts_edited.connect(self.set_personal_texts)
        pane.menu.texts_edited.connect(self.personal_texts_changed)
        for editor in self.editors.values():
            editor.escaped.connect(self.viewer.wall.setFocus)

    def _note_focus(self, _old: QWidget | None, new: QWidget | None) -> None:
        if isinstance(new, QLineEdit | QPlainTextEdit) and self.isAncestorOf(new) and not new.isReadOnly():
            self._typed_in = new

    def _accept_the_rest(self) -> None:
        """The text is about to be rewritten under its cursor, so any further words go to the shorthand line."""
        self.take_keys()
        self.report_pane.accept_the_rest()

    def _go_on(self) -> None:
        """Go to the next field, or with none left to the end of the findings."""
        self.setFocus()
        self.go_to_next_field()
        if self.hasFocus():
            self.editor_wanted.emit()

    def _remember_carried(self) -> Undo:
        restore, choices = self.tabs.prior.remember(), self.report_pane.choices
        intentions = self._report.intentions if self._report else []

        def undo() -> None:
            if (names := restore()) and self._report:
                self._report.intentions = intentions
                self.report_pane.choose({name: choices.get(name) for name in names})

        return undo

    def _leave_prior(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.take_keys()

    def _toggle_prior(self) -> None:
        lacks_keys = self.tabs.prior.list.isVisible() and not self.tabs.prior.list.hasFocus()
        if self.tabs.prior.prior and (lacks_keys or self.tabs.currentWidget() is not self.tabs.prior):
            self.tabs.setCurrentWidget(self.tabs.prior)
            self.tabs.prior.list.setFocus()
            self.name_comparison()
        elif self.tabs.currentIndex():
            self.tabs.setCurrentIndex(0)
            self.viewer.wall.setFocus()

    def _note_comparison(self, changes: Changes) -> None:
        if any(choice and choice.change for choice in changes.values()):
            self.name_comparison()

    def _keep_measurements(self) -> None:
        if self._report and not self._is_read_only:
            rulers = self.viewer.wall.measurements()
            self._report.measurements = {film: list(map(list, drawn)) for film, drawn in rulers.items()}
            self.edited.emit()

    def _note_edit(self, section: str, was: str) -> None:
        editor = self.editors[section]
        self.insertions.note_edit(editor, was, editor.toPlainText(), editor.selection[1])

    def _finish_indication(self) -> None:
        if self.indication.isModified():
            self.indication.setModified(False)
            self.indication_changed.emit(self.indication.text())

    def _show_checklist(self) -> None:
        to_confirm = {field.observation for field in self.report_pane.walk.fields}
        for shortcut in self._field_keys:
            shortcut.setEnabled(bool(to_confirm))
        checklist = self._report.draft.observations if self._report else {}
        self.checklist.show_checklist(checklist, to_confirm)
        self.tabs.prior.today = checklist
        self.tabs.prior.follow(self.report_pane.checklist)
        self.quick_entry.ranked = self.rank(checklist)
        self.tabs.suggestions.show_ranking(checklist, self.quick_entry.ranked)

    def show_evidence(self, observation: str) -> None:
        self._heat = observation
        self._show_heat()

    def _toggle_heat(self, observation: str) -> None:
        self.show_evidence("" if observation == self._heat else observation)

    def _show_heat(self) -> None:
        if self._heat == UNNAMED and UNNAMED not in self.checklist.rows:
            self._heat = ""
        self.checklist.mark_heat_map(self._heat)
        self.viewer.show_heat(self._report.draft if self._report else None, self._heat)


def _ends_a_word(box: QWidget) -> bool:
    """Whether a whole word or sentence stands just before the cursor, so that further words need a space."""
    if isinstance(box, QPlainTextEdit):
        before = box.textCursor().block().text()[: box.textCursor().positionInBlock()]
    else:
        before = cast(QLineEdit, box).text()[: cast(QLineEdit, box).cursorPosition()]
    found = re.search(r"(?i)\b([a-z]+)([.,]?)$", before)
    return bool(found and (found[2] or is_word(found[1])))


def by_probability(checklist: Checklist) -> list[str]:
    """Return the model's other findings, likeliest first."""
    unset = {name: item.probability for name, item in checklist.items() if not item.state.is_positive}
    return sorted(
        (name for name in unset if unset[name] and name not in (NO_FINDING, UNNAMED)),
        key=lambda name: -(unset[name] or 0),
    )
