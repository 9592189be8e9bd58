"""The report's sections, with the fields to confirm, the conflicts, and the radiologist's own texts."""

import math
import time
from collections.abc import Mapping
from copy import deepcopy
from datetime import datetime
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from readroom.chest import signing_check
from readroom.chest.checklist import Checklist, positives, steer
from readroom.chest.draft import Field, confirmations_needed
from readroom.chest.intentions import chosen
from readroom.chest.mentions import find_mentions, read_text
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.proofreading import FINDINGS, IMPRESSION, Conflict, Kind
from readroom.chest.qualifiers import Choice
from readroom.chest.quick_entry import Entry, read_entry
from readroom.chest.read_back import Changes, with_changes
from readroom.chest.working_report import WorkingReport
from readroom_desktop.study.fields import FieldWalk
from readroom_desktop.study.personal_texts import PersonalTexts
from readroom_desktop.study.report_bars import ConflictBar, CriticalBar
from readroom_desktop.study.section_editor import SectionEditor
from readroom_desktop.study.texts_menu import TextsMenu
from readroom_desktop.study.undo_history import Step, UndoHistory
from readroom_desktop.study.wording import SECTION_TITLES
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, column, label, quiet_button, restyle, row

PAUSE_MS = 500
"""How long typing must stop before it is read back and checked."""
REFUSAL_MS = 8000
MOST_HISTORIES = 20
_LINES = {"findings": 4, "impression": 2}


class ReportPane(QWidget):
    choices_made = Signal(dict)
    edited = Signal()
    typed = Signal(str, str)
    """The radiologist has edited the section of this name, which had this text."""
    fields_changed = Signal()
    field_reached = Signal(str)
    """Its observation."""
    refused = Signal(str)
    """Why a key did nothing."""
    line_changed = Signal(str)
    """What the quick-entry line should now hold."""

    def __init__(self) -> None:
        super().__init__()
        self._report: WorkingReport | None = None
        self._asked: dict[str, Choice | None] = {}
        """Choices that no draft has answered yet."""
        self.rewritten_at = -math.inf
        """When typing, which does not say that it will, last made the machine change the text."""
        self._follows_typing = False
        self._is_unread = False
        """Whether the text has been edited since all of it was last read back."""
        self._history = UndoHistory()
        self._histories: dict[int | None, tuple[UndoHistory, WorkingReport]] = {}
        """Those of the latest items, each with the report that it leads up to."""
        self._item: int | None = None
        self._steps_due = 0
        """The steps back, or if negative forward, that wait for the draft to answer a choice."""
        self._is_read_only = False
        self._checked: object = None
        """All that the last check depended on. A report is shown again whenever it is saved."""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.pause)
        self.editors = {name: SectionEditor(SECTION_TITLES[name], lines) for name, lines in _LINES.items()}
        self.lines = {"technique": _line(tr("Technique")), "comparison": _line(tr("Comparison"))}
        self.walk = FieldWalk(self.editors)
        self.conflicts, self.critical = ConflictBar(), CriticalBar()
        self.menu = TextsMenu(self)
        self.open_count = quiet_button("", lambda: self.go_to_field(1))
        self.open_count.setToolTip(tr("Go to the next field (Tab)"))
        self.normal = quiet_button("", self.accept_the_rest)
        self.texts = quiet_button(
            tr("Templates"), lambda: self.menu.popup(self.texts.mapToGlobal(self.texts.rect().bottomLeft()))
        )
        self._keys = ElidedLabel("muted")
        self.refusal = label(role="caution", wrap=True)
        self.refusal.hide()
        self._refusal_ends = QTimer(self, singleShot=True, interval=REFUSAL_MS)
        self._refusal_ends.timeout.connect(self.refusal.hide)
        findings, impression = (label(title, "section") for title in SECTION_TITLES.values())
        impression.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self._parts = parts = column(
            row(findings, self.open_count, None, self.normal, self.texts, spacing=6),
            self.editors["findings"],
            row(impression, self._keys, spacing=12),
            self.editors["impression"],
            self.refusal,
            self.conflicts,
            self.critical,
            spacing=3,
        )
        for name, editor in self.editors.items():
            parts.setStretchFactor(editor, _LINES[name] + 1)
        self.setLayout(parts)
        self._connect()

    def minimumSizeHint(self) -> QSize:
        """A splitter would leave out the extra lines of a wrapped message."""
        least = super().minimumSizeHint()
        return least.expandedTo(QSize(0, self._parts.minimumHeightForWidth(self.width())))

    def load(self, report: WorkingReport | None, item: int | None = None) -> None:
        """Start afresh, leaving nothing of the last report. An `item` that comes back can still be undone."""
        if self._report:
            self._histories[self._item] = self._history, self._report
        history, left = self._histories.pop(item, (None, None))
        self._histories = dict(list(self._histories.items())[-MOST_HISTORIES:]) if item else {}
        self._history = history if item and history and _is_same(left, report) else UndoHistory()
        self._report, self._item, self._asked, self._is_unread, self._steps_due = report, item, {}, False, 0
        self._pause.stop()
        self.rewritten_at, self._follows_typing, self._checked = -math.inf, False, None
        self.refusal.hide()
        self.walk.restart()
        self.critical.ask_about(())
        for name, editor in self.editors.items():
            editor.load(report.sections[name] if report else "")
        for name, line in self.lines.items():
            line.setText(report.sections.get(name, "") if report else "")
            line.setCursorPosition(0)
        self._check()
        self.critical.told.setText(report.unrecorded if report else "")

    def refresh(self, report: WorkingReport) -> None:
        """Take a later state of the same report."""
        if self._report is not report and not _is_same(self._report, report):
            self._history = UndoHistory()  # As when an addendum is discarded, or the model has read the study again.
        self._report, selected = report, self.walk.selected()
        self._asked = {name: choice for name, choice in self._asked.items() if report.choices.get(name) != choice}
        if any(editor.toPlainText() != report.sections[name] for name, editor in self.editors.items()):
            self.rewritten_at = time.monotonic() if self._follows_typing else -math.inf
        for name, editor in self.editors.items():
            editor.rewrite(report.sections[name])
        for name, line in self.lines.items():
            if line.text() != report.sections.get(name, ""):
                line.setText(report.sections.get(name, ""))
                line.setCursorPosition(0)
        self._check()
        # A selection left on a sentence that is no longer a field would be lost to the next Enter.
        subjects = {(field.section, field.observation) for field in selected}
        if selected and not subjects & {(field.section, field.observation) for field in self.walk.selected()}:
            self.walk.select(next((f for f in self.walk.fields if (f.section, f.observation) in subjects), None))
            self.editors[self.walk.section].ignore_enter()
        if self._steps_due and not self._asked:
            steps, self._steps_due = self._steps_due, 0
            self.undo(steps)

    def forget_choices(self) -> None:
        """Stop waiting for a draft, since none will come."""
        self._asked, self._steps_due = {}, 0

    def set_read_only(self, is_read_only: bool) -> None:
        """It takes full effect with the next `load` or `refresh`."""
        self._is_read_only = is_read_only
        for editor in self.editors.values():
            editor.setReadOnly(is_read_only)
        for line in self.lines.values():
            line.setReadOnly(is_read_only)
        self.texts.setEnabled(not is_read_only)
        if is_read_only:
            self.refusal.hide()

    def show_refusal(self, why: str) -> None:
        self.refusal.setText(why)
        self.refusal.show()
        self._refusal_ends.start()

    def set_personal_texts(self, saved: Mapping[str, Any]) -> None:
        texts = PersonalTexts.from_json(saved)
        self.menu.show_texts(texts)
        for editor in self.editors.values():
            editor.snippets = texts.snippets

    def go_to_field(self, direction: int) -> None:
        self.end_sentences()
        self._go_to(self.walk.following(direction, self._answered))

    def go_to_first_field(self) -> None:
        self._go_to(next(iter(self.walk.fields), None))

    def go_to_first_conflict(self) -> None:
        self.conflicts.step_to(0)

    def choose(self, choices: Changes) -> None:
        """Set findings. A choice is later than any typing, so it outweighs it."""
        self.finish_typing()
        self._note_step()
        self._choose(choices, is_deliberate=True)

    def read_entry(self, line: str, as_typed: bool = False) -> Entry:
        return read_entry(line, self.checklist, self._report.described() if self._report else (), as_typed)

    def take_line(self, line: str) -> None:
        """Keep what is typed in the quick-entry line. Each finding of it is a step to undo."""
        if (report := self._editable) and line != report.unentered:
            run = "line", line.count(","), len(line) < len(report.unentered)
            self._note_step(run, run)
            was_empty, report.unentered = not report.unentered, line
            if was_empty or not line:
                self._show_next_keys()
            self.edited.emit()

    def enter_line(self, as_typed: bool = False) -> None:
        """Put what the quick-entry line says into the report. What is not understood stays in the line."""
        self.finish_typing()
        if not ((report := self._editable) and report.unentered.strip()):
            return
        entry = self.read_entry(report.unentered, as_typed)
        self._note_step()
        report.unentered = ", ".join(entry.not_understood)
        self._choose(entry.choices, is_deliberate=True)
        for sentence in entry.sentences:
            report.enter(sentence)
        for sentence in entry.advice:
            report.advise(sentence)
        self._show_change(report)
        self.read_back()
        self.line_changed.emit(report.unentered)

    def end_sentences(self) -> None:
        """Read back all that is typed, as when the radiologist goes on to the next field or signs."""
        if report := self._editable:
            before = dict(report.sections)
            report.end_sentences()
            if report.sections != before:
                self._show_change(report)
            self.read_back()

    def finish_typing(self) -> None:
        if self._is_unread:
            self.read_back()

    def pause(self) -> None:
        """Typing has stopped. Half a sentence can say the opposite of the whole, so it is only checked."""
        self._pause.stop()
        name, report = self.walk.section, self._editable
        if report and self.editors[name].hasFocus() and report.is_mid_sentence(name, self.editors[name].selection[1]):
            self._check()
        else:
            self.read_back()

    def read_back(self) -> None:
        """Set the checklist from what has been typed or deleted since last time."""
        self._pause.stop()
        if report := self._editable:
            self._is_unread, before = False, (dict(report.from_text.heard), dict(report.sections))
            changes = report.read_back(self._asked)
            if report.sections != before[1]:
                self._show_change(report)
            elif report.from_text.heard != before[0]:
                self.edited.emit()
            self._ask(changes)
            self._check()

    def accept_the_rest(self) -> None:
        """Drop the proposals that are not confirmed, and confirm the denials. With no finding left, that is normal."""
        had_line = bool(self._report and self._report.unentered.strip())
        self.enter_line()
        self.end_sentences()
        if not (report := self._editable):
            return
        if report.unentered.strip():
            self.refused.emit(tr("The quick-entry line holds words that are not in the report. Enter or clear them."))
            return
        if not had_line:  # Otherwise this is undone with the line.
            self._note_step()
        self.walk.select(None)
        choices = report.the_rest(self.checklist)
        is_normal = NO_FINDING in choices
        if is_normal and self.menu.texts.normal and not any(report.template.values()):
            report.apply_template(self.menu.texts.normal)
            self._show_change(report)
        self._choose(choices)
        answered = self._answered
        self._go_to(next((one for one in self.walk.fields if one.observation not in answered), None))

    def accept_as_normal(self) -> bool:
        """Accept the rest, and say whether that makes the normal report. With words still to read, it does not."""
        report, seen = self._editable, self._report and (dict(self._report.sections), self._report.unentered)
        self.enter_line()
        self.end_sentences()
        if report and report.unentered.strip():
            self.refused.emit(tr("The quick-entry line holds words that are not in the report. Enter or clear them."))
        elif not report or self._asked or (report.sections, "") != seen:
            self.refused.emit(tr("Not signed: what you typed has changed the report. Read it, and sign again."))
        elif NO_FINDING not in report.the_rest(self.checklist):
            self.refused.emit(tr("Not signed as normal: the report has a finding. F9 signs it as it stands."))
        else:
            self.accept_the_rest()
            return True
        return False

    def apply_template(self, template: Mapping[str, str]) -> None:
        if report := self._editable:
            self.end_sentences()
            self._note_step()
            self.walk.select(None)
            report.apply_template(template)
            self._show_change(report)
            self._go_to(next((field for field in self.walk.fields if not field.observation), None))

    def undo(self, steps: int = 1) -> None:
        """Undo the last thing done to the report, with all that followed from it. Negative steps redo."""
        if not (report := self._editable):
            return
        if self._asked:
            self._steps_due += steps
            return
        step = None
        for _ in range(abs(steps)):
            step = self._history.step(step or self._now(report), steps > 0) or step
        if step:
            kept = {"measurements": report.measurements, "intentions": report.intentions}
            vars(report).update(vars(deepcopy(step.report)) | kept)
            self.walk.select(None)
            self._is_unread, self._follows_typing = True, False
            self._show_change(report)
            self.editors[step.section].select(*[min(step.cursor, len(report.sections[step.section]))] * 2)
            if self.editors[self.walk.section].hasFocus():
                self.editors[step.section].setFocus()
            self.line_changed.emit(report.unentered)
            self._show_next_keys()
            self._ask({name: one for name, one in step.asked.items() if report.choices.get(name) != one})
            self.pause()

    def advise(self, sentence: str) -> None:
        if report := self._editable:
            self._note_step()
            report.advise(sentence)
            self._show_change(report)

    def insert(self, words: str) -> None:
        """Put words in at the cursor."""
        if self._editable:
            editor = self.editors[self.walk.section]
            editor.setFocus()
            editor.insert_snippet(words)

    def insert_measurement(self, words: str) -> None:
        """Put it in the sentence at the cursor. Between sentences a ratio makes its own, and a bare length cannot."""
        editor = self.editors[self.walk.section]
        start, end = editor.selection
        if start < end or editor.toPlainText()[:start].rstrip(" ")[-1:] not in ".\n":
            self.insert(words)
        elif words[:1].isdigit() and self._editable:
            self.refused.emit(tr("Click in the sentence where the length belongs, and then put it in."))
        elif report := self._editable:
            self.finish_typing()
            self._note_step()
            report.enter(f"The {words.replace('ratio', 'ratio is', 1)}.")
            self._show_change(report)
            self.read_back()

    def set_line(self, name: str, text: str) -> None:
        """Set the technique or the comparison. An empty one is no part of the report."""
        if report := self._editable:
            report.sections = {
                key: words for key, words in (report.sections | {name: text}).items() if words or key in _LINES
            }
            self._show_change(report)

    @property
    def _editable(self) -> WorkingReport | None:
        return None if self._is_read_only else self._report

    @property
    def _answered(self) -> list[str]:
        """The findings whose fields will be gone once the draft is rewritten."""
        later = self.checklist if self._asked else {}
        return [name for name, item in later.items() if not item.needs_confirming]

    def _connect(self) -> None:
        for name, editor in self.editors.items():
            editor.edited.connect(partial(self._take_text, name))
            editor.left.connect(self._read_back_soon)
            editor.field_wanted.connect(self.go_to_field)
            editor.field_confirmed.connect(self._confirm)
            editor.field_deleted.connect(partial(self._delete_field, name))
            editor.cursorPositionChanged.connect(self._follow_cursor)
            editor.cursorPositionChanged.connect(self._read_back_soon)
        for name, line in self.lines.items():
            line.textEdited.connect(partial(self._type_line, name))
        self.conflicts.settled.connect(self._settle)
        self.conflicts.stepped_to.connect(self._go_to_conflict)
        self.critical.told.textEdited.connect(self._keep_unrecorded)
        self.critical.recorded.connect(self._record_communication)
        self.menu.snippet_picked.connect(self.insert)
        self.menu.template_picked.connect(self.apply_template)

    def _now(self, report: WorkingReport, gained: int = 0) -> Step:
        section = self.walk.section
        return Step(deepcopy(report), dict(self._asked), section, max(0, self.editors[section].selection[1] - gained))

    def _note_step(self, run: object = None, next_run: object = None, gained: int = 0) -> None:
        """Call it before a change. Changes of one `run` are undone together. The editor may have `gained` them."""
        if (report := self._editable) and not self._history.continues(run, next_run):
            self._history.past.append(self._now(report, gained))

    def _note_typing(self, name: str, was: str, text: str, end: int) -> None:
        """A word with the space after it is one step, and so is a run of deletions. `end` is the cursor's place."""
        gained, typed = len(text) - len(was), text[max(0, end - 2) : end]
        if gained == 1 and text[: end - 1] + text[end:] == was:
            is_next_word = typed[:-1].isspace() and not typed.isspace()
            self._note_step(None if is_next_word else (name, "typed", end - 1), (name, "typed", end), gained)
        elif gained == -1 and was.startswith(text[:end]):
            rest = len(text) - end
            self._note_step(None if was[end].isspace() else (name, "deleted", rest), (name, "deleted", rest), gained)
        else:
            self._note_step(None, (name, "typed", end) if text[end - 1 : end].isalpha() else None, gained)

    def _type_line(self, name: str, text: str) -> None:
        if report := self._editable:
            self._note_typing(name, report.sections.get(name, ""), text, self.lines[name].cursorPosition())
            self.set_line(name, text)

    def _choose(self, choices: Changes, is_deliberate: bool = False) -> None:
        if report := self._editable:
            before, self._follows_typing = dict(report.sections), False
            report.make_way(choices)
            report.note_decisions(choices if is_deliberate else {})
            if report.sections != before:
                self._show_change(report)
            self._ask(choices)

    def _settle(self, conflict: Conflict) -> None:
        if conflict.choice:
            self.choose({conflict.observation: conflict.choice})
        elif conflict.kind == Kind.SPELLING:
            editor = self.editors[conflict.section]
            if word := dict(read_text(editor.toPlainText()).slips).get((conflict.start, conflict.end)):
                is_capital = editor.toPlainText()[conflict.start].isupper()
                editor.replace(conflict.start, conflict.end, word[0].upper() + word[1:] if is_capital else word)
                self.read_back()
        elif report := self._editable:
            self._note_step()
            report.conclude(report.sections[FINDINGS][conflict.start : conflict.end])
            self._follows_typing = False
            self._show_change(report)

    def _ask(self, changes: Changes) -> None:
        if changes and self._report:
            self._report.note(chosen(changes))
            self._asked |= changes
            self.choices_made.emit(dict(changes))

    def _read_back_soon(self) -> None:
        """Leaving a sentence finishes it. That waits, so that nothing moves from under a click."""
        if self._is_unread:
            self._pause.start()

    @property
    def choices(self) -> Changes:
        """With those that have yet to be answered."""
        return with_changes(self._report.choices, self._asked) if self._report else {}

    @property
    def checklist(self) -> Checklist:
        """As it will be once every choice is answered."""
        if not (report := self._report):
            return {}
        choices = with_changes(report.choices, self._asked)
        return steer(report.draft.reading.proposed, choices) if self._asked else report.draft.observations

    def _go_to(self, field: Field | None) -> None:
        self.walk.select(field)
        if field:
            self.editors[field.section].setFocus()
            self.field_reached.emit(field.observation)

    def _confirm(self) -> None:
        if not (report := self._editable):
            return
        names = [field.observation for field in self.walk.selected()]
        if UNNAMED in names or "" in names:
            self.refused.emit(tr("This field cannot be confirmed as it stands. Type over it."))
            return
        choices = {name: self._asked.get(name) or report.draft.observations[name].choice for name in names}
        choices |= {NO_FINDING: Choice(State.PRESENT)} if NO_FINDING in names else {}
        self._go_to(self.walk.following(1, [*choices, *self._answered]))
        self.choose(choices)

    def _delete_field(self, section: str) -> None:
        """A proposal that is deleted from the impression leaves the findings too."""
        report, names = self._editable, [field.observation for field in self.walk.selected()]
        proposed = [name for name in names if report and name in positives(report.draft.observations)]
        if section == IMPRESSION and proposed and UNNAMED not in proposed:
            self.walk.select(None)
            self.choose(dict.fromkeys(proposed, Choice(State.UNMENTIONED)))
        else:
            self.editors[section].delete_sentence()

    def _take_text(self, name: str) -> None:
        editor, report = self.editors[name], self._editable
        if report:
            self.typed.emit(name, report.sections[name])
            self._note_typing(name, report.sections[name], editor.toPlainText(), editor.selection[1])
            report.take_text(name, editor.toPlainText(), editor.inserted)
            self._is_unread = self._follows_typing = True
            self._pause.start()
            self._check()
            self._follow_cursor()
            self.edited.emit()

    def _show_change(self, report: WorkingReport) -> None:
        self.refresh(report)
        self.edited.emit()

    def _keep_unrecorded(self, name: str) -> None:
        if report := self._editable:
            report.unrecorded = name
            self.edited.emit()

    def _record_communication(self, told: str, when: datetime) -> None:
        if report := self._editable:
            self._note_step()
            report.record_communication(told, when)
            self._show_change(report)
            self.editors["impression"].take_keys()

    def _check(self) -> None:
        """Mark the fields at once, and the conflicts when typing pauses and the draft has answered it."""
        report, is_typing = self._editable, self._pause.isActive() or bool(self._asked)
        state = report and (id(report.draft), vars(deepcopy(report)) | {"unentered": ""}, dict(self._asked), is_typing)
        if report and state == self._checked:
            return
        self._checked = state
        self.walk.fields = fields = report.open_fields() if report else []
        conflicts = signing_check.conflicts(report) if report and not is_typing else []
        for name, editor in self.editors.items():
            editor.setTabChangesFocus(not fields)
            mentions = find_mentions(editor.toPlainText()) if self._report else ()  # The reader is slow to load.
            editor.mark(
                ((field.start, field.end) for field in fields if field.section == name),
                ((conflict.start, conflict.end) for conflict in conflicts if conflict.section == name),
                (one.words for one in mentions if one.state.is_positive and one.observation != NO_FINDING),
            )
        if not is_typing:
            self.conflicts.show_conflicts(conflicts)
            self.conflicts.follow_cursor(self.walk.section, self.editors[self.walk.section].selection[1])
            self.critical.ask_about(report.critical() if report and not report.is_communicated() else ())
        count = tr("{count} to confirm").format(count=confirmations_needed(fields))
        self.open_count.setText(count if fields else tr("Nothing to confirm"))
        self.open_count.setVisible(not self._is_read_only)
        restyle(self.open_count, "tone", "open" if fields else "settled")
        self._show_next_keys()
        self.fields_changed.emit()

    def _show_next_keys(self) -> None:
        report = self._editable
        rest = report.the_rest(self.checklist) if report else {}
        is_normal = NO_FINDING in rest and not (report and report.unentered)
        self.normal.setText(tr("Normal (F6)") if is_normal else tr("Nothing else (F6)"))
        self.normal.setVisible(bool(report and (rest.items() - report.choices.items())))
        self._keys.setText(self._next_keys(is_normal) if report else "")

    def _next_keys(self, is_normal: bool) -> str:
        if not self.walk.fields:
            return tr("F9: sign, and open the next")
        if self.normal.isHidden():
            return tr("Tab: next field · Enter: confirm it · Typing replaces it")
        if is_normal:
            return tr("Type findings, then F6 · Shift+F9: sign as normal")
        return tr("F6: drop the other proposals · Tab, Enter: confirm")

    def _follow_cursor(self) -> None:
        self.walk.note_section()
        self.conflicts.follow_cursor(self.walk.section, self.editors[self.walk.section].selection[1])

    def _go_to_conflict(self, conflict: Conflict) -> None:
        if editor := self.editors.get(conflict.section):
            editor.select(conflict.end, conflict.end)
            editor.take_keys()


def _is_same(one: WorkingReport | None, other: WorkingReport | None) -> bool:
    return bool(one and other and (one.sections, one.draft.reading) == (other.sections, other.draft.reading))


def _line(title: str) -> QLineEdit:
    line = QLineEdit(placeholderText=title)
    line.setAccessibleName(title)
    line.setToolTip(title)
    line.setProperty("role", "compact")
    line.setAcceptDrops(False)
    return line
