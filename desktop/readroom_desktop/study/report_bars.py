"""The bars that come and go around the report: its conflicts, and a critical finding."""

from collections.abc import Sequence
from datetime import datetime

from PySide6.QtCore import QDateTime, Signal
from PySide6.QtWidgets import QDateTimeEdit, QFrame, QLineEdit

from readroom.chest.proofreading import FINDINGS, Conflict, Kind
from readroom_desktop.study.wording import finding_title
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, label, quiet_button, row


class ConflictBar(QFrame):
    """Shows one conflict at a time, so that the report keeps its room."""

    settled = Signal(Conflict)
    """The checklist should take the text's word, the impression should take this sentence, or a slip be mended."""
    stepped_to = Signal(Conflict)

    def __init__(self) -> None:
        super().__init__()
        self._conflicts: Sequence[Conflict] = ()
        self._place = 0
        self.setProperty("role", "conflict")
        self.message = label(wrap=True)
        self.remedy = quiet_button("", self.settle)
        self.next = quiet_button("", lambda: self.step_to((self._place + 1) % len(self._conflicts)))
        self.next.setToolTip(tr("Go to the next conflict"))
        line = row(self.message, self.remedy, self.next, margin=4, spacing=6)
        line.setStretchFactor(self.message, 1)
        self.setLayout(line)
        self.hide()

    def show_conflicts(self, conflicts: Sequence[Conflict]) -> None:
        self._conflicts = conflicts
        self.setVisible(bool(conflicts))
        if conflicts:
            self._show(min(self._place, len(conflicts) - 1))

    def follow_cursor(self, section: str, position: int) -> None:
        here = [
            place
            for place, conflict in enumerate(self._conflicts)
            if conflict.section == section and conflict.start <= position <= conflict.end
        ]
        if here and self._place not in here:
            self._show(here[0])

    def step_to(self, place: int) -> None:
        if self._conflicts:
            self.stepped_to.emit(self._conflicts[place])
            self._show(place)

    def settle(self) -> None:
        if self._conflicts and not self.remedy.isHidden():
            self.settled.emit(self._conflicts[self._place])

    def _show(self, place: int) -> None:
        self._place, conflict = place, self._conflicts[place]
        self.message.setText(tr(conflict.message))
        is_left_out = conflict.section == FINDINGS and conflict.kind in (Kind.OMITTED, Kind.UNREAD)
        is_slip = conflict.kind == Kind.SPELLING
        remedy = tr("Correct it (F7)") if is_slip else tr("Add to impression (F7)")
        self.remedy.setText(tr("Update checklist (F7)") if conflict.choice else remedy)
        self.remedy.setVisible(bool(conflict.choice) or is_left_out or is_slip)
        self.next.setText(tr("{number} of {count} ›").format(number=place + 1, count=len(self._conflicts)))
        self.next.setVisible(len(self._conflicts) > 1)


class CriticalBar(QFrame):
    """Asks who was told of a critical finding, and when."""

    recorded = Signal(str, datetime)

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "question")
        self.message = label(wrap=True)
        self.told = QLineEdit(placeholderText=tr("Who was told"))
        self.told.setAccessibleName(tr("Who was told"))
        self.told.setProperty("role", "compact")
        self.told.returnPressed.connect(self._record)
        self.time = QDateTimeEdit(displayFormat="yyyy-MM-dd HH:mm")
        self.time.setAccessibleName(tr("When"))
        self.told.textEdited.connect(self._follow_clock)
        self._clock = self.time.dateTime()
        self.record = quiet_button(tr("Record"), self._record)
        self.setLayout(column(self.message, row(self.told, self.time, self.record, spacing=4), margin=4, spacing=2))
        self.hide()

    def ask_about(self, findings: Sequence[str]) -> None:
        """With no findings, it goes away and forgets what was typed."""
        if not findings or self.isHidden():
            self.told.clear()
            self._clock = self.time.dateTime()
            self._follow_clock()
        self.message.setText(tr("Critical: {findings}").format(findings=", ".join(map(finding_title, findings))))
        self.setVisible(bool(findings))

    def _follow_clock(self) -> None:
        """The time is now, until the user sets another."""
        if self.time.dateTime() == self._clock:
            self.time.setDateTime(QDateTime.currentDateTime())
            self._clock = self.time.dateTime()

    def _record(self) -> None:
        if told := " ".join(self.told.text().split()):
            self.recorded.emit(told, datetime.fromtimestamp(self.time.dateTime().toSecsSinceEpoch()))
        else:
            self.told.setFocus()
