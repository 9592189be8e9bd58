"""Changing the lab's limits, checklists, critical findings, deadlines and labels in the window."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from math import inf
from typing import Any

import msgspec
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QHeaderView,
    QLineEdit,
    QSpinBox,
    QTableWidget,
    QTableWidgetItem,
    QTabWidget,
    QWidget,
)

from readroom.echo.guidelines import CHECKLISTS, Changes, Guidelines
from readroom.echo.limits import LEVELS, Range
from readroom.echo.vocabulary import QUANTITIES, heading_of
from readroom.errors import InputError, ReadroomError
from readroom_desktop import dialogs
from readroom_desktop.audit.wording import GRADES
from readroom_desktop.forms.unfinished import KeptForm
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import label, panel, show_if_any

_SEXES = {"": "", "male": tr("Men"), "female": tr("Women")}
_BANDS = (tr("Normal"), tr("Mild"), tr("Moderate"), tr("Severe"), tr("Abnormal"))
_CHECKLISTS = ("TTE", "TEE", tr("Stress"), tr("Limited"), tr("Paediatric"))
_NEVER = "never"
_NUMBER = r"-?\d*\.?\d+"
_BAND = re.compile(
    rf"(?P<low>{_NUMBER})(?:-|–|to)(?P<high>{_NUMBER})|(?:≥|>=)(?P<least>{_NUMBER})|(?:≤|<=)(?P<most>{_NUMBER})"
)
_DEADLINES = {
    "signed_within_hours": tr("Hours from the study to signing"),
    "outpatient_hours": tr("For an outpatient, hours from the end of the next business day"),
}
LAB_FILE = "echo-guidelines.toml"


def save_changes(parent: QWidget, session: Session, changes: Changes) -> bool:
    """Write the changes to the lab's file, and audit by it. The first change makes that file beside the workspace."""
    path, beside = session.workspace.rules.path, session.workspace.path.with_name(LAB_FILE)
    if not (chosen := path or (dialogs.choose_destination(parent, LAB_FILE) if beside.exists() else beside)):
        return False
    Guidelines.save_changes(chosen, changes, replace=path is None)
    session.set_guidelines(chosen)
    if not path:
        session.notify(tr("Your lab's limits and labels are kept in {path}.").format(path=chosen))
    return True


def _quantities() -> dict[str, str]:
    named = {name: f"{tr(one.title)} ({one.unit})".removesuffix(" ()") for name, one in QUANTITIES.items()}
    return dict(sorted(named.items(), key=lambda pair: pair[1].casefold())) | {"": tr("Nothing that the audit reports")}


class LabelForm(dialogs.Form):
    """Asks what a table's label means."""

    def __init__(self, parent: QWidget, words: str) -> None:
        super().__init__(parent, tr("Name a label"), tr("Save"))
        self.quantity = dialogs.choice(_quantities(), "")
        self.quantity.setAccessibleName(tr("Quantity"))
        question = tr("What does “{label}” measure? The answer applies to all your lab's reports.")
        self.lay_out(label(question.format(label=words), wrap=True), self.quantity)


class GuidelinesForm(KeptForm):
    """Only what is changed here is written, so everything else goes on following the defaults."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Limits and checklists"), tr("Save"))
        self._session, self._before = session, session.workspace.rules.guidelines
        limits, elements = self._before.limits, self._before.checklist.elements
        defaults = Guidelines.load().limits
        # A default line that the lab has dropped is shown unticked, so that it can be taken up again.
        self._scales = [
            (name, scale)
            for name in filter(None, _quantities())
            for scale in dict.fromkeys(limits[name].scales + defaults[name].scales)
        ]
        self.bands = _table(
            (tr("Quantity"), tr("Guideline"), tr("Sex"), *_BANDS),
            [
                [
                    _fixed(_quantities()[name]),
                    _tick(scale in limits[name].scales, scale.guideline),
                    _fixed(_SEXES[scale.sex]),
                ]
                + [QTableWidgetItem(_written(scale.bands.get(level))) for level in LEVELS]
                for name, scale in self._scales
            ],
        )
        self.checklists = _table(
            (tr("Element"), *_CHECKLISTS, tr("Points")),
            [
                [
                    _fixed(tr(self._before.checklist.title(name))),
                    *(_tick(exam in element.exams) for exam in CHECKLISTS),
                    _number(element.points),
                ]
                for name, element in elements.items()
            ],
        )
        grades = {name: title for name, title in GRADES.items() if name != "none"} | {_NEVER: tr("Never")}
        lowest = dict.fromkeys(Guidelines.load().critical.findings, _NEVER) | self._before.critical.findings
        self._critical = {name: dialogs.choice(grades, grade) for name, grade in lowest.items()}
        self._labels = {words: dialogs.choice(_quantities(), name) for words, name in self._before.labels.items()}
        critical = [(_fixed(tr(heading_of(name))), box) for name, box in self._critical.items()]
        labels = [(_fixed(words), box) for words, box in self._labels.items()]
        ranges = self._before.critical.values
        self._ranged = sorted(filter(None, _quantities()), key=lambda name: name not in ranges)
        self.critical_values = _table(
            (tr("Quantity"), tr("Critical range")),
            [(_fixed(_quantities()[name]), QTableWidgetItem(_written(ranges.get(name)))) for name in self._ranged],
        )
        self.tabs, self._fault = QTabWidget(), label(role="notice", wrap=True)
        self.tabs.addTab(self.bands, tr("Limits"))
        self.tabs.addTab(self.checklists, tr("Checklists"))
        self.tabs.addTab(_table((tr("Finding"), tr("Critical from")), critical), tr("Critical findings"))
        self.tabs.addTab(self.critical_values, tr("Critical values"))
        self.hours = {name: QSpinBox(maximum=100_000) for name in _DEADLINES}
        self.holidays = QLineEdit(", ".join(map(str, self._before.timeliness.holidays)), placeholderText="2026-12-25")
        deadlines = QFormLayout()
        for name, hours in self.hours.items():
            hours.setValue(round(getattr(self._before.timeliness, name)))
            deadlines.addRow(_DEADLINES[name], hours)
        deadlines.addRow(tr("Holidays"), self.holidays)
        self.tabs.addTab(panel(deadlines), tr("Timeliness"))
        deadlines.setContentsMargins(12, 12, 12, 12)
        self.tabs.addTab(_table((tr("Label"), tr("Quantity")), labels), tr("Labels"))
        advice = tr("A grade passes if any ticked line allows it. Write a band as 41-51, >=52 or <=40.")
        self._fault.hide()
        self.lay_out(self.tabs, on_bands := label(advice, "muted", wrap=True), self._fault)
        self.tabs.currentChanged.connect(lambda place: on_bands.setVisible(place == 0))
        self.resize(980, 620)
        named = {"bands": self.bands, "checklists": self.checklists, "holidays": self.holidays} | self.hours
        named |= {"critical values": self.critical_values}
        for name, field in (
            named | self._critical | {f"label {one}": box for one, box in self._labels.items()}
        ).items():
            field.setObjectName(name)
        self.keeping(session, "guidelines")

    def accept(self) -> None:
        try:
            changes = dict(self._changes())
            if not changes or save_changes(self, self._session, changes):
                super().accept()
        except ReadroomError as error:
            show_if_any(self._fault, tr(error.message))

    def _changes(self) -> Iterator[tuple[tuple[str, ...], Any]]:
        before = self._before
        kept: dict[str, list[dict[str, Any]]] = {name: [] for name, _ in self._scales}
        for row, (name, scale) in enumerate(self._scales):
            _, guideline, _, *cells = _cells(self.bands, row)
            bands = {level: _read(cell.text()) for level, cell in zip(LEVELS, cells, strict=True)}
            if guideline.checkState() == Qt.CheckState.Checked:
                # A flag must not cite a guideline for figures that are the lab's own.
                is_edited = any(ends != scale.bands.get(level) for level, ends in bands.items())
                own = {"guideline": tr("Our lab's limits"), "confirmed": True} if is_edited else {}
                kept[name].append(msgspec.structs.asdict(scale) | bands | own)
        for name, lines in kept.items():
            if lines != [msgspec.structs.asdict(scale) for scale in before.limits[name].scales]:
                yield (
                    ("quantities", name, "bands"),
                    [{key: one for key, one in line.items() if one not in (None, "")} for line in lines],
                )
        for row, (name, element) in enumerate(before.checklist.elements.items()):
            _, *ticks, points = _cells(self.checklists, row)
            exams = [
                exam for exam, tick in zip(CHECKLISTS, ticks, strict=True) if tick.checkState() == Qt.CheckState.Checked
            ]
            if set(exams) != set(element.exams):
                yield ("checklist", "elements", name, "exams"), exams
            if (number := points.data(Qt.ItemDataRole.EditRole)) != element.points:
                yield ("checklist", "elements", name, "points"), number
        for name, box in self._critical.items():
            if box.currentData() != before.critical.findings.get(name, _NEVER):
                yield ("critical", "findings", name), box.currentData() != _NEVER and box.currentData()
        for row, name in enumerate(self._ranged):
            if (ends := _read(_cells(self.critical_values, row)[1].text())) != before.critical.values.get(name):
                yield ("critical", "values", name), ends or False
        for words, box in self._labels.items():
            if box.currentData() != before.labels[words]:
                yield ("labels", words), box.currentData()
        for name, hours in self.hours.items():
            if hours.value() != round(getattr(before.timeliness, name)):
                yield ("timeliness", name), hours.value()
                yield ("timeliness", "guideline"), tr("Our lab's limits")
        if set(holidays := _days(self.holidays.text())) != set(before.timeliness.holidays):
            yield ("timeliness", "holidays"), holidays


def _table(headers: Sequence[str], rows: Sequence[Sequence[QTableWidgetItem | QWidget]]) -> QTableWidget:
    table = QTableWidget(len(rows), len(headers))
    table.setHorizontalHeaderLabels(headers)
    table.setTabKeyNavigation(False)
    table.verticalHeader().hide()
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            if isinstance(cell, QWidget):
                table.setCellWidget(row, column, cell)
            else:
                table.setItem(row, column, cell)
    table.resizeColumnsToContents()
    table.horizontalHeader().setSectionResizeMode(
        0 if len(headers) != len(_BANDS) + 3 else 1, QHeaderView.ResizeMode.Stretch
    )
    return table


def _cells(table: QTableWidget, row: int) -> list[QTableWidgetItem]:
    return [cell for column in range(table.columnCount()) if (cell := table.item(row, column))]


def _fixed(text: str) -> QTableWidgetItem:
    item = QTableWidgetItem(text)
    item.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
    return item


def _tick(is_on: bool, text: str = "") -> QTableWidgetItem:
    item = _fixed(text)
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsUserCheckable)
    item.setCheckState(Qt.CheckState.Checked if is_on else Qt.CheckState.Unchecked)
    return item


def _number(value: int) -> QTableWidgetItem:
    item = QTableWidgetItem()
    item.setData(Qt.ItemDataRole.EditRole, value)
    return item


def _written(band: Range | None) -> str:
    if not band:
        return ""
    low, high = band
    return f"≥ {low:g}" if high == inf else f"≤ {high:g}" if low == -inf else f"{low:g} – {high:g}"


def _read(text: str) -> Range | None:
    if not text.strip():
        return None
    if not (found := _BAND.fullmatch("".join(text.split()))):
        raise InputError("{text} is not a band. Write it as 41-51, >=52 or <=40.", code="invalid_option", text=text)
    return float(found["low"] or found["least"] or -inf), float(found["high"] or found["most"] or inf)


def _days(text: str) -> list[date]:
    try:
        return [date.fromisoformat(day) for day in text.replace(",", " ").split()]
    except ValueError:
        raise InputError("Write the holidays as 2026-12-25, 2027-01-01.", code="invalid_option") from None
