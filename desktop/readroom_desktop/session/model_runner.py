"""The one thread that runs models: for the open items first, and then for everything else that is due."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from readroom.chest.draft import Draft
from readroom.chest.mentions import prepare_reader
from readroom.chest.read_back import with_changes
from readroom.chest.topic_graph import TopicGraph
from readroom.document import Document
from readroom.echo.comparison import Comparison, compare_graphs
from readroom.errors import Message, explain
from readroom.job import Job, Progress
from readroom.workspace.batch import Result, run_model
from readroom.workspace.records import Due, Item
from readroom.workspace.worklist import Query
from readroom.workspace.workspace import Workspace
from readroom.workstation import Readroom
from readroom_desktop.linux import lower_priority
from readroom_desktop.session.events import Events
from readroom_desktop.session.open_item import OpenItem
from readroom_desktop.session.open_items import OpenItems
from readroom_desktop.session.worker import Cancelled, Loop, Task, Worker
from readroom_desktop.session.write_queue import Write, WriteQueue


class ModelRunner:
    """Runs the models. Each result carries the item that it is for, so a late one never lands on another patient."""

    def __init__(
        self, workspace: Workspace, readroom: Readroom, loop: Loop, events: Events, items: OpenItems, writes: WriteQueue
    ) -> None:
        self.worker = Worker(loop, events.progressed.emit, lower_priority)
        self.readroom = readroom
        self.is_paused = False
        """It holds the batch, and not the open items."""
        self.is_finishing = False
        """Whether to do only what the user's own changes need, which is to answer their choices."""
        self.done = self.left = 0
        self.faults: dict[Job, str] = {}
        """Why a job's model cannot be loaded."""
        self._workspace, self._loop, self._events, self._items, self._writes = workspace, loop, events, items, writes
        self._may_be_due = self._is_warm = False
        self._running_for: OpenItem | None = None
        items.needs_changed.connect(self.advance)
        events.leaving.connect(self._note_leaving)

    def wake(self) -> None:
        self._may_be_due = True
        self.advance()

    def resume(self, readroom: Readroom | None = None) -> None:
        if readroom:
            self.readroom, self._is_warm = readroom, False
        self.is_paused, self.faults = False, {}
        for opened in self._items.by_key.values():
            opened.stop_cause = ""
        self.wake()

    def run_again(self, keys: list[int]) -> None:
        self._items.flush()
        self._writes.put(Write(partial(self._workspace.batch.again, keys), lambda _: self.resume()))
        for opened in filter(None, map(self._items.by_key.get, keys)):
            opened.item = replace(opened.item, row=replace(opened.row, due=Due.MODEL))
            self._items.reload(opened)

    def pause(self) -> None:
        self.is_paused = True
        if self._running_for and self.worker.tasks:
            self._stop(self._running_for, Message("Cancelled."))
        self.worker.cancel_all()

    def advance(self) -> None:
        open_items = sorted(self._items.by_key.values(), key=lambda opened: opened is not self._items.current)
        opened, need = next(((opened, need) for opened in open_items if (need := self._need(opened))), (None, None))
        if self.worker.tasks:
            if need and self._running_for not in open_items:
                self.worker.cancel_all()  # What it was working on stays due.
            return
        self._running_for = opened
        if opened and need:
            need(opened)
        elif self._may_be_due and not (self.is_paused or self.is_finishing or self._writes.is_backed_up):
            self._start_batch_step()

    def warm_up(self, if_cancelled: Callable[[], object]) -> None:
        """Load what a first chest study needs. A model that cannot be loaded is reported by that study."""

        def work(progress: Progress) -> None:
            worklist = self._workspace.worklist
            if not worklist.count() or len(worklist.find(Query(job=Job.DRAFT))):
                import pydicom  # noqa: F401

                progress(0.5)
                self._load(Job.DRAFT)
                progress(0.8)
                prepare_reader()

        def ended(outcome: object) -> None:
            if isinstance(outcome, Cancelled):
                if_cancelled()
            self.advance()

        self.worker.start(Task(work, ended, ended))

    def _load(self, job: Job) -> None:
        self._loop.call_soon_threadsafe(partial(self._events.device_known.emit, self.readroom.device(job)))

    def _note_leaving(self) -> None:
        self._may_be_due = True

    def _need(self, opened: OpenItem) -> Callable[[OpenItem], None] | None:
        row, is_current = opened.row, opened is self._items.current
        if (
            row.job is None
            or opened.stop_cause
            or opened.is_being_replaced
            or (self.is_finishing and not opened.pending_choices)
        ):
            return None
        if row.due:
            is_settled = opened.key not in self._writes.items and not opened.is_typing_indication
            is_wanted = not opened.lacks_images if is_current else bool(opened.pending_choices)
            return self._read if is_settled and is_wanted else None
        if opened.report and opened.pending_choices:
            return self._rewrite
        if is_current and opened.report and (opened.wants_topics or not self._is_warm):
            return self._find_topics
        if is_current and opened.item.audit and row.reference and not opened.comparison:
            return self._compare
        return None

    def _start(
        self, opened: OpenItem, title: str, work: Callable[[Progress], Any], then: Callable[[Any], None]
    ) -> None:
        def succeeded(result: object) -> None:
            then(result)
            self._items.close_finished()

        def failed(error: Exception) -> None:
            if not isinstance(error, Cancelled):
                self._stop(opened, explain(error))
            self._items.close_finished()

        self.worker.start(Task(work, succeeded, failed, title))

    def _stop(self, opened: OpenItem, cause: str) -> None:
        opened.stop_cause, opened.pending_choices = cause, {}
        self._items.announce(opened)

    def _read(self, opened: OpenItem) -> None:
        # Without pixels the model reads the files itself, and refuses a study of which any film is unreadable.
        step, images = [opened.snapshot()], None if opened.image_errors else opened.images

        def work(progress: Progress) -> list[Result]:
            return self._run_model(step, progress, None if images is None else [one.greys for one in images if one])

        self._start(opened, Message("Running the model"), work, self._keep)

    def _rewrite(self, opened: OpenItem) -> None:
        report = opened.report
        assert report
        draft, pending = report.draft, opened.pending_choices
        choices = with_changes(report.choices, pending)

        def rewritten(new: Draft) -> None:
            if opened.report and opened.report.draft is draft and not opened.is_being_replaced:
                opened.report.take_draft(new, choices)
                opened.pending_choices = dict(opened.pending_choices.items() - pending.items())
                self._items.note_edit(opened)
                self._items.flush()
                self._items.announce(opened)

        self._start(opened, Message("Rewriting"), lambda _: self.readroom.redraft(draft, choices), rewritten)

    def _find_topics(self, opened: OpenItem) -> None:
        """Even if they are not wanted, it loads the model, so that the first choice is answered at once."""
        assert opened.report
        draft, is_wanted, opened.wants_topics, self._is_warm = opened.report.draft, opened.wants_topics, False, True

        def work(_: Progress) -> TopicGraph | None:
            self._load(Job.DRAFT)
            is_same_pack = draft.reading.pack == self.readroom.pack(Job.DRAFT).id
            return self.readroom.topic_graph(draft) if is_wanted and is_same_pack else None

        def found(graph: TopicGraph | None) -> None:
            if graph and opened is self._items.current:
                self._events.topics_ready.emit(graph)

        self._start(opened, "", work, found)

    def _compare(self, opened: OpenItem) -> None:
        candidate, key = opened.work, opened.row.reference
        assert isinstance(candidate, Document) and key

        def work(progress: Progress) -> tuple[Item, Comparison]:
            reference = self._workspace.items.get(key)
            if reference.work is None and isinstance(reference.source, Document):
                reference = replace(reference, work=self.readroom.extract(Job.AUDIT, [reference.source], progress)[0])
            assert isinstance(reference.work, Document)
            return reference, compare_graphs(reference.work, candidate, self._workspace.rules.guidelines)

        def compared(outcome: tuple[Item, Comparison]) -> None:
            if opened.work is candidate and opened.row.reference == key:
                opened.reference, opened.comparison = outcome
                self._items.announce(opened)

        self._start(opened, Message("Comparing"), work, compared)

    def _start_batch_step(self) -> None:
        batch, step = self._workspace.batch, list[Item]()
        jobs, without = set(Job) - set(self.faults), {*self._items.by_key, *self._writes.items}
        self._may_be_due = False

        def work(progress: Progress) -> list[Result]:
            step.extend(batch.next_step(jobs, without))
            self.left = batch.left(jobs, without)
            return self._run_model(step, progress) if step else []

        def succeeded(results: list[Result]) -> None:
            self.done, self.left = (self.done + len(results), self.left - len(results)) if results else (0, 0)
            if results:
                self._may_be_due = True
                self._keep(results)
            self.advance()

        def failed(error: Exception) -> None:
            if not isinstance(error, Cancelled):
                if step and step[0].row.job:
                    self.faults[step[0].row.job] = explain(error)
                else:
                    self.is_paused = True
                self._events.notified.emit(explain(error))
            self.wake()

        self.worker.start(Task(work, succeeded, failed))

    def _run_model(self, step: list[Item], progress: Progress, pixels: Any = None) -> list[Result]:
        results = run_model(self.readroom, step, progress, pixels)
        if step[0].row.job and step[0].row.due == Due.MODEL:
            self._load(step[0].row.job)
        return results

    def _keep(self, results: list[Result]) -> None:
        keys = tuple(result.of.key for result in results)

        def refused() -> None:
            self.is_paused = True
            for opened in filter(None, map(self._items.by_key.get, keys)):
                self._stop(opened, Message("The model's result could not be saved."))

        def kept(items: list[Item]) -> None:
            saved = {item.key: item for item in items}
            for result in results:
                if opened := self._items.by_key.get(result.of.key):
                    self._items.take_result(opened, result, saved.get(opened.key))
            self._events.results_saved.emit(list(keys))

        self._writes.put(Write(partial(self._workspace.batch.keep, results), kept, keys, if_refused=refused))
