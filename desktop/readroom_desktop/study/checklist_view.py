"""Each observation's probability, with its state for the radiologist to set or confirm."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QProgressBar, QWidget

from readroom.api import FINDINGS, NO_FINDING, Checklist, Observation, State, display_name
from readroom_desktop import theme
from readroom_desktop.widgets import button, label

_STATE_TITLES = {
    State.PRESENT: "Present",
    State.UNCERTAIN: "Uncertain",
    State.ABSENT: "Absent",
    State.UNMENTIONED: "Not stated",
}
_STATE_COLOURS = {
    State.PRESENT: theme.ALERT,
    State.UNCERTAIN: theme.CAUTION,
    State.ABSENT: theme.TEXT,
    State.UNMENTIONED: theme.MUTED,
}


class ChecklistView(QWidget):
    state_chosen = Signal(str, str)

    def __init__(self) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 4, 0)
        grid.setVerticalSpacing(3)
        grid.setColumnStretch(1, 1)
        self.rows = {name: _Row(self, name) for name in (*FINDINGS, NO_FINDING)}
        for place, row in enumerate(self.rows.values()):
            for number, cell in enumerate((row.title, row.bar, row.percent, row.state, row.confirm)):
                grid.addWidget(cell, place, number)

    def show_checklist(self, checklist: Checklist) -> None:
        for name, row in self.rows.items():
            row.show(checklist[name])


class _Row:
    def __init__(self, view: ChecklistView, name: str) -> None:
        self._name = name
        self.title = label(display_name(name))
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMinimumWidth(24)
        self.percent = label(role="muted")
        self.percent.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.state = _StateBox()
        self.state.setProperty("role", "compact")
        self.state.setAccessibleName(display_name(name))
        for state, title in _STATE_TITLES.items():
            self.state.addItem(title, state.value)
        # It follows from the other rows.
        self.state.setEnabled(name != NO_FINDING)

        def choose() -> None:
            view.state_chosen.emit(name, self.state.currentData())

        self.state.activated.connect(choose)
        self.confirm = button("Confirm", choose, "compact")
        self.confirm.setStyleSheet(f"color: {theme.CAUTION};")
        policy = self.confirm.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.confirm.setSizePolicy(policy)

    def show(self, observation: Observation) -> None:
        state = observation.state
        colour = _STATE_COLOURS[State.UNMENTIONED if self._name == NO_FINDING else state]
        self.title.setStyleSheet(f"color: {colour};")
        self.bar.setValue(round(100 * observation.probability))
        self.bar.setStyleSheet(f"::chunk {{ background: {colour if state.is_positive else theme.MUTED}; }}")
        self.percent.setText(f"{observation.probability:.0%}" if observation.probability >= 0.005 else "<1%")
        self.state.setCurrentIndex(self.state.findData(state.value))
        self.confirm.setVisible(observation.needs_confirming and (self._name != NO_FINDING or state == State.PRESENT))


class _StateBox(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past the checklist must not change a finding."""
        event.ignore()
