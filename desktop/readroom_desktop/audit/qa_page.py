"""The lab's figures for whatever the worklist lists. Clicking a chart narrows the list."""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea, QWidget

from readroom.echo.facts import read_conditions
from readroom.echo.summary import QASummary
from readroom.errors import InputError, explain
from readroom.workspace.quarter import OverReads, sample_of
from readroom.workspace.worklist import Query
from readroom_desktop import dialogs, theme
from readroom_desktop.audit.bar_charts import Bars, Distribution, Faults, agreement_bars, late_bars, timeliness_bars
from readroom_desktop.audit.case_review import SampleForm
from readroom_desktop.audit.chart import Chart
from readroom_desktop.audit.guidelines_button import GuidelinesButton
from readroom_desktop.audit.qa_export import QAExport
from readroom_desktop.audit.qa_figures import Figures, Tiles, read_figures
from readroom_desktop.audit.reader_chart import ReaderTrends
from readroom_desktop.audit.wording import NOT_COMPLIANCE
from readroom_desktop.session.session import Phase, Session
from readroom_desktop.session.worker import Task
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, button, column, label, panel, quiet_button, row, show_if_any
from readroom_desktop.worklist.filters import describe_query
from readroom_desktop.worklist.panel import Worklist

REST_PER_READING = 5
_ORDERS = {"name": tr("By name"), "score": tr("Lowest first")}
_TREND_KEY = tr("Amber is under the mean, and blue over it. Reports are in brackets.")


class QAPage(QWidget):
    def __init__(self, session: Session, worklist: Worklist) -> None:
        super().__init__()
        self._session, self._worklist = session, worklist
        self.summary: QASummary | None = None
        self._is_stale, self._is_reading, self._query = True, False, Query()
        self._shown_meaning, self._over_reads = "", OverReads()
        self._late_keys: tuple[int, ...] = ()
        self._resting = QTimer(self, singleShot=True)
        self._resting.timeout.connect(self._read)
        self.scope, self.notice, self.tiles = ElidedLabel("muted"), label(role="notice", wrap=True), Tiles()
        self.clear = quiet_button(tr("Clear the filters"), worklist.clear_filters)
        self.guidelines, self.exporter = GuidelinesButton(session), QAExport(self, session, worklist)
        self.export = button(tr("Export a quarter…"), self.exporter.ask, "primary")
        self.meaning = QLineEdit(placeholderText=tr("Find by meaning, such as EF < 35, severe aortic stenosis"))
        self.meaning.setAccessibleName(tr("Find by meaning"))
        self.meaning.returnPressed.connect(self._find_meaning)
        self.sample = button(tr("Draw a sample…"), self._draw_sample)
        self.distribution, self.readers = Distribution(), ReaderTrends()
        self.timeliness = Bars(tr("Signed in time"), tr("No report has both a study date and a signing date."))
        self.late = Bars(tr("Late reports"), tr("None"), theme.CAUTION_FILL)
        self.all_late = quiet_button("", lambda: self._filter({"keys": self._late_keys}))
        self.agreement = Bars(tr("Agreement with over-reads"), tr("To record an over-read, open a report and Compare."))
        self.errors = Faults(tr("Commonest errors"), theme.ALERT_FILL)
        self.omissions = Faults(tr("Commonest omissions"), theme.SELECTED)
        self.critical = Faults(tr("Critical findings"), theme.CAUTION_FILL)
        self.order, self._trend_key = dialogs.choice(_ORDERS), label(role="muted", wrap=True)
        self.order.setAccessibleName(tr("Order of the readers"))
        self.order.activated.connect(self._show_readers)
        self._build()
        for news in (worklist.listed, session.events.saved):
            news.connect(self._note_change)

    def showEvent(self, event: QShowEvent) -> None:
        self._read()

    def _build(self) -> None:
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        bars = column(*map(self._card, (self.distribution, self.errors, self.omissions, self.critical)), None)
        people = column(
            self._card(self.readers, self.order, self._trend_key),
            self._card(self.agreement),
            self._card(self.timeliness),
            self._card(self.late, self.all_late),
            None,
        )
        charts = row(bars, people)
        charts.setStretch(0, 9)
        charts.setStretch(1, 11)
        self._figures = panel(column(self.tiles, charts))
        content = column(self._figures, label(NOT_COMPLIANCE, "muted", wrap=True), None)
        content.setContentsMargins(12, 0, 12, 8)
        self._scroll.setWidget(panel(content))
        top = row(label(tr("Echo QA"), "title"), self.scope, self.clear, self.guidelines, self.export)
        top.setStretch(1, 1)
        heading = column(top, row(self.meaning, self.sample), self.notice, spacing=4)
        heading.setContentsMargins(12, 6, 12, 6)
        layout = column(heading, self._scroll, spacing=0)
        layout.setStretchFactor(self._scroll, 1)
        self.setLayout(layout)
        for part in (self._figures, self.clear):
            part.hide()
        self.notice.setText(tr("Counting…"))

    def _card(self, chart: Chart, control: QWidget | None = None, note: QWidget | None = None) -> QFrame:
        chart.picked.connect(self._filter)
        chart.pointed.connect(partial(self._scroll_to, chart))
        card, title = QFrame(), label(chart.accessibleName(), "section")
        card.setProperty("role", "card")
        heading = row(title, None, control) if control else row(title)
        card.setLayout(column(heading, *filter(None, [note]), chart, margin=10, spacing=4))
        return card

    def _scroll_to(self, chart: Chart, x: int, y: int) -> None:
        if content := self._scroll.widget():
            self._scroll.ensureVisible(*chart.mapTo(content, QPoint(x, y)).toTuple())

    def _filter(self, filters: Mapping[str, Any]) -> None:
        """Picking the same again takes the filter off."""
        query = self._worklist.query
        if replace(query, **filters) == query:
            filters = {name: getattr(Query, name) for name in filters}
        self._worklist.set_query(replace(query, **filters))

    def _find_meaning(self) -> None:
        try:
            read_conditions(self.meaning.text())
        except InputError as error:
            show_if_any(self.notice, tr(error.message))
        else:
            self._worklist.set_query(replace(self._worklist.query, where=self.meaning.text().strip()))

    def _draw_sample(self) -> None:
        query = replace(self._worklist.query, keys=())
        if (form := SampleForm(self, describe_query(query))).ask():
            draw = partial(sample_of, self._session.workspace, query, form.count.value(), form.per.currentData())
            self._session.read(draw, lambda keys: self._worklist.set_query(replace(query, keys=tuple(keys))))

    def _note_change(self, *_: object) -> None:
        self._is_stale = True
        self._read()

    def _read(self) -> None:
        """One reading at a time, and not on the thread that saves, since 100,000 reports take a moment."""
        # The runner is finishing while the workspace is restored or closed, when no other thread may use it.
        if not (self._is_stale and self.isVisible()) or self._is_reading or self._session.phase != Phase.OPEN:
            return
        query, began = self._worklist.query, time.monotonic()
        if self._resting.isActive() and query == self._query:
            return
        self._query, self._is_stale, self._is_reading = query, False, True

        def ended(outcome: Figures | Exception) -> None:
            self._is_reading = False
            if isinstance(outcome, Figures) and outcome.progress.waiting:  # The models need the time more.
                self._resting.start(round(1000 * REST_PER_READING * (time.monotonic() - began)))
            if query == self._worklist.query:
                self._show(query, outcome)
            self._read()

        read = partial(read_figures, self._session.workspace, query, self._over_reads)
        self._session.run_task(Task(lambda _: read(), ended, ended))

    def _show(self, query: Query, figures: Figures | Exception) -> None:
        filters = describe_query(query)
        self.scope.setText(filters or tr("Every echo report. Click a bar or a figure to filter the list."))
        self.clear.setVisible(bool(filters))
        if query.where != self._shown_meaning:
            self.meaning.setText(query.where)
        self._shown_meaning = query.where
        self.summary = summary = None if isinstance(figures, Exception) else figures.summary
        self._figures.setVisible(bool(summary and summary.reports))
        for action in (self.export, self.sample):
            action.setEnabled(bool(summary and summary.reports))
        if isinstance(figures, Exception):
            show_if_any(self.notice, tr(explain(figures)))
            return
        show_if_any(self.notice, figures.notice)
        summary = figures.summary
        self.tiles.show_figures(figures)
        self.distribution.show_counts(summary.distribution)
        gaps, untold = (
            [one for one in summary.faults if one.rule.startswith(name)] for name in ("missing.", "critical")
        )
        self.errors.show_counts([fault for fault in summary.faults if fault not in gaps + untold], summary.reports)
        self.omissions.show_counts(gaps, summary.reports)
        self.critical.show_counts([*untold, *summary.critical], summary.reports, None)
        self.timeliness.show_bars(timeliness_bars(summary))
        self.agreement.show_bars(agreement_bars(figures.agreement))
        self.late.show_bars(late_bars(figures.late))
        self._late_keys = tuple(row.key for _, row in figures.late)
        self.all_late.setText(tr("List all {count:,}").format(count=len(figures.late)))
        self.all_late.setVisible(bool(figures.late))
        self._show_readers()

    def _show_readers(self) -> None:
        if self.summary:
            left_out = self.readers.show_summary(self.summary, self.order.currentData() == "score")
            more = tr("Readers left out, with the fewest reports: {count:,}.").format(count=left_out)
            unnamed = tr("To see each reader, import a table with a column of readers.")
            key = _TREND_KEY if any(self.summary.readers) else unnamed
            self._trend_key.setText(f"{key}\n{more}" if left_out else key)
