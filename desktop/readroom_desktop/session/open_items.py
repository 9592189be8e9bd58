"""The open items: the one on the screen, and any that were left with something still to save."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from readroom.chest.mentions import prepare_reader
from readroom.chest.working_report import WorkingReport
from readroom.errors import explain
from readroom.intake.display import DisplayImage
from readroom.study import Study
from readroom.workspace.batch import Result
from readroom.workspace.records import Item
from readroom.workspace.worklist import Successors
from readroom.workspace.workspace import Workspace
from readroom_desktop.session.events import Event, Events
from readroom_desktop.session.films_ahead import FilmsAhead
from readroom_desktop.session.open_item import OpenItem, copy_of
from readroom_desktop.session.worker import Cancelled, Loop, Task, Worker, nothing
from readroom_desktop.session.write_queue import Write, WriteQueue

AUTOSAVE_SECONDS = 0.4


class OpenItems:
    """Opens items, saves their edits, and closes each once nothing more is owed to it."""

    def __init__(self, workspace: Workspace, loop: Loop, events: Events, store: Worker, writes: WriteQueue) -> None:
        self.by_key: dict[int, OpenItem] = {}
        self.current: OpenItem | None = None
        self.wanted: int | None = None
        self.user_actions = 0
        """How often the user has chosen or changed something."""
        self.needs_changed = Event[()]()
        """An item may now need the model, or have been closed."""
        self.pictures, self.films = Worker(loop), FilmsAhead(workspace, loop)
        self._workspace, self._loop, self._events, self._store, self._writes = workspace, loop, events, store, writes
        self._loading: Task | None = None
        events.queue_moved.connect(self.close_finished)

    def select(self, key: int | None, by_user: bool = True) -> None:
        self.wanted, self.user_actions = key, self.user_actions + by_user
        self._events.selected.emit()
        if self._loading:
            self._loading.cancelled = True
        if key is None or key in self.by_key:
            self._show(None if key is None else self.by_key[key])
        else:
            load = Task(lambda _: self._load(key), self._loaded, partial(self._not_loaded, key))
            self._loading = self._store.start(load)

    def note_activity(self) -> None:
        """The user is at work, so an import must not take the page."""
        self.user_actions += 1

    def note_edit(self, opened: OpenItem) -> None:
        """Note a change to `opened.work` or `opened.indication`."""
        was_dirty, opened.is_dirty, opened.comparison = opened.is_dirty, True, None
        self.note_activity()
        if not was_dirty:
            self._loop.call_later(AUTOSAVE_SECONDS, self.flush)
            self._events.edited.emit()

    def flush(self) -> None:
        for opened in [opened for opened in self.by_key.values() if opened.is_dirty]:
            opened.is_dirty = False
            save = partial(self._save, opened.snapshot(), opened.indication)
            self._writes.put(Write(save, partial(self.adopt, opened), (opened.key,), "save"))

    def change(
        self,
        opened: OpenItem,
        run: Callable[[], Item],
        replaces_work: bool = False,
        then: Callable[[Item], object] = nothing,
    ) -> None:
        """Save `opened`, then have `run` change its item."""

        def unlock() -> None:
            opened.is_being_replaced = False
            self.announce(opened)

        def done(item: Item) -> None:
            if replaces_work:
                opened.work, opened.indication, opened.comparison = copy_of(item.work), None, None
                opened.is_being_replaced = False
            self.adopt(opened, item)
            then(item)

        self.flush()
        if replaces_work:
            opened.is_being_replaced, opened.pending_choices, opened.stop_cause = True, {}, ""
            self.announce(opened)
        self._writes.put(Write(run, done, (opened.key,), if_refused=unlock))

    def reload(self, opened: OpenItem) -> None:
        """Take in what was done to the item from outside, as by an import."""

        def done(loaded: tuple[Item, Successors]) -> None:
            item, opened.successors = loaded
            is_settled = not opened.is_dirty and opened.key not in self._writes.items
            if item.row.revision != opened.row.revision and is_settled and not opened.report:
                opened.work = item.work
            opened.comparison = None
            self.adopt(opened, item)

        self.flush()
        self._writes.put(Write(partial(self._load, opened.key), done, (opened.key,)))

    def take_result(self, opened: OpenItem, result: Result, saved: Item | None) -> None:
        """Merge the model's result as the workspace has, but into the work with whatever was typed meanwhile."""
        if saved is None:
            self.reload(opened)
            return
        if not opened.is_being_replaced:
            opened.work, opened.comparison = result.merged_into(replace(opened.item, work=opened.work)), None
            opened.is_dirty |= opened.key in self._writes.items
            self.flush()
        self.adopt(opened, saved)

    def adopt(self, opened: OpenItem, item: Item) -> None:
        opened.item = item
        self._events.saved.emit(opened.key)
        self.announce(opened)

    def announce(self, opened: OpenItem) -> None:
        if opened is self.current:
            self._read_images(opened)
            self._events.changed.emit()

    def forget(self, keys: set[int]) -> None:
        """Close these without saving them, since their items are going."""
        self.films.forget()
        if self.wanted in keys or (self.current and self.current.key in keys):
            self.select(None)
        self.by_key = {key: opened for key, opened in self.by_key.items() if key not in keys}
        self._writes.discard(lambda write: bool(write.items) and keys.issuperset(write.items))

    def close_finished(self) -> None:
        unwritten = self._writes.items
        self.by_key = {
            key: opened
            for key, opened in self.by_key.items()
            if opened is self.current or opened.is_dirty or opened.pending_choices or key in unwritten
        }
        self.needs_changed.emit()

    def _save(self, item: Item, indication: str | None) -> Item:
        items = self._workspace.items
        saved = items.save(item.key, item.work) if item.work else items.get(item.key)
        return saved if indication is None else items.set_indication(item.key, indication)

    def _load(self, key: int) -> tuple[Item, Successors]:
        item = self._workspace.items.get(key)
        if isinstance(item.work, WorkingReport):
            prepare_reader()  # The page would otherwise load it on the window's thread.
        return item, self._workspace.worklist.successors(item.row)

    def _loaded(self, loaded: tuple[Item, Successors]) -> None:
        if (key := loaded[0].key) == self.wanted:
            self._show(self.by_key.setdefault(key, OpenItem.of(*loaded)))

    def _not_loaded(self, key: int, error: Exception) -> None:
        if key == self.wanted and not isinstance(error, Cancelled):
            self.select(None, by_user=False)
            self._events.failed.emit(explain(error))

    def _show(self, opened: OpenItem | None) -> None:
        if opened is self.current:
            return
        self._events.leaving.emit()
        self.pictures.cancel_all()
        if left := self.current:
            left.images, left.films_read, left.is_typing_indication, left.wants_topics = [], None, False, False
        self.current = opened
        self.flush()
        if opened:
            self._read_images(opened)
        self._events.changed.emit()
        self.close_finished()

    def _read_images(self, opened: OpenItem) -> None:
        study = opened.item.source
        if not (isinstance(study, Study) and opened.lacks_images):
            return

        def hang(films: Sequence[object]) -> None:
            opened.films_read = study.films
            opened.images = [film if isinstance(film, DisplayImage) else None for film in films]
            opened.image_errors = [explain(film) for film in films if isinstance(film, Exception)]

        def ended(outcome: object) -> None:
            if opened is self.current and not isinstance(outcome, Cancelled):
                hang(outcome if isinstance(outcome, list) else [outcome])
            if self.current:
                self.announce(self.current)
                self.needs_changed.emit()

        if ready := self.films.take(study):
            hang(ready)
        elif not self.pictures.tasks:
            self.pictures.start(Task(lambda _: self.films.read(study), ended, ended))
