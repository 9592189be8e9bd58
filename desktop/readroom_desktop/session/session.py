"""The window's hold on the workspace: what is open, what can be done to it, and the threads that do it."""

import logging
from collections.abc import Callable, Collection, Mapping, Sequence
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from readroom.chest.qualifiers import Choice, parse_choice
from readroom.document import Document
from readroom.errors import Message, explain
from readroom.intake.pixels import read_study_images
from readroom.job import Job
from readroom.workspace.importer import Imported, Request
from readroom.workspace.records import Item, Row
from readroom.workspace.workspace import Deletion, Workspace
from readroom.workstation import Readroom
from readroom_desktop.session.events import Events
from readroom_desktop.session.folders import OutgoingFolder, WatchedFolder
from readroom_desktop.session.imports import Imports, Then
from readroom_desktop.session.model_runner import ModelRunner
from readroom_desktop.session.open_item import ItemState, OpenItem
from readroom_desktop.session.open_items import OpenItems
from readroom_desktop.session.worker import Cancelled, Loop, Task, Worker, nothing
from readroom_desktop.session.write_queue import Write, WriteQueue

PAINTING_SECONDS = 0.05
SETTLING_SECONDS = 0.7
POLL_SECONDS = 0.02
WARM_UP_AFTER_SECONDS = 1.0
Value = TypeVar("Value")


class Phase(Enum):
    """What the session as a whole is doing."""

    OPEN = auto()
    MAINTENANCE = auto()
    """The workspace is being backed up, restored, erased from or joined in, and everything else waits."""
    CLOSED = auto()


class Session:
    """All that a page may ask for. Call it only on the loop's thread, and use `workspace` only in background work.

    Nothing here waits on a disk or a model, but `setting`, `unfinished` and `close`.
    """

    def __init__(self, workspace: Workspace, readroom: Readroom, loop: Loop, encoding: str | None = None) -> None:
        self.workspace, self.encoding, self.phase = workspace, encoding, Phase.OPEN
        self.events = events = Events()
        self._loop, self._store, self._files = loop, Worker(loop), Worker(loop, events.progressed.emit)
        self._writes = writes = WriteQueue(loop, events, self._store)
        self._items = items = OpenItems(workspace, loop, events, self._store, writes)
        self.models = ModelRunner(workspace, readroom, loop, events, items, writes)
        self._imports = Imports(workspace, events, self._files, items, writes)
        self.select, self.note_activity, self.paste = items.select, items.note_activity, self._imports.paste
        self.notify, self.hint = events.notified.emit, events.hinted.emit
        self._settings: dict[str, Any] = {}
        self._unfinished: dict[int | None, dict[str, Any]] = {}
        self._seeking: Task | None = None
        self._folder_troubles: dict[str, str] = {}
        self._watched = WatchedFolder(self, loop, partial(self._note_trouble, "watched"))
        self._outgoing = OutgoingFolder(self, loop, partial(self._note_trouble, "outgoing"))
        self._eraser, self.films = Worker(loop), items.films
        readers = (self._files, items.pictures, items.films.worker, self.models.worker)
        self._workers = (*readers, self._store, self._outgoing.worker, self._eraser)
        self._warnings = _WarningRelay(lambda text: loop.call_soon_threadsafe(partial(self.notify, text)))
        logging.getLogger("readroom").addHandler(self._warnings)
        events.imported.connect(self._imported)

    # How things stand.

    @property
    def current(self) -> OpenItem | None:
        """The item on the screen."""
        return self._items.current

    @property
    def wanted(self) -> int | None:
        """The key that was last selected, which becomes `current` once it has been read."""
        return self._items.wanted

    @property
    def is_moving(self) -> bool:
        """Whether the item on the screen is about to give way to another, or its work to other work."""
        opened = self.current
        is_replaced = opened.is_being_replaced or opened.key != self.wanted if opened else self.wanted is not None
        return is_replaced or self._seeking in self._store.tasks

    @property
    def is_open(self) -> bool:
        """Whether background work may use the workspace."""
        return self.phase == Phase.OPEN

    @property
    def is_busy(self) -> bool:
        return any(worker.tasks for worker in self._workers)

    @property
    def is_using_files(self) -> bool:
        """Whether an import, an export or the like is under way."""
        return any(task.title for task in self._files.tasks)

    @property
    def activity(self) -> Task | None:
        """The task to show the progress of."""
        return next((task for task in (*self._files.tasks, *self.models.worker.tasks) if task.title), None)

    @property
    def save_trouble(self) -> str:
        """Why changes cannot be written just now, or an empty string."""
        return self._writes.trouble

    @property
    def troubles(self) -> list[str]:
        """Sentences on what is held up just now, and is being tried again."""
        unsaved = self.save_trouble and Message(
            "Your latest changes are not saved. {cause} Keep Readroom open: it holds them, and keeps trying.",
            cause=self.save_trouble,
        )
        return list(filter(None, (unsaved, *self._folder_troubles.values())))

    @property
    def has_unsaved_work(self) -> bool:
        return bool(self._writes.items)

    def snapshots(self) -> dict[int, Item]:
        """Return the open items as the user last saw them, saved or not."""
        return {key: opened.snapshot() for key, opened in self._items.by_key.items()}

    # Starting and stopping.

    def start(self) -> None:
        """Go on with whatever was under way when the workspace was last used."""
        self._writes.put(Write(self.workspace.rules.refresh, lambda _: self._reload()))
        self._imports.resume()
        self._watched.poll()
        self._outgoing.poll()

    def warm_up(self) -> None:
        """Load the chest model once every thread is at rest, while the user is still looking for a study."""

        def start() -> None:
            if self.is_busy or not self.is_open:
                self.warm_up()
            else:
                self.models.warm_up(if_cancelled=self.warm_up)

        self._loop.call_later(WARM_UP_AFTER_SECONDS, start)

    def save_now(self) -> None:
        self._items.flush()
        self._writes.send()

    def cancel(self) -> None:
        """Stop the work on files, and pause the models."""
        self._files.cancel_all()
        self.models.pause()

    def close(self) -> bool:
        """Wait for every change to be saved. If one cannot be, return False and stay open."""
        if self.phase == Phase.CLOSED:
            return True
        self.events.leaving.emit()
        self._enter(Phase.CLOSED)
        self._files.cancel_all()
        while self.is_busy:
            for worker in self._workers:
                worker.drain()
        if self._writes.waiting:
            self._enter(Phase.OPEN)
            return False
        logging.getLogger("readroom").removeHandler(self._warnings)
        for worker in self._workers:
            worker.close()
        return True

    # Background work.

    def open(
        self, paths: Sequence[Path], columns: dict[str, str | list[str]] | None = None, then: Then | None = None
    ) -> None:
        """Import these, and show the first unless `then` says what to do with them."""
        self._imports.start(Request(tuple(paths), self.encoding, columns), then)

    def run_task(self, task: Task) -> Task:
        """Start something long that reads or writes files, such as an export."""
        return self._files.start(task)

    def read(self, work: Callable[[], Value], then: Callable[[Value], object]) -> Task:
        """Start something quick that reads the workspace."""
        return self._store.start(Task(lambda _: work(), then, self.report_failure))

    def read_when_saved(self, work: Callable[[], Value], then: Callable[[Value], object]) -> None:
        """Like `read`, once the changes so far are in the workspace. If they cannot be written, it does not wait."""
        self._items.flush()
        if self.save_trouble:
            self.read(work, then)
        else:
            self._writes.put(Write(nothing, lambda _: self.read(work, then)))

    def select_found(self, find: Callable[[], Sequence[Row]], then: Callable[[bool], object] = nothing) -> None:
        """Open the first row that `find` returns, unless another is chosen first. `then` hears if there was one."""
        wanted = self.wanted

        def found(rows: Sequence[Row]) -> None:
            if self.wanted == wanted and task is self._seeking:
                if rows:
                    self.select(rows[0].key, by_user=False)
                then(bool(rows))

        task = self._seeking = self.read(find, found)

    def expect_next(self, find: Callable[[], Sequence[Row]]) -> None:
        """Decode the study that `find` will name, once the user has stayed a moment on the current one."""
        opened = self.current

        def begin() -> None:
            if self.is_open and opened is self.current:
                self.films.expect(find)

        self._loop.call_later(SETTLING_SECONDS, begin)

    def select_if_present(self, key: int | None) -> None:
        self.select_found(partial(self.workspace.worklist.rows, [key or 0]))

    def refresh(self) -> None:
        """Take in items that were added to the workspace directly."""
        self.events.list_changed.emit()
        self.models.wake()

    def report_failure(self, error: Exception) -> None:
        if not isinstance(error, Cancelled):
            self.events.failed.emit(explain(error))

    def log(self, key: int, action: str) -> None:
        self._writes.put(Write(partial(self.workspace.log, key, action), items=(key,)))

    # Settings.

    def setting(self, name: str, default: Any = None) -> Any:
        if name not in self._settings:
            self._settings[name] = self.workspace.setting(name)
        return default if self._settings[name] is None else self._settings[name]

    def set_setting(self, name: str, value: object) -> None:
        if value != self.setting(name):
            self._settings[name] = value
            self._writes.put(Write(partial(self.workspace.set_setting, name, value), subject=name))

    def unfinished(self, item: int | None) -> Mapping[str, Any]:
        """Return what was typed in forms and not entered, by form: for an item, or with None for none."""
        if item not in self._unfinished:
            self._unfinished[item] = self.workspace.unfinished(item)
        return self._unfinished[item]

    def keep_unfinished(self, item: int | None, form: str, typed: object) -> None:
        """Keep what a form holds, as JSON data, in case it is never entered. Anything empty forgets it."""
        forms = {name: one for name, one in {**self.unfinished(item), form: typed}.items() if one}
        if forms != self._unfinished[item]:
            self._unfinished[item] = forms
            self._writes.put(Write(partial(self.workspace.keep_unfinished, item, forms), subject=f"unfinished {item}"))

    def use_models(self, device: str, packs: Mapping[Job, Path]) -> None:
        self.set_setting("device", device)
        self.set_setting("packs", {job: str(folder) for job, folder in packs.items()})
        self.models.resume(Readroom(device, packs, self.models.readroom.dictionary))

    def set_guidelines(self, path: Path | None) -> None:
        """Audit every echo report again by this file, or by the bundled guidelines for None."""
        self._writes.put(Write(partial(self.workspace.rules.choose, path), lambda _: self._reload()))

    # Changes to the current item.

    def report_edited(self) -> None:
        """Note that the page has changed `current.report` in place."""
        if opened := self._editable:
            self._items.note_edit(opened)

    def document_edited(self, document: Document) -> None:
        if opened := self._editable:
            opened.work = document
            self._items.note_edit(opened)
            # The edit is painted first, since saving a long text competes for the interpreter.
            self._loop.call_later(PAINTING_SECONDS, self._items.flush)

    def choose(self, choices: Mapping[str, Choice | str | None]) -> None:
        """Set findings of a chest report. Unless they only confirm it, the draft is rewritten in the background."""
        if not (opened := self._editable):
            return
        changes = {name: parse_choice(name, one) if isinstance(one, str) else one for name, one in choices.items()}
        # A result on its way was written without this choice, and would undo it.
        if opened.report and not (opened.pending_choices or opened.row.due) and opened.report.confirm(changes):
            self._items.note_edit(opened)
            self._items.flush()
            self._items.announce(opened)
        else:
            opened.pending_choices, opened.stop_cause = opened.pending_choices | changes, ""
            self.note_activity()
            self.models.advance()
            self.events.edited.emit()

    def set_indication(self, text: str, is_finished: bool = True) -> None:
        """Save the indication as it is typed. The model reads it once it is finished."""
        if (opened := self.current) and opened.state not in (ItemState.SIGNED, ItemState.REPLACING):
            opened.indication, opened.is_typing_indication = text, not is_finished
            self._items.note_edit(opened)
            if is_finished:
                self._items.flush()

    def want_topics(self) -> None:
        if self.current:
            self.current.wants_topics = True
            self.models.advance()

    def try_again(self) -> None:
        if opened := self.current:
            opened.films_read = None if opened.image_errors else opened.films_read
            if opened.row.error:
                self.models.run_again([opened.key])
            self.models.resume()
            self._items.announce(opened)

    def start_by_hand(self) -> None:
        """Give the current study a report that no model has contributed to."""
        self.change(self.workspace.items.start_by_hand, replaces_work=True)

    def read_anyway(self) -> None:
        """Have the model read the current study, which it has refused."""
        self.change(self.workspace.items.read_anyway)

    def sign(self, reviewer: str, then: Callable[[Item], object] = nothing, despite_conflicts: bool = False) -> None:
        """Sign the current item. A report then goes to the outgoing folder, if one is set."""

        def signed(item: Item) -> None:
            self._outgoing.send()
            then(item)

        self.change(self.workspace.items.review, reviewer, despite_conflicts, replaces_work=True, then=signed)

    def amend(self, reason: str = "", then: Callable[[Item], object] = nothing) -> None:
        """Open an addendum, which unlocks the current item."""
        if opened := self.current:
            self._items.change(opened, partial(self.workspace.items.amend, opened.key, reason), True, then)

    def discard_addendum(self) -> None:
        self.change(self.workspace.items.discard_addendum, replaces_work=True)

    def decide(self, flag: str, accepted: bool | None, reason: str = "") -> None:
        """Accept the flag with this `Flag.key`, dismiss it with a reason, or reopen it with None."""
        self.change(self.workspace.items.decide, flag, accepted, reason, self.setting("reviewer", ""))

    def set_reference(self, reference: int | None, of: int | None = None) -> None:
        """Give the current item, or the one named, a reference. Its `reference` and `comparison` follow."""

        def done(_: object) -> None:
            if key and (opened := self._items.by_key.get(key)):
                opened.reference, opened.comparison, opened.stop_cause = None, None, ""
                self._items.reload(opened)

        if key := of or (self.current and self.current.key):
            self._writes.put(Write(partial(self.workspace.items.set_reference, key, reference), done, (key,)))

    def invert_film(self, place: int) -> None:
        self.change(self.workspace.items.invert_film, place)

    def set_job(self, job: Job) -> None:
        self.change(self.workspace.items.set_job, job, replaces_work=True)

    def revert(self, revision: int) -> None:
        self.change(self.workspace.items.revert, revision, replaces_work=True)

    def change(
        self,
        method: Callable[..., Item],
        *arguments: object,
        replaces_work: bool = False,
        then: Callable[[Item], object] = nothing,
    ) -> None:
        """Save the current item, then call a method of `workspace.items` with its key and these arguments."""
        if (opened := self.current) and not self.explain_lock():
            self._items.change(opened, partial(method, opened.key, *arguments), replaces_work, then)

    def explain_lock(self) -> bool:
        """Return whether the current item is signed. If it is, tell the user, who has tried to change it."""
        if not ((opened := self.current) and opened.state == ItemState.SIGNED):
            return False
        self.hint(Message("{name} is signed and locked. Press Ctrl+E to change it.", name=opened.row.title))
        return True

    # Maintenance.

    def join(self, keys: Sequence[int]) -> None:
        """Give the first study the others' films, but only if every film can be read."""

        def work() -> None:
            read_study_images(self.workspace.items.joined_study(keys))
            self.workspace.items.join(keys)

        self._maintain(Message("Joining the images…"), work, lambda _: self.select(keys[0]), keys)

    def remove(self, keys: Sequence[int], then: Callable[[Deletion], object] = nothing) -> None:
        work = partial(self.workspace.erase, keys, scrubs=False)
        self._maintain(Message("Erasing…"), work, partial(self._finish_erasing, then), keys)

    def delete_patient(self, rows: Sequence[Row], then: Callable[[Deletion], object] = nothing) -> None:
        work = partial(self.workspace.delete_patient, rows, scrubs=False)
        self._maintain(Message("Erasing…"), work, partial(self._finish_erasing, then), [row.key for row in rows])

    def _finish_erasing(self, then: Callable[[Deletion], object], deletion: Deletion) -> None:
        """Rewriting a large file takes seconds, so the user works on meanwhile."""

        def ended(callback: Callable[[Any], object], outcome: object) -> None:
            self._writes.release()
            callback(outcome)

        self._writes.hold()
        done, failed = lambda _: ended(then, deletion), partial(ended, self.report_failure)
        self._eraser.start(Task(lambda _: self.workspace.finish_erasing(), done, failed))

    def back_up(self, destination: Path, then: Callable[[Any], object] = nothing) -> None:
        self._maintain(Message("Backing up…"), partial(self.workspace.back_up, destination, overwrite=True), then, ())

    def restore(self, backup: Path, then: Callable[[Path | None], object] = nothing) -> None:
        self._maintain(Message("Restoring…"), partial(self.workspace.restore, backup), then, None)

    def _maintain(
        self, title: str, work: Callable[[], Value], then: Callable[[Value], object], doomed: Collection[int] | None
    ) -> None:
        """Run `work` alone, after closing the items that it will change or erase. None stands for all of them."""
        shown = self.wanted

        def begin() -> None:
            if self.is_busy:
                self._loop.call_later(POLL_SECONDS, begin)
                return
            self._items.forget(set(self._items.by_key if doomed is None else doomed))
            if doomed is None:
                self._writes.discard(lambda _: True)
            self._store.start(Task(lambda _: work(), partial(ended, then), partial(ended, failed)))

        def failed(error: Exception) -> None:
            self.report_failure(error)
            self.select_if_present(shown)

        def ended(callback: Callable[[Any], object], outcome: object) -> None:
            self._enter(Phase.OPEN)
            self.events.maintenance.emit("")
            if doomed is None or doomed:
                self._settings.clear()
                self._unfinished.clear()
                self.events.erased.emit()
                self.events.list_changed.emit()
            self._reload()
            callback(outcome)

        self._enter(Phase.MAINTENANCE)
        self.events.maintenance.emit(title)
        begin()

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self.models.is_finishing, self._imports.is_stopped = phase != Phase.OPEN, phase == Phase.CLOSED
        if phase != Phase.OPEN:
            self.models.worker.cancel_all()
            self.save_now()

    @property
    def _editable(self) -> OpenItem | None:
        return self.current if self.current and self.current.is_editable else None

    def _note_trouble(self, folder: str, trouble: str) -> None:
        if trouble != self._folder_troubles.get(folder, ""):
            self._folder_troubles[folder] = trouble
            self.events.queue_moved.emit()

    def _imported(self, imported: Imported) -> None:
        self.events.list_changed.emit()
        (self.models.resume if imported.keys else self.models.wake)()

    def _reload(self) -> None:
        for opened in list(self._items.by_key.values()):
            self._items.reload(opened)
        self.models.wake()


class _WarningRelay(logging.Handler):
    """Passes on the warning that the engine logs when a GPU hands over to the CPU."""

    def __init__(self, tell: Callable[[str], object]) -> None:
        super().__init__(logging.WARNING)
        self._tell = tell

    def emit(self, record: logging.LogRecord) -> None:
        self._tell(record.msg if isinstance(record.msg, Message) else record.getMessage())
