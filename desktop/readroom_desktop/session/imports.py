"""Reading files into the workspace, on a thread of their own so that the open study need not wait."""

import time
from collections.abc import Callable
from functools import partial

from readroom.errors import Message, explain
from readroom.intake.text import plain_document
from readroom.job import Job
from readroom.workspace.errors import WorkspaceError
from readroom.workspace.importer import Imported, Request
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace
from readroom_desktop.session.events import Events
from readroom_desktop.session.open_items import OpenItems
from readroom_desktop.session.worker import Cancelled, Task, Worker, nothing
from readroom_desktop.session.write_queue import Write, WriteQueue

PASTED_NAME_LENGTH = 40
SECONDS_EXPECTED = 4.0
"""After this, a user who has an unsigned item on the page has gone back to reading it."""
Then = Callable[[Imported], object]


class Imports:
    """Starts imports, and shows what one brought unless the user has gone on working."""

    def __init__(
        self, workspace: Workspace, events: Events, files: Worker, items: OpenItems, writes: WriteQueue
    ) -> None:
        self.is_stopped = False
        """What is stopped, and not cancelled, goes on at the next start."""
        self._importer, self._worklist = workspace.importer, workspace.worklist
        self._events, self._files, self._items, self._writes = events, files, items, writes

    def start(self, request: Request, then: Then | None = None) -> None:
        """Shows the first input, unless `then` says what to do with them."""
        self._writes.put(
            Write(partial(self._importer.begin, request), partial(self._finish, then or self._first_shown_if_idle()))
        )

    def resume(self) -> None:
        def finish_all(unfinished: dict[int, Request]) -> None:
            for begun in unfinished:
                self._finish(nothing, begun)

        self._writes.put(Write(self._importer.unfinished, finish_all))

    def paste(self, text: str) -> None:
        name = " ".join(text[:1000].replace("/", " ").split())[:PASTED_NAME_LENGTH]
        add = partial(self._importer.paste, plain_document(name, text))
        self._writes.put(Write(add, partial(self._ended, self._first_shown_if_idle())))

    def _first_shown_if_idle(self) -> Then:
        user_actions, asked_at = self._items.user_actions, time.monotonic()

        def show(imported: Imported, first: int | None) -> None:
            # A user who has gone on working must not find their typing in another patient's report.
            opened, is_late = self._items.current, time.monotonic() - asked_at > SECONDS_EXPECTED
            is_unwanted = is_late or (first is None and len(imported.keys) > 1)
            is_reading = opened and opened.row.job and not opened.item.is_locked
            if self._items.user_actions == user_actions and not (is_reading and is_unwanted):
                self._events.showing_import.emit()
                self._items.select(first or min(imported.keys, key=imported.failed.__contains__))

        def show_first(imported: Imported) -> None:
            if imported.keys:
                self._writes.put(Write(partial(self._first, imported), partial(show, imported)))

        return show_first

    def _first(self, imported: Imported) -> int | None:
        """Of studies, the most urgent patient's latest: a CD starts with the oldest. Priors and failures give None."""
        worklist, arrived = self._worklist, set(imported.keys)
        rows = (row for key in imported.keys for row in worklist.rows([key]) if row.job)
        if (first := next(rows, None)) is None or first.job != Job.DRAFT:
            return first.key if first else None
        by_urgency = worklist.find(Query(job=Job.DRAFT, order="urgency", without_priors=True)).tolist()
        for urgent in worklist.rows([key for key in by_urgency if key in arrived][:1]):
            return next(row.key for row in worklist.same_patient(urgent) if row.job == Job.DRAFT and row.key in arrived)
        return None

    def _finish(self, then: Then, begun: int) -> None:
        def failed(error: Exception) -> None:
            if self.is_stopped:
                return
            if not isinstance(error, WorkspaceError):
                self._writes.put(Write(partial(self._importer.abandon, begun)))
            if not isinstance(error, Cancelled):
                self._events.failed.emit(explain(error))
            self._ended(nothing, Imported())

        if not self.is_stopped:
            work = partial(self._importer.finish, begun)
            self._files.start(Task(work, partial(self._ended, then), failed, Message("Importing")))

    def _ended(self, then: Then, imported: Imported) -> None:
        for opened in list(self._items.by_key.values()):
            if opened.image_errors:
                opened.films_read = None
            self._items.reload(opened)
        then(imported)
        self._events.imported.emit(imported)
