"""The worklist: search, filters and order over the table."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QWidget

from readroom.job import Job, Progress
from readroom.workspace.records import REVIEWED, Row, Status
from readroom.workspace.worklist import Keys, Query
from readroom_desktop import clipboard
from readroom_desktop.job_table import JOBS, foreign_columns
from readroom_desktop.session.session import Session
from readroom_desktop.session.worker import Task, nothing
from readroom_desktop.throttle import Throttle
from readroom_desktop.translation import tr
from readroom_desktop.widgets import ElidedLabel, column, quiet_button, row
from readroom_desktop.worklist.columns import COLUMNS
from readroom_desktop.worklist.filters import FIELDS, Filters
from readroom_desktop.worklist.model import RowModel
from readroom_desktop.worklist.table import Table

TYPING_MS = 150
CATCH_UP_MS = 2000
ROWS_PER_COPY = 200
_NEVER_PASSED = ("STAT", "HIGH")
_ORDERS = {
    ("urgency", False): tr("Most urgent first"),
    ("key", False): tr("In the order added"),
    ("key", True): tr("Last added first"),
    ("title", False): tr("By name"),
    ("date", True): tr("Latest study first"),
    ("quality", False): tr("Lowest score first"),
    ("open_count", True): tr("Most to check first"),
    ("confidence", False): tr("Least confident first"),
    ("changed", True): tr("Last changed first"),
}


class Worklist(QWidget):
    """Keeps the table in step with the query, the workspace and the item on the page."""

    listed = Signal()
    """The list has been read again, for the same `query` or another."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.query, self.total, self._session = Query(), 0, session
        self.jobs: list[Job] = []
        """Those that the workspace holds items of."""
        self._finding: Task | None = None
        self._last_place, self._is_held = 0, False
        self._current: Row | None = None
        self._passed: set[int] = set()
        """The studies that the user has left for an unsigned one further down. Looking back passes none over."""
        self.rows = RowModel(session)
        self.table, self.filters, self.count = Table(self.rows), Filters(), ElidedLabel("muted")
        self.search = QLineEdit(placeholderText=tr("Search (Ctrl+F)"), clearButtonEnabled=True)
        self.search.setAcceptDrops(False)
        self.search.setAccessibleName(tr("Search"))
        self.filter_switch = quiet_button("", lambda: self.filters.setVisible(self.filters.isHidden()))
        self.sort = quiet_button(tr("Sort"), self._offer_orders)
        self.clear = quiet_button(tr("Clear"), self.clear_filters)
        self._typing = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._catching_up = Throttle(self, CATCH_UP_MS, self._catch_up)
        self._counting = Throttle(
            self, CATCH_UP_MS, partial(session.read, session.workspace.worklist.count, self._counted)
        )
        controls = row(self.count, self.clear, self.filter_switch, self.sort, spacing=4)
        controls.setStretch(0, 1)
        self.setLayout(column(column(self.search, controls, self.filters, margin=6, spacing=4), self.table, spacing=0))
        self.setMinimumWidth(200)
        self.filters.hide()
        self._connect()

    @property
    def has_keys(self) -> bool:
        return self.isAncestorOf(self.window().focusWidget() or self.window())

    @property
    def is_filtered(self) -> bool:
        return not self.clear.isHidden()

    def set_wide(self, is_wide: bool) -> None:
        for part in (self.table, self.filters):
            part.set_wide(is_wide)
        self.filters.setVisible(is_wide)
        self.filter_switch.setHidden(is_wide)
        self.table.scrollTo(self.table.currentIndex(), Table.ScrollHint.PositionAtCenter)

    def set_query(self, query: Query) -> None:
        self.query = query
        if self.search.text() != query.search and not self._typing.isActive():
            self.search.setText(query.search)
        self._fit_to_jobs()
        place = next((at for at, one in enumerate(COLUMNS) if one.order == query.order), -1)
        self.table.horizontalHeader().setSortIndicator(place, Qt.SortOrder(query.descending))
        self.table.figure = COLUMNS[place] if place >= 0 and COLUMNS[place].is_number else None
        used = sum(bool(getattr(query, name)) for name in FIELDS)
        self.filter_switch.setText(tr("Filter ({count})").format(count=used) if used else tr("Filter"))
        self.clear.setVisible(bool(used or query.search))
        self._find(from_top=True)

    def clear_filters(self) -> None:
        self._typing.stop()
        self.set_query(Query(order=self.query.order, descending=self.query.descending))
        # Once the whole list is back, the item on the page comes into sight.
        self._session.read(nothing, lambda _: self.table.scrollTo(self.table.currentIndex()))

    def refresh(self, is_asked_for: bool = True) -> None:
        """Read the list again. Unless that was asked for, no row moves while the pointer is over the table."""
        self._find(may_move=is_asked_for)
        self.rows.reread()
        self.read_filters()

    def read_filters(self) -> None:
        """Find which jobs the workspace holds, and what each filter can be set to."""
        self._session.read(self._session.workspace.worklist.filter_values, self._show_values)

    def forget(self) -> None:
        """The search may be the name of a patient who has been deleted."""
        self.rows.forget()
        if self.query.search:
            self.set_query(replace(self.query, search=""))
        self.refresh()

    def step(self, by: int) -> None:
        """An item that has just left the list, as on being reviewed, is followed by the one that took its place."""
        place = self.rows.place_of(self._session.wanted)
        place = self._last_place - (by < 0) if place is None else place + by
        if 0 <= place < len(self.rows.keys):
            self._session.select(int(self.rows.keys[place]))

    def open_next_unsigned(self, after: Row, then: Callable[[bool], object]) -> None:
        """Open the next listed item of the same job that is not signed. By urgency, that is the most urgent."""
        self._session.select_found(self._next_unsigned(after), then)

    def target_keys(self) -> list[int]:
        """What a command acts on: the selection, unless a page is beside it whose item is not in it."""
        selected, shown = self.table.selected_keys(), self._session.current
        return selected.tolist() if shown is None or self.table.is_wide or shown.key in selected else [shown.key]

    def _connect(self) -> None:
        session, table = self._session, self.table
        self.search.textEdited.connect(lambda _: self._typing.start())
        self.search.returnPressed.connect(self._enter_results)
        self._typing.timeout.connect(self._search)
        self.filters.changed.connect(self.set_query)
        table.horizontalHeader().sectionClicked.connect(self._sort_by)
        table.chosen.connect(session.select)
        table.copy_wanted.connect(self._copy)
        session.events.selected.connect(self._follow)
        session.events.changed.connect(self._note_current)
        session.events.list_changed.connect(self._catch_up)
        table.pointer_left.connect(lambda: self._catch_up() if self._is_held else None)
        session.events.showing_import.connect(self.clear_filters)
        # The user's own changes update their row and leave it where it is.
        session.events.saved.connect(lambda key: self.rows.reread([key]))
        session.events.results_saved.connect(self.rows.reread)
        session.events.results_saved.connect(self._catching_up.request)
        session.events.progressed.connect(self._counting.request)

    def _next_unsigned(self, after: Row) -> Callable[[], list[Row]]:
        """Return a search for another thread. Items that the user has passed over come last, and priors never."""
        worklist, query = self._session.workspace.worklist, self.query
        statuses = tuple(status for status in query.statuses or Status if status not in REVIEWED)
        is_by_urgency = query.order == "urgency" and after.job and query.order in JOBS[after.job].columns
        above = self.rows.keys[: self.rows.place_of(after.key) or self._last_place]
        passed = np.array([*self._passed], np.int64) if is_by_urgency else above

        def find() -> list[Row]:
            unsigned = replace(query, job=after.job, statuses=statuses, without_priors=True)
            keys = worklist.find(unsigned) if statuses else passed[:0]
            keys = keys[keys != after.key]
            return worklist.rows([*keys[~np.isin(keys, passed)][:1], *keys[:1]])

        return find

    def _note_current(self) -> None:
        opened, before = self._session.current, self._current
        self._current = opened.row if opened else None
        if not opened or (before and before.key == opened.key):
            return
        self._passed.discard(opened.key)
        if opened.row.job == Job.DRAFT and not opened.item.is_locked:
            left, now = self.rows.place_of(before.key) if before else None, self.rows.place_of(opened.key)
            is_onward = left is not None and now is not None and left < now and not opened.successors.later_day
            if before and is_onward and before.priority not in _NEVER_PASSED:
                self._passed.add(before.key)
            self._session.expect_next(self._next_unsigned(opened.row))

    def _show_values(self, values: dict[str, list[str]]) -> None:
        before, self.jobs = self.jobs, list(map(Job, values["job"]))
        self.filters.show_values(values)
        self._fit_to_jobs()
        if self.jobs != before:
            self.listed.emit()
        # Once, when the first study comes. After that the order is the user's.
        if "urgency" not in self.table.foreign and not self._session.setting("has_sorted_by_urgency"):
            self._session.set_setting("has_sorted_by_urgency", True)
            if self.query.order == Query.order:
                self.set_query(replace(self.query, order="urgency", descending=False))

    def _fit_to_jobs(self) -> None:
        foreign = foreign_columns([self.query.job] if self.query.job else self.jobs)
        if foreign != self.table.foreign:
            self.table.foreign = foreign
            self.table.set_wide(self.table.is_wide)
        self.filters.foreign = foreign - {"job"}
        self.filters.show_query(self.query)

    def _counted(self, total: int) -> None:
        """Of the work on files, only an import changes the list."""
        if total != self.total:
            self._catch_up()

    def _catch_up(self) -> None:
        self.refresh(is_asked_for=False)

    def _find(self, from_top: bool = False, may_move: bool = True) -> None:
        worklist, query = self._session.workspace.worklist, self.query

        def found(outcome: tuple[Keys, int]) -> None:
            keys, self.total = outcome
            self._is_held = not may_move and self.table.underMouse()
            keys = keys if may_move else self._steadied(keys)
            self.table.show_keys(keys, self._session.wanted)
            if from_top:
                self._last_place = 0
                self.table.scrollToTop()
            shown = tr("{total:,} in all") if len(keys) == self.total else tr("{count:,} of {total:,}")
            self.count.setText(shown.format(count=len(keys), total=self.total))
            self.listed.emit()

        if self._finding and from_top:
            self._finding.cancelled = True
        self._finding = self._session.read(lambda: (worklist.find(query), worklist.count()), found)

    def _steadied(self, keys: Keys) -> Keys:
        """No row moves under the pointer, and an item that was signed keeps its place while it is on the page."""
        shown, opened = self.rows.keys, self._session.current
        if self._is_held:
            return np.concatenate([shown, keys[~np.isin(keys, shown)]])
        if opened and opened.row.is_locked and (place := self.rows.place_of(opened.key)) is not None:
            others = keys[keys != opened.key]
            return np.insert(others, min(place, len(others)), opened.key)
        return keys

    def _follow(self) -> None:
        self.table.follow(self._session.wanted)
        self._last_place = max(self.table.currentIndex().row(), 0) if self._session.wanted else self._last_place

    def _enter_results(self) -> None:
        """Open the first match of what the box holds now, which the rows in sight may not show yet."""
        if self._typing.isActive():
            self._typing.stop()
            self._search()
        worklist, query = self._session.workspace.worklist, self.query
        self._session.select_found(
            lambda: worklist.rows(worklist.find(query)[:1]), lambda is_found: is_found and self.table.setFocus()
        )

    def _search(self) -> None:
        self.set_query(replace(self.query, search=self.search.text()))

    def _sort_by(self, place: int) -> None:
        order = COLUMNS[place].order
        descending = not self.query.descending if order == self.query.order else order == "triage_score"
        self.set_query(replace(self.query, order=order, descending=descending))

    def _offer_orders(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for (order, descending), title in _ORDERS.items():
            action = menu.addAction(
                title, partial(self.set_query, replace(self.query, order=order, descending=descending))
            )
            action.setVisible(order not in self.table.foreign)
            action.setCheckable(True)
            action.setChecked((order, descending) == (self.query.order, self.query.descending))
        menu.popup(self.sort.mapToGlobal(self.sort.rect().bottomLeft()))

    def _copy(self) -> None:
        keys, columns = self.table.selected_keys(), [one for one in COLUMNS if one.order not in self.table.foreign]

        def lines(progress: Progress) -> Iterator[list[str]]:
            yield [one.title for one in columns]
            for start in range(0, len(keys), ROWS_PER_COPY):
                progress(start / len(keys))
                rows = self._session.workspace.worklist.rows(keys[start : start + ROWS_PER_COPY])
                yield from ([one.text(row) for one in columns] for row in rows)

        def work(progress: Progress) -> str:
            return clipboard.for_spreadsheet(lines(progress))

        if len(keys):
            self._session.run_task(Task(work, clipboard.copy, self._session.report_failure, tr("Copying")))
