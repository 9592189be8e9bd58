"""The controls that make a `Query`."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QDate, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QComboBox, QDateEdit, QGridLayout, QSizePolicy, QWidget

from readroom.echo.facts import read_conditions
from readroom.job import Job
from readroom.workspace.records import REVIEWED, Status
from readroom.workspace.worklist import Query
from readroom_desktop.audit.wording import ANY_OF_A_KIND, SCORE_BANDS, band_name, rule_name
from readroom_desktop.translation import tr
from readroom_desktop.wording import JOB_SUBJECTS, STATUS_TITLES, dotted, finding_title

_ANY = {
    "job": tr("Any kind"),
    "statuses": tr("Any status"),
    "finding": tr("Any finding"),
    "reader": tr("Any reader"),
    "sonographer": tr("Any sonographer"),
    "exam_type": tr("Any exam"),
    "rule": tr("Any rule"),
    "scores": tr("Any score"),
    "quarter": tr("Any quarter"),
}
_STATUSES: dict[object, str] = {
    tuple(status for status in Status if status not in REVIEWED): tr("Not reviewed"),
    REVIEWED: tr("Reviewed or amended"),
    **{(status,): title for status, title in STATUS_TITLES.items() if status != Status.REVIEWED},
}
_ISO = "yyyy-MM-dd"
_NO_DATE = QDate(1900, 1, 1)
FIELDS = (*_ANY, "since", "until", "where", "keys")


def describe_query(query: Query) -> str:
    """Empty if it does not filter."""
    parts = (
        query.search.strip() and f"“{query.search.strip()}”",
        query.job and JOB_SUBJECTS[query.job],
        query.statuses and _STATUSES.get(query.statuses, ", ".join(STATUS_TITLES[one] for one in query.statuses)),
        query.finding and finding_title(query.finding),
        *(query.reader, query.sonographer, query.exam_type),
        *(tr(condition.title) for condition in read_conditions(query.where)),
        query.keys and tr("Chosen reports: {count:,}").format(count=len(query.keys)),
        query.rule and rule_name(query.rule),
        query.scores and band_name(query.scores),
        query.quarter,
        query.since and tr("From {date}").format(date=query.since),
        query.until and tr("To {date}").format(date=query.until),
    )
    return dotted(*parts)


class Filters(QWidget):
    """A box for each filter that the listed jobs have values for."""

    changed = Signal(Query)

    def __init__(self) -> None:
        super().__init__()
        self._query = Query()
        self._options: dict[str, dict[object, str]] = {"statuses": _STATUSES}
        self.foreign: set[str] = set()
        """The filters that the listed jobs have no use for."""
        self._values: dict[str, list[object]] = {}
        self.boxes = {name: self._box(name, title) for name, title in _ANY.items()}
        self.dates = {
            "since": self._date("since", tr("From any date")),
            "until": self._date("until", tr("To any date")),
        }
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self.set_wide(False)
        self.show_query(self._query)

    def set_wide(self, is_wide: bool) -> None:
        controls = [*self.boxes.values(), *self.dates.values()]
        across = len(controls) if is_wide else 1
        for place, control in enumerate(controls):
            self._grid.removeWidget(control)
            self._grid.addWidget(control, place // across, place % across)

    def show_values(self, values: Mapping[str, list[str]]) -> None:
        for name, found in values.items():
            self._options[name] = {value: value for value in found}
        self._options["job"] = {Job(job): JOB_SUBJECTS[Job(job)] for job in values["job"] if len(values["job"]) > 1}
        self._options["finding"] = {name: finding_title(name) for name in sorted(values["finding"], key=finding_title)}
        if rules := values["rule"]:
            self._options["rule"] = {rule: rule_name(rule) for rule in (*ANY_OF_A_KIND, *sorted(rules, key=rule_name))}
        self._options["scores"] = {band: band_name(band) for band in SCORE_BANDS if values["exam_type"]}
        self.show_query(self._query)

    def show_query(self, query: Query) -> None:
        self._query = query
        for name, box in self.boxes.items():
            chosen = getattr(query, name)
            options = {getattr(Query, name): _ANY[name]} | self._options.get(name, {})
            if chosen not in options:
                options[chosen] = describe_query(replace(Query(), **{name: chosen}))
            if list(options) != self._values.get(name) and not box.view().isVisible():
                self._values[name] = list(options)
                box.clear()
                box.addItems(list(options.values()))
                box.view().setMinimumWidth(min(box.view().sizeHintForColumn(0) + 30, 600))
            with suppress(ValueError):
                box.setCurrentIndex(self._values[name].index(chosen))
            box.setVisible(bool(chosen) or (len(options) > 1 and name not in self.foreign))
        for name, edit in self.dates.items():
            edit.blockSignals(True)
            edit.setDate(QDate.fromString(getattr(query, name), _ISO) if getattr(query, name) else _NO_DATE)
            edit.blockSignals(False)

    def _box(self, name: str, title: str) -> QComboBox:
        box = QComboBox(minimumContentsLength=6, maxVisibleItems=20)
        box.setAccessibleName(title)
        box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        box.setProperty("role", "compact")
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.activated.connect(lambda place: self._set(name, self._values[name][place]))
        return box

    def _date(self, name: str, blank: str) -> QDateEdit:
        edit = _DateEdit()
        edit.setCalendarPopup(True)
        edit.setKeyboardTracking(False)
        edit.setMinimumDate(_NO_DATE)
        edit.setDisplayFormat(_ISO)
        edit.setSpecialValueText(blank)
        edit.setAccessibleName(blank)
        edit.dateChanged.connect(lambda day: self._set(name, "" if day == _NO_DATE else day.toString(_ISO)))
        return edit

    def _set(self, name: str, value: object) -> None:
        self.changed.emit(replace(self._query, **{name: value}))  # type: ignore[arg-type]


class _DateEdit(QDateEdit):
    def mousePressEvent(self, event: QMouseEvent) -> None:
        """With no date, the calendar opens on this month. It is slow to build, so it is left alone until now."""
        super().mousePressEvent(event)
        if self.date() == _NO_DATE:
            self.calendarWidget().showToday()
