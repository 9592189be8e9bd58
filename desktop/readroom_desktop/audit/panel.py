"""Beside an echo report's text: its score, flags and tables, linked both ways with the editor."""

from collections.abc import Mapping
from typing import ClassVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QStackedWidget, QTabBar, QWidget

from readroom.document import PERSON, Span
from readroom.echo.audit import CRITICAL, REPLACED_BY, WITHDRAWN, Audit, Flag
from readroom.echo.case_review import answers_in
from readroom.errors import ReadroomError
from readroom.jobs.echo import is_cart
from readroom.workspace.records import Decision
from readroom_desktop import dialogs
from readroom_desktop.audit import tables
from readroom_desktop.audit.case_review import CaseButtons, reviewer_name
from readroom_desktop.audit.flags_pane import FlagsPane
from readroom_desktop.audit.guidelines_form import LabelForm, save_changes
from readroom_desktop.audit.score import Score
from readroom_desktop.forms.unfinished import DISMISSALS
from readroom_desktop.session.open_item import OpenItem
from readroom_desktop.session.session import Session
from readroom_desktop.text.editor import Selection
from readroom_desktop.text.page import TextPage
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label, panel, quiet_button, row, show_if_any, splitter


class AuditPanel(QWidget):
    comparison_wanted = Signal()
    KEYS: ClassVar = {
        "Up, Down": tr("Previous flag, next flag"),
        "Space": tr("Show each of the flag's quotations in turn"),
        "A": tr("Accept the flag"),
        "D": tr("Dismiss the flag, with a reason"),
        "R": tr("Reopen the flag"),
        "Ctrl+Z": tr("Take back the last decision"),
        "Left, Right": tr("Previous report, next report"),
    }

    def __init__(self, session: Session, page: TextPage) -> None:
        super().__init__()
        self.setWindowTitle(tr("Audit"))
        self._page, self._session = page, session
        self._entry: OpenItem | None = None
        self._audit: Audit | None = None
        self.score, self.flags = Score(), FlagsPane(lambda: bool(reviewer_name(self, session)))
        self.aside = label(role="notice", wrap=True)
        self.results = tables.LinkedTable(tr("Measurements and findings"), tables.RESULT_HEADERS)
        self.checklist = tables.LinkedTable(tr("Checklist"), tables.CHECKLIST_HEADERS)
        self.unread = tables.LinkedTable(tr("Unread"), tables.UNREAD_HEADERS)
        self.differences = quiet_button("", self.comparison_wanted.emit)
        self.case = CaseButtons(session)
        self.verdict, self.cause = label(role="title"), label(role="muted", wrap=True)
        self.tabs = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.tabs.setProperty("role", "quiet")
        self._build()
        self.flags.decided.connect(session.decide)
        self.flags.half_typed_changed.connect(self._keep_reasons)
        self.flags.words_wanted.connect(self._show_words)
        self.flags.text_wanted.connect(page.setFocus)
        self.flags.step_wanted.connect(page.step_wanted)
        for table in (self.results, self.checklist, self.unread):
            table.picked.connect(self._show_entities)
        self.unread.itemActivated.connect(lambda item: self._name_label(item.text(0)))
        page.selected.connect(self._follow)
        page.editor.selection_changed.connect(self._shade)

    def show_entry(self, entry: OpenItem | None) -> None:
        audit = entry.item.audit if entry else None
        is_same = entry is self._entry and bool(self._audit)
        self._entry, self._audit = entry, audit
        shown, dismissed = audit or Audit("", ""), entry.item.dismissed if entry else {}
        self.score.show_audit(shown, dismissed)
        self.flags.is_editable = bool(entry and entry.is_editable)
        self.flags.show_flags(shown.flags, _decisions(shown, entry.item.decisions if entry else {}), is_same)
        self.flags.half_typed = dict(self._session.unfinished(entry.key).get(DISMISSALS, {})) if entry else {}
        self.results.show_lines(list(tables.results(shown, dismissed)), is_same)
        self.checklist.show_lines(list(tables.checklist(shown, dismissed)), is_same)
        self.unread.show_lines(list(tables.unread(shown)), is_same)
        self.tabs.setTabText(2, tr("Unread: {count}").format(count=len(shown.unread)))
        self.tabs.setTabVisible(2, bool(shown.unread))
        covered = sum(element.status != "not mentioned" for element in shown.checklist)
        title = tr("Checklist ({exam}): {covered} of {count}")
        self.tabs.setTabText(1, title.format(exam=shown.exam_type, covered=covered, count=len(shown.checklist)))
        self._show_differences(entry)
        self.case.show_answers(answers_in(entry.item.decisions) if entry else {})
        self.case.show_earlier(entry.item.row if entry and audit else None)
        show_if_any(self.aside, _why_set_aside(shown))
        self._page.text.mark_only(_worth_marking(shown, dismissed) if audit else None)
        cause = entry and (entry.item.row.error or entry.stop_cause)
        self.verdict.setText(tr("No score") if cause else tr("Reading the report…"))
        self.cause.setText(tr(cause or ""))
        # The list stays, and keeps the focus, so that the arrows go on past a report with no score.
        for part in (self.score, self.case, self.flags.controls, self._tables):
            part.setVisible(bool(audit))
        self._message.setVisible(not audit)
        self._shade()
        if self.flags.list.hasFocus() and not is_same:
            self._show_words(-1)

    def take_focus(self) -> None:
        self.flags.list.setFocus()

    def may_sign(self, entry: OpenItem) -> bool:
        """Ask first if a flag has no decision, since it then counts against nobody. On a refusal, go to that flag."""
        flags = self.flags.undecided if entry is self._entry else _undecided(entry)
        question = tr("Flags that are not decided: {count:,}. They count against no reader until you accept them.")
        messages = [flag.message for flag in flags]
        if not flags or dialogs.agrees(self, question.format(count=len(flags)), tr("Mark reviewed anyway"), messages):
            return True
        if flags[0] in self.flags.list.flags:
            self.flags.list.go_to(self.flags.list.flags.index(flags[0]))
            self.take_focus()
        return False

    def _build(self) -> None:
        stack = QStackedWidget()
        for table in (self.results, self.checklist, self.unread):
            stack.addWidget(table)
            self.tabs.addTab(table.accessibleName())
        self.tabs.currentChanged.connect(stack.setCurrentIndex)
        tabs = row(self.tabs)
        tabs.setContentsMargins(12, 5, 8, 0)
        upper, lower = self._session.setting("audit_heights", [620, 380])
        self._tables = panel(column(tabs, stack, spacing=0))
        halves = splitter({self.flags: upper, self._tables: lower})
        halves.splitterMoved.connect(lambda: self._session.set_setting("audit_heights", halves.sizes()))
        halves.setCollapsible(1, True)
        halves.setOrientation(Qt.Orientation.Vertical)
        halves.setHandleWidth(3)
        self._message = panel(column(self.verdict, self.cause, margin=4))
        top = column(self._message, self.aside, self.score, self.case, self.differences, spacing=0)
        top.setContentsMargins(12, 0, 8, 0)
        layout = column(top, halves, spacing=4)
        layout.setStretchFactor(halves, 1)
        self.setLayout(layout)

    def _keep_reasons(self, reasons: dict[str, str]) -> None:
        if self._entry:
            self._session.keep_unfinished(self._entry.key, DISMISSALS, reasons)

    def _name_label(self, words: str) -> None:
        form = LabelForm(self, words)
        if form.ask():
            try:
                save_changes(self, self._session, {("labels", words): form.quantity.currentData()})
            except ReadroomError as error:
                self._session.report_failure(error)

    def _show_differences(self, entry: OpenItem | None) -> None:
        self.differences.setVisible(bool(entry and entry.item.row.reference))
        if entry and entry.comparison:
            count = sum(difference.significant for difference in entry.comparison.differences)
            self.differences.setText(tr("Significant differences from the reference: {count}").format(count=count))
        else:
            self.differences.setText(tr("Differences from the reference"))

    def _shade(self) -> None:
        """The flags' words, but not under the selection."""
        editor, clear = self._page.editor, list[Span]()
        if self._audit and self._entry:
            dismissed, selected = self._entry.item.dismissed, set(editor.selection.ids)
            spans = [span for flag in self._audit.standing(dismissed) for span in flag.spans]
            clear = [span for span in spans if selected.isdisjoint(one.id for one in editor.index.overlapping(*span))]
        self._page.text.shade(_merged(clear))

    def _show_words(self, place: int) -> None:
        if (flag := self.flags.list.flag) is None:
            return
        editor, spans = self._page.editor, flag.spans if place < 0 else flag.spans[place : place + 1]
        within = {entity.id for span in spans for entity in editor.index.overlapping(*span)}
        ids = [id for id in flag.entities if place < 0 or id in within]
        editor.select(Selection(span=spans[0]) if spans and not ids else Selection(tuple(ids)), reveal=True)
        for table in (self.results, self.checklist):
            table.follow([flag.rule], ids)

    def _show_entities(self, ids: tuple[str, ...]) -> None:
        self._page.select(ids)
        self.flags.list.follow(ids)

    def _follow(self, id: str) -> None:
        """A name such as "LVEF" leads to the row of its value."""
        related = [end for one in self._page.editor.index.relations_of(id) for end in (one.source, one.target)]
        self.flags.list.follow([id])
        for table in (self.results, self.checklist):
            table.follow([id], related)


def _undecided(entry: OpenItem) -> list[Flag]:
    item = entry.item
    return (
        [flag for flag in item.audit.standing(item.dismissed) if flag.key not in item.decisions] if item.audit else []
    )


def _worth_marking(audit: Audit, dismissed: Mapping[str, str]) -> set[str]:
    """What a standing flag rests on, and what a person has marked."""
    flagged = {id for flag in audit.standing(dismissed) for id in flag.entities}
    return flagged | {entity.id for entity in audit.entities if entity.origin == PERSON}


def _why_set_aside(audit: Audit) -> str:
    if is_cart(audit):
        return tr("These are a machine's measurements, to check its report against. Echo QA does not count them.")
    if WITHDRAWN in audit.details:
        return tr("This report's order was cancelled. Echo QA does not count it.")
    replaced = tr(
        "A later version has replaced this report. Its score no longer counts, but its review stays on record."
    )
    return replaced * (REPLACED_BY in audit.details)


def _decisions(audit: Audit, made: Mapping[str, Decision]) -> Mapping[str, Decision]:
    """A flag that has lapsed with a dismissed critical finding shows that finding's decision."""
    dismissals = {key: decision for key, decision in made.items() if not decision.accepted}
    causes = [dismissals[flag.key] for flag in audit.flags if flag.kind == CRITICAL and flag.key in dismissals]
    lapsed = set(audit.flags) - set(audit.standing(dismissals))
    return {**made, **{flag.key: causes[-1] for flag in lapsed if flag.key not in dismissals}}


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return merged
