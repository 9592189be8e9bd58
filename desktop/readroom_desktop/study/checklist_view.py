"""The findings that are proposed or set, and the ways to change them or add others."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from readroom.chest.checklist import Checklist, Observation, positives, state_of
from readroom.chest.observations import NO_FINDING, UNNAMED, State
from readroom.chest.qualifiers import Change, Choice, Place, Side, joined_details
from readroom.chest.read_back import removal
from readroom.chest.scheme import chest_scheme
from readroom_desktop.study import wording
from readroom_desktop.study.segments import Segments
from readroom_desktop.study.wording import described, finding_title, percent
from readroom_desktop.translation import tr
from readroom_desktop.widgets import button, column, label, plain_tip, plain_title, quiet_button, restyle, row

MOST_OFFERED = 4


class ChecklistView(QWidget):
    chosen = Signal(str, Choice)
    observation_clicked = Signal(str)
    sentence_wanted = Signal(str)
    """Advice to add to the impression."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: dict[str, ChecklistRow] = {}
        self.summary = label(role="muted", wrap=True)
        self.summary.setContentsMargins(4, 0, 0, 0)
        self._rows = column(spacing=1)
        self._is_read_only = False
        self._order: list[str] = []
        self._gone: list[ChecklistRow] = []
        """Rows that keep their place, struck out, until the pointer leaves."""
        self.setLayout(column(self.summary, self._rows, None, spacing=2))

    def show_checklist(self, checklist: Checklist, to_confirm: Collection[str]) -> None:
        """Show the positive findings, most urgent first, and then what has resolved or is denied with doubt."""
        others = [name for name, item in checklist.items() if name in to_confirm or item.change == Change.RESOLVED]
        others.sort(key=lambda name: -(checklist[name].probability or 0))
        names = [name for name in dict.fromkeys([*positives(checklist), *others]) if name != NO_FINDING]
        self._order = names
        for name in self.rows.keys() - set(names):
            self._gone.append(self.rows.pop(name))
            self._gone[-1].show_removed(checklist.get(name))
        for name in names:
            if name not in self.rows:
                self.rows[name] = ChecklistRow(self, name)
                self._rows.addWidget(self.rows[name])
            self.rows[name].show_observation(checklist[name], name in to_confirm, self._is_read_only)
        self.summary.setText(_summary(checklist))
        if self.underMouse():
            self.summary.setFixedHeight(self.summary.height())
        else:
            self.arrange()

    def leaveEvent(self, event: QEvent) -> None:
        self.arrange()

    def arrange(self) -> None:
        """Put the rows in order. That waits while the pointer is over them, or a click could hit another finding."""
        while self._gone:
            gone = self._gone.pop()
            gone.hide()
            gone.deleteLater()
            self._rows.removeWidget(gone)
        for place, name in enumerate(self._order):
            if self._rows.indexOf(self.rows[name]) != place:
                self._rows.removeWidget(self.rows[name])
                self._rows.insertWidget(place, self.rows[name])
        self.summary.setMinimumHeight(0)
        self.summary.setMaximumHeight(self.maximumHeight())
        self.summary.setVisible(bool(self.summary.text()))

    def set_read_only(self, is_read_only: bool) -> None:
        """It takes effect with the next `show_checklist`. Heat maps can still be shown."""
        self._is_read_only = is_read_only

    def mark_heat_map(self, observation: str) -> None:
        for name, line in self.rows.items():
            line.title.setChecked(name == observation)


class ChecklistRow(QWidget):
    def __init__(self, view: ChecklistView, name: str) -> None:
        super().__init__()
        self._view, self._name, self._finding = view, name, chest_scheme().finding(name)
        self._shown: tuple[Observation, bool, bool] | None = None
        self._choice = Choice(State.UNMENTIONED)
        """Runs ahead of the buttons, so that two quick clicks add up."""
        self._words = ""
        self.title = button("", lambda: view.observation_clicked.emit(name), "observation")
        self.title.setCheckable(True)
        self.title.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.probability = label(role="muted")
        self.probability.setToolTip(tr("The model's calibrated probability. Your choices do not change it."))
        self.side = Segments(finding_title(name), {Side.RIGHT: tr("R"), Side.LEFT: tr("L"), Side.BILATERAL: tr("Both")})
        self.side.picked.connect(lambda side: self._toggle("side", Side(side)))
        self.confirm = quiet_button("✓", lambda: self._choose(self._choice))
        self.confirm.setProperty("tone", "open")
        keeps_room = self.confirm.sizePolicy()  # Otherwise its neighbours would move under the pointer as it goes.
        keeps_room.setRetainSizeWhenHidden(True)
        self.confirm.setSizePolicy(keeps_room)
        self.affirm = quiet_button(tr("Present"), lambda: self._choose(Choice(State.PRESENT)))
        self.edit = quiet_button(
            tr("Edit"), lambda: self.menu().popup(self.edit.mapToGlobal(self.edit.rect().bottomLeft()))
        )
        self.deny = quiet_button(tr("Dismiss") if name == UNNAMED else "✕", lambda: self._choose(removal(name)))
        for one, words in ((self.confirm, tr("Confirm")), (self.deny, tr("Remove this finding"))):
            one.setToolTip(words)
            one.setAccessibleName(tr("{subject}: {option}").format(subject=finding_title(name), option=words))
        line = row(self.title, self.probability, self.side, self.affirm, self.confirm, self.edit, self.deny, spacing=4)
        line.setStretchFactor(self.title, 1)
        self.setLayout(line)

    def show_observation(self, observation: Observation, to_confirm: bool, is_read_only: bool) -> None:
        if self._shown and self._shown[0] is observation and self._shown[1:] == (to_confirm, is_read_only):
            return
        self._shown, self._choice = (observation, to_confirm, is_read_only), observation.choice
        is_positive, is_named = observation.state.is_positive, self._name != UNNAMED
        is_serious = observation.urgency(self._finding).is_serious and observation.state == State.PRESENT
        tone = (
            "alert"
            if is_serious
            else "caution"
            if observation.state == State.UNCERTAIN
            else ""
            if is_positive
            else "muted"
        )
        self._words = described(self._name, observation.choice) if is_named else finding_title(UNNAMED)
        self.title.setToolTip(plain_tip(f"{self._words}\n{tr('Show or hide the heat map')}"))
        restyle(self.title, "tone", tone)
        self.probability.setText("" if observation.probability is None else percent(observation.probability))
        self.side.show_value(observation.sides, tone, to_confirm)
        shown = {
            self.side: is_positive and is_named and self._finding.has_side and not observation.also,
            self.confirm: to_confirm and is_named,
            self.affirm: not is_positive,
            self.edit: is_positive and is_named,
            self.deny: is_positive or not to_confirm,
        }
        for control, is_shown in shown.items():
            control.setVisible(is_shown and not is_read_only)
        self._fit_title()

    def show_removed(self, now: Observation | None) -> None:
        """Leave only the name, at the same height. It is struck out, unless it is a denial that was confirmed."""
        is_confirmed = bool(now and now.state == self._choice.state == State.ABSENT and not self._choice.change)
        self.setFixedHeight(self.height())
        for control in (self.side, self.confirm, self.affirm, self.edit, self.deny):
            control.hide()
        self.probability.setText(tr("Confirmed") if is_confirmed else tr("Removed"))
        self.title.setChecked(False)
        restyle(self.title, "tone", "" if is_confirmed else "removed")
        self.setEnabled(False)

    def menu(self) -> QMenu:
        """Build the menu of everything that can be said of this finding."""
        finding, scheme, menu = self._finding, chest_scheme(), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for state, title in wording.STATE_TITLES.items():
            choice = replace(self._choice, state=state) if state.is_positive else Choice(state)
            _add(menu, title, self._choice.state == state, partial(self._choose, choice))
        menu.addSeparator()
        self._add_options(menu, "degree", {degree: wording.DEGREE_TITLES[degree] for degree in finding.degrees})
        menu.addSeparator()
        if finding.has_zone:
            where = menu.addMenu(tr("Where"))
            self._add_options(where, "zone", wording.ZONE_TITLES)
            self._add_options(where, "place", wording.PLACE_TITLES)
        if finding.details:
            details = menu.addMenu(tr("Detail"))
            for one in finding.details:
                toggled = replace(self._choice, detail=joined_details({one} ^ {*self._choice.details}))
                _add(
                    details, tr(scheme.details[one].title), one in self._choice.details, partial(self._choose, toggled)
                )
        if tips := finding.tips + finding.wrong_tips:
            self._add_options(menu.addMenu(tr("Tip")), "tip", {tip: tr(scheme.tips[tip].title) for tip in tips})
        self._add_options(menu.addMenu(tr("Since the prior")), "change", wording.CHANGE_TITLES)
        if finding.plural not in ("", finding.singular):
            self._add_options(menu, "multiple", {True: tr("Multiple")})
        if advice := scheme.follow_ups.get(finding.follow_up):
            menu.addSeparator()
            menu.setToolTipsVisible(True)
            action = menu.addAction(
                plain_title(advice.wording), partial(self._view.sentence_wanted.emit, advice.wording)
            )
            action.setToolTip(plain_tip(advice.source))
        return menu

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _fit_title(self) -> None:
        if layout := self.layout():
            layout.activate()
        fitted = self.title.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideRight, self.title.width() - 10)
        self.title.setText(plain_title(fitted))

    def _add_options(self, menu: QMenu, qualifier: str, titles: Mapping[Any, str]) -> None:
        for value, title in titles.items():
            _add(menu, title, getattr(self._choice, qualifier) == value, partial(self._toggle, qualifier, value))

    def _toggle(self, qualifier: str, value: Any) -> None:
        """A second click clears it, unless it is the model's side, which the click confirms."""
        confirms = qualifier == "side" and self._shown is not None and self._shown[1]
        given = self._choice.qualifiers
        if given.pop(qualifier, None) != value or confirms:
            given[qualifier] = value
        if qualifier == "zone":
            given.pop("place", None)
        elif qualifier == "place":
            given["zone"] = given.get("place", Place.NONE).zone
        self._choose(Choice(State.ABSENT if given.get("change") == Change.RESOLVED else self._choice.state, **given))

    def _choose(self, choice: Choice) -> None:
        self._choice = choice
        self._view.chosen.emit(self._name, choice)


class Suggestions(QWidget):
    """The findings that are likeliest to be wanted next, and a menu of all the others."""

    chosen = Signal(str, Choice)

    def __init__(self) -> None:
        super().__init__()
        self.names: Sequence[str] = ()
        self.buttons = [quiet_button("", partial(self._offer, place)) for place in range(MOST_OFFERED)]
        self.all = quiet_button(
            tr("All findings"), lambda: self.menu().popup(self.all.mapToGlobal(self.all.rect().bottomLeft()))
        )
        self.setLayout(row(self.all, *self.buttons, None, spacing=4))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._checklist: Checklist = {}

    def show_ranking(self, checklist: Checklist, ranked: Sequence[str]) -> None:
        self._checklist, self.names = checklist, ranked[:MOST_OFFERED]
        for offer, name in zip(self.buttons, self.names, strict=False):
            offer.setText(plain_title(f"+ {finding_title(name)}"))
        self._fit()

    def menu(self) -> QMenu:
        scheme, menu = chest_scheme(), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        groups: dict[str, QMenu] = {}
        for name, finding in scheme.findings.items():
            if name not in (NO_FINDING, UNNAMED):
                groups[finding.group] = groups.get(finding.group) or menu.addMenu(
                    tr(scheme.groups[finding.group].title)
                )
                probability = self._checklist[name].probability if name in self._checklist else None
                title = plain_title(finding_title(name)) + ("" if probability is None else f"\t{percent(probability)}")
                action = groups[finding.group].addAction(title, partial(self.chosen.emit, name, Choice(State.PRESENT)))
                action.setEnabled(name not in positives(self._checklist))
        return menu

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room = self.width() - self.all.sizeHint().width()
        for place, offer in enumerate(self.buttons):
            room -= offer.sizeHint().width() + 4
            offer.setVisible(place < len(self.names) and room >= 0)

    def _offer(self, place: int) -> None:
        self.chosen.emit(self.names[place], Choice(State.PRESENT))


def _add(menu: QMenu, title: str, is_on: bool, act: partial[None]) -> None:
    action = menu.addAction(plain_title(title), act)
    action.setCheckable(True)
    action.setChecked(is_on)


def _summary(checklist: Checklist) -> str:
    all_clear = state_of(checklist, NO_FINDING)
    if state_of(checklist, UNNAMED).is_positive:
        return tr("The film looks abnormal to the model, which cannot name a finding.")
    if all_clear == State.UNCERTAIN:
        return tr("The model did not clear this film, so an all-clear is yours to give.")
    if all_clear == State.PRESENT:
        return tr("No acute finding.")
    return "" if positives(checklist) else tr("No finding is set.")
