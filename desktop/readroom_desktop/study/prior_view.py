"""The patient's latest earlier report, whose findings can be carried forward."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QPlainTextEdit, QSizePolicy, QWidget

from readroom.chest.checklist import Checklist, positives
from readroom.chest.mentions import find_mentions
from readroom.chest.observations import State
from readroom.chest.proofreading import proofread_text
from readroom.chest.qualifiers import Change, Choice, Qualifiers, Side
from readroom.chest.scheme import Degree, Urgency, chest_scheme
from readroom_desktop.study.wording import CHANGE_TITLES, described
from readroom_desktop.translation import tr
from readroom_desktop.widgets import column, own_key, panel, quiet_button, row

_KEYS = {Change.UNCHANGED: "U", Change.IMPROVED: "B", Change.WORSE: "W", Change.RESOLVED: "R", Change.NEW: "N"}


@dataclass(frozen=True)
class Prior:
    date: str
    text: str
    """Empty if nobody has signed a report on it."""


class PriorView(QWidget):
    chosen = Signal(str, Choice)
    left = Signal()
    """Enter or Tab was pressed in the list."""
    refused = Signal(str)
    """Why a key did nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.prior: Prior | None = None
        self.today: Checklist = {}
        self._findings: list[tuple[str, Choice]] = []
        self.text = QPlainTextEdit(readOnly=True, placeholderText=tr("The prior study has no signed report."))
        self.text.setAccessibleName(tr("Prior report"))
        self.list = QListWidget()
        self.list.setAccessibleName(tr("The prior's findings"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setWordWrap(True)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.buttons = {
            change: quiet_button(f"{CHANGE_TITLES[change]} ({key})", partial(self._carry, change))
            for change, key in _KEYS.items()
        }
        for change, key in _KEYS.items():
            own_key(self.list, key, self.buttons[change].click)
        for key in ("Return", "Enter", "Tab"):
            own_key(self.list, key, self.left.emit)
        self.changes = panel(row(None, *self.buttons.values(), spacing=4))
        self.changes.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        halves = row(self.text, self.list, spacing=4)
        halves.setStretch(0, 3)
        halves.setStretch(1, 2)
        self.setLayout(column(halves, self.changes, spacing=3))

    def show_prior(self, prior: Prior | None) -> None:
        self.prior = prior
        observed = proofread_text(prior.text).observations if prior else {}
        named = [name for name in positives(observed) if prior and not _only_ends_another(name, prior.text)]
        self._findings = [(name, replace(observed[name].choice, change=Change.NONE)) for name in named]
        self.text.setPlainText(prior.text if prior else "")
        if prior and (start := re.search(r"(?im)^findings\b", prior.text)):
            self.text.verticalScrollBar().setValue(prior.text.count("\n", 0, start.start()))
        self.list.clear()
        self.list.addItems([described(*finding) for finding in self._findings])
        self.list.setCurrentRow(0)
        for part in (self.list, self.changes):
            part.setVisible(bool(self._findings))

    def follow(self, checklist: Checklist) -> None:
        """Untick what is no longer carried forward, as after an undo, and go back to the first such finding."""
        for place, (name, was) in reversed([*enumerate(self._findings)]):
            is_carried = name in checklist and any(one.change for one in checklist[name].occurrences)
            if not is_carried and self.list.item(place).text() != described(name, was):
                self.list.item(place).setText(described(name, was))
                self.list.setCurrentRow(place)

    def is_command(self, event: QKeyEvent) -> bool:
        return event.text().upper() in _KEYS.values()

    def remember(self) -> Callable[[], list[str]]:
        """Return a function that puts the list back as it is now, and names the findings carried since."""
        findings, place = self._findings, self.list.currentRow()
        texts = [self.list.item(at).text() for at in range(len(findings))]

        def restore() -> list[str]:
            if findings is not self._findings:
                return []
            carried = [name for at, (name, _) in enumerate(findings) if self.list.item(at).text() != texts[at]]
            self.list.clear()
            self.list.addItems(texts)
            self.list.setCurrentRow(place)
            return carried

        return restore

    def _carry(self, change: Change) -> None:
        """Only an unchanged finding keeps its size, degree and tip."""
        place = self.list.currentRow()
        name, was = self._findings[place]
        today = self.today.get(name)
        is_lost = today and change == Change.RESOLVED and Change.NEW in {one.change for one in today.occurrences}
        # The key overrides a mere proposal, unless that would take the finding out, or move a critical one.
        may_override = change != Change.RESOLVED and chest_scheme().finding(name).urgency != Urgency.CRITICAL
        is_overridden = today and today.needs_confirming and may_override
        if today and today.state.is_positive and not is_overridden and (is_lost or _is_elsewhere(today, was)):
            self.refused.emit(tr("Today's report has this finding in another place. Describe the change in words."))
            return
        first, *others = (replace(one, change=change) for one in was.occurrences)
        if change != Change.UNCHANGED:
            first, *others = (replace(one, size=0, degree=Degree.NONE, tip="") for one in (first, *others))
        now = Choice(was.state, **first.qualifiers, also=tuple(others))
        if today and today.state.is_positive and not today.needs_confirming and not today.implied:
            # What the radiologist has said of today's film stands, and gains only the change.
            now = replace(today.choice, change=change, side=today.side or now.side)
        if change == Change.RESOLVED:
            now = replace(Choice(State.ABSENT, **first.qualifiers), side=was.sides)
        self.chosen.emit(name, now)
        self.list.item(place).setText(f"✓ {described(name, now)}")
        self.list.setCurrentRow(min(place + 1, len(self._findings) - 1))


def _only_ends_another(name: str, text: str) -> bool:
    """In "interstitial opacities" the second word is no finding of its own."""
    said = [one for one in find_mentions(text) if one.state.is_positive]
    starts = {one.words[0] for one in said if one.observation == name}
    return chest_scheme().finding(name).is_descriptive and bool(starts) and starts <= {one.words[1] + 1 for one in said}


def _is_elsewhere(today: Qualifiers, prior: Qualifiers) -> bool:
    """Whether carrying the prior's finding forward would wipe out one in a place that the prior's does not cover."""
    zones, prior_zones = ({one.zone or one.place.zone for one in whole.occurrences} for whole in (today, prior))
    other_side = today.sides and prior.sides not in (Side.NONE, Side.BILATERAL, today.sides)
    return bool(other_side or (all(prior_zones) and any(zone and zone not in prior_zones for zone in zones)))
