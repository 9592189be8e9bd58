"""Reviewing cases: drawing the sample, recording what the reviewer found, and one patient's values over time."""

from collections.abc import Mapping
from datetime import date
from functools import partial
from math import inf

from PySide6.QtCore import QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from readroom.echo.case_review import QUESTIONS, SAMPLED_BY, answers_in
from readroom.echo.vocabulary import QUANTITIES, heading_of
from readroom.workspace.quarter import values_over_time
from readroom.workspace.records import Item, Row
from readroom_desktop import dialogs, theme
from readroom_desktop.audit.chart import MIDDLE, Chart, Part, write
from readroom_desktop.audit.details_form import DetailsForm
from readroom_desktop.forms.unfinished import CASE_REVIEW, DETAILS, KeptForm
from readroom_desktop.session.session import Session
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, column, label, plain_tip, quiet_button, row

Series = list[tuple[str, float]]
LABEL_WIDTH = 84


def reviewer_name(parent: QWidget, session: Session) -> str:
    """Return the name that decisions are recorded under. The first time it asks, and is empty if the user cancels."""
    if not (name := str(session.setting("reviewer", ""))) and (name := dialogs.ask_name(parent)):
        session.set_setting("reviewer", name)
    return name


class SampleForm(dialogs.Form):
    def __init__(self, parent: QWidget, filters: str) -> None:
        super().__init__(parent, tr("Draw a sample"), tr("Draw"))
        self.count = QSpinBox(minimum=1, maximum=100, value=2)
        self.count.setAccessibleName(tr("Reports"))
        self.per = dialogs.choice({name: tr(title) for name, title in SAMPLED_BY.items()})
        self.per.setAccessibleName(tr("For each"))
        scope = tr("From: {filters}").format(filters=filters or tr("Every echo report, of all dates"))
        note = tr(
            "It covers as many exam types, readers and sonographers as it can. Drawing again gives the same reports."
        )
        self.lay_out(
            label(scope, wrap=True),
            row(label(self.count.accessibleName()), self.count, label(self.per.accessibleName()), self.per, None),
            label(note, "muted", True),
        )
        self.setMinimumWidth(440)


class CaseReviewForm(KeptForm):
    """A signed report's review can be read, and not changed."""

    def __init__(self, parent: QWidget, item: Item) -> None:
        super().__init__(parent, tr("Case review"), tr("Save"))
        self._before, fields = answers_in(item.decisions), QFormLayout()
        self.fields: dict[str, QComboBox | QPlainTextEdit] = {}
        for name, question in QUESTIONS.items():
            answer = self._before.get(name, "")
            if name == "over_read" and not (item.row.reference or answer):
                continue
            if question.answers:
                titles = {"": tr("Not recorded")} | {value: tr(title) for value, title in question.answers.items()}
                field: QComboBox | QPlainTextEdit = dialogs.choice(titles, answer)
                field.setEnabled(not item.is_locked)
            else:
                field = QPlainTextEdit(answer, readOnly=item.is_locked, tabChangesFocus=True)
                field.setMaximumHeight(4 * self.fontMetrics().height())
            field.setAccessibleName(tr(question.title))
            field.setObjectName(name)
            fields.addRow(tr(question.title), field)
            self.fields[name] = field
        note = tr("Write each of your own flags on a line. Each counts as a fault of the reader's.")
        locked = tr("The report is signed. Reopen it to change its review.")
        self.lay_out(label(item.row.title, "title"), fields, label(locked if item.is_locked else note, "muted", True))
        self.go_ahead.setEnabled(not item.is_locked)
        self.setMinimumWidth(480)

    @property
    def changed(self) -> dict[str, str]:
        given = {
            name: field.currentData() if isinstance(field, QComboBox) else field.toPlainText().strip()
            for name, field in self.fields.items()
        }
        return {name: answer for name, answer in given.items() if answer != self._before.get(name, "")}


class ValueChart(Chart):
    """One quantity against the calendar."""

    def __init__(self) -> None:
        super().__init__(tr("Values over time"))
        self._series: Series = []

    def show_series(self, series: Series) -> None:
        self._series = series
        self.renew(13 * self.line_height)

    def lay_out(self) -> list[Part]:
        days, values = (
            [date.fromisoformat(day).toordinal() for day, _ in self._series],
            [one for _, one in self._series],
        )
        line, parts = self.line_height, []
        for place, (day, value) in enumerate(self._series):
            x = LABEL_WIDTH / 2 + (self.width() - LABEL_WIDTH) * _between(days[place], min(days), max(days))
            # The scale starts at zero, so that a small change looks small.
            y = 1.5 * line + (self.height() - 3 * line) * (1 - _between(value, min(0, *values), max(0, *values)))
            parts.append(Part(QRectF(x - 7, y - 7, 14, 14), f"{day}: {value:g}", {}))
        return parts

    def draw(self, painter: QPainter, sight: QRectF) -> None:
        points, line, free = [part.area.center() for part in self.parts], self.line_height, inf
        painter.fillRect(QRectF(0, self.height() - line, self.width(), 1), QColor(theme.BORDER))
        painter.setPen(QPen(QColor(theme.ACCENT), 1.5))
        painter.drawPolyline(points)
        for point, (day, value) in reversed([*zip(points, self._series, strict=True)]):
            painter.setPen(QPen(QColor(theme.ACCENT), 7, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoint(point)
            above = QRectF(point - QPointF(LABEL_WIDTH / 2, line + 3), point + QPointF(LABEL_WIDTH / 2, -3))
            write(painter, above, f"{value:g}", MIDDLE)
            if above.right() < free:  # Of two dates that would overlap, the earlier is left to its tip.
                write(painter, QRectF(above.left(), self.height() - line, LABEL_WIDTH, line), day, MIDDLE, theme.MUTED)
                free = above.left()


def _between(value: float, low: float, high: float) -> float:
    return (value - low) / (high - low) if high > low else 0.5


class ValuesForm(dialogs.Form):
    def __init__(self, parent: QWidget, patient: str, values: Mapping[str, Series]) -> None:
        super().__init__(parent, tr("Values over time"), tr("Close"))
        titles = {name: f"{tr(heading_of(name))} ({QUANTITIES[name].unit})".removesuffix(" ()") for name in values}
        self.quantity, self.chart = dialogs.choice(titles), ValueChart()

        def show() -> None:
            self.chart.show_series(values.get(self.quantity.currentData(), []))

        self.quantity.setAccessibleName(tr("Measurement"))
        self.quantity.currentIndexChanged.connect(show)
        note = tr("From the dated reports that have this patient's ID. A range is shown by its middle.")
        nothing = tr("This patient has no dated report with a measurement.")
        self.lay_out(
            label(patient, "title"), self.quantity, self.chart, label(note if values else nothing, "muted", True)
        )
        self.cancel.hide()
        self.setMinimumWidth(620)
        show()


class CaseButtons(QWidget):
    """They act on the report that is open."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.review = quiet_button(tr("Case review…"), self._review)
        self.values = quiet_button(tr("Values over time…"), self._show_values)
        self.details = quiet_button(tr("Details…"), self._correct)
        self.details.setToolTip(tr("Correct the patient, the dates or the reader"))
        self.earlier, self.own_flags = ElidedLabel("muted"), ElidedLabel("caution")
        self._compared: tuple[int, str, str] | None = None
        buttons = row(self.review, self.values, self.details, self.earlier)
        buttons.setStretchFactor(self.earlier, 1)
        self.setLayout(column(buttons, self.own_flags, spacing=4))
        self.setContentsMargins(0, 0, 0, 4)

    def show_answers(self, answers: Mapping[str, str]) -> None:
        self.review.setText("✓ " * bool(answers) + tr("Case review…"))
        own = "; ".join(filter(str.strip, answers.get("own_flags", "").splitlines()))
        self.own_flags.setText(tr("Reviewer's flags: {flags}").format(flags=own))
        self.own_flags.setToolTip(plain_tip(answers.get("own_flags", "")))
        self.own_flags.setVisible(bool(own))

    def show_earlier(self, report: Row | None) -> None:
        """Give the EF of the patient's study before this one, since a report that finds no change seldom quotes it."""
        wanted = (report.key, report.patient_id, report.date) if report else None
        if wanted == self._compared:
            return
        self._compared = wanted
        self.earlier.clear()
        self.earlier.setToolTip("")

        def show(values: Mapping[str, Series]) -> None:
            before = [one for one in values.get("lvef", ()) if report and one[0] < report.date[:10]]
            if before and wanted == self._compared:
                day = before[-1][0]
                given = ", ".join(f"{value:g}%" for when, value in before if when == day)
                self.earlier.setText(tr("EF was {values}").format(values=given))
                self.earlier.setToolTip(tr("In this patient's study of {day}").format(day=day))

        if report and report.patient_id and report.date:
            self._session.read(partial(values_over_time, self._session.workspace, report), show)

    def _ask(self, form: dialogs.Form) -> bool:
        """Open a form over this panel, so that the report can be read beside it."""
        form.adjustSize()
        form.move(self.mapToGlobal(QPoint(self.width() - form.width(), 0)))
        return form.ask()

    def _review(self) -> None:
        session = self._session
        if not (opened := session.current) or not (opened.item.is_locked or reviewer_name(self, session)):
            return
        form = CaseReviewForm(self, opened.item).keeping(session, CASE_REVIEW, opened.key)
        if self._ask(form) and form.changed and opened is session.current:
            session.change(session.workspace.items.assess, form.changed, session.setting("reviewer", ""))

    def _correct(self) -> None:
        session, opened = self._session, self._session.current

        def ask(names: dict[str, list[str]]) -> None:
            if not (opened and opened is session.current):
                return
            form = DetailsForm(self, opened.item, names).keeping(session, DETAILS, opened.key)
            if self._ask(form) and form.changed and opened is session.current:
                session.change(session.workspace.items.correct, form.changed, replaces_work=True)

        if not session.explain_lock():
            session.read(session.workspace.worklist.filter_values, ask)

    def _show_values(self) -> None:
        if opened := self._session.current:
            report = opened.item.row
            read = partial(values_over_time, self._session.workspace, report)
            self._session.read_when_saved(read, lambda values: ValuesForm(self, report.title, values).ask())
