"""An echo report's score against the reference that the user chooses."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFrame, QPlainTextEdit, QSizePolicy

from readroom.api import Job
from readroom_desktop.entry import Entry
from readroom_desktop.widgets import button, column, label, row
from readroom_desktop.workbench import Workbench


class ScorePanel(QFrame):
    def __init__(self, workbench: Workbench, choose_file: Callable[[], list[Path]]) -> None:
        super().__init__()
        self._workbench, self._choose_file = workbench, choose_file
        self._options: list[Entry | None] = []
        self.setProperty("role", "card")
        self.reference = QComboBox(minimumContentsLength=12)
        self.reference.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.reference.setAccessibleName("Reference report")
        self.reference.activated.connect(lambda index: workbench.set_reference(self._options[index]))
        self.score = label(role="title")
        self._radgraph = label(role="muted", wrap=True)
        self.differences = QPlainTextEdit(readOnly=True)
        self.differences.setAccessibleName("Differences")
        self.differences.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.differences.setMinimumHeight(self.fontMetrics().lineSpacing() * 2)
        choice = row(label("Reference", "section"), self.reference, button("Open…", self._open_reference))
        choice.setStretchFactor(self.reference, 1)
        layout = column(choice, self.score, self._radgraph, self.differences, margin=12, spacing=6)
        layout.setStretchFactor(self.differences, 1)
        self.setLayout(layout)

    def show_entry(self, entry: Entry) -> None:
        self._options = [
            None,
            *(other for other in self._workbench.entries if other.job == Job.AUDIT and other is not entry),
        ]
        if entry.reference not in self._options:
            self._options.append(entry.reference)
        self.reference.clear()
        self.reference.addItems([option.title if option else "None" for option in self._options])
        self.reference.setCurrentIndex(self._options.index(entry.reference))
        comparison = entry.comparison
        self.setSizePolicy(
            QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred if comparison else QSizePolicy.Policy.Maximum
        )
        self.score.setVisible(comparison is not None)
        self.differences.setVisible(comparison is not None)
        if comparison is None:
            self._radgraph.setText("Choose a reference report to score this one against.")
            return
        self.score.setText(f"EchoGraph F1  {comparison.echograph_f1:.2f}")
        forms = ", ".join(f"{value:.2f} {form}" for form, value in comparison.radgraph_f1.items())
        self._radgraph.setText(f"RadGraph F1: {forms}")
        lines = [f"Only here:  {statement}" for statement in comparison.only_in_candidate]
        lines += [f"Only in the reference:  {statement}" for statement in comparison.only_in_reference]
        self.differences.setPlainText("\n".join(lines) or "No statement differs.")

    def _open_reference(self) -> None:
        workbench, entry = self._workbench, self._workbench.current

        def use(opened: list[Entry]) -> None:
            if opened[0].job != Job.AUDIT:
                workbench.complained.emit(getattr(opened[0].source, "error", "That file is not an echo report."))
            elif workbench.current is entry:
                workbench.set_reference(opened[0])

        if paths := self._choose_file():
            workbench.open(paths[:1], use)
